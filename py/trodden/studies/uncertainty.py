"""What walks leave open about a reward, and where one more walk would teach most."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from trodden.arrays import Floats
from trodden.learners.fit import Fit
from trodden.learners.likelihood import Choices, Likelihood
from trodden.learners.start import soft_solution
from trodden.mdp.blocks import product
from trodden.mdp.chain import Chain
from trodden.mdp.model import MDP
from trodden.mdp.occupancy import count_features
from trodden.mdp.walks import Walks, checked_walks

NORMAL_95 = 1.959964


@dataclass(frozen=True)
class Difference:
    """One feature's weight minus the `baseline` feature's, with a 95% interval.

    verdict: "untested" if no choice in the walks turns on the feature, so that the numbers come
        from the prior; "avoided" if choices turn on it but no walk meets it, which bounds the
        difference from above only; otherwise "estimated".
    """

    feature: int
    baseline: int
    estimate: float
    low: float
    high: float
    verdict: Literal["estimated", "avoided", "untested"]


def differences(mdp: MDP, walks: Walks, fit: Fit, features: Sequence[int]) -> list[Difference]:
    """Each of `features` (a park's terrains, say) against the one that the walks meet most."""
    met = np.abs(count_features(mdp, walks.counts(mdp)))
    baseline = max(features, key=lambda feature: met[feature])
    tested = np.diag(fit.information) > fit.prior.precision
    found = []
    for feature in features:
        if feature == baseline:
            continue
        contrast = np.zeros(mdp.n_features)
        contrast[[feature, baseline]] = 1, -1
        estimate = float(contrast @ fit.weights)
        reach = NORMAL_95 * float(np.sqrt(contrast @ fit.covariance @ contrast))
        found.append(
            Difference(
                feature,
                baseline,
                estimate,
                estimate - reach,
                estimate + reach,
                "untested" if not tested[feature] else "estimated" if met[feature] else "avoided",
            )
        )
    return found


def teaching_value(mdp: MDP, walks: Walks, fit: Fit) -> Floats:
    """[S]: the information about the weights, in nats, expected of one more walk from each state.

        ½ log det(I + Σ F(s))

    Σ is the fit's covariance. F(s) sums Fisher's information over the choices that a walker from
    s goes on to make under the fitted policy.
    """
    choices = Choices(mdp, checked_walks(mdp, walks))
    point = Likelihood(choices, fit.weights, soft_solution(mdp, fit.weights, fit.values))
    variances, directions = np.linalg.eigh(fit.covariance)
    root = directions * np.sqrt(np.maximum(variances, 0))
    size, policy = mdp.n_features, point.solution.policy
    scores = product(point.all_scores.reshape(-1, size), root).reshape(point.all_scores.shape)
    here = np.einsum("ask,asl->skl", scores * (policy * ~mdp.terminal)[..., None], scores)
    # Every choice counts in full, so the only discount is the chance of being cut short.
    onward = Chain(mdp.replace(discount=1 - 1 / mdp.max_steps), policy)
    ahead = onward.values(here.reshape(-1, size * size)).reshape(here.shape)
    return np.linalg.slogdet(np.eye(size) + ahead)[1] / 2


def likelihood_slice(
    mdp: MDP, walks: Walks, weights: ArrayLike, pair: tuple[int, int], xs: Floats, ys: Floats
) -> Iterator[tuple[int, int, float]]:
    """Yields (row, column, log-likelihood) as the `pair` of weights ranges over xs[column] and
    ys[row], with the other weights held.
    """
    choices = Choices(mdp, checked_walks(mdp, walks))
    moved, values = mdp.checked_weights(weights).copy(), None
    for row, y in enumerate(ys):
        # Going back and forth keeps each solve next to the one before.
        for column in range(len(xs))[:: -1 if row % 2 else 1]:
            moved[list(pair)] = xs[column], y
            solution = soft_solution(mdp, moved, values)
            values = solution.values
            yield row, column, choices.log_likelihood(solution)

"""The reward under which the actions taken are most likely, found by second-order steps.

    maximise  Σ log π_w(a | s)  −  Σ (w_k / sd_k)² / 2

Only choices count, so a lucky slip is not read as a wish.
"""

from collections import deque
from collections.abc import Iterator
from itertools import count
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from trodden.arrays import Floats
from trodden.checks import finite_array, whole_number
from trodden.errors import NoFiniteAnswerError, TroddenError
from trodden.learners.ascent import SETTLED, Prior, ascend
from trodden.learners.fit import Fit
from trodden.learners.likelihood import Choices, Likelihood, second_moment
from trodden.learners.start import starting_point
from trodden.mdp.model import MDP
from trodden.mdp.soft import soft_maximum
from trodden.mdp.walks import Walks, checked_walks

PRIOR_SD = 30.0  # for a feature of size 1
NEAR = 0.3  # the squared distance to the top, in standard errors
PATIENCE = 15  # steps of Fisher scoring, which can crawl where the model fits badly
STRETCHES = np.array([0.25, 0.5, 1, 1.4, 2, 2.8, 4, 6])

PriorSd = Literal["auto"] | ArrayLike | None


def fit_reward(
    mdp: MDP,
    walks: Walks,
    prior_sd: PriorSd = "auto",
    *,
    weights: ArrayLike | None = None,
    steps: int = 200,
) -> Fit:
    """The last of `fit_reward_steps`."""
    return deque(fit_reward_steps(mdp, walks, prior_sd, weights=weights, steps=steps), maxlen=1)[0]


def fit_reward_steps(
    mdp: MDP,
    walks: Walks,
    prior_sd: PriorSd = "auto",
    *,
    weights: ArrayLike | None = None,
    steps: int = 200,
) -> Iterator[Fit]:
    """The fit, one step at a time; the first record holds the starting `weights`.

    prior_sd: the standard deviation of a Gaussian prior on each weight, one number or [K]. The
        default is weak and follows each feature's scale. With None there is no prior, and walks
        that no finite weights fit best raise `NoFiniteAnswerError`.
    """
    choices = Choices(mdp, checked_walks(mdp, walks))
    prior = weight_prior(mdp, prior_sd)
    first = Likelihood(choices, *starting_point(mdp, weights))
    return _climb(first, prior, whole_number("steps", steps))


def weight_prior(mdp: MDP, prior_sd: PriorSd = "auto") -> Prior:
    scales = mdp.feature_scales
    if prior_sd is None:
        return Prior(np.zeros(mdp.n_features), scales)
    if isinstance(prior_sd, str) and prior_sd == "auto":
        return Prior((scales / PRIOR_SD) ** 2, scales)
    sd = finite_array("prior_sd", prior_sd)
    if sd.shape not in ((), scales.shape) or (sd < 1e-100).any():
        raise TroddenError("prior_sd must be a positive number, one for each feature, or None")
    return Prior(np.ones(mdp.n_features) / sd**2, scales)


def _climb(first: Likelihood, prior: Prior, steps: int) -> Iterator[Fit]:
    iterations = count()

    def propose(point: Likelihood, weights: Floats, prior: Prior) -> Floats:
        """Fisher scoring, which always points uphill; near the top, Newton's exact step."""
        slope = point.gradient + prior.gradient(weights)
        step = prior.solve(point.information, slope)
        gain, slow = slope @ step, next(iterations) >= PATIENCE
        if gain >= NEAR and not slow:
            return step * _best_stretch(point, step, prior)
        if gain >= SETTLED and prior.is_peak(point.curvature):
            return prior.solve(point.curvature, slope)
        return step

    ascents = ascend(lambda w, near: near.moved_to(w), first.weights, first, prior, steps, propose)
    del first  # on a large map each point holds a factorisation
    for ascent in ascents:
        if ascent.next_weights is ascent.weights and not prior.precision.any():
            _refuse_runaway(ascent.point, prior)
        yield Fit.of(ascent, prior)


def _best_stretch(point: Likelihood, step: Floats, prior: Prior) -> float:
    """The best multiple of a step if action values were linear in the weights, which needs no plan.

    Choices that are nearly certain make the plain step far too short.
    """
    choices, sway = point.choices, point.scores @ step
    q = point.solution.action_values.take(choices.states, axis=1)
    normalisers = soft_maximum(q[:, None] + STRETCHES[:, None] * sway[:, None])[0]
    heights = STRETCHES * np.vdot(choices.counts, sway) - normalisers @ choices.visits
    heights -= (point.weights + STRETCHES[:, None] * step) ** 2 @ prior.precision / 2
    return float(STRETCHES[heights.argmax()])


def _refuse_runaway(point: Likelihood, prior: Prior) -> None:
    """Weights run away along a direction that sways choices which have all become certain."""
    choices = point.choices
    mdp = choices.mdp
    swayed = second_moment(point.scores, mdp.uniform_policy()[choices.states].T * choices.visits)
    sway, directions = np.linalg.eigh(swayed / prior.scales / prior.scales[:, None])
    matters = sway > 1e-6 * max(sway[-1], 1)
    directions = directions[:, matters] / np.sqrt(sway[matters]) / prior.scales[:, None]
    doubt, mixes = np.linalg.eigh(directions.T @ point.information @ directions)
    if (doubt < 1e-8).any():
        moving = np.abs(directions @ mixes[:, 0] * prior.scales)
        names = [mdp.feature_names[k] for k in np.flatnonzero(moving > 0.1 * moving.max())]
        raise NoFiniteAnswerError(
            f"there is no finite fit: the walks never err about {', '.join(names)}, so larger "
            "weights always fit better. Use a prior (leave prior_sd at its default)"
        )

"""Guided cost learning: maximum entropy IRL with the sum over paths estimated from samples.

    P(τ) = exp(R(τ)) / Z,    Z ≈ (1 / M) Σ_j exp(R(τ_j)) / q(τ_j),    τ_j drawn from q

The sampler q learns alongside the reward, so that it draws the paths that matter. This is
`fit_reward`'s model only with no slip and discount 1. Elsewhere it takes luck for choice.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from trodden.arrays import Floats
from trodden.checks import Seed, generator, whole_number
from trodden.learners.fit_reward import weight_prior
from trodden.learners.partition import Paths
from trodden.learners.start import starting_point
from trodden.mdp.bellman import action_values
from trodden.mdp.chain import Chain
from trodden.mdp.model import MDP
from trodden.mdp.rollouts import MOST_WALKS
from trodden.mdp.soft import soft_maximum
from trodden.mdp.walks import Walks, checked_walks

LONGEST_MOVE = 1.5  # of the weights in one step, for features of size 1
STRAYS = 1.0  # random steps in an average sample, so that rare features are met too


@dataclass(frozen=True, eq=False)
class GuidedCostStep:
    """`policy` is the sampler, which drew `samples` with a few random steps mixed in.

    importance: [M], each sample's share of the estimate; they sum to 1
    effective_size: the number of equally weighted samples that these are worth
    log_partition: the estimate of log Z, averaged over the walks' starts
    demonstrated, expected: feature counts [K], the second weighted by importance
    """

    iteration: int
    weights: Floats
    policy: Floats
    samples: Walks
    importance: Floats
    effective_size: float
    log_partition: float
    demonstrated: Floats
    expected: Floats
    _paths: Paths = field(repr=False)
    _seed: int = field(repr=False)

    @cached_property
    def exact_log_partition(self) -> float:
        """What `log_partition` estimates. The method never uses it."""
        return self._paths.log_partition(self.weights)

    @cached_property
    def naive_log_partition(self) -> float:
        """The same estimate from as many walks of a random walker."""
        walker = self._paths.mdp.uniform_policy()
        drawn = self._paths.draw(walker, len(self.samples), generator(self._seed))
        return drawn.estimate(drawn.counts @ self.weights, walker).log_partition


def guided_cost(
    mdp: MDP,
    walks: Walks,
    seed: "Seed | np.random.Generator" = 0,
    *,
    steps: int = 60,
    samples: int = 400,
) -> Iterator[GuidedCostStep]:
    """Yields the starting weights, then each of `steps` updates, drawing `samples` walks a step."""
    paths, random = Paths(mdp, checked_walks(mdp, walks)), generator(seed)
    steps, samples = whole_number("steps", steps), whole_number("samples", samples, 1, MOST_WALKS)
    weights, solution = starting_point(mdp)
    return _learn(paths, weights, solution.values, steps, samples, random)


def _learn(
    paths: Paths,
    weights: Floats,
    values: Floats,
    steps: int,
    count: int,
    random: "np.random.Generator",
) -> Iterator[GuidedCostStep]:
    mdp, walks, scales = paths.mdp, paths.walks, paths.mdp.feature_scales
    demonstrated, precision = walks.feature_counts(mdp), weight_prior(mdp).precision / len(walks)
    stray = min(STRAYS / walks.lengths.mean(), 0.1)
    # A slight discount keeps the sampler's values finite whatever the weights.
    guide = mdp if mdp.discount < 1 else mdp.replace(discount=1 - 0.01 / walks.lengths.max())
    earning = ~mdp.terminal | (mdp.discount < 1)
    curvature = np.zeros((mdp.n_features, mdp.n_features))

    for iteration in range(steps + 1):
        # The sampler takes one step of soft policy iteration toward the current reward.
        payoffs = mdp.forbid(mdp.features_by_action @ weights)
        backed_up, greedy = soft_maximum(action_values(guide, payoffs, values))
        values = values + Chain(guide, greedy).values((backed_up - values) * earning)
        policy = soft_maximum(action_values(guide, payoffs, values))[1].T

        # Its walks, weighted by exp(return) / q, stand in for all paths.
        q = policy + stray * (mdp.uniform_policy() - policy)
        drawn = paths.draw(q, count, random)
        estimate = drawn.estimate(drawn.counts @ weights, q)
        expected = estimate.importance @ drawn.counts
        yield GuidedCostStep(
            iteration=iteration,
            weights=weights,
            policy=policy,
            samples=drawn.walks,
            importance=estimate.importance,
            effective_size=estimate.effective_size,
            log_partition=estimate.log_partition,
            demonstrated=demonstrated,
            expected=expected,
            _paths=paths,
            _seed=int(random.random() * 2**31),
        )

        # The reward takes a Newton step, whose curvature is the spread of the sampler's counts.
        # Late steps shrink, which averages the noise away.
        spread = drawn.spread(drawn.estimate(drawn.log_chances(policy), q).importance)
        curvature = curvature if iteration else spread
        slope = demonstrated - expected - precision * weights
        rate = 1 / (1 + max(iteration - 0.4 * steps, 0) / 3)
        weights = weights + _bounded_step(curvature + np.diag(precision), rate * slope, scales)
        curvature = curvature + max(rate, 0.15) * (spread - curvature)


def _bounded_step(curvature: Floats, slope: Floats, scales: Floats) -> Floats:
    """Newton's step, but never more than `LONGEST_MOVE` along any axis of the curvature."""
    bends, axes = np.linalg.eigh(curvature / scales / scales[:, None])
    along = slope / scales @ axes
    return axes @ (along / (bends + np.abs(along) / LONGEST_MOVE)) / scales

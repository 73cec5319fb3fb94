"""Maximum entropy IRL by gradient ascent.

    w ← w + α (demonstrated feature counts − expected feature counts)

The expected counts come from a backward pass, which finds the soft policy for w, and a forward
pass, which follows that policy from where the walks start.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from trodden.arrays import Floats
from trodden.checks import positive_number, whole_number
from trodden.errors import NoFiniteAnswerError
from trodden.learners.likelihood import Choices
from trodden.learners.start import soft_solution, starting_point
from trodden.mdp.chain import Chain
from trodden.mdp.model import MDP
from trodden.mdp.occupancy import count_features, occupancy
from trodden.mdp.soft import SoftSolution
from trodden.mdp.walks import Walks, checked_walks

GROWTH = 1.25  # of the default step size, after a step that paid off
LONGEST_MOVE = 0.5  # of any weight in one default step, for a feature of size 1
MATCHED = 1e-6  # the counts' largest difference, for a feature of size 1


@dataclass(frozen=True, eq=False)
class MaxEntropyStep:
    """next_weights = weights + step_size × gradient, and gradient = demonstrated − expected.

    Counts [K] and visits [S] are discounted, for an average walk. `log_likelihood` is that of
    the actions taken, summed, as in `fit_reward`.
    """

    iteration: int
    weights: Floats
    policy: Floats
    values: Floats
    demonstrated: Floats
    expected: Floats
    demonstrated_visits: Floats
    expected_visits: Floats
    gradient: Floats
    step_size: float
    next_weights: Floats
    log_likelihood: float
    converged: bool


class _Passes(NamedTuple):
    solution: SoftSolution
    visits: Floats
    expected: Floats


def max_entropy(
    mdp: MDP,
    walks: Walks,
    *,
    weights: ArrayLike | None = None,
    step_size: float | None = None,
    steps: int = 200,
    horizon: int | None = None,
) -> Iterator[MaxEntropyStep]:
    """Yields the starting `weights`, then each of up to `steps` updates.

    step_size: by default it grows while steps pay off, and is halved when one overshoots
    horizon: run the forward pass for this many steps, as the chapter does. By default it runs to
        the end, and stops early only for the walks that were cut short.
    """
    walks = checked_walks(mdp, walks)
    fixed = None if step_size is None else positive_number("step_size", step_size)
    first = starting_point(mdp, weights)
    return _ascend(mdp, walks, *first, fixed, whole_number("steps", steps), horizon)


def forward_source(mdp: MDP, walks: Walks) -> Floats:
    """[S]: the forward pass adds walkers where walks start, and takes off those cut short."""
    return walks.start_distribution(mdp) - walks.onward_distribution(mdp) * ~mdp.terminal


def _ascend(
    mdp: MDP,
    walks: Walks,
    weights: Floats,
    solution: SoftSolution,
    fixed: float | None,
    steps: int,
    horizon: int | None,
) -> Iterator[MaxEntropyStep]:
    choices = Choices(mdp, walks)
    demonstrated, walked = walks.feature_counts(mdp), walks.mean_visits(mdp).sum(axis=1)
    start = walks.start_distribution(mdp)
    source = forward_source(mdp, walks)

    def forward(solution: SoftSolution) -> _Passes:
        if horizon is None:
            visits = Chain(mdp, solution.policy).visits(source)
        else:
            visits = occupancy(mdp, solution.policy.T, start, horizon)
        return _Passes(solution, visits, count_features(mdp, (solution.policy * visits).T))

    def passes(weights: Floats) -> _Passes:
        return forward(soft_solution(mdp, mdp.checked_weights(weights), solution.values))

    def no_overshoot(size: float) -> tuple[float, _Passes]:
        """Halve the step until the gradient where it lands does not point back."""
        while True:
            with suppress(NoFiniteAnswerError):
                ahead = passes(weights + size * gradient)
                if gradient @ (demonstrated - ahead.expected) >= 0:
                    return size, ahead
            if size * steepest < 1e-12:
                return 0.0, now
            size /= 2

    now, size = forward(solution), np.inf
    for iteration in range(steps + 1):
        solution, visits, expected = now
        gradient = demonstrated - expected
        converged = bool(np.abs(gradient / mdp.feature_scales).max() < MATCHED)
        steepest = np.abs(gradient * mdp.feature_scales).max()
        if converged:
            size = 0.0
        elif fixed:
            size, now = fixed, passes(weights + fixed * gradient)
        else:
            size, now = no_overshoot(min(GROWTH * size, LONGEST_MOVE / steepest))
        next_weights = weights + size * gradient
        yield MaxEntropyStep(
            iteration=iteration,
            weights=weights,
            policy=solution.policy.T,
            values=solution.values,
            demonstrated=demonstrated,
            expected=expected,
            demonstrated_visits=walked,
            expected_visits=np.maximum(visits, 0),
            gradient=gradient,
            step_size=float(size),
            next_weights=next_weights,
            log_likelihood=choices.log_likelihood(solution),
            converged=converged,
        )
        if not size:
            return
        weights = next_weights

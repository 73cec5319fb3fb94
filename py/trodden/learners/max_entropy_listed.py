"""Maximum entropy IRL over a listed set of trajectories, the article's form.

P(τ) = exp(w · counts(τ)) / Z        w ← w + α (demonstrated − Σ_τ P(τ) counts(τ))
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from trodden.arrays import Floats
from trodden.checks import finite_array, positive_number, whole_number
from trodden.errors import TroddenError
from trodden.mdp.soft import soft_maximum


@dataclass(frozen=True, eq=False)
class ListedStep:
    """`returns`, `probabilities` and `shares` (demonstrated) have one entry a trajectory.

    `log_likelihood` is the mean over the demonstrations.
    """

    iteration: int
    weights: Floats
    returns: Floats
    log_partition: float
    probabilities: Floats
    shares: Floats
    demonstrated: Floats
    expected: Floats
    gradient: Floats
    step_size: float
    next_weights: Floats
    log_likelihood: float
    converged: bool


def max_entropy_listed(
    counts: ArrayLike,
    frequencies: ArrayLike,
    *,
    weights: ArrayLike | None = None,
    step_size: float | None = None,
    steps: int = 200,
) -> Iterator[ListedStep]:
    """Yields the starting `weights`, then each of up to `steps` updates.

    counts: [N, K], each trajectory's feature counts
    frequencies: [N], how often each was demonstrated
    step_size: by default the largest that can never overshoot
    """
    table = finite_array("counts", counts)
    if table.ndim != 2 or not table.size:
        raise TroddenError(f"counts must have shape (trajectories, features), not {table.shape}")
    seen = finite_array("frequencies", frequencies, table.shape[:1])
    if seen.min() < 0 or not seen.any():
        raise TroddenError("frequencies must not be negative, nor all zero")
    zero = np.zeros(table.shape[1])
    first = zero if weights is None else finite_array("weights", weights, zero.shape)
    if step_size is None:
        # The curvature is a variance of the counts, so at most their squared radius.
        step_size = 1 / (((table - table.mean(axis=0)) ** 2).sum(axis=1).max() or 1)
    size = positive_number("step_size", step_size)
    return _ascend(table, seen / seen.sum(), first, size, whole_number("steps", steps))


def _ascend(
    counts: Floats, shares: Floats, weights: Floats, size: float, steps: int
) -> Iterator[ListedStep]:
    demonstrated = shares @ counts
    for iteration in range(steps + 1):
        returns = counts @ weights
        log_partition, probabilities = soft_maximum(returns)
        expected = probabilities @ counts
        gradient = demonstrated - expected
        converged = bool((np.abs(gradient) <= 1e-9 * np.abs(counts).max(axis=0)).all())
        next_weights = weights + size * gradient
        yield ListedStep(
            iteration=iteration,
            weights=weights,
            returns=returns,
            log_partition=float(log_partition),
            probabilities=probabilities,
            shares=shares,
            demonstrated=demonstrated,
            expected=expected,
            gradient=gradient,
            step_size=size,
            next_weights=next_weights,
            log_likelihood=float(shares @ returns - log_partition),
            converged=converged,
        )
        if converged:
            return
        weights = next_weights

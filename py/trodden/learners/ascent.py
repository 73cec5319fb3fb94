"""Damped Newton ascent of a log-likelihood plus a Gaussian prior, and what its curvature says."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

import numpy as np

from trodden.arrays import Floats, Mask
from trodden.errors import NoFiniteAnswerError

SETTLED = 1e-12  # the squared distance to the top, in standard errors
UNMEASURABLE = 1e-7  # a gain that rounding in the likelihood could hide
FLAT = 1e-11  # of the largest curvature
MOST_HALVINGS = 40


class Point(Protocol):
    """A likelihood at some weights. The derivatives are read only if the point is accepted."""

    @property
    def log_likelihood(self) -> float: ...

    @property
    def gradient(self) -> Floats: ...

    @property
    def information(self) -> Floats:
        """[K, K]: minus the Hessian, or a stand-in for it, with no negative eigenvalue."""


P = TypeVar("P", bound=Point)


@dataclass(frozen=True, eq=False)
class Prior:
    """Independent Gaussians [K]; a precision of 0 is no prior.

    `scales` are the features' sizes: weights × scales do not depend on the units.
    """

    precision: Floats
    scales: Floats
    mean: Floats | float = 0.0

    def log_density(self, weights: Floats) -> float:
        return -0.5 * float(self.precision @ (weights - self.mean) ** 2)

    def gradient(self, weights: Floats) -> Floats:
        return self.precision * (self.mean - weights)

    def covariance(self, information: Floats) -> Floats:
        """The inverse of information + precision, leaving out any direction where that is flat."""
        curvatures, directions, curved = _spectrum(
            information + np.diag(self.precision), self.scales
        )
        directions = directions[:, curved] / self.scales[:, None]
        return directions / curvatures[curved] @ directions.T

    def solve(self, information: Floats, slope: Floats) -> Floats:
        """`covariance(information) @ slope`: the way to the top of the local quadratic."""
        if not self.precision.all():
            return self.covariance(information) @ slope
        scales = self.scales
        bowl = (information + np.diag(self.precision)) / scales / scales[:, None]
        try:
            return np.linalg.solve(bowl, slope / scales) / scales
        except np.linalg.LinAlgError:  # a prior so weak that rounding swallowed it
            return self.covariance(information) @ slope

    def is_peak(self, curvature: Floats) -> bool:
        """Whether minus a Hessian, with the prior added, has no negative eigenvalue."""
        bends = _spectrum(curvature + np.diag(self.precision), self.scales)[0]
        return bool(bends[0] >= (0 if self.precision.all() else -FLAT * bends[-1]))

    def robust_covariance(self, information: Floats, scores: Floats) -> Floats:
        """The sandwich, from one summed score [N, K] for each independent walk."""
        centred = scores - scores.mean(axis=0)
        spread = centred.T @ centred * len(scores) / max(len(scores) - 1, 1)
        bread = self.covariance(information)
        return bread @ (spread + np.diag(self.precision)) @ bread


def _spectrum(information: Floats, scales: Floats) -> tuple[Floats, Floats, Mask]:
    """Eigenvalues and eigenvectors in units of the features' scales, and which are not flat."""
    curvatures, directions = np.linalg.eigh(information / scales / scales[:, None])
    return curvatures, directions, curvatures > FLAT * max(curvatures[-1], 1)


def unidentified(information: Floats, scales: Floats) -> Floats:
    """[n, K]: orthonormal directions of the weights along which the likelihood is flat."""
    _, directions, curved = _spectrum(information, scales)
    basis = np.linalg.qr(directions[:, ~curved] / scales[:, None])[0].T
    largest = np.abs(basis).round(9).argmax(axis=1)
    return basis * np.sign(basis[np.arange(len(basis)), largest])[:, None]


@dataclass(frozen=True, eq=False)
class Ascent(Generic[P]):
    iteration: int
    weights: Floats
    point: P
    next_weights: Floats
    converged: bool


def newton_step(point: Point, weights: Floats, prior: Prior) -> Floats:
    return prior.solve(point.information, point.gradient + prior.gradient(weights))


def ascend(
    at: Callable[[Floats, P], P],
    weights: Floats,
    point: P,
    prior: Prior,
    steps: int = 200,
    propose: Callable[[P, Floats, Prior], Floats] = newton_step,
) -> Iterator[Ascent[P]]:
    """Climb from `point`, the likelihood at `weights`; the first record is that start.

    `at(weights, near)` gives the likelihood elsewhere, starting from the accepted point `near`.
    Where it raises `NoFiniteAnswerError`, the step is shortened. `propose` gives a step uphill.
    """
    for iteration in range(steps + 1):
        step = propose(point, weights, prior)
        gain = float((point.gradient + prior.gradient(weights)) @ step)
        converged = abs(gain) < SETTLED
        found = (
            None
            if converged or iteration == steps
            else _search(at, weights, point, prior, step, gain)
        )
        yield Ascent(iteration, weights, point, weights if found is None else found[0], converged)
        if found is None:
            return
        weights, point = found


def _search(
    at: Callable[[Floats, P], P], weights: Floats, point: P, prior: Prior, step: Floats, gain: float
) -> tuple[Floats, P] | None:
    """Halve the step until it earns a fair share of the `gain` that its slope promises."""
    height = point.log_likelihood + prior.log_density(weights)
    noise = UNMEASURABLE * max(1, 1e-3 * abs(height))
    for halvings in range(MOST_HALVINGS):
        share = 0.5**halvings
        moved = weights + share * step
        try:
            trial = at(moved, point)
        except NoFiniteAnswerError:
            continue
        rise = trial.log_likelihood + prior.log_density(moved) - height
        if rise >= 1e-4 * share * gain or (gain < noise and rise > -noise):
            return moved, trial
    return None

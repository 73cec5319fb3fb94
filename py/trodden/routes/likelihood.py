"""The likelihood of walks, given their ends, as a function of the classes' costs."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from trodden.arrays import Floats, Indices
from trodden.errors import NoFiniteAnswerError
from trodden.routes.lattice import MAX_COST, Lattice
from trodden.routes.path_sums import PathSums
from trodden.routes.scenes import Scene

TYPICAL_COST = 4.0
_PRIOR_POWER = MAX_COST / TYPICAL_COST - 1
_NUDGE = 5e-4  # large enough that rounding, which differs between platforms, does not show
# Rough variances of a route's length, per cell walked: in one class against another, and in all.
_SHARE_VARIANCE = 3.0
_TOTAL_VARIANCE = 0.1


def log_prior(costs: Floats) -> tuple[float, Floats, Floats]:
    """The log of Π c·(50 − c)^11.5 over costs per cell, its slopes and minus its curvatures.

    It peaks at TYPICAL_COST and weighs about as much as a quarter of a step. It keeps costs
    positive, and finite when the walks are flawless.
    """
    room = MAX_COST - costs
    height = float(np.log(costs).sum() + _PRIOR_POWER * np.log(room).sum())
    return height, 1 / costs - _PRIOR_POWER / room, costs**-2 + _PRIOR_POWER / room**2


@dataclass(frozen=True, eq=False)
class _Part:
    lattice: Lattice
    ends: Indices
    columns: Indices  # where each of the map's classes is among the pooled ones


@dataclass(frozen=True, eq=False)
class Pool:
    """The walks of several scenes, with classes matched by name.

    `lengths` [m, K] is each walk's length in each class, and `owners` [m] its track.
    """

    names: tuple[str, ...]
    parts: list[_Part]
    lengths: Floats
    owners: Indices

    @classmethod
    def of(cls, scenes: Sequence[Scene], *, blind: bool = False, stride: int = 1) -> Self:
        """Pool every `stride`th walk. A `blind` pool sees all open ground as one class."""
        present = [
            scene.grid.names[code] for scene in scenes for code in np.unique(scene.lattice.classes)
        ]
        names = ("ground",) if blind else tuple(dict.fromkeys(present))
        place = {name: column for column, name in enumerate(names)}
        parts, lengths, owners, tracks = [], [], [], 0
        for scene in scenes:
            if scene.walks:
                columns = np.array([place.get(name, 0) for name in scene.grid.names], np.intp)
                parts.append(_Part(scene.lattice, scene.ends[::stride], columns))
                lengths.append(scene.lengths[::stride] @ np.eye(len(names))[columns])
                owners.append(scene.owners[::stride] + tracks)
                tracks += scene.tally.tracks
        return cls(names, parts, np.concatenate(lengths), np.concatenate(owners))

    @cached_property
    def entered(self) -> Indices:
        """The classes that some walk enters. The likeliest cost of any other is infinite."""
        return np.flatnonzero(self.lengths.any(axis=0))

    def costs(self, weights: Floats) -> Floats:
        """Every class's cost [K], from the rewards of those entered."""
        costs = np.full(len(self.names), MAX_COST)
        costs[self.entered] = -weights
        return costs

    def log_likelihood(self, costs: Floats) -> float:
        """Σ over walks of reward − log G[s, d]; −inf where the sum over routes is infinite."""
        try:
            totals = sum(
                PathSums(part.lattice, costs[part.columns]).log_totals(part.ends).sum()
                for part in self.parts
            )
        except NoFiniteAnswerError:
            return -np.inf
        return float(-self.lengths.sum(axis=0) @ np.minimum(costs, MAX_COST) - totals)

    def expected_lengths(self, costs: Floats) -> tuple[Floats, float]:
        """Each walk's expected length in each class [m, K], and the log-likelihood."""
        expected, height = [], -self.lengths.sum(axis=0) @ costs
        for part in self.parts:
            lengths, totals = PathSums(part.lattice, costs[part.columns]).expected_lengths(
                part.ends
            )
            expected.append(lengths @ np.eye(len(self.names))[part.columns])
            height -= totals.sum()
        return np.concatenate(expected), float(height)


class Posterior:
    """The likelihood times the prior, at `weights`: rewards per cell of the classes entered.

    Measuring the `curvature` takes a solve per class, so steps use `information`: a rough guess
    at first, then carried on from the point `near` by the BFGS update.
    """

    def __init__(self, pool: Pool, weights: Floats, near: "Posterior | None" = None) -> None:
        if weights.max() >= 0 or weights.min() <= _NUDGE - MAX_COST:
            raise NoFiniteAnswerError("Ground must have a cost, and a finite one.")
        self.pool, self.weights, self._near = pool, weights, near
        expected, self.fit = pool.expected_lengths(pool.costs(weights))
        self.expected = expected[:, pool.entered]
        self.scores = pool.lengths[:, pool.entered] - self.expected
        height, slopes, self._prior_curvatures = log_prior(-weights)
        self.log_likelihood = self.fit + height
        self.gradient = self.scores.sum(axis=0) - slopes

    @cached_property
    def curvature(self) -> Floats:
        """Minus the Hessian, by differences of the exact gradient."""
        totals = self.expected.sum(axis=0)
        rows = []
        for nudge in np.eye(len(totals)) * _NUDGE:
            expected, _ = self.pool.expected_lengths(self.pool.costs(self.weights - nudge))
            rows.append((totals - expected[:, self.pool.entered].sum(axis=0)) / _NUDGE)
        values, vectors = np.linalg.eigh((np.array(rows) + np.transpose(rows)) / 2)
        return vectors * np.maximum(values, 0) @ vectors.T + np.diag(self._prior_curvatures)

    @cached_property
    def information(self) -> Floats:
        near, self._near = self._near, None
        if near is None:
            together = self.expected.T @ (self.expected / self.expected.sum(axis=1, keepdims=True))
            apart = np.diag(self.expected.sum(axis=0)) - together
            return (
                _SHARE_VARIANCE * apart
                + _TOTAL_VARIANCE * together
                + np.diag(self._prior_curvatures)
            )
        # A class's curvature grows and shrinks with the length expected in it.
        scale = np.sqrt(self.expected.sum(axis=0) / near.expected.sum(axis=0))
        carried = near.information * scale * scale[:, None]
        step, change = self.weights - near.weights, near.gradient - self.gradient
        if near.pool is not self.pool or step @ change <= 0:
            return carried
        pushed = carried @ step
        return (
            carried
            - np.outer(pushed, pushed) / (step @ pushed)
            + np.outer(change, change) / (step @ change)
        )

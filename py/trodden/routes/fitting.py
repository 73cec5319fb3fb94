"""Fit the cost of each class of ground to walks, by maximum likelihood."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from trodden.arrays import Floats
from trodden.errors import TroddenError
from trodden.learners.ascent import Ascent, Prior, ascend, newton_step
from trodden.routes.blur import allowing_for_blur
from trodden.routes.expected_route import best_style
from trodden.routes.likelihood import TYPICAL_COST, Pool, Posterior
from trodden.routes.model import ClassCost, RouteModel
from trodden.routes.scenes import Scene
from trodden.routes.verdicts import class_costs

# Squared distances to the top, in standard errors.
_SETTLED = 1e-5
_ROUGHLY_SETTLED = 0.1
_SAMPLE_WALKS = 100
_MOST_STEPS = 100
_LONGEST_STEP = 0.4  # in the logarithm of a cost


@dataclass(frozen=True, eq=False)
class RouteFit:
    """One step of a fit. `log_likelihood` is summed over the walks."""

    iteration: int
    log_likelihood: float
    converged: bool
    _scenes: Sequence[Scene] = field(repr=False)
    _point: Posterior = field(repr=False)
    _is_last: bool = field(repr=False)

    @cached_property
    def classes(self) -> tuple[ClassCost, ...]:
        """The verdict on each class. Only the last step's has bounds and measured intervals."""
        scenes = self._scenes
        touched = {
            scene.grid.names[code] for scene in scenes for code in np.flatnonzero(scene.touched)
        }
        present = class_costs(self._point, touched, scenes[0].cell_size, final=self._is_last)
        if self._is_last:
            present = allowing_for_blur(present, scenes, _rough_costs)
        named = dict.fromkeys(name for scene in scenes for name in scene.grid.names)
        absent = [name for name in named if name not in self._point.pool.names]
        return (*present, *(ClassCost(name, "unknown") for name in absent))

    @cached_property
    def model(self) -> RouteModel:
        """The model so far. Only the last step's has a fitted blind weight and a style."""
        scenes, size = self._scenes, self._scenes[0].cell_size
        count = len(self._point.scores)
        model = RouteModel(
            self.classes, size, scenes[0].unit, -TYPICAL_COST / size, count, self.converged
        )
        if not self._is_last:
            return model
        blind = _summit(Pool.of(scenes, blind=True, stride=max(1, count // (2 * _SAMPLE_WALKS))))
        style = best_style(scenes, [model.cell_costs(scene.grid.names) for scene in scenes])
        accuracy = float(max(scene.accuracy for scene in scenes if scene.walks))
        blind_weight = float(blind.weights[0] / size)
        return replace(model, blind_weight=blind_weight, style=style, accuracy=accuracy)


def fit_routes(scenes: Sequence[Scene]) -> RouteFit:
    """The last of `fit_routes_steps`."""
    return deque(fit_routes_steps(scenes), maxlen=1)[0]


def fit_routes_steps(scenes: Sequence[Scene]) -> Iterator[RouteFit]:
    """Climb the likelihood of the scenes' walks, from equal costs or a sample's best fit."""
    count = sum(len(scene.walks) for scene in scenes)
    if not count:
        raise TroddenError("There are no walks to fit.")
    size, unit = scenes[0].cell_size, scenes[0].unit
    if any((scene.cell_size, scene.unit) != (size, unit) for scene in scenes):
        raise TroddenError("The scenes have different cell sizes. Prepare them together.")
    stride = max(1, count // _SAMPLE_WALKS)
    for step in _climb(_start(scenes, stride), _SETTLED):
        is_last = step.next_weights is step.weights
        yield RouteFit(step.iteration, step.point.fit, step.converged, scenes, step.point, is_last)


def _equal_costs(pool: Pool) -> Posterior:
    return Posterior(pool, np.full(len(pool.entered), -TYPICAL_COST))


def _summit(pool: Pool) -> Posterior:
    return deque(_climb(_equal_costs(pool), _ROUGHLY_SETTLED), maxlen=1)[0].point


def _rough_costs(scenes: Sequence[Scene]) -> dict[str, tuple[float, float]]:
    pool = Pool.of(scenes)
    costs, lengths = pool.costs(_summit(pool).weights), pool.lengths.sum(axis=0)
    return {pool.names[k]: (costs[k], lengths[k]) for k in pool.entered}


def _start(scenes: Sequence[Scene], stride: int) -> Posterior:
    """Where walks are many, a sample of them covers most of the climb for a share of the work."""
    pool = Pool.of(scenes)
    if stride < 3:
        return _equal_costs(pool)
    sample = Pool.of(scenes, stride=stride)
    near = _summit(sample)
    if len(sample.entered) == len(pool.entered):
        return Posterior(pool, near.weights, near)
    costs = sample.costs(near.weights)[pool.entered]
    return Posterior(pool, -np.minimum(costs, -near.weights.min()))


def _climb(start: Posterior, settled: float) -> Iterator[Ascent[Posterior]]:
    def propose(point: Posterior, weights: Floats, prior: Prior) -> Floats:
        step = newton_step(point, weights, prior)
        if point.gradient @ step < settled:
            return np.zeros_like(step)
        # Lengths fall off like a power of the cost, so step in its logarithm, and not too far.
        factors = step / weights
        bent = weights * np.expm1(factors / max(1, np.abs(factors).max() / _LONGEST_STEP))
        return bent if point.gradient @ bent > 0 else step

    count = len(start.weights)
    return ascend(
        lambda weights, near: Posterior(start.pool, weights, near),
        start.weights,
        start,
        Prior(np.zeros(count), np.ones(count)),
        _MOST_STEPS,
        propose,
    )

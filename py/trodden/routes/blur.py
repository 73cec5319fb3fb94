"""Widen the intervals for errors of position, and for points that lie far apart.

Both put walkers on ground that they never trod, which pulls every ratio of costs towards 1. How
far is found by simulating walkers with known costs, recording them as roughly, and fitting again.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from trodden.arrays import Floats
from trodden.errors import TroddenError
from trodden.routes.lines import evenly_spaced
from trodden.routes.model import ClassCost, RouteModel
from trodden.routes.prediction import Predictor
from trodden.routes.scenes import Scene, prepare_scenes
from trodden.worlds.terrain_map import TerrainMap
from trodden.worlds.tracks import Tracks

# In cells. Anything finer is lost in tracing a track through the cells.
_HARMLESS_ERROR = 0.1
_HARMLESS_SPACING = 2.0
_DRIFT_LENGTH = 10  # times its size: how far a walker goes before an error of position has faded
_LONGEST_DRIFT = 500  # points
_WALKS = 120
_ROUNDS = 2
_LEAST_KEPT = 0.1
_WIDEST_CONTRAST = 1.5  # of the simulated costs, in their logarithm

Refit = Callable[[Sequence[Scene]], dict[str, tuple[float, float]]]
"""Gives the fitted cost of each class that the walks enter, and the length walked in it."""


def allowing_for_blur(
    classes: tuple[ClassCost, ...], scenes: Sequence[Scene], refit: Refit
) -> tuple[ClassCost, ...]:
    """Each limit moves out to the true ratio that would be fitted there. None moves in."""
    contrasts = {
        cost.name: max(np.log(cost.high), 0.05) for cost in classes if cost.high is not None
    }
    if not contrasts or not any(map(_is_blurred, scenes)):
        return classes
    (cheapest,) = (cost for cost in classes if cost.kind == "cheapest")
    assert cheapest.weight is not None
    base, random, kept = cheapest.weight, np.random.default_rng(0), 0.8
    for _ in range(_ROUNDS):
        truth = {name: min(high / kept, _WIDEST_CONTRAST) for name, high in contrasts.items()}
        truth[cheapest.name] = 0
        weights = {name: float(base * np.exp(contrast)) for name, contrast in truth.items()}
        model = RouteModel.from_weights(weights, scenes[0].cell_size, scenes[0].unit)
        try:
            kept = _share_kept(truth, refit(_recorded_again(model, scenes, random)))
        except TroddenError:  # so rough that no walk is left
            kept = _LEAST_KEPT
    return tuple(_widened(cost, kept) for cost in classes)


def _is_blurred(scene: Scene) -> bool:
    error = scene.accuracy / scene.cell_size
    return bool(scene.walks) and (error > _HARMLESS_ERROR or scene.spacing > _HARMLESS_SPACING)


def _recorded_again(
    model: RouteModel, scenes: Sequence[Scene], random: np.random.Generator
) -> list[Scene]:
    """The model's walkers between the walks' ends, as each scene's recorder would see them."""
    total = sum(len(scene.walks) for scene in scenes)
    pairs: list[tuple[TerrainMap, Tracks]] = []
    for scene in scenes:
        count = math.ceil(_WALKS * len(scene.walks) / total)
        if not count or not model.weights.keys() & scene.grid.names:
            continue
        ends = scene.ends[np.arange(count) * len(scene.walks) // count]
        trips = Tracks.from_lines([scene.lattice.centres(pair) for pair in ends])
        walkers = Predictor(model, scene.grid).simulate(trips, int(random.integers(2**31)))
        lines = [_roughly(scene.grid.to_cells(line), scene, random) for line in walkers]
        pairs.append((scene.grid, Tracks.from_lines(list(map(scene.grid.to_points, lines)))))
    return prepare_scenes(pairs, model.cell_size)


def _roughly(line: Floats, scene: Scene, random: np.random.Generator) -> Floats:
    """A line in cells, sampled as sparsely as the scene's tracks, with an error that drifts."""
    spacing, error = max(scene.spacing, 0.5), scene.accuracy / scene.cell_size
    length = np.hypot(*np.diff(line, axis=0).T).sum()
    points = evenly_spaced(line[None], 2 + int(length / spacing))[0]
    if error:
        fading = np.exp(-np.arange(_LONGEST_DRIFT) * spacing / (_DRIFT_LENGTH * error))
        shocks = random.normal(0, error / np.linalg.norm(fading), (2, len(points) + len(fading)))
        points += np.transpose([np.convolve(each, fading, "valid")[1:] for each in shocks])
    return points.clip(0.01, (scene.grid.width - 0.01, scene.grid.height - 0.01))


def _share_kept(truth: dict[str, float], fitted: dict[str, tuple[float, float]]) -> float:
    """The slope of fitted against true log costs, with each class weighted by its use."""
    names = [name for name in truth if name in fitted]
    if len(names) < 2:
        return _LEAST_KEPT
    costs, lengths = np.transpose([fitted[name] for name in names])
    true = np.array([truth[name] for name in names])
    true -= np.average(true, weights=lengths)
    slope = (lengths * true) @ np.log(costs) / max((lengths * true) @ true, 1e-9)
    return float(np.clip(slope, _LEAST_KEPT, 1))


def _widened(cost: ClassCost, kept: float) -> ClassCost:
    if cost.low is None or cost.high is None:
        return cost
    low, high = np.exp(np.clip(np.log([cost.low, cost.high]) / kept, -10, 10)).tolist()
    return replace(cost, low=min(cost.low, low), high=max(cost.high, high))

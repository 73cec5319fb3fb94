"""Intervals on tracks that drift, or whose points lie far apart."""

import numpy as np
import pytest

from grounds import drifted, fitted, metre_map, patches, simulated, through
from trodden import TroddenError
from trodden.routes import RouteModel, TerrainMap, Tracks
from trodden.worlds.terrain_map import metres_per_degree

TRUTH = {"path": -4.0, "grass": -5.0, "mud": -6.5}
TERRAIN = patches(40, 40, patch=8)


def recorded(record, seed=0):
    rng = np.random.default_rng(seed)
    lines = [line for line in simulated(TERRAIN, 60, TRUTH, seed) if len(line) > 4]
    return Tracks.from_lines([record(line, rng) for line in lines])


def mud(model):
    return next(cost for cost in model.costs() if cost.name == "mud")


@pytest.mark.parametrize(
    ("record", "accuracy"),
    [(lambda line, _: through(line, 6), None), (lambda line, rng: drifted(line, 1, rng), 1)],
    ids=["sparse", "drifting"],
)
def test_intervals_hold_a_truth_that_the_estimates_fall_short_of(record, accuracy):
    tracks = (recorded(record, seed).with_accuracy(accuracy) for seed in range(10))
    costs = [mud(fitted(TERRAIN, each)) for each in tracks]
    assert np.mean([cost.ratio for cost in costs]) < 1.5
    assert sum(cost.low <= 6.5 / 4 <= cost.high for cost in costs) >= 8
    assert np.median([cost.high for cost in costs]) < 2.5


def test_the_accuracy_widens_intervals_and_leaves_the_weights():
    tracks = recorded(lambda line, rng: drifted(line, 1, rng))
    models = [fitted(TERRAIN, tracks.with_accuracy(error)) for error in (None, 0.5, 2)]
    assert models[0].weights == models[1].weights == models[2].weights
    assert mud(models[0]).high < mud(models[1]).high < mud(models[2]).high
    assert "as exact" in models[0].assumption
    assert "about 2 m" in RouteModel.from_dict(models[2].to_dict()).assumption


def test_longitude_and_latitude_are_taken_to_come_from_gps():
    step = 1 / np.ravel(metres_per_degree(50))
    terrain = TerrainMap(TERRAIN.classes, TERRAIN.names, (8, 50), tuple(step), "degrees")
    lines = recorded(lambda line, rng: drifted(line, 3, rng))
    tracks = Tracks.from_lines([(8, 50) + line * step for line in lines], frame="degrees")
    assumed, exact = fitted(terrain, tracks), fitted(terrain, tracks.with_accuracy(0))
    assert (assumed.accuracy, exact.accuracy) == (3, 0)
    assert mud(exact).high < 6.5 / 4 < mud(assumed).high


@pytest.mark.parametrize("accuracy", [1e-9, 50, 1e6])
def test_any_accuracy_gives_finite_intervals_on_a_tiny_map(accuracy):
    terrain = metre_map(np.indices((4, 5)).sum(axis=0) % 2)
    model = fitted(terrain, simulated(terrain, 60).with_accuracy(accuracy))
    (cost,) = (cost for cost in model.costs() if cost.kind == "estimate")
    assert 0 < cost.low < cost.ratio < cost.high < np.inf


@pytest.mark.parametrize("accuracy", [-1, np.nan, np.inf])
def test_a_bad_accuracy_is_refused(accuracy):
    with pytest.raises(TroddenError, match="accuracy"):
        Tracks.from_lines([[(0, 0)]]).with_accuracy(accuracy)

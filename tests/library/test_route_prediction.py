"""Predicting and scoring routes."""

from dataclasses import replace

import numpy as np
import pytest

from grounds import TRUTH, fitted, metre_map, patches, plain_sums, random_trips, simulated, through
from trodden import TroddenError
from trodden.routes import Predictor, RouteModel, RouteStyle, Tracks, prepare_scenes, score_routes
from trodden.routes.lines import evenly_spaced, modified_hausdorff

MODEL = RouteModel.from_weights(TRUTH, 1.0)
STYLED = replace(MODEL, style=RouteStyle(2.0, 12.0))


def field(height=30, width=40):
    return np.zeros((height, width), dtype=int)


def classes_along(terrain, line):
    columns, rows = terrain.to_cells(evenly_spaced(line[None], 997)[0]).astype(int).T
    return terrain.classes[rows, columns]


def test_the_distance_between_lines():
    line = np.array([(0.0, 0), (10, 0)])
    assert modified_hausdorff(line, through([(0, 3), (10, 3)], 0.1)) == pytest.approx(3)
    # Half of the longer line is on the shorter, and the rest is 5 away on average.
    assert modified_hausdorff(line, 2 * line) == pytest.approx(2.5, abs=0.06)


@pytest.mark.parametrize("model", [MODEL, STYLED])
def test_on_even_ground_the_route_is_straight_at_any_angle(model):
    ends = np.array([(5.2, 8.9), (35.7, 20.1)])
    route = Predictor(model, metre_map(field())).predict(*ends).route
    np.testing.assert_array_equal(route[[0, -1]], ends)
    assert modified_hausdorff(route, ends) < 0.4


@pytest.mark.parametrize("model", [MODEL, STYLED])
@pytest.mark.parametrize("obstacle", [-1, 2])
def test_the_route_takes_one_side_of_an_obstacle(model, obstacle):
    classes = field(31, 40)
    classes[11:20, 10:30] = obstacle
    terrain = metre_map(classes)
    trip = Predictor(model, terrain).predict((2.5, 15.5), (37.5, 15.5), samples=200)
    assert not classes_along(terrain, trip.route).any()
    assert trip.heat[:15].sum() == pytest.approx(trip.heat[16:].sum())
    assert 70 < sum(line[len(line) // 2, 1] < 15 for line in trip.samples) < 130


def test_routes_keep_out_of_scattered_blocked_cells():
    rng = np.random.default_rng(0)
    terrain = metre_map(np.where(rng.random((30, 30)) < 0.2, -1, patches(30, 30).classes))
    for line in Predictor(MODEL, terrain).routes(random_trips(terrain, 40, rng)):
        assert (classes_along(terrain, line) < 0).mean() < 0.01


def test_footfall_is_the_sum_of_the_plain_visits():
    terrain = patches(9, 11)
    trips = random_trips(terrain, 300, np.random.default_rng(0))
    sums = plain_sums(terrain.classes, MODEL.cell_costs(terrain.names))
    expected = sum(sums[s] * sums[d] / sums[s, d] for s, d in trips.ends.astype(int) @ (1, 11))
    np.testing.assert_allclose(Predictor(MODEL, terrain).footfall(trips).ravel(), expected)


def test_a_trip_gets_the_same_route_alone_or_among_others():
    terrain = patches(20, 24)
    predictor, trips = Predictor(MODEL, terrain), random_trips(terrain, 5, np.random.default_rng(0))
    for ends, line in zip(trips.ends, predictor.routes(trips), strict=True):
        np.testing.assert_allclose(predictor.predict(*ends, seed=7).route, line)


def test_the_same_ground_gives_the_same_prediction():
    terrain, ends = patches(20, 24), np.array([(1.2, 2.2), (22.6, 17.7)])
    expected = Predictor(MODEL, terrain).predict(*ends)
    pixels = terrain.classes.repeat(4, axis=0).repeat(4, axis=1)
    picture = replace(metre_map(pixels), units="pixels")
    for other, zoom in ((metre_map(pixels, size=0.25), 1), (replace(picture, scale=0.25), 4)):
        found = Predictor(MODEL, other).predict(*ends * zoom)
        np.testing.assert_allclose(found.route, expected.route * zoom)
        np.testing.assert_allclose(found.heat, expected.heat)
    with pytest.raises(TroddenError, match="Give the map's scale"):
        Predictor(MODEL, picture)
    with pytest.raises(TroddenError, match="scale"):
        Predictor(replace(MODEL, unit="pixel"), terrain)


def test_a_400_cell_route_is_whole():
    trip = Predictor(STYLED, patches(12, 400)).predict((0.5, 0.5), (399.5, 11.5), samples=3)
    assert (trip.heat.sum(axis=0) > 1 - 1e-9).all()
    for line in (trip.route, *trip.samples):
        assert line[-1].tolist() == [399.5, 11.5]
        assert np.abs(np.diff(line, axis=0)).max() < 2


def test_costs_learned_on_narrow_paths_work_on_an_open_square():
    model = RouteModel.from_weights({"path": -1.2, "grass": -5.0}, 1.0)
    narrow = field() + 1
    narrow[10] = 0
    assert Predictor(model, metre_map(narrow)).notes == []
    predictor = Predictor(model, metre_map(field()))
    assert "ratios are unchanged" in predictor.notes[0]
    assert 30 < predictor.predict((5, 15), (35, 15)).heat.sum() < 150


def test_ground_that_the_model_never_saw_costs_the_most():
    terrain = patches(16, 16)
    strange = Predictor(RouteModel.from_weights({"path": -3, "grass": -4}, 1.0), terrain)
    spelled = Predictor(RouteModel.from_weights({"path": -3, "grass": -4, "mud": -4}, 1.0), terrain)
    assert "nothing of mud" in strange.notes[0]
    np.testing.assert_array_equal(*(p.predict((1, 1), (15, 15)).heat for p in (strange, spelled)))
    foreign = metre_map(terrain.classes, ("1", "2", "3"))
    with pytest.raises(TroddenError, match="same legend"):
        Predictor(MODEL, foreign)
    with pytest.raises(TroddenError, match="same legend"):
        score_routes(MODEL, [(foreign, simulated(terrain, 3))])


def test_trips_that_go_nowhere_or_cannot_be_made():
    classes = field()
    classes[:, 16:24] = -1
    predictor = Predictor(MODEL, metre_map(classes))
    still = predictor.predict((3, 3), (3, 3))
    assert still.route.tolist() == [[3, 3], [3, 3]]
    assert still.heat[3, 3] >= 1
    refusals = {
        (30, 3): "No route",
        (20, 3): "blocked",
        (1e14, 3): "off the map",
        (np.nan, 3): "number",
    }
    for end, cause in refusals.items():
        with pytest.raises(TroddenError, match=cause):
            predictor.predict((3, 3), end)

    trips = Tracks.from_lines([[(3, 3), end] for end in [(30, 3), (16.2, 20), (20, 3)]], "abc")
    assert predictor.routes(trips).ids == predictor.simulate(trips).ids == ("b",)
    np.testing.assert_allclose(
        predictor.footfall(trips), predictor.predict((3, 3), (15.5, 20)).heat
    )
    assert [note[-2] for note in predictor.notes] == ["c", "a"]
    with pytest.raises(TroddenError, match="no route"):
        predictor.footfall(Tracks.from_lines([[(3, 3), (30, 3)]]))


def test_the_true_model_scores_better_than_both_baselines():
    terrain, other = patches(20, 24, 1), patches(18, 20, 2)
    model, held_out = fitted(terrain, simulated(terrain, 80)), simulated(other, 80, seed=1)
    score = score_routes(model, [(other, held_out)])
    assert score.nll < score.nll_blind
    assert score.distance < 0.9 * min(score.distance_blind, score.distance_straight)

    (scene,) = prepare_scenes([(other, held_out)])
    costs = model.cell_costs(other.names)
    totals = plain_sums(other.classes, costs)[tuple((scene.lattice.places[scene.ends] @ (1, 20)).T)]
    surprise = scene.lengths.sum(axis=0) @ costs + np.log(totals).sum()
    assert score.nll == pytest.approx(surprise / sum(len(walk) - 1 for walk in scene.walks))


def test_dead_straight_walks_have_no_ratio():
    score = score_routes(MODEL, [(metre_map(field()), Tracks.from_lines([[(2, 5), (30, 5)]]))])
    assert (score.distance_straight, score.ratio) == (0, None)

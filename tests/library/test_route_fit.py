"""Fitting the route model: the truth comes back, and doubt is reported as doubt."""

import json

import numpy as np
import pytest

from grounds import TRUTH, fitted, metre_map, patches, plain_sums, simulated, through
from trodden import TroddenError
from trodden.routes import (
    RouteModel,
    RouteStyle,
    Tracks,
    example_scene,
    fit_routes,
    fit_routes_steps,
    prepare_scenes,
)
from trodden.routes.example import EXAMPLE_WEIGHTS
from trodden.routes.lattice import Lattice
from trodden.routes.path_sums import PathSums
from trodden.routes.sampling import sample_routes
from trodden.routes.verdicts import _student_975


def by_name(model):
    return {cost.name: cost for cost in model.costs()}


def bend_map():
    """An L of path round a lawn, and mud in the far corner."""
    classes = np.ones((40, 40), dtype=int)
    classes[2:5, 2:25] = classes[2:25, 22:25] = 0
    classes[34:, :6] = 2
    return metre_map(classes)


def round_the_bend(count, noise=0.15):
    corners = [(3, 3.5), (23.5, 3.5), (23.5, 24)]
    return [through(corners, noise=noise, seed=seed) for seed in range(count)]


@pytest.mark.parametrize("size", [1.0, 500.0])
def test_the_truth_comes_back(size):
    terrain = metre_map(patches(30, 36).classes, size=size)
    truth = {name: weight / size for name, weight in TRUTH.items()}
    model = fitted(terrain, simulated(terrain, 400, truth))
    assert model.converged
    assert model.weights == pytest.approx(truth, rel=0.025)
    assert model.style == RouteStyle()


def test_the_fit_is_the_top_of_the_plain_likelihood():
    terrain = patches(12, 12, patch=3)
    (scene,) = prepare_scenes([(terrain, simulated(terrain, 60))])
    steps = list(fit_routes_steps([scene]))
    ends = tuple((scene.lattice.places[scene.ends] @ (1, 12)).T)

    def likelihood(costs):
        totals = plain_sums(terrain.classes, costs)[ends]
        return -scene.lengths.sum(axis=0) @ costs - np.log(totals).sum()

    def posterior(costs):
        return likelihood(costs) + (np.log(costs) + 11.5 * np.log(50 - costs)).sum()

    costs = steps[-1].model.cell_costs(terrain.names)
    assert [step.iteration for step in steps] == list(range(len(steps)))
    assert steps[-1].log_likelihood == pytest.approx(likelihood(costs), abs=1e-7)
    assert all(
        posterior(costs + d) < posterior(costs) for d in np.vstack([np.eye(3), -np.eye(3)]) / 500
    )
    blind = -steps[-1].model.blind_weight
    assert all(
        likelihood(np.full(3, blind + d)) < likelihood(np.full(3, blind)) for d in (-0.1, 0.1)
    )


def test_intervals_cover_the_truth_even_when_walkers_differ():
    terrain, rng = patches(12, 14, patch=3), np.random.default_rng(0)
    tastes = [{**TRUTH, "grass": weight, "mud": weight - 0.8} for weight in (-2.7, -4.2)]
    alike = list(simulated(terrain, 3000))
    mixed = [line for seed in (0, 1) for line in simulated(terrain, 1500, tastes[seed], seed)]
    mixed_truth = by_name(fitted(terrain, Tracks.from_lines(mixed)))["grass"].ratio
    for lines, truth in ((alike, TRUTH["grass"] / TRUTH["path"]), (mixed, mixed_truth)):
        covered = 0
        for _ in range(60):
            sample = Tracks.from_lines([lines[i] for i in rng.integers(len(lines), size=40)])
            classes = fit_routes(prepare_scenes([(terrain, sample)])).classes
            (grass,) = (cost for cost in classes if cost.name == "grass")
            covered += grass.kind == "estimate" and grass.low <= truth <= grass.high
        # Fewer than 52 of 60 has a chance of 0.3% if the intervals are right.
        assert covered >= 52


def test_students_quantile():
    stats = pytest.importorskip("scipy.stats")
    for freedom in (1, 2, 3, 4, 8, 30, 1000):
        assert _student_975(freedom) == pytest.approx(stats.t.ppf(0.975, freedom), rel=0.003)


@pytest.mark.parametrize("noise", [0, 0.15])
def test_avoided_ground_is_a_bound_and_distant_ground_unknown(noise):
    model = fitted(bend_map(), Tracks.from_lines(round_the_bend(12, noise)))
    path, grass, mud = model.costs()
    assert (path.kind, grass.kind, mud.kind) == ("cheapest", "at least", "unknown")
    # The short cut is 0.71 of the way round, so grass must cost well over 1.
    assert 1.2 < grass.low < 3
    assert grass.ratio is grass.high is None
    assert "A metre of grass counts as at least" in grass.sentence
    assert list(model.weights) == ["path", "grass"]
    assert model.weights["grass"] < model.weights["path"]


def test_ground_that_is_only_left_at_once_gets_no_confident_number():
    lines = [np.vstack([(3.5, 1.5), line[1:]]) for line in round_the_bend(12)]
    assert by_name(fitted(bend_map(), Tracks.from_lines(lines)))["grass"].kind == "at least"


def test_ground_that_everyone_must_cross_alike_is_unknown():
    corridor = metre_map([[0] * 12 + [1] + [0] * 12])
    lines = [through([(0.5, 0.5), (24.5, 0.5)], 1)] * 10
    assert by_name(fitted(corridor, Tracks.from_lines(lines)))["grass"].kind == "unknown"


def test_plausible_tracks_rank_the_classes():
    classes = np.ones((40, 60), dtype=int)
    classes[2:5] = classes[:, 55:58] = 0
    classes[16:28, 20:34] = 2
    routes = [
        [(1, 3.5), (52, 3.5), (56.5, 8), (56.5, 38)],
        [(2, 9), (8, 3.5), (48, 3.5), (53, 8)],
        [(4, 22), (20, 14.5), (34, 14.5), (50, 22)],
        [(26, 38), (18.5, 28), (18.5, 16), (24, 4)],
        [(12, 24), (22, 15.5), (30, 8)],
    ]
    lines = [through(r, noise=0.25, seed=seed) for r in routes for seed in range(6)]
    weights = fitted(metre_map(classes), Tracks.from_lines(lines)).weights
    assert weights["path"] > weights["grass"] > weights["mud"]


@pytest.mark.parametrize("truth", [(1, 1.5, 3), (1, 2, 10)])
def test_flawless_walkers_give_a_finite_fit_with_the_right_ratios(truth):
    terrain = patches(24, 24)
    sums = PathSums(Lattice(terrain), np.array(truth, dtype=float) * 3, RouteStyle(4.0))
    ends = np.random.default_rng(0).integers(sums.lattice.size, size=(60, 2))
    ahead = sums.log_fields(ends[:, 1], ends[:, 0])
    routes = sample_routes(sums, ends, ahead, 1, np.random.default_rng(0))[:, 0]
    model = fitted(terrain, Tracks.from_lines(list(sums.lattice.centres(routes))))
    path, grass, mud = model.costs()
    assert model.converged
    assert (path.name, grass.name, mud.name) == tuple(TRUTH)
    assert grass.ratio == pytest.approx(truth[1], rel=0.1)
    assert grass.ratio < mud.low < truth[2] * 1.1


def test_a_class_that_is_named_but_not_on_the_map_is_unknown():
    lawn = metre_map(np.ones((10, 20), dtype=int))
    costs = fitted(lawn, Tracks.from_lines([[(1, 5), (18, 7)]])).costs()
    assert {c.name: c.kind for c in costs} == {
        "grass": "cheapest",
        "path": "unknown",
        "mud": "unknown",
    }


def test_pooled_scenes_match_classes_by_name():
    first, second = patches(16, 20, 1), patches(20, 16, 2)
    pairs = [(first, simulated(first, 40)), (second, simulated(second, 40))]
    shuffled = metre_map(2 - second.classes + 1, ("ice", "mud", "grass", "path"))
    plain, mixed = (
        fit_routes(prepare_scenes(p)).model for p in (pairs, [pairs[0], (shuffled, pairs[1][1])])
    )
    assert mixed.weights == pytest.approx(plain.weights, rel=1e-6)
    assert mixed.walks_used > 70


def test_one_class_and_one_walk():
    lawn = metre_map(np.zeros((10, 20), dtype=int))
    model = fitted(lawn, Tracks.from_lines([[(1, 5), (18, 5)]]))
    assert (model.converged, model.walks_used, list(model.weights)) == (True, 1, ["path"])
    terrain = patches(20, 20)
    for cost in fitted(terrain, Tracks.from_lines([through([(1, 1), (9, 17), (18, 18)])])).costs():
        assert cost.kind != "estimate" or cost.high > 2 * cost.low


def test_aimless_walks_stay_where_the_sum_is_finite():
    steps = np.random.default_rng(0).integers(-1, 2, (20, 150, 2))
    lines = [np.abs(line.cumsum(axis=0) % 28 - 14) + 0.5 for line in steps]
    model = fitted(patches(15, 15), Tracks.from_lines(lines))
    assert model.converged
    assert all(-2.5 < weight < -1.4 for weight in model.weights.values())


def test_the_example_teaches_what_made_it():
    terrain, tracks = example_scene()
    model = fitted(terrain, tracks.where("label", "walker"))
    for name in ("path", "grass", "woods"):
        assert model.weights[name] == pytest.approx(EXAMPLE_WEIGHTS["walker"][name], rel=0.08)


def test_a_model_survives_json_and_damage_is_refused():
    model = fitted(bend_map(), Tracks.from_lines(round_the_bend(5)))
    text = json.dumps(model.to_dict(), allow_nan=False)
    assert RouteModel.from_dict(json.loads(text)) == model
    for key in model.to_dict():
        for value in (None, "x", [], [{}], {}, float("nan"), -(10**400)):
            with pytest.raises(TroddenError):
                RouteModel.from_dict({**json.loads(text), key: value})


def test_a_class_is_not_called_the_cheapest_outright_when_another_may_be():
    terrain = patches(16, 20)
    walks = simulated(terrain, 40, {"path": -3.0, "grass": -3.0, "mud": -4.5})
    first, second, _ = fitted(terrain, walks).costs()
    assert first.sentence.endswith(f"though {second.name} may be as cheap.")

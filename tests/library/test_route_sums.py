"""Sums over routes, against dense algebra, listing, finite differences and logarithms."""

import math

import numpy as np
import pytest

from grounds import metre_map, patches, plain_log_sums, plain_moves, plain_sums
from trodden import NoFiniteAnswerError
from trodden.routes.lattice import SAFE_COST, Lattice
from trodden.routes.path_sums import PathSums
from trodden.routes.sampling import sample_routes, without_padding

COSTS = np.array([2.2, 3.0, 4.5])


def row_major(lattice):
    return lattice.places @ (1, lattice.grid.width)


def with_holes(height, width, seed, share):
    classes = patches(height, width, seed).classes.copy()
    classes[np.random.default_rng(seed).random(classes.shape) < share] = -1
    return classes


@pytest.mark.parametrize(
    ("height", "width", "share"),
    [(1, 1, 0), (1, 130, 0), (17, 19, 0), (21, 16, 0.2), (20, 22, 0.5)],
)
def test_sums_match_a_dense_inverse(height, width, share):
    classes = with_holes(height, width, 1, share)
    lattice = Lattice(metre_map(classes))
    ends = np.random.default_rng(0).integers(lattice.size, size=(40, 2))
    expected = plain_sums(classes, COSTS)[tuple(row_major(lattice)[ends].T)]
    found = np.exp(PathSums(lattice, COSTS).log_totals(ends))
    np.testing.assert_allclose(found, expected, rtol=1e-9)


def test_totals_and_visits_match_listing_the_routes():
    classes, costs = np.array([[0, 1, 2], [0, -1, 1]]), COSTS + 2
    moves = list(plain_moves(classes, costs))
    routes, total, visits = [([0], 0.0)], 0.0, np.zeros(6)
    for _ in range(8):
        routes = [([*r, b], x + reward) for r, x in routes for a, b, reward in moves if a == r[-1]]
        for route, reward in routes:
            if route[-1] == 5:
                total += math.exp(reward)
                visits += math.exp(reward) * np.bincount(route, minlength=6)
    lattice = Lattice(metre_map(classes))
    found, totals = PathSums(lattice, costs).visits(lattice.numbers[[[0, 1]], [[0, 2]]])
    assert totals[0] == pytest.approx(math.log(total), abs=1e-8)
    np.testing.assert_allclose(lattice.raster(found).ravel(), visits / total, atol=1e-8)


@pytest.mark.parametrize("scale", [1, 10])
def test_expected_lengths_are_the_slopes_of_the_log_total(scale):
    lattice = Lattice(metre_map(with_holes(12, 70, 2, 0.05)))
    ends = np.random.default_rng(0).integers(lattice.size, size=(12, 2))
    lengths, totals = PathSums(lattice, COSTS * scale).expected_lengths(ends)
    assert (totals.min() < -745) == (scale > 1)
    for k, nudge in enumerate(np.eye(3) * 1e-5):
        up, down = (PathSums(lattice, COSTS * scale + d).log_totals(ends) for d in (nudge, -nudge))
        np.testing.assert_allclose(lengths[:, k], (down - up) / 2e-5, atol=1e-5)


@pytest.mark.parametrize(("height", "width", "scale"), [(14, 401, 1.5), (60, 64, 11)])
def test_routes_far_past_underflow_match_logarithms(height, width, scale):
    classes = with_holes(height, width, 3, 0.03)
    classes[0, 0] = classes[-1, -1] = 0
    behind, ahead = (plain_log_sums(classes, COSTS * scale, cell) for cell in (0, classes.size - 1))
    assert ahead[0] < -1200

    lattice = Lattice(metre_map(classes))
    visits, totals = PathSums(lattice, COSTS * scale).visits(lattice.numbers[[[0, -1]], [[0, -1]]])
    assert totals[0] == pytest.approx(ahead[0], abs=1e-7)
    expected = np.exp(behind + ahead - ahead[0])
    np.testing.assert_allclose(lattice.raster(visits).ravel(), expected, rtol=1e-6, atol=1e-30)


def test_a_wall_far_away_is_told_from_underflow():
    classes = np.zeros((3, 500), dtype=int)
    classes[:, 450] = -1
    lattice = Lattice(metre_map(classes))
    ends = lattice.numbers[1, [[0, 449], [0, 451]]]
    near, beyond = PathSums(lattice, COSTS * 3).log_totals(ends)
    assert -3000 < near < -2500
    assert beyond == -np.inf


def test_the_sum_is_refused_exactly_where_it_is_infinite():
    classes = np.zeros((14, 14), dtype=int)
    lattice = Lattice(metre_map(classes))
    for cost in (0.1, 1.0, 1.7, 1.74, 1.76, 1.8, SAFE_COST):
        matrix = np.zeros((196, 196))
        for here, there, reward in plain_moves(classes, [cost]):
            matrix[here, there] = math.exp(reward)
        if np.linalg.eigvalsh(matrix).max() < 1:
            PathSums(lattice, np.full(3, cost))
        else:
            with pytest.raises(NoFiniteAnswerError):
                PathSums(lattice, np.full(3, cost))


@pytest.mark.parametrize("shared_luck", [False, True])
def test_sampled_routes_visit_cells_as_often_as_expected(shared_luck):
    lattice = Lattice(metre_map(with_holes(7, 9, 4, 0.1)))
    sums, ends = PathSums(lattice, COSTS), np.array([[0, lattice.size - 1]])
    ahead = sums.log_fields(ends[:, 1], ends[:, 0])
    rng = np.random.default_rng(0)
    (routes,) = sample_routes(sums, ends, ahead, 4000, rng, shared_luck=shared_luck)
    counts = np.array([np.bincount(without_padding(r), minlength=lattice.size) for r in routes])
    error = counts.std(axis=0) / math.sqrt(len(counts))
    assert (np.abs(counts.mean(axis=0) - sums.visits(ends)[0]) < 4.5 * error + 1e-3).all()

import tracemalloc

import numpy as np
import pytest

import trodden
from models import TRUE
from trodden import Park, TroddenError

NORTH, EAST, SOUTH, WEST = range(4)


@pytest.mark.parametrize(
    ("name", "expert", "random"), [("A", -9.312365, -45.429096), ("B", -12.068589, -45.917603)]
)
def test_published_values(name, expert, random):
    mdp = Park.named(name).mdp()
    planned = trodden.plan(mdp, TRUE)
    assert trodden.evaluate(mdp, planned.policy, TRUE) == pytest.approx(expert, abs=1e-6)
    assert mdp.start @ planned.values == pytest.approx(expert, abs=1e-6)
    assert trodden.evaluate(mdp, mdp.uniform_policy(), TRUE) == pytest.approx(random, abs=1e-6)


def test_published_feature_expectations():
    mdp = Park.named("A").mdp()
    expert = trodden.feature_expectations(mdp, trodden.plan(mdp, TRUE).policy)
    random = trodden.feature_expectations(mdp, mdp.uniform_policy())
    assert expert == pytest.approx([7.964558, 2.377116, 0.218883, 0.471972], abs=1e-6)
    assert random == pytest.approx([8.127262, 7.903691, 3.612150, 0.017845], abs=1e-6)


def test_slip_at_a_corner():
    mdp = Park.named("A").mdp(slip=0.3)
    after = trodden.forward_pass(mdp, np.full(65, EAST), 2, start=np.eye(65)[0])[1]
    assert after[[1, 8, 0]] == pytest.approx([0.7, 0.1, 0.2])


def test_rows_and_columns_keep_their_places():
    values = trodden.plan(Park.from_text("PPX\nPPP").mdp(0, 1), [-1, 0, 0, 0]).values
    assert values[:6].reshape(2, 3).tolist() == [[-2, -1, 0], [-3, -2, -1]]


def test_walls_are_walked_around_and_any_gate_will_do():
    park = Park.from_text("P#X\nP#P\nPPP\nPPP\nXPP")
    planned = trodden.plan(park.mdp(0, 1), [-1, 0, 0, 0])
    assert planned.values[[0, 5, 8]].tolist() == [-4, -1, -2]
    assert park.route(planned.policy, 8) == trodden.worlds.park.Route((8, 5, 2), True)


def test_a_route_that_loops_says_so():
    park = Park.named("A")
    route = park.route(trodden.plan(park.mdp(), [5, -2, -6, 0]).policy, 0)
    assert not route.reaches_gate
    assert route.states[-1] in route.states[:-1]


def test_demonstrations_follow_a_moved_gate():
    for text, action in (("PPPPX", EAST), ("XPPPP", WEST)):
        mdp = Park.from_text(text).mdp(slip=0, start=[2])
        walks = trodden.rollouts(mdp, trodden.plan(mdp, TRUE).policy, 3, seed=0)
        assert {taken for walk in walks for _, taken in walk[:-1]} == {action}


def test_a_large_park_is_never_made_dense():
    Park.random(20, 20).mdp().dynamics.links.factor(np.zeros(401 * 4))  # finish lazy imports
    tracemalloc.start()
    mdp = Park.random(100, 100).mdp()
    planned = trodden.plan(mdp, TRUE)
    exact = trodden.policy_values(mdp, planned.policy, TRUE)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < mdp.n_states**2  # a dense array takes eight times as many bytes
    assert planned.values == pytest.approx(exact, abs=1e-6)


def test_starts():
    assert Park.named("A").starts.tolist() == list(range(0, 64, 8))
    assert np.flatnonzero(Park.from_text("P#\nGX").mdp(start="all").start).tolist() == [0, 2]
    assert Park.from_text("#PX\n#G#").starts.tolist() == [1, 4]


def test_text_as_people_type_it():
    assert Park.from_text("\ufeff\r\n g g x \r\n\r\nP\tm P\r\n").text == "GGX\nPMP"


def test_terrains_of_ones_own():
    park = Park.from_text("SWX", [("S", "sand"), ("W", "water")])
    assert park.feature_names == ("sand", "water", "gate")
    assert trodden.plan(park.mdp(0, 1), [-1, -5, 2]).values[0] == -4


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Park.from_text(""), "cells"),
        (lambda: Park.from_text("PPX\nPP"), "row 2"),
        (lambda: Park.from_text("PPX\nP?P"), "row 2, column 2"),
        (lambda: Park([["P"], ["P", "X"]]), "one length"),
        (lambda: Park.from_text("##"), "all wall"),
        (lambda: Park.from_text("P#", starts=[1]), "no wall"),
        (lambda: Park.from_text("PX", [("X", "cross")]), "letter"),
        (lambda: Park.named("C"), "no park"),
        (lambda: Park.random(10**5, 10**5), "cells"),
        (lambda: Park.named("A").mdp(slip=1.5), "slip"),
        (lambda: Park.named("A").mdp(start="right"), "start"),
    ],
)
def test_bad_parks_are_refused_by_cause(make, cause):
    with pytest.raises(TroddenError, match=cause):
        make()


def dense_park(park, slip):
    """Transitions [S, A, S] written out cell by cell."""
    end = park.cells.size
    table = np.zeros((end + 1, 4, end + 1))
    table[end, :, end] = 1
    for (row, column), letter in np.ndenumerate(park.cells):
        state = row * park.width + column
        for move, (r, c) in enumerate(
            [(row - 1, column), (row, column + 1), (row + 1, column), (row, column - 1)]
        ):
            free = 0 <= r < park.height and 0 <= c < park.width and park.cells[r, c] != "#"
            target = end if letter == "X" else r * park.width + c if free else state
            table[state, :, target] += np.where(np.arange(4) == move, 1 - slip, slip / 3)
    return table


@pytest.mark.parametrize("seed", range(12))
def test_grid_shortcuts_agree_with_the_written_out_table(seed):
    random = np.random.default_rng(seed)
    shape = [(13, 14), (14, 13), (1, 170), (170, 1)][seed % 4]
    park = Park(random.choice(list("PGM#X"), shape, p=[0.3, 0.3, 0.2, 0.18, 0.02]))
    slip, weights = [0, 0.2, 0.75, 1, 0.5][seed % 5], random.normal(size=4) * 5
    grid = park.mdp(slip, 0.9)
    table = trodden.MDP(dense_park(park, slip), grid.features, 0.9, grid.start, grid.terminal)
    exact = trodden.policy_iteration(table, weights).values
    for solver in (trodden.plan, trodden.value_iteration):
        assert solver(grid, weights).values == pytest.approx(exact, abs=1e-6)
    policy = trodden.soft_plan(table, weights).policy
    assert trodden.soft_plan(grid, weights).policy == pytest.approx(policy, abs=1e-8)
    assert trodden.occupancy(grid, policy) == pytest.approx(trodden.occupancy(table, policy))
    trodden.rollouts(grid, policy, 20, seed=seed).check(table)

import math

import numpy as np
import pytest

import trodden
from models import Dense, moves, one_choice, switch
from trodden import MDP, NoFiniteAnswerError, Park


@pytest.mark.parametrize(("rewards", "value"), [((1000, 999), 1000.313262), ((-1, -2), -0.686738)])
def test_large_and_negative_rewards(rewards, value):
    planned = trodden.soft_plan(one_choice(np.eye(2)), rewards)
    assert planned.policy[0, 0] == pytest.approx(0.731059, abs=1e-6)
    assert planned.values[0] == pytest.approx(value, abs=1e-6)


def test_no_terminal_state():
    planned = trodden.soft_plan(switch(0.9), [1])
    assert planned.policy[:, 1] == pytest.approx([0.710950] * 2, abs=1e-6)
    assert planned.values == pytest.approx([12.411539, 13.411539], abs=1e-6)


def test_the_backup_counts_every_way_to_end():
    mdp = MDP(moves([[2, 1], [2, 2], [2, 2]]), np.zeros((3, 1)), 1, terminal=[2])
    planned = trodden.soft_plan(mdp, [0])
    assert planned.policy[0] == pytest.approx([1 / 3, 2 / 3])
    assert planned.values[0] == pytest.approx(math.log(3))


def test_a_horizon_is_not_off_by_one():
    mdp = switch(0.5, [1, 0])
    planned = trodden.soft_plan(mdp, [1], horizon=3)
    assert (planned.values.shape, planned.policy.shape) == ((3, 2), (3, 2, 2))
    assert trodden.occupancy(mdp, planned.policy) == pytest.approx([1.283156, 0.466844], abs=1e-6)


def test_luck_is_not_taken_for_choice():
    transitions = moves([[1, 1], [4, 4], [4, 4], [4, 4], [4, 4]])
    transitions[0, 1] = [0, 0, 0.5, 0.5, 0]
    mdp = MDP(transitions, [[0], [0], [2], [-2], [0]], 1, terminal=[4])
    assert trodden.soft_plan(mdp, [1]).policy[0] == pytest.approx([0.5, 0.5])


@pytest.mark.parametrize("horizon", [None, 5])
def test_zero_weights_are_a_random_walker(horizon):
    policy = trodden.soft_plan(Park.named("A").mdp(), np.zeros(4), horizon).policy
    assert np.abs(policy - 0.25).max() < 1e-9


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("discount", [0, 0.9, 1])
def test_newton_steps_agree_with_plain_sweeps(seed, discount):
    dense = Dense.random(seed, discount=discount)
    weights = -1.5 - np.random.default_rng(seed).random(3)
    planned = trodden.soft_plan(dense.mdp(), weights)
    assert planned.values == pytest.approx(dense.values(weights, soft=True), abs=1e-8)
    assert planned.policy.sum(axis=1) == pytest.approx(1)
    assert not planned.policy[~dense.allowed].any()
    wild = np.random.default_rng(seed).normal(size=7) * 100
    assert trodden.soft_plan(dense.mdp(), weights, guess=wild).values == pytest.approx(
        planned.values
    )


@pytest.mark.parametrize("seed", range(6))
def test_soft_planning_matches_listing_every_path(seed):
    dense = Dense.random(seed, discount=1, deterministic=True)
    weights, horizon = np.random.default_rng(seed).normal(size=3), 5

    def paths(state, steps):
        if not steps:
            return [np.zeros(3)]
        return [
            dense.features[state, action] + rest
            for action in np.flatnonzero(dense.allowed[state])
            for rest in paths(dense.transitions[state, action].argmax(), steps - 1)
        ]

    counts = np.array(paths(0, horizon))
    odds = np.exp(counts @ weights)
    mdp = dense.mdp(start=np.eye(7)[0])
    planned = trodden.soft_plan(mdp, weights, horizon)
    assert planned.values[0, 0] == pytest.approx(math.log(odds.sum()))
    assert trodden.feature_expectations(mdp, planned.policy) == pytest.approx(
        odds @ counts / odds.sum()
    )


@pytest.mark.parametrize("reward", [-1e-3, -1e-6])
def test_a_sum_that_only_just_converges(reward):
    mdp = MDP(moves([[0, 1], [1, 1]]), [[[1], [0]], [[0], [0]]], 1, terminal=[1])
    value = trodden.soft_plan(mdp, [reward]).values[0]
    assert value == pytest.approx(-math.log(-math.expm1(reward)), abs=1e-6)


@pytest.mark.parametrize("reward", [0, 1e-6, 1, 1e6])
def test_a_sum_that_diverges_is_refused(reward):
    mdp = MDP(moves([[0, 1], [1, 1]]), [[[1], [0]], [[0], [0]]], 1, terminal=[1])
    with pytest.raises(NoFiniteAnswerError, match="no finite value"):
        trodden.soft_plan(mdp, [reward])


@pytest.mark.parametrize("size", [8, 20])
def test_a_park_diverges_exactly_where_its_spectral_radius_says(size):
    park = Park.random(size, size)
    ground = np.flatnonzero(~park.gates)
    adjacency = np.eye(size * size + 1)[park.neighbours].sum(axis=0)[np.ix_(ground, ground)]
    edge = -math.log(np.linalg.eigvalsh(adjacency)[-1])
    assert np.isfinite(trodden.soft_plan(park.mdp(0, 1), [edge - 1e-4] * 4).values).all()
    with pytest.raises(NoFiniteAnswerError):
        trodden.soft_plan(park.mdp(0, 1), [edge + 1e-4] * 4)


@pytest.mark.parametrize("discount", [0.5, 0.95, 0.999])
def test_a_large_park_satisfies_the_soft_bellman_equation(discount):
    mdp, weights = Park.random(40, 45).mdp(discount=discount), [-10, -20, -60, 100]
    values = trodden.soft_plan(mdp, weights).values
    q = mdp.rewards(weights).T + discount * mdp.dynamics.expect(values)
    assert np.abs(np.logaddexp.reduce(q) - values).max() < 1e-8 * (1 - discount)


def test_no_way_to_end_is_refused():
    with pytest.raises(NoFiniteAnswerError, match="terminal"):
        trodden.soft_plan(switch(1), [1])


def test_a_long_corridor_does_not_underflow():
    values = trodden.soft_plan(Park.from_text("P" * 400 + "X").mdp(0, 1), [-50, 0, 0, 0]).values
    assert values[0] == pytest.approx(-50 * 400 + math.log(4), abs=1e-6)

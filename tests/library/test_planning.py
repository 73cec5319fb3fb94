import itertools

import numpy as np
import pytest

import trodden
from models import Dense, moves, switch
from trodden import MDP, NoFiniteAnswerError


def test_reward_is_paid_for_the_state_being_left():
    mdp = MDP(moves([[1], [2], [2]]), [[1], [10], [99]], 0.5, terminal=[2])
    assert trodden.plan(mdp, [1]).values.tolist() == pytest.approx([6, 10, 0])


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("discount", [0, 0.9, 1])
def test_planning_finds_the_best_of_all_policies(seed, discount):
    dense = Dense.random(seed, states=5, discount=discount)
    mdp, weights = dense.mdp(), -np.random.default_rng(seed).random(3)
    best, rows = np.full(4, -np.inf), np.arange(4)
    for actions in itertools.product(*map(np.flatnonzero, dense.allowed[:4])):
        system = np.eye(4) - discount * dense.transitions[rows, actions, :4]
        if np.linalg.cond(system) < 1e9:
            best = np.maximum(
                best, np.linalg.solve(system, dense.features[rows, actions] @ weights)
            )
    solvers = [trodden.plan, trodden.policy_iteration] + [trodden.value_iteration] * (discount < 1)
    for solver in solvers:
        planned = solver(mdp, weights)
        assert planned.values[:4] == pytest.approx(best, abs=1e-6)
        assert trodden.policy_values(mdp, planned.policy, weights)[:4] == pytest.approx(best)


@pytest.mark.parametrize("discount", [0.9, 0.9999])
def test_a_large_model_satisfies_the_bellman_equation(discount):
    dense, weights = Dense.random(1, states=300, discount=discount), np.array([1, -1, 0.3])
    values = trodden.plan(dense.mdp(), weights).values
    q = dense.features @ weights + discount * dense.transitions @ values
    residual = np.where(dense.allowed, q, -np.inf).max(axis=1) - values
    assert np.abs(residual).max() < 2e-6 * (1 - discount)


def test_a_horizon_counts_rewarded_steps():
    planned = trodden.plan(switch(1, [1, 0]), [1], horizon=3)
    assert planned.values.tolist() == [[2, 3], [1, 2], [0, 1]]
    assert trodden.evaluate(switch(1, [1, 0]), planned.policy, [1]) == 2
    assert trodden.evaluate(switch(0.5, [1, 0]), [1, 1], [1], horizon=3) == 0.75


def test_endless_gain_and_endless_cost_are_refused():
    with pytest.raises(NoFiniteAnswerError, match="for ever"):
        trodden.plan(switch(1), [1])
    with pytest.raises(NoFiniteAnswerError, match="terminal"):
        trodden.plan(trodden.Park.from_text("P#X").mdp(discount=1), [-1, 0, 0, 0])
    with pytest.raises(NoFiniteAnswerError, match="state 1"):
        trodden.evaluate(switch(1, [0, 1]), [0, 1], [1])


def test_free_loitering_beats_a_costly_exit():
    mdp = trodden.Park.from_text("PMX").mdp(0, 1)
    assert trodden.plan(mdp, [0, 0, -6, 1]).values[:3].tolist() == [0, -5, 1]
    assert trodden.plan(mdp, [0, 0, -6, 10]).values[:3].tolist() == [4, 4, 10]


def test_states_that_the_start_never_reaches_need_not_end():
    assert trodden.evaluate(switch(1, [1, 0]), [0, 1], [1]) == 0


@pytest.mark.parametrize("seed", range(6))
def test_occupancy_is_the_sum_of_the_forward_pass(seed):
    dense = Dense.random(seed, discount=0.8)
    mdp, weights = dense.mdp(), [0.3, -1, 2]
    policy = trodden.soft_plan(mdp, weights).policy
    step = np.einsum("sa,sat->st", policy, dense.transitions)
    summed = sum(0.8**t * dense.start @ np.linalg.matrix_power(step, t) for t in range(150))
    assert trodden.occupancy(mdp, policy) == pytest.approx(summed)
    assert trodden.occupancy(mdp, policy, horizon=150) == pytest.approx(summed)
    assert summed.sum() == pytest.approx(5)
    value = trodden.feature_expectations(mdp, policy) @ weights
    assert trodden.evaluate(mdp, policy, weights) == pytest.approx(value)


@pytest.mark.parametrize("tolerance", [1e-2, 1e-9])
def test_the_tolerance_holds_from_any_guess(tolerance):
    mdp, weights = trodden.Park.random(25, 30).mdp(), [-1, -2, -6, 10]
    exact = trodden.policy_iteration(mdp, weights).values
    for guess in (None, exact + 0.1, np.random.default_rng(0).normal(size=len(exact)) * 1e4):
        values = trodden.plan(mdp, weights, guess=guess, tolerance=tolerance).values
        assert np.abs(values - exact).max() <= tolerance


def test_tiny_rewards_give_the_same_policy():
    mdp, weights = trodden.Park.random(25, 30).mdp(), np.array([-1, -2, -6, 10])
    policy = trodden.plan(mdp, weights * 1e-9).policy
    best = trodden.plan(mdp, weights).values
    assert trodden.policy_values(mdp, policy, weights) == pytest.approx(best, abs=1e-5)

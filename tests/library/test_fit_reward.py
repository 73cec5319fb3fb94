import math
import pickle

import numpy as np
import pytest

import trodden
from models import TRUE, Dense, expert_walks, moves, one_choice
from trodden import MDP, NoFiniteAnswerError, Park, TroddenError, Walks
from trodden.learners.likelihood import Choices, Likelihood
from trodden.learners.start import starting_point

DIFFERENCES = np.array([[1, -1, 0, 0], [1, 0, -1, 0]])


def soft_walks(mdp, weights, count, seed):
    return trodden.rollouts(mdp, trodden.soft_plan(mdp, weights).policy, count, seed=seed)


def test_left_edge_walks_rank_the_terrains_and_transfer():
    a, b = Park.named("A").mdp(), Park.named("B").mdp()
    fits = [trodden.fit_reward(a, expert_walks(a, 30, seed)) for seed in range(100)]
    assert all(fit.converged for fit in fits)
    assert sum(path > grass > mud for path, grass, mud, _ in (f.weights for f in fits)) >= 97
    values = [trodden.evaluate(b, trodden.plan(b, fit.weights).policy, TRUE) for fit in fits]
    assert np.mean(values) >= -12.8


def test_walks_of_unequal_length():
    allowed = [[True, True], [True, False], [True, True]]
    mdp = MDP(moves([[2, 1], [2, 2], [2, 2]]), [[1], [1], [0]], 1, [1, 0, 0], [2], allowed)
    fit = trodden.fit_reward(mdp, Walks.from_pairs([[(0, 0)]] * 3 + [[(0, 1), (1, 0)]]), None)
    assert fit.weights == pytest.approx([-math.log(3)], abs=1e-6)
    assert math.sqrt(fit.covariance[0, 0]) == pytest.approx(1.154701, abs=1e-6)
    assert fit.log_likelihood == pytest.approx(3 * math.log(0.75) + math.log(0.25))
    assert fit.unidentified.shape == (0, 1)


def test_an_expert_who_never_errs():
    mdp, walks = one_choice([[1], [0]]), Walks.from_pairs([[(0, 0)]] * 5)
    with pytest.raises(NoFiniteAnswerError, match="no finite fit"):
        trodden.fit_reward(mdp, walks, prior_sd=None)
    assert trodden.fit_reward(mdp, walks, prior_sd=1).weights == pytest.approx([1.177505], abs=1e-6)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("slip", [0, 0.2])
def test_a_flawless_walker_has_no_finite_fit(slip, seed):
    mdp = Park.named("A").mdp(slip)
    with pytest.raises(NoFiniteAnswerError, match="no finite fit"):
        trodden.fit_reward(mdp, expert_walks(mdp, 30, seed), prior_sd=None)


def test_one_runaway_weight_is_named():
    mdp = one_choice([[0, 0], [1, 0], [0, 1]])
    with pytest.raises(NoFiniteAnswerError, match="about feature 1,"):
        trodden.fit_reward(mdp, [[(0, 0)], [(0, 1)]] * 50, prior_sd=None)


@pytest.mark.parametrize("prior_sd", ["auto", None])
@pytest.mark.parametrize(("discount", "flat"), [(0.95, [1, 1, 1, 20]), (1, [0, 0, 0, 1])])
def test_the_shift_is_reported_as_unidentified(prior_sd, discount, flat):
    mdp = Park.named("A").mdp(discount=discount)
    fit = trodden.fit_reward(mdp, soft_walks(mdp, [-2, -3, -6, 0], 100, 0), prior_sd)
    assert fit.converged
    assert fit.unidentified == pytest.approx(np.array([flat]) / np.linalg.norm(flat), abs=1e-6)
    assert np.isfinite(fit.covariance).all()


def test_a_terrain_that_is_absent_is_unidentified():
    mdp = Park.from_text("PGGX\nPPPG").mdp()
    flat = trodden.fit_reward(mdp, soft_walks(mdp, TRUE, 50, 0)).unidentified
    assert len(flat) == 2
    assert np.linalg.norm(flat @ [0, 0, 1, 0]) == pytest.approx(1)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("discount", [0.9, 1])
def test_derivatives_match_finite_differences(seed, discount):
    mdp, weights = Dense.random(seed, discount=discount).mdp(), np.array([-1.5, -2, -1.2])
    walks = trodden.rollouts(mdp, mdp.uniform_policy(), 10, seed=seed)
    point = Likelihood(Choices(mdp, walks), *starting_point(mdp, weights))
    taken = trodden.soft_plan(mdp, weights).policy[walks.states, walks.actions]
    assert point.log_likelihood == pytest.approx(np.log(taken).sum())
    for k, nudge in enumerate(1e-4 * np.eye(3)):
        up, down = point.moved_to(weights + nudge), point.moved_to(weights - nudge)
        slope = (up.log_likelihood - down.log_likelihood) / 2e-4
        assert point.gradient[k] == pytest.approx(slope, rel=1e-5, abs=1e-5)
        bend = (down.gradient - up.gradient) / 2e-4
        assert point.curvature[k] == pytest.approx(bend, rel=1e-4, abs=1e-4)


@pytest.mark.parametrize("seed", range(3))
def test_the_optimum_is_scipys(seed):
    optimize = pytest.importorskip("scipy.optimize")
    dense = Dense.random(seed, discount=0.7)
    walks = trodden.rollouts(dense.mdp(), dense.mdp().uniform_policy(), 10, seed=seed)

    def loss(weights):
        values = dense.values(weights, soft=True, sweeps=100)
        q = dense.features @ weights + 0.7 * dense.transitions @ values
        return (values[walks.states] - q[walks.states, walks.actions]).sum()

    best = optimize.minimize(loss, np.zeros(3))
    fit = trodden.fit_reward(dense.mdp(), walks, prior_sd=None)
    assert fit.weights == pytest.approx(best.x, abs=1e-4)
    assert fit.log_likelihood == pytest.approx(-best.fun)


@pytest.mark.parametrize("factor", [1e-6, 1e6, -3])
def test_other_units_change_one_weight_and_nothing_else(factor):
    mdp, units = Park.named("A").mdp(), np.array([1, factor, 1, 1])
    walks = expert_walks(mdp, 30, seed=0)
    plain = trodden.fit_reward(mdp, walks)
    scaled = trodden.fit_reward(mdp.replace(features=mdp.features * units), walks)
    assert scaled.weights * units == pytest.approx(plain.weights)
    assert scaled.covariance * units * units[:, None] == pytest.approx(plain.covariance)
    assert len(scaled.unidentified) == 1


@pytest.mark.parametrize("seed", range(3))
def test_relabelling_states_changes_nothing(seed):
    dense, order = Dense.random(seed), np.random.default_rng(seed).permutation(7)
    label = np.argsort(order)
    relabelled = MDP(
        dense.transitions[order][:, :, order],
        dense.features[order],
        0.9,
        dense.start[order],
        label[dense.terminal],
        dense.allowed[order],
    )
    walks = soft_walks(dense.mdp(), [1, -2, 0], 30, seed)
    fit = trodden.fit_reward(dense.mdp(), walks)
    other = trodden.fit_reward(relabelled, [[(label[s], a) for s, a in walk] for walk in walks])
    assert other.weights == pytest.approx(fit.weights)
    assert other.policy == pytest.approx(fit.policy[order])


def test_duplicate_features_share_one_weight():
    fit = trodden.fit_reward(one_choice([[1, 1], [0, 0]]), [[(0, 0)]] * 3 + [[(0, 1)]], None)
    assert fit.weights == pytest.approx([math.log(3) / 2] * 2, abs=1e-6)
    assert np.abs(fit.unidentified @ [1, -1]) == pytest.approx([math.sqrt(2)])
    assert fit.covariance.sum() == pytest.approx(4 / 3, abs=1e-6)


def test_intervals_cover_the_true_differences():
    mdp, trials = Park.named("A").mdp(), 400
    policy = trodden.soft_plan(mdp, TRUE).policy
    covered = np.zeros(2)
    for seed in range(trials):
        fit = trodden.fit_reward(mdp, trodden.rollouts(mdp, policy, 30, seed=seed))
        errors = np.sqrt(np.diag(DIFFERENCES @ fit.covariance @ DIFFERENCES.T))
        covered += np.abs(DIFFERENCES @ (fit.weights - TRUE)) < 1.96 * errors
    assert (covered / trials >= 0.92).all()
    assert (covered / trials <= 0.98).all()


def test_robust_errors_allow_for_steps_that_repeat_each_other():
    mdp = MDP(np.ones((1, 2, 1)), [[[1], [0]]], 0)
    fit = trodden.fit_reward(mdp, [[(0, 0)] * 9, [(0, 1)] * 9] * 10, prior_sd=None)
    assert fit.covariance[0, 0] == pytest.approx(4 / 180)
    assert fit.outer_covariance[0, 0] == pytest.approx(4 / 180)
    assert fit.robust_covariance[0, 0] == pytest.approx(4 / 19)


def test_steps_climb_and_can_start_anywhere():
    mdp = Park.named("A").mdp()
    walks = expert_walks(mdp, 30, seed=0)
    steps = list(trodden.fit_reward_steps(mdp, walks, weights=[8, -9, 10, -10]))
    assert steps[0].weights.tolist() == [8, -9, 10, -10]
    heights = [step.log_likelihood + step.prior.log_density(step.weights) for step in steps]
    assert np.diff(heights).min() > -1e-7
    assert steps[-1].weights == pytest.approx(trodden.fit_reward(mdp, walks).weights, abs=1e-4)
    assert not trodden.fit_reward(mdp, walks, steps=2).converged


def test_a_fit_can_be_sent_to_another_process():
    mdp = Park.random(15, 15).mdp()
    fit = trodden.fit_reward(mdp, expert_walks(mdp, 10, seed=0))
    assert pickle.loads(pickle.dumps(fit)).robust_covariance == pytest.approx(fit.robust_covariance)


@pytest.mark.parametrize("prior_sd", [0, -1, [1, 2], "weak", np.nan])
def test_a_bad_prior_is_refused(prior_sd):
    with pytest.raises(TroddenError, match="prior_sd"):
        trodden.fit_reward(one_choice([[1], [0]]), [[(0, 0)]], prior_sd)

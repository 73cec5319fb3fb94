"""Maximum margin, GAIL and guided cost learning."""

import itertools

import numpy as np
import pytest

import trodden
from models import TRUE, Dense, expert_walks, last, moves, one_choice, switch
from trodden import Park
from trodden.learners.gail import jensen_shannon
from trodden.learners.hull import nearest_mixture
from trodden.learners.partition import estimate_partition, log_partitions

MDP = Park.named("A").mdp()
SOFT = [-2, -3, -6, 0]


def test_the_chapters_margin_by_hand():
    # The random walker averages (3, 1) and (−1, 3) to (1, 2). Both features have a scale of √5.
    step = next(trodden.max_margin(one_choice([[3, 1], [-1, 3]]), [[(0, 0)]]))
    assert step.found.tolist() == [[1, 2]]
    assert step.weights * np.sqrt(5) == pytest.approx([0.894, -0.447], abs=1e-3)
    assert step.margin * np.sqrt(5) == pytest.approx(2.236, abs=1e-3)


def test_the_chapters_first_margin():
    walker = next(trodden.max_margin(MDP, [[(row * 8, 1)] for row in range(8)] * 2, steps=0))
    assert walker.policy == pytest.approx(MDP.uniform_policy())
    points = trodden.feature_expectations(MDP, walker.policy)[None] - [8.37, 1.68, 0.39, 0.48]
    gap = -nearest_mixture(points) @ points
    assert np.linalg.norm(gap) == pytest.approx(7.02, abs=0.01)
    assert gap / np.linalg.norm(gap) == pytest.approx([0.04, -0.89, -0.46, 0.07], abs=0.006)


@pytest.mark.parametrize("seed", range(40))
def test_wolfes_point_is_optimal_even_for_repeated_and_flat_points(seed):
    random = np.random.default_rng(seed)
    size, count = random.integers(1, 7), random.integers(1, 30)
    points = random.integers(-3, 4, (count, size)) + seed % 4 * random.normal(size=size)
    points = np.column_stack([points, points[:, 0]]) * 10.0 ** random.integers(-8, 8)
    shares = nearest_mixture(points)
    nearest = shares @ points
    assert shares.min() >= 0
    assert shares.sum() == pytest.approx(1)
    assert (points @ nearest).min() >= nearest @ nearest - 1e-10 * (points**2).max()


@pytest.mark.parametrize("seed", range(3))
def test_the_margin_is_scipys(seed):
    optimize = pytest.importorskip("scipy.optimize")
    for step in trodden.max_margin(MDP, expert_walks(MDP, 10, seed)):
        gaps = step.demonstrated - step.found
        best = optimize.minimize(
            lambda x: -x[4],
            np.append(gaps[0] / np.linalg.norm(gaps[0]), 0),
            method="SLSQP",
            constraints=[
                {"type": "ineq", "fun": lambda x, gaps=gaps: gaps @ x[:4] - x[4]},
                {"type": "ineq", "fun": lambda x: 1 - x[:4] @ x[:4]},
            ],
            options={"ftol": 1e-12, "maxiter": 500},
        )
        assert step.margin == pytest.approx(best.x[4], abs=1e-6)
        if step.margin > 1e-6:
            assert (gaps @ step.weights).min() == pytest.approx(step.margin, abs=1e-6)


@pytest.mark.parametrize("seed", range(4))
def test_the_stationary_policy_has_the_mixtures_occupancy(seed):
    mdp = Dense.random(seed).mdp()
    walks = trodden.rollouts(mdp, trodden.soft_plan(mdp, [1, -3, -1]).policy, 20, seed)
    start = walks.start_distribution(mdp)
    steps = list(trodden.max_margin(mdp, walks))
    each = [trodden.pair_occupancy(mdp, step.newest_policy, start) for step in steps]
    mixture = np.tensordot(steps[-1].shares, each, axes=1)
    assert trodden.pair_occupancy(mdp, steps[-1].policy, start) == pytest.approx(mixture)
    assert steps[-1].converged
    assert (np.diff([step.margin for step in steps]) < 0).all()


@pytest.mark.parametrize("seed", range(8))
def test_without_a_discount_the_mixture_never_loiters_for_ever(seed):
    mdp = Park.random(7, 9, seed).mdp(slip=0, discount=1, start=[0])
    walks = trodden.rollouts(mdp, trodden.soft_plan(mdp, SOFT).policy, 5, seed)
    step = last(trodden.max_margin(mdp, walks))
    assert trodden.feature_expectations(mdp, step.policy) == pytest.approx(step.expected, abs=0.01)


@pytest.mark.parametrize("samples", [None, 50])
def test_gail_from_30_left_edge_walks(samples):
    values = []
    for seed in range(10):
        first, *_, step = trodden.gail(MDP, expert_walks(MDP, 30, seed), seed, samples=samples)
        assert step.divergence < first.divergence / 10
        values.append(trodden.evaluate(MDP, step.policy, TRUE))
    assert np.mean(values) >= -9.9


@pytest.mark.parametrize(("samples", "discount"), list(itertools.product([None, 50], [0.9, 1])))
def test_gail_earns_no_bonus_for_staying_alive(samples, discount):
    mdp = trodden.MDP(moves([[1, 0], [1, 1]]), [[1], [0]], discount, [1, 0], [1])
    assert last(trodden.gail(mdp, [[(0, 0)]] * 5, samples=samples)).policy[0, 0] > 0.98


def test_gail_settles_on_a_mixed_expert_whom_it_cannot_tell_from_itself():
    step = last(trodden.gail(one_choice([[0]] * 2), [[(0, 0)]] * 3 + [[(0, 1)]]))
    assert step.policy[0] == pytest.approx([0.75, 0.25], abs=1e-3)
    assert step.discriminator == pytest.approx(0.5, abs=1e-3)


def test_sampled_gail_reads_no_transition_probabilities(monkeypatch):
    mdp = Park.named("A").mdp()
    run = trodden.gail(mdp, expert_walks(mdp, 30, 0), samples=50, steps=15)
    with monkeypatch.context() as patch:
        for name in "expect", "push", "link_probabilities", "probability":
            patch.setattr(mdp.dynamics, name, None)
        step = last(run)
    assert trodden.evaluate(mdp, step.policy, TRUE) > -12


def test_the_divergence_is_scipys():
    distance = pytest.importorskip("scipy.spatial.distance")
    p, q = np.array([3.0, 0, 1, 0]), np.array([1.0, 2, 4, 0])
    assert jensen_shannon(p, q) == pytest.approx(distance.jensenshannon(p, q) ** 2)


def test_importance_weights_by_hand():
    returns, chances = np.array([0, 0, 0, 0, -1.0]), np.array([0.8] * 4 + [0.2])
    estimate = estimate_partition(returns, np.log(chances), np.zeros(5, dtype=np.intp), np.ones(1))
    assert np.exp(estimate.log_partition) == pytest.approx(1.367879, abs=1e-6)
    assert estimate.importance[-1] == pytest.approx(0.268941, abs=1e-6)
    assert estimate.effective_size == pytest.approx(4.855756, abs=1e-6)


@pytest.mark.parametrize("seed", range(3))
def test_the_exact_partition_function_lists_every_path(seed):
    model, weights = Dense.random(seed, states=4), np.array([1, -2, 0.5])

    def total(state, time):
        if state in model.terminal or time == 3:
            return 1
        return sum(
            chance
            * np.exp(0.9**time * model.features[state, action] @ weights)
            * total(after, time + 1)
            for action in np.flatnonzero(model.allowed[state])
            for after, chance in enumerate(model.transitions[state, action])
        )

    listed = [total(state, 0) for state in range(4)]
    assert np.exp(log_partitions(model.mdp(), weights, 3)) == pytest.approx(listed)


@pytest.mark.parametrize("seed", range(4))
def test_guided_cost_finds_the_exact_fit_where_the_models_coincide(seed):
    park = Park.random(6, 10, 100 + seed) if seed else Park.named("A")
    mdp = park.mdp(slip=0, discount=1, start="all" if seed == 1 else None)
    walks = trodden.rollouts(mdp, trodden.soft_plan(mdp, SOFT).policy, 100, seed)
    step, fit = last(trodden.guided_cost(mdp, walks, seed)), trodden.fit_reward(mdp, walks)
    assert np.diff(step.weights[:3]) == pytest.approx(np.diff(fit.weights[:3]), rel=0.1)
    soft = walks.start_distribution(mdp) @ trodden.soft_plan(mdp, step.weights).values
    assert step.exact_log_partition == pytest.approx(soft, abs=1e-4)
    assert step.log_partition == pytest.approx(soft, abs=0.1)
    assert step.naive_log_partition < soft - 1
    assert 0.5 < step.effective_size / len(step.samples) < 1


def test_guided_cost_finds_the_likeliest_path_model_where_luck_decides_much():
    optimize = pytest.importorskip("scipy.optimize")
    mdp = Dense.random(11).mdp(terminal=[])
    walks = expert_walks(mdp, 30, 7, [-9, 4, -3])
    start, demonstrated = walks.start_distribution(mdp), walks.feature_counts(mdp)
    best = optimize.minimize(
        lambda w: start @ log_partitions(mdp, w, mdp.max_steps) - w @ demonstrated, np.zeros(3)
    )
    assert last(trodden.guided_cost(mdp, walks)).weights == pytest.approx(best.x, rel=0.1)


def test_guided_cost_takes_luck_for_choice_as_its_importance_weights_must():
    # A sure 0 or a fair gamble on ±1. Walks that all gamble, and win 3 times in 4, are best
    # explained by paths with (eʷ − e⁻ʷ) / (2 + eʷ + e⁻ʷ) = 1/2, so w = ln 3. Unweighted samples
    # would average 0 at any w, and never settle.
    transitions = moves([[3, 1], [3, 3], [3, 3], [3, 3]])
    transitions[0, 1] = [0, 0.5, 0.5, 0]
    allowed = [[1, 1], [1, 0], [1, 0], [1, 1]]
    mdp = trodden.MDP(transitions, [[0], [1], [-1], [0]], 1, [1, 0, 0, 0], [3], allowed)
    walks = [[(0, 1), (1, 0)]] * 3 + [[(0, 1), (2, 0)]]
    assert last(trodden.guided_cost(mdp, walks)).weights == pytest.approx([np.log(3)], abs=0.05)


@pytest.mark.parametrize("learner", [trodden.max_margin, trodden.gail, trodden.guided_cost])
def test_walks_cut_short_at_uneven_lengths_are_not_taken_to_have_ended(learner):
    mdp, policy = switch(0.99), [[0.25, 0.75]] * 2
    walks = trodden.rollouts(mdp, policy, 200, 0, max_steps=4)
    walks += trodden.rollouts(mdp, policy, 200, 1, max_steps=9)
    visits = trodden.occupancy(mdp, last(learner(mdp, walks)).policy)
    assert visits[1] / visits.sum() == pytest.approx(0.75, abs=0.04)

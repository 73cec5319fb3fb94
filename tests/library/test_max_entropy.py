import math
from itertools import pairwise

import numpy as np
import pytest

import trodden
from models import TRUE, Dense, expert_walks, last, switch
from trodden import Park, Walks

ARTICLE = {"counts": [[2, 1], [1, 2]], "frequencies": [8, 2], "weights": [1, 0.5], "step_size": 1}


def test_the_articles_worked_step():
    first, second, *_ = trodden.max_entropy_listed(**ARTICLE)
    assert math.exp(first.log_partition) == pytest.approx(19.5716, abs=1e-4)
    assert first.probabilities == pytest.approx([0.6225, 0.3775], abs=1e-4)
    assert first.gradient == pytest.approx([0.1775, -0.1775], abs=1e-4)
    assert second.weights == pytest.approx([1.1775, 0.3225], abs=1e-4)


@pytest.mark.parametrize("step_size", [1, None])
def test_only_the_difference_of_the_articles_weights_is_learned(step_size):
    step = last(trodden.max_entropy_listed(**{**ARTICLE, "step_size": step_size}))
    assert step.converged
    assert step.weights[0] - step.weights[1] == pytest.approx(math.log(4))
    assert step.weights.sum() == pytest.approx(1.5)


def test_the_chapters_gradient_problem():
    first = next(trodden.max_entropy_listed([[4, 1, 0.5], [2, 3, 0.5]], [1, 0]))
    assert first.expected == pytest.approx([3, 2, 0.5])
    assert first.gradient == pytest.approx([1, -1, 0])


def test_each_step_is_the_update_equation():
    mdp = Park.named("A").mdp()
    steps = list(trodden.max_entropy(mdp, expert_walks(mdp, 30, seed=0), steps=20))
    assert [step.iteration for step in steps] == list(range(21))
    for step, after in pairwise(steps):
        move = step.step_size * (step.demonstrated - step.expected)
        assert after.weights == pytest.approx(step.weights + move)
        assert step.policy == pytest.approx(trodden.soft_plan(mdp, step.weights).policy, abs=1e-8)


@pytest.mark.parametrize("horizon", [None, 60])
def test_the_forward_pass_starts_where_the_walks_do(horizon):
    park = Park.named("A")
    mdp, walks = park.mdp(), expert_walks(park.mdp(start="all"), 30, seed=0)
    step = next(trodden.max_entropy(mdp, walks, weights=TRUE, horizon=horizon))
    start = walks.start_distribution(mdp)
    assert step.expected == pytest.approx(
        trodden.feature_expectations(mdp, step.policy, start, horizon)
    )


@pytest.mark.parametrize("seed", range(4))
def test_without_slip_the_gradient_is_that_of_the_discounted_likelihood(seed):
    mdp, weights = Dense.random(seed, deterministic=True).mdp(), np.array([0.5, -1, 0.2])
    walks = trodden.rollouts(mdp, mdp.uniform_policy(), 20, seed=seed, max_steps=4)

    def likelihood(at):
        taken = trodden.soft_plan(mdp, at).policy[walks.states, walks.actions]
        return mdp.discount**walks.times @ np.log(taken) / len(walks)

    slopes = [(likelihood(weights + d) - likelihood(weights - d)) / 2e-4 for d in 1e-4 * np.eye(3)]
    gradient = next(trodden.max_entropy(mdp, walks, weights=weights)).gradient
    assert gradient == pytest.approx(slopes, abs=1e-5)


def test_walks_that_were_cut_short_do_not_bias_it():
    walks = Walks.from_pairs([[(0, 1)]] * 3 + [[(0, 0)]])
    step = last(trodden.max_entropy(switch(0.9), walks))
    assert step.converged
    assert step.policy[0] == pytest.approx([0.25, 0.75], abs=1e-6)


@pytest.mark.parametrize(
    ("shape", "slip", "discount"),
    [((5, 14), 0.2, 0.95), ((12, 6), 0, 0.99), ((2, 9), 0.4, 0.9), ((9, 9), 0.1, 1)],
)
def test_the_default_step_size_works_on_any_park(shape, slip, discount):
    closed = []
    for seed in range(5):
        mdp = Park.random(*shape, seed).mdp(slip, discount)
        step = last(trodden.max_entropy(mdp, expert_walks(mdp, 30, seed)))
        policies = (mdp.uniform_policy(), step.policy, trodden.plan(mdp, TRUE).policy)
        random, learned, expert = (trodden.evaluate(mdp, policy, TRUE) for policy in policies)
        closed.append((learned - random) / (expert - random))
    assert np.mean(closed) > 0.85

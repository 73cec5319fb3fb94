"""At every extreme the core gives a right answer, or says that discount 1 leaves none."""

import itertools

import numpy as np
import pytest

import trodden
from models import TRUE, last
from trodden import NoFiniteAnswerError, Park

PARKS = {
    "A": Park.named("A"),
    "a single cell": Park.from_text("P"),
    "a single gate": Park.from_text("X"),
    "no gate": Park.from_text("PGM\nMGP"),
    "a walled-off gate": Park.from_text("PG#X\nMP##"),
    "large": Park.random(13, 13),
}
WEIGHTS = [TRUE, np.zeros(4), TRUE * 1e5, np.array([1e6, -1e6, 1e6, -1e6])]
CASES = list(itertools.product(PARKS, [0, 1], [0, 0.9999, 1]))


@pytest.mark.parametrize(("name", "slip", "discount"), CASES)
def test_plans_satisfy_their_equations(name, slip, discount):
    mdp = PARKS[name].mdp(slip, discount)
    for weights, soft in itertools.product(WEIGHTS, [False, True]):
        try:
            planned = (trodden.soft_plan if soft else trodden.plan)(mdp, weights)
        except NoFiniteAnswerError:
            assert discount == 1
            continue
        q = mdp.rewards(weights) + discount * mdp.dynamics.expect(planned.values).T
        backed_up = np.logaddexp.reduce(q, axis=1) if soft else q.max(axis=1)
        live, size = ~mdp.terminal, np.abs(planned.values).max()
        assert planned.values[live] == pytest.approx(
            backed_up[live], abs=1e-8 + 1e-13 * size, rel=0
        )
        assert planned.policy.sum(axis=1) == pytest.approx(1)
        if not soft:
            worth = trodden.policy_values(mdp, planned.policy, weights)
            assert worth == pytest.approx(planned.values, abs=1e-6 + 1e-9 * size)


@pytest.mark.parametrize(("name", "slip", "discount"), CASES)
def test_learners_improve_on_their_start(name, slip, discount):
    mdp = PARKS[name].mdp(slip, discount)
    policy = trodden.soft_plan(mdp.replace(discount=0.9), TRUE).policy
    walks = trodden.rollouts(mdp, policy, 10, seed=0, max_steps=40)
    try:
        first, *_, fit = [*trodden.fit_reward_steps(mdp, walks)] * 2
        step = last(trodden.max_entropy(mdp, walks, steps=10))
    except NoFiniteAnswerError:
        assert discount == 1
        return
    assert fit.converged
    assert fit.log_likelihood >= first.log_likelihood or discount == 1
    assert np.isfinite(fit.covariance).all()
    assert np.isfinite(step.weights).all()
    assert step.policy.sum(axis=1) == pytest.approx(1)


@pytest.mark.parametrize("weights", WEIGHTS[2:])
def test_a_fit_comes_back_from_huge_weights(weights):
    mdp = PARKS["A"].mdp()
    walks = trodden.rollouts(mdp, trodden.soft_plan(mdp, TRUE).policy, 30, seed=0)
    fit = trodden.fit_reward(mdp, walks, weights=weights)
    assert fit.weights == pytest.approx(trodden.fit_reward(mdp, walks).weights, abs=1e-4)

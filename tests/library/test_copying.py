"""Cloning, DAgger and SMILe."""

import numpy as np
import pytest

import trodden
from models import TRUE, Dense, expert_walks, last, moves, one_choice, switch
from trodden import Park, TroddenError, Walks
from trodden.learners.clone import PRIOR_SD
from trodden.worlds.surroundings import surroundings_names

NORTH, EAST, SOUTH, WEST = range(4)
PARK = Park.named("A")
MDP = PARK.mdp()
EXPERT = trodden.plan(MDP, TRUE).policy


def test_the_chapters_clone_by_counting():
    cell = 3 * 8 + 2
    policy = trodden.clone(MDP, Walks.from_pairs([[(cell, EAST)]] * 3 + [[(cell, NORTH)]]))
    assert policy[cell].tolist() == [0.25, 0.75, 0, 0]
    assert policy[5 * 8 + 5].tolist() == [0.25] * 4


@pytest.mark.parametrize(("features", "accuracy"), [(None, 1e-12), (np.ones((2, 1)), 0.005)])
def test_the_chapters_problem_on_counts(features, accuracy):
    walks = [[(0, 0)]] * 6 + [[(0, 1)]] * 3 + [[(0, 2)]]
    policy = trodden.clone(one_choice([[0]] * 3), walks, features=features)
    assert policy[0] == pytest.approx([0.6, 0.3, 0.1], abs=accuracy)


def test_a_clone_that_never_recovers_costs_less_than_the_first_order_estimate():
    mdp = trodden.MDP(moves([[0, 1], [1, 1]]), [[0], [1]], 1, [1, 0])
    cost = trodden.evaluate(mdp, [[0.99, 0.01]] * 2, [1], horizon=100)
    assert cost == pytest.approx(100 - (1 - 0.99**100) / 0.01)
    assert cost == pytest.approx(36.6, abs=0.05)


@pytest.mark.parametrize("seed", range(3))
def test_the_softmax_clone_is_scipys_optimum_in_any_units(seed):
    optimize = pytest.importorskip("scipy.optimize")
    model = Dense.random(seed)
    mdp = model.mdp()
    walks = trodden.rollouts(mdp, trodden.soft_plan(mdp, [2, -3, 1]).policy, 40, seed)
    features = model.features / model.features[model.allowed].max(axis=0)
    counts = walks.counts(mdp)

    def policy(theta):
        odds = np.exp(features @ theta) * model.allowed
        return odds / odds.sum(axis=1, keepdims=True)

    def loss(theta):
        fit = counts[counts > 0] @ np.log(policy(theta)[counts > 0])
        return theta @ theta / (2 * PRIOR_SD**2) - fit

    best = policy(optimize.minimize(loss, np.zeros(3)).x)
    ours = trodden.clone(mdp, walks, features=features * [1e-6, 1, 1e6])
    assert ours == pytest.approx(best, abs=1e-5)


def test_cloning_steps_add_one_walk_at_a_time():
    walks = expert_walks(MDP, 4, 0)
    steps = list(trodden.clone_steps(MDP, walks))
    assert [step.counts.sum() for step in steps] == walks.offsets.tolist()
    assert steps[0].policy == pytest.approx(MDP.uniform_policy())
    assert steps[-1].policy == pytest.approx(trodden.clone(MDP, walks))


def test_surroundings_lead_round_a_wall():
    park = Park.from_text("P#X\nMPG")
    seen = dict(
        zip(surroundings_names(park), trodden.surroundings(park)[0].T.tolist(), strict=True)
    )
    assert seen["blocked"] == [1, 1, 0, 1]
    assert seen["mud ahead"] == seen["nearer the gate"] == [0, 0, 1, 0]
    assert seen["facing the gate"] == [0, 1, 0, -1]


def test_a_function_is_asked_once_for_each_of_the_learners_states():
    mdp = Park.from_text("PPPPPPPX").mdp(slip=0, start=[6])
    westward = Walks.from_pairs([[(cell, WEST) for cell in range(6, -1, -1)]])
    asked = []

    def expert(state):
        asked.append(state)
        return EAST

    step = last(trodden.dagger(mdp, westward, expert, rounds=1, walks_per_round=1, max_steps=5))
    assert asked == [6, 5, 4, 3, 2]
    assert step.labels_asked == step.labels.sum() == step.labels[asked, EAST].sum() == 5
    assert step.policy[4].tolist() == [0, 0.5, 0, 0.5]


@pytest.mark.parametrize(
    "expert", [EXPERT.argmax(axis=1), lambda s: EXPERT[s].argmax(), lambda s: EXPERT[s]]
)
def test_every_form_of_expert_teaches_the_same(expert):
    walks = expert_walks(MDP, 3, 0)
    for learn in (
        lambda teacher: trodden.dagger(MDP, walks, teacher, rounds=3, mixing=0.5),
        lambda teacher: trodden.smile(MDP, teacher, rounds=3),
    ):
        assert (last(learn(expert)).policy == last(learn(EXPERT)).policy).all()


def test_a_person_can_answer_between_rounds_and_skip_questions():
    answers = {}
    run = trodden.dagger(MDP, None, answers.get, walks_per_round=1)
    questions = sorted(set(next(run).next_walks.states.tolist()))
    answers.update(dict.fromkeys(questions[1:], SOUTH))
    step = next(run)
    assert step.newly_labelled.tolist() == questions[1:]
    assert (step.policy[questions[1:], SOUTH] == 1).all()
    assert step.policy[questions[0]].tolist() == [0.25] * 4


def test_the_schedule_decides_who_walks():
    def schedule(round_):
        return float(round_ == 1)

    _, first, second = trodden.dagger(
        switch(0.9), [[(0, 0)] * 9000], [1, 1], rounds=2, mixing=schedule
    )
    assert (first.expert_share, second.expert_share) == (1, 0)
    assert first.walks.actions.all()
    assert not second.walks.actions.all()
    halving = trodden.dagger(MDP, None, EXPERT, rounds=3, mixing=0.5)
    assert [step.expert_share for step in halving] == [1, 0.5, 0.25, 0.125]


def test_labels_follow_a_stochastic_expert():
    step = last(trodden.dagger(switch(0.9), None, [[0.3, 0.7]] * 2))
    assert step.policy == pytest.approx(np.array([[0.3, 0.7]] * 2), abs=0.04)


def test_smile_is_the_chapters_mixture_of_clones_of_one_round_each():
    _, *steps = trodden.smile(MDP, EXPERT, rounds=4, walks_per_round=2, beta=0.3)
    shares = [0.3, 0.21, 0.147, 0.1029]
    clones = sum(share * step.component for share, step in zip(shares, steps, strict=True))
    step = steps[-1]
    assert step.shares == pytest.approx(shares)
    assert step.expert_share == pytest.approx(0.7**4)
    assert step.mixed_policy[:-1] == pytest.approx((0.7**4 * EXPERT + clones)[:-1])
    assert step.policy == pytest.approx(clones / sum(shares))
    visited = step.walks.counts(MDP).any(axis=1)
    assert step.component == pytest.approx(np.where(visited[:, None], EXPERT, 0.25))


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (4, "from 0 to 3"),
        (-1, "from 0 to 3"),
        (0.5, "whole"),
        ("east", "numbers"),
        ([1, 1, 0, 0], "sum to 1"),
    ],
)
def test_a_bad_answer_is_refused_with_its_state(answer, cause):
    with pytest.raises(TroddenError, match=f"answer in state 0 .*{cause}"):
        trodden.smile(MDP, lambda state: answer)


def test_an_expert_may_not_choose_a_barred_action():
    mdp = trodden.MDP(moves([[0, 1], [0, 1]]), [[0], [1]], allowed=[[1, 1], [1, 0]])
    with pytest.raises(TroddenError, match="action 1 in state 1"):
        list(trodden.dagger(mdp, None, lambda state: 1))

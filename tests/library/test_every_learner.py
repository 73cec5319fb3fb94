"""What all the imitation learners promise, on any model."""

import dataclasses
import itertools

import numpy as np
import pytest

import trodden
from models import TRUE, Dense, expert_walks, last
from trodden import NoFiniteAnswerError, Park, TroddenError

LEARNERS = {
    "clone": lambda mdp, walks, expert, **more: trodden.clone_steps(mdp, walks, **more),
    "dagger": trodden.dagger,
    "smile": lambda mdp, walks, expert, **more: trodden.smile(mdp, expert, **more),
    "max_margin": lambda mdp, walks, expert, **more: trodden.max_margin(mdp, walks, **more),
    "gail": lambda mdp, walks, expert, **more: trodden.gail(mdp, walks, **more),
    "sampled gail": lambda mdp, walks, expert, **more: trodden.gail(
        mdp, walks, **{"samples": 30} | more
    ),
    "guided_cost": lambda mdp, walks, expert, **more: trodden.guided_cost(mdp, walks, **more),
}
BRIEFLY = {
    "clone": {},
    "dagger": {"rounds": 2, "max_steps": 40},
    "smile": {"rounds": 2, "max_steps": 40},
}
LEAST_GAP_CLOSED = {"guided_cost": 0.75, "smile": 0.6}
PARKS = ["P", "X", "PGM\nMGP", "PG#X\nMP##", "PGMX\nM#PP"]


def gap_closed(name, mdp, weights, seed):
    expert = trodden.plan(mdp, weights).policy
    policy = last(LEARNERS[name](mdp, trodden.rollouts(mdp, expert, 30, seed), expert)).policy
    low, ours, high = (
        trodden.evaluate(mdp, each, weights) for each in (mdp.uniform_policy(), policy, expert)
    )
    return (ours - low) / (high - low)


@pytest.mark.parametrize("name", LEARNERS)
@pytest.mark.parametrize(("shape", "discount"), [((5, 13), 0.95), ((14, 6), 0.95), ((9, 9), 1)])
def test_defaults_close_the_gap_on_random_parks(name, shape, discount):
    mdp = Park.random(*shape, seed=200 + shape[0]).mdp(discount=discount)
    assert gap_closed(name, mdp, TRUE, seed=7) >= LEAST_GAP_CLOSED.get(name, 0.85)


# Here luck decides much, so guided cost learning is tested against its own model's optimum.
@pytest.mark.parametrize("name", sorted(set(LEARNERS) - {"guided_cost"}))
@pytest.mark.parametrize("terminal", [[6], []])
def test_defaults_close_the_gap_on_models_that_are_no_parks(name, terminal):
    mdp = Dense.random(11).mdp(terminal=terminal)
    assert gap_closed(name, mdp, [-9, 4, -3], seed=7) >= LEAST_GAP_CLOSED.get(name, 0.85)


@pytest.mark.parametrize("name", LEARNERS)
def test_extremes_give_sound_policies_or_no_finite_answer(name):
    for text, slip, discount in itertools.product(PARKS, [0, 1], [0, 0.9999, 1]):
        mdp = Park.from_text(text).mdp(slip, discount)
        expert = trodden.plan(mdp.replace(discount=0.9), TRUE).policy
        walks = trodden.rollouts(mdp, expert, 3, max_steps=8)
        try:
            steps = list(LEARNERS[name](mdp, walks, expert, **BRIEFLY.get(name, {"steps": 3})))
        except NoFiniteAnswerError:
            assert (name, discount) == ("guided_cost", 1)
            continue
        for step in steps:
            assert mdp.checked_policy(step.policy) == pytest.approx(step.policy)
            numbers = [v for v in vars(step).values() if isinstance(v, np.ndarray | float)]
            assert all(np.isfinite(each).all() for each in numbers)


@pytest.mark.parametrize("name", ["max_margin", "guided_cost"])
def test_units_change_one_weight_and_nothing_else(name):
    model, units = Dense.random(3), np.array([1e-6, 1, 1e6])
    mdp, scaled = model.mdp(), model.mdp(features=model.features * units)
    walks = trodden.rollouts(mdp, trodden.soft_plan(mdp, [1, -3, -1]).policy, 30)
    plain, other = (last(LEARNERS[name](each, walks, None, steps=2)) for each in (mdp, scaled))
    assert other.weights * units == pytest.approx(plain.weights)
    assert other.policy == pytest.approx(plain.policy)


@pytest.mark.parametrize("name", ["max_margin", "guided_cost"])
def test_duplicate_and_absent_features(name):
    park = Park.named("A").mdp()
    features = park.features[:, 0]
    mdp = park.replace(features=np.column_stack([features, features[:, 2], 0 * features[:, 0]]))
    step = last(LEARNERS[name](mdp, expert_walks(park, 30, 0), None))
    assert step.weights[[4, 5]] == pytest.approx([step.weights[2], 0], abs=1e-6)
    assert trodden.evaluate(park, step.policy, TRUE) > -15


@pytest.mark.parametrize("name", LEARNERS)
def test_records_are_frozen_and_a_seed_repeats_them(name):
    mdp = Dense.random(5).mdp()
    expert = trodden.soft_plan(mdp, [1, -3, -1]).policy
    walks, briefly = trodden.rollouts(mdp, expert, 5), BRIEFLY.get(name, {"steps": 4})
    copies = [step.policy.copy() for step in LEARNERS[name](mdp, walks, expert, **briefly)]
    steps = list(LEARNERS[name](mdp, walks, expert, **briefly))
    assert [step.iteration for step in steps] == list(range(len(steps)))
    assert np.array_equal([step.policy for step in steps], copies)
    assert not np.any(np.array(copies)[:, ~mdp.allowed])
    with pytest.raises(dataclasses.FrozenInstanceError):
        steps[0].policy = None


@pytest.mark.parametrize("name", LEARNERS)
def test_walks_may_list_their_terminal_state_or_be_empty(name):
    mdp = Park.from_text("PX").mdp(slip=0)
    walks = [[(0, 1), (1, 1), (2, 0)], [], [(2, 0)], [(0, 1), (1, 1)]]
    assert last(LEARNERS[name](mdp, walks, [1, 1, 1])).policy[0, 1] > 0.95


@pytest.mark.parametrize("name", sorted(set(LEARNERS) - {"smile"}))
@pytest.mark.parametrize(
    ("walks", "cause"),
    [([], "no walks"), ([[(99, 0)]], "65 states")],
)
def test_bad_walks_are_refused_at_the_call(name, walks, cause):
    with pytest.raises(TroddenError, match=cause):
        LEARNERS[name](Park.named("A").mdp(), walks, np.zeros(65))


@pytest.mark.parametrize("name", ["max_margin", "gail", "guided_cost"])
def test_those_that_match_visits_refuse_a_move_that_cannot_happen(name):
    with pytest.raises(TroddenError, match="cannot lead to state 9"):
        LEARNERS[name](Park.named("A").mdp(), [[(0, 1), (9, 1)]], None)


@pytest.mark.parametrize(
    ("name", "option", "value"),
    [
        ("clone", "features", np.ones((3, 2))),
        ("clone", "features", np.full((65, 2), np.nan)),
        ("dagger", "rounds", -1),
        ("dagger", "mixing", 1.5),
        ("dagger", "mixing", lambda round_: 2),
        ("dagger", "walks_per_round", 0),
        ("dagger", "seed", None),
        ("smile", "beta", 0),
        ("smile", "beta", 1.1),
        ("smile", "max_steps", 0),
        ("max_margin", "tolerance", -1),
        ("gail", "samples", 0),
        ("gail", "step_size", np.inf),
        ("guided_cost", "steps", 2.5),
        ("guided_cost", "seed", -1),
    ],
)
def test_bad_options_are_refused_at_the_call(name, option, value):
    with pytest.raises(TroddenError, match=option):
        LEARNERS[name](Park.named("A").mdp(), [[(0, 1)]], np.zeros(65), **{option: value})


@pytest.mark.parametrize("name", ["dagger", "smile"])
@pytest.mark.parametrize("expert", [None, np.ones((65, 4)), np.full((2, 65, 4), 0.25)])
def test_a_bad_expert_is_refused_at_the_call(name, expert):
    with pytest.raises(TroddenError, match="policy"):
        LEARNERS[name](Park.named("A").mdp(), [[(0, 1)]], expert)

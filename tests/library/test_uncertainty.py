"""Terrain differences, the value of another walk, and slices of the likelihood."""

import numpy as np
import pytest

import trodden
from models import TRUE
from trodden.studies.alignment import align
from trodden.studies.hints import compare
from trodden.studies.uncertainty import differences, likelihood_slice, teaching_value


def fitted(text, planner=trodden.plan, count=20, **rules):
    mdp = trodden.Park.from_text(text).mdp(**rules)
    walks = trodden.rollouts(mdp, planner(mdp, TRUE).policy, count, seed=0)
    return mdp, walks, trodden.fit_reward(mdp, walks)


def test_intervals_hold_a_soft_experts_differences():
    mdp, walks, fit = fitted(trodden.Park.named("A").text, trodden.soft_plan, 300)
    found = differences(mdp, walks, fit, range(3))
    assert [(each.feature, each.baseline) for each in found] == [(1, 0), (2, 0)]
    for each in found:
        error = (each.high - each.low) / 3.92
        assert each.verdict == "estimated"
        assert 0 < error < 0.5
        assert abs(each.estimate - (TRUE[each.feature] - TRUE[0])) < 3 * error


@pytest.mark.parametrize(
    ("text", "verdict"),
    [("PPPX\nGGGG", "untested"), ("PPPX\nGGGG\n####\n#MM#", "untested"), ("PMX\nPPP", "avoided")],
)
def test_mud_that_is_absent_walled_off_or_walked_round(text, verdict):
    assert differences(*fitted(text, slip=0), range(3))[-1].verdict == verdict


def test_teaching_value_of_one_choice_has_a_closed_form():
    transitions = np.zeros((2, 2, 2))
    transitions[:, :, 1] = 1
    features = np.array([[[1.0], [0.0]], [[0.0], [0.0]]])
    mdp = trodden.MDP(transitions, features, discount=0.9, terminal=[1])
    walks = trodden.Walks.from_pairs([[(0, 0)]] * 3 + [[(0, 1)]])
    fit = trodden.fit_reward(mdp, walks, prior_sd=None)
    # A fifth choice adds a quarter to the information of four.
    assert teaching_value(mdp, walks, fit) == pytest.approx([np.log(1.25) / 2, 0])


def test_the_hint_points_at_terrain_that_no_walk_has_tested():
    mdp, walks, fit = fitted("PPPPX\nGGGG#\n#####\n#PMMX\n#PPPP", trodden.soft_plan, 100)
    assert teaching_value(mdp, walks, fit).argmax() // 5 >= 3


def test_following_the_hint_beats_random_starts():
    hinted, random = compare([trodden.Park.named("A")] * 16, soft=False).T
    gains = random - hinted
    assert gains.mean() > 2 * gains.std(ddof=1) / np.sqrt(len(gains))


def test_a_slice_is_the_log_probability_of_the_actions():
    mdp, walks, _ = fitted("PGX\nMPG")
    xs, ys = np.array([-4.0, 0, 1]), np.array([-9.0, 2])
    cells = list(likelihood_slice(mdp, walks, TRUE, (2, 0), xs, ys))
    assert len({(row, column) for row, column, _ in cells}) == 6
    for row, column, height in cells:
        policy = trodden.soft_plan(mdp, [ys[row], -2, xs[column], 10]).policy
        assert height == pytest.approx(np.log(policy[walks.states, walks.actions]).sum())


def test_alignment_undoes_a_shift_and_a_scale_but_not_a_sign():
    aligned, scale = align(7 * TRUE + 3 * np.array([1, 1, 1, 20]), TRUE, 0.95)
    assert (*aligned, scale) == pytest.approx((*TRUE, 7))
    assert align(-TRUE, TRUE, 0.95)[0][:3] == pytest.approx([-1, 0, 4])
    assert np.isfinite(align(np.zeros(4), TRUE, 0.95)[0]).all()

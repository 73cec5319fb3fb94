"""The lessons: what they set up, what they claim, and that the reader's work outlasts them."""

from itertools import islice

import numpy as np
import pytest
from playwright.sync_api import expect

import trodden
from driving import drag, lab_of, park_of, press, slider, visit

# No claim may rest on the one seed that the lessons happen to use.
SEEDS = range(8)


def words(page):
    return page.get_by_test_id("lesson-words")


def says(page, *parts):
    for part in parts:
        expect(words(page)).to_contain_text(part.replace("-", "−"))


class Setting:
    """The lab that a lesson has set up, in the library's terms."""

    def __init__(self, page):
        lab = lab_of(page)
        self.park, self.mdp, self.truth = park_of(lab["world"], "A")
        self.park_b, self.away, _ = park_of(lab["world"], "B")
        self.expert = trodden.plan(self.mdp, self.truth).policy
        self.count = lab["demonstrations"]["count"]
        self.best, self.best_away = self.worth(self.expert), self.planned_away(self.truth)

    def walks(self, seed=0):
        return trodden.rollouts(self.mdp, self.expert, self.count, seed)

    def worth(self, policy, mdp=None):
        return trodden.evaluate(mdp or self.mdp, policy, self.truth)

    def planned_away(self, weights):
        return self.worth(trodden.plan(self.away, weights).policy, self.away)


def begin(page, number, prediction):
    press(page, "Lessons")
    page.get_by_role("button", name=f"Lesson {number}:").click()
    press(page, prediction)
    return Setting(page)


def test_designing_a_reward_and_a_shift_that_changes_nothing(open_page):
    page = open_page()
    lesson = begin(page, 1, "Cut across the grass")
    says(page, "You predict “Cut across the grass”")
    slider(page, "Path").fill("1.5")
    loiterer = trodden.plan(lesson.mdp, [1.5, -2, -6, 10]).policy
    says(page, "Not so: it never leaves", "as much as 30", f"{lesson.worth(loiterer):.2f}")
    least = trodden.plan(lesson.mdp, [1, -2, -6, 10]).policy
    assert not any(lesson.park.route(least, start).reaches_gate for start in lesson.park.starts)

    page.get_by_role("button", name="Lesson 5:").click()
    press(page, "Nothing changes")
    expect(slider(page, "Path")).to_have_value("-0.5")
    slider(page, "Gate").press("End")
    halfway = trodden.plan(lesson.mdp, [-0.5, -1.5, -5.5, 10]).policy
    turned = (halfway.argmax(axis=1) != lesson.expert.argmax(axis=1)).sum()
    says(page, "Right: nothing changes", f"turned {turned} arrows", "gains the same 10")
    shifted = [float(slider(page, name).input_value()) for name in ("Path", "Grass", "Mud", "Gate")]
    assert shifted == [-0.5, -1.5, -5.5, 20]
    for mdp in (lesson.mdp, lesson.away):
        before, after = trodden.plan(mdp, lesson.truth), trodden.plan(mdp, shifted)
        assert (before.policy == after.policy).all()
        assert (after.values - before.values)[:-1] == pytest.approx(10)


def strays(lesson, seed):
    """By simulation: how often a clone lands off its data, from on them and from off them."""
    mdp, shown = lesson.mdp, lesson.walks(seed)
    unseen = ~shown.counts(mdp).any(axis=1) & ~np.append(lesson.park.gates, True)
    walks = trodden.rollouts(mdp, trodden.clone(mdp, shown), 4000, seed=1, max_steps=150)
    moved = walks.times[1:] > 0
    off, off_next = unseen[walks.states[:-1]][moved], unseen[walks.states[1:]][moved]
    weights = mdp.discount ** walks.times[:-1][moved]
    return [np.average(off_next[part], weights=weights[part]) for part in (~off, off)]


def test_cloning_cascades_and_dagger_mends_it(open_page):
    page = open_page()
    lesson = begin(page, 2, "In unseen ground again")
    press(page, "Play")
    cloned = lesson.worth(trodden.clone(lesson.mdp, lesson.walks()))
    says(page, "Right:", f"{cloned:.2f}", f"{lesson.best:.2f}")
    shares = [int(word[:-1]) / 100 for word in words(page).inner_text().split() if word[-1] == "%"]
    assert shares == pytest.approx(strays(lesson, 0), abs=0.015)
    assert all(strays(lesson, seed)[1] > 2 / 3 for seed in SEEDS)

    press(page, "Next")
    press(page, "Nearly all")
    press(page, "Step", 10)
    for seed in reversed(SEEDS):
        first, *_, last = trodden.dagger(
            lesson.mdp, lesson.walks(seed), lesson.expert, seed, walks_per_round=3
        )
        before, after = lesson.worth(first.policy), lesson.worth(last.policy)
        assert (after - before) / (lesson.best - before) > 0.8
    says(page, "Right:", f"from {cloned:.2f} to {after:.2f}", f"{last.labels_asked} labels")


def test_max_entropy_an_untested_terrain_and_transfer(open_page):
    page = open_page()
    lesson = begin(page, 4, "Grass")
    press(page, "Step")
    for seed in reversed(SEEDS):
        steps = list(islice(trodden.max_entropy(lesson.mdp, lesson.walks(seed)), 201))
        first, second, last = steps[0], steps[1], steps[-1]
        assert second.weights.argmin() == 1
        assert last.weights[2] < last.weights[1]
        assert np.linalg.norm(last.gradient) < np.linalg.norm(first.gradient) / 10
    says(page, "Right:", f"grass had {first.expected[1]:.1f} steps expected")
    says(page, f"mud had {first.expected[2]:.1f} and {first.demonstrated[2]:.1f}")
    says(page, f"fell to {second.weights[1]:.2f} and mud only to {second.weights[2]:.2f}")

    press(page, "Next")
    press(page, "Skip")
    press(page, "The best ground")
    press(page, "Do it for me")
    lesson = Setting(page)
    assert lesson.truth[3] < lesson.truth[2]
    for seed in reversed(SEEDS):
        weights = trodden.fit_reward(lesson.mdp, lesson.walks(seed)).weights
        assert weights[3] == pytest.approx(0, abs=1e-9)
        assert weights[:4].argmax() == 3
        route = lesson.park_b.route(trodden.plan(lesson.away, weights).policy, 56)
        assert lesson.park_b.cells.ravel()[route.states[-1]] == "W"
    says(page, "Right:", f"to {weights[0]:.1f}", f"earns {lesson.planned_away(weights):.0f}")

    press(page, "Next")
    press(page, "The reward, planned afresh")
    press(page, "Play")
    lesson = Setting(page)
    for seed in reversed(SEEDS):
        planned = lesson.planned_away(trodden.fit_reward(lesson.mdp, lesson.walks(seed)).weights)
        cloned = lesson.worth(trodden.clone(lesson.mdp, lesson.walks(seed)), lesson.away)
        assert cloned + 8 < lesson.best_away - 1 < planned
    says(page, "Right:", f"{planned:.2f}", f"{cloned:.2f}", f"{lesson.best_away:.2f}")
    press(page, "Be the expert")
    expect(page.get_by_role("heading", name="Be the expert")).to_be_visible()
    expect(words(page)).to_have_count(0)


def test_the_readers_work_outlasts_every_way_of_leaving(open_page):
    page = open_page("#/paint")
    drag(page, "A", (0, 0), (0, 3))
    own = lab_of(page)

    begin(page, 5, "Nothing changes")
    assert lab_of(page)["world"] != own["world"]
    press(page, "Do it for me")
    press(page, "Leave lessons")
    expect(page.get_by_role("heading", name="Paint the parks")).to_be_visible()
    assert lab_of(page) == own

    press(page, "Lessons")
    expect(page.get_by_text("Lesson 5 of 6")).to_be_visible()
    slider(page, "Slip").fill("0.5")
    expect(page.get_by_text("You have changed the set-up")).to_be_visible()
    press(page, "Set it up again")
    expect(slider(page, "Slip")).to_have_value("0.2")
    visit(page, "Paint")
    expect(words(page)).to_have_count(0)
    assert lab_of(page) == own
    press(page, "Undo")
    press(page, "Redo")
    assert lab_of(page) == own

    press(page, "Lessons")
    slider(page, "Mud").fill("3")
    page.reload()
    expect(slider(page, "Mud")).to_have_value("-6")
    assert lab_of(page) == own


@pytest.mark.parametrize(("number", "prediction"), [(1, "Never leave the park"), (4, "Grass")])
def test_a_lesson_says_when_a_stray_weight_has_made_its_words_untrue(open_page, number, prediction):
    page = open_page()
    begin(page, number, prediction)
    slider(page, "Mud").press("End")
    press(page, "Set it up again")
    press(page, prediction)
    press(page, "Do it for me")
    says(page, "Right:")


def test_the_task_and_the_verdict_follow_a_reader_down_a_phone(open_page):
    page = open_page(viewport={"width": 360, "height": 740})
    begin(page, 1, "Never leave the park")
    notice = page.locator(".notice")
    slider(page, "Path").evaluate("(slider) => slider.scrollIntoView({ block: 'center' })")
    expect(notice).to_contain_text("Drag the Path slider")
    slider(page, "Path").fill("2")
    expect(notice).to_contain_text("Right: it never leaves")
    press(page, "Read why")
    expect(words(page)).to_be_in_viewport()
    expect(notice).to_have_count(0)

    page.get_by_role("button", name="Lesson 4:").click()
    press(page, "Mud")
    press(page, "Do it for me")
    expect(slider(page, "Grass")).to_be_in_viewport()
    expect(notice).to_contain_text("Not so: grass falls most")


def test_every_question_can_be_skipped_by_keyboard_on_a_phone(open_page):
    page = open_page(ready=False, viewport={"width": 360, "height": 740})
    page.get_by_role("button", name="Lessons").press("Enter")
    asked = set()
    for _ in range(7):
        expect(words(page)).to_be_focused()
        asked.add(words(page).inner_text())
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        for key in ["Tab"] * 4 + ["Enter"]:
            page.keyboard.press(key)
    assert len(asked) == 7
    expect(words(page)).to_have_count(0)
    expect(page.get_by_role("button", name="Lessons")).to_be_focused()

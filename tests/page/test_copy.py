"""The Copy view against the library run natively."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

import trodden
from driving import TRUE, at_iteration, drag, lab_of, open_lab, picture, press, slider
from exported import numbers
from models import last
from sharing import lab_in
from watching import (
    OWN,
    OWN_WALKS,
    A,
    B,
    at,
    choose,
    demonstrated,
    inspected,
    other_world,
    script_agrees,
    shows,
    shows_worth,
    stepping,
)

MOVES = ("North", "East", "South", "West")


def covered(counts):
    return int(np.delete(counts.any(axis=1), np.flatnonzero(A.gates)).sum())


def test_cloning_takes_one_more_walk_each_step(open_page):
    page = open_page("#/copy")
    mdp, _, walks = demonstrated()
    for step in stepping(page, trodden.clone_steps(mdp, walks), 3):
        shows_worth(page, step.policy)
        shows_worth(page, step.policy, B, "B")
        shows(page, "covered", f"Data for {covered(step.counts)} of 63 cells.")
    assert script_agrees(page)["Cells with data"] == str(covered(step.counts))

    tried = list(trodden.rollouts(mdp, step.policy, 6, seed=0))
    strayed = sum(any(not step.counts[state].any() for state, _ in walk) for walk in tried)
    arrived = sum(walk[-1][0] == 7 for walk in tried)
    shows(page, "walkers", f"{strayed} of 6 went off the data; {arrived} reached the gate.")

    card = inspected(page, "data", 3, 1)
    assert [card[move] for move in MOVES] == [f"{chance:.0%}" for chance in step.policy[25]]
    assert float(card["Choices recorded"]) == step.counts[25].sum()
    value = trodden.policy_values(mdp, step.policy, TRUE)[25]
    assert numbers(card["True value"]) == pytest.approx([value], abs=0.006)
    visits = trodden.occupancy(mdp, step.policy)[25]
    assert float(card["Visits"]) == pytest.approx(visits, rel=0.006)

    choose(page, "Features")
    features = trodden.surroundings(A)
    for step in stepping(page, trodden.clone_steps(mdp, walks, features=features), 2):
        shows_worth(page, step.policy)
    script_agrees(page)


def test_walkers_move_unless_motion_is_reduced(open_page):
    page = open_page("#/copy")
    expect(page.get_by_test_id("walkers")).to_contain_text("of 6 went")
    press(page, "Watch again")
    before = picture(page, "park-A")
    page.wait_for_timeout(400)
    assert picture(page, "park-A") != before

    page.emulate_media(reduced_motion="reduce")
    expect(page.get_by_role("button", name="Watch again")).to_have_count(0)
    before = picture(page, "park-A")
    page.wait_for_timeout(400)
    assert picture(page, "park-A") == before


def test_each_round_of_dagger_is_the_librarys(open_page):
    page = open_page("#/copy")
    choose(page, "DAgger")
    mdp, expert, walks = demonstrated()
    for step in stepping(page, trodden.dagger(mdp, walks[:3], expert, walks_per_round=3), 3):
        shows_worth(page, step.policy)
        shows(page, "labelled", len(step.newly_labelled) if step.iteration else 0)
    assert script_agrees(page)["Labels asked for"] == str(step.labels_asked)

    choose(page, "Features")
    slider(page, "Mixing").fill("0.5")
    slider(page, "Noise").fill("0.25")
    noisy = 0.75 * expert + 0.25 * mdp.uniform_policy()
    first = trodden.rollouts(mdp, noisy, 30, seed=0)[:3]
    options = {"walks_per_round": 3, "mixing": 0.5, "features": trodden.surroundings(A)}
    for step in stepping(page, trodden.dagger(mdp, first, noisy, **options), 2):
        shows_worth(page, step.policy)
    expect(page.get_by_test_id("walkers")).to_contain_text("The expert steered 25%")
    script_agrees(page)


def test_dagger_asks_the_reader_and_a_link_restores_the_answers(open_page):
    page = open_page("#/copy")
    choose(page, "DAgger")
    choose(page, "Me")
    mdp, expert, walks = demonstrated()
    answers = {}
    steps = trodden.dagger(mdp, walks[:3], answers.get, walks_per_round=3)
    for step in stepping(page, steps, 2):
        shows_worth(page, step.policy)
        met = dict.fromkeys(step.next_walks.states.tolist())
        questions = [cell for cell in met if not step.counts[cell].any()]
        shows(page, "open-questions", f"{len(questions)} to go")
        if step.iteration == 2:
            break
        for place, cell in enumerate(questions[:4]):
            expect(page.get_by_test_id("question")).to_have_attribute("data-cell", str(cell))
            answers[cell] = int(expert[cell].argmax())
            if place == 0:
                press(page, MOVES[answers[cell]])
            else:
                page.keyboard.press(f"Arrow{('Up', 'Right', 'Down', 'Left')[answers[cell]]}")
    assert len(answers) > 4
    script_agrees(page)

    held = lab_of(page)["copy"]["dagger"]
    assert held["step"] == 2
    page.wait_for_url(lambda url: "lab=" in url and lab_in(url)["copy"].get("dagger") == held)
    fresh = open_page(page.url)
    at_iteration(fresh, 2)
    shows_worth(fresh, step.policy)
    assert len(lab_of(fresh)["copy"]["labels"]) == len(answers)


def test_changing_an_earlier_answer_drops_the_later_rounds(open_page):
    page = open_page("#/copy")
    open_lab(page, copy={"method": "dagger", "labeller": "you", "dagger": at(2)})
    at_iteration(page, 2)
    slider(page, "Round shown").fill("0")
    at_iteration(page, 0)
    drag(page, "A", (0, 3), (1, 3))
    assert lab_of(page)["copy"]["labels"] == [[1, 0, 3, 2]]
    expect(slider(page, "Round shown")).to_be_disabled()

    # Play stops at the next round that has a question.
    mdp, _, walks = demonstrated()
    press(page, "Play")
    at_iteration(page, 1)
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()
    answered = last(trodden.dagger(mdp, walks[:3], {3: 2}.get, rounds=1, walks_per_round=3))
    shows_worth(page, answered.policy)

    press(page, "Forget")
    at_iteration(page, 0)
    assert lab_of(page)["copy"]["labels"] == []
    press(page, "Undo")
    assert lab_of(page)["copy"]["labels"] == [[1, 0, 3, 2]]


def test_each_round_of_smile_is_the_librarys(open_page):
    page = open_page("#/copy")
    choose(page, "SMILe")
    mdp, expert, _ = demonstrated()
    for policy, features in (("Counting", None), ("Features", trodden.surroundings(A))):
        choose(page, policy)
        steps = trodden.smile(mdp, expert, walks_per_round=10, features=features)
        labels = 0
        for step in stepping(page, steps, 3):
            labels += step.labels[25].sum()
            shows_worth(page, step.policy)
            shows(page, "mixed-value", f"{trodden.evaluate(mdp, step.mixed_policy, TRUE):.2f}")
        assert float(inspected(page, "data", 3, 1)["Labels"]) == labels
        bars = page.get_by_role("figure", name=re.compile("mixture.s weights")).locator(
            "rect title"
        )
        weights = [float(text.split()[-1]) for text in bars.all_text_contents()]
        assert weights == pytest.approx([0.8**3, 0.2, 0.2 * 0.8, 0.2 * 0.8**2])
        shows(page, "mixed-value", script_agrees(page)["With the expert"])


def test_own_walks_and_other_parks(open_page):
    page = open_page("#/copy")
    open_lab(page, demonstrations=OWN, copy={"cloning": at(2)})
    shows_worth(page, trodden.clone(A.mdp(), OWN_WALKS))
    shows(page, "run-state", "Finished")
    script_agrees(page)

    open_lab(page, demonstrations={"source": "own"})
    expect(page.get_by_role("alert")).to_contain_text("walk")
    shows(page, "true-value-A", "\N{EN DASH}")
    choose(page, "SMILe")
    shows_worth(page, A.mdp().uniform_policy())
    script_agrees(page)

    home, _, truth, world = other_world()
    mdp, expert, walks = demonstrated(park=home, truth=truth)
    open_lab(page, world=world, copy={"cloning": at(4)})
    shows_worth(page, trodden.clone(mdp, walks[:4]), home, truth=truth)
    expect(page.get_by_text("Park B has another shape")).to_be_visible()
    open_lab(page, world=world, copy={"policy": "features", "cloning": at(4)})
    features = trodden.surroundings(home)
    shows_worth(page, trodden.clone(mdp, walks[:4], features=features), home, truth=truth)
    assert "True value in park B" in script_agrees(page)
    open_lab(page, world=world, copy={"method": "dagger", "firstWalks": 0, "dagger": at(2)})
    step = last(trodden.dagger(mdp, None, expert, rounds=2, walks_per_round=3))
    shows_worth(page, step.policy, home, truth=truth)


def test_a_phone_offers_the_methods_on_its_first_screen(open_page):
    page = open_page("#/copy", viewport={"width": 360, "height": 740})
    expect(page.get_by_role("radio", name="SMILe")).to_be_in_viewport()

"""The reader's own walks, from drawing them to every method that learns from them."""

from itertools import islice

import numpy as np
import pytest
from playwright.sync_api import expect

import trodden
from driving import (
    TRUE,
    at_iteration,
    drag,
    lab_of,
    open_lab,
    press,
    shows_value,
    slider,
    swipe,
    visit,
)
from exported import printed_by_script
from trodden.learners.clone import clone_steps

A, B = trodden.Park.named("A"), trodden.Park.named("B")
BY_PATH = (7, 0), (3, 0), (3, 4), (0, 4), (0, 7)
BY_MUD = (6, 0), (6, 4), (5, 4), (5, 6), (2, 6), (0, 6), (0, 7)


@pytest.fixture
def page(open_page):
    return open_page("#/walk")


def walks_through(*drawn):
    """The library's walks from corner to corner; a move that cannot slip names its action."""
    sequences = []
    for corners in drawn:
        cells = [np.array(corners[0])]
        for corner in corners[1:]:
            while (cells[-1] != corner).any():
                cells.append(cells[-1] + np.sign(corner - cells[-1]))
        sequences.append([8 * row + column for row, column in cells])
    return trodden.Walks.from_states(A.mdp(slip=0), sequences)


def moves(page):
    return [walk["moves"] for walk in lab_of(page)["demonstrations"]["own"]]


def shows_fit(page, *drawn, **rules):
    weights = trodden.fit_reward(A.mdp(**rules), walks_through(*drawn)).weights
    shows_value(page, "B", B, weights, **rules)
    route = B.route(trodden.plan(B.mdp(**rules), weights).policy, 56).states
    expect(page.get_by_test_id("route-B")).to_have_attribute(
        "data-route", " ".join(map(str, route))
    )
    return weights


def test_drawn_walks_imply_a_reward_that_is_planned_in_the_other_park(page):
    drag(page, "A", *BY_PATH)
    shows_fit(page, BY_PATH)
    names = page.get_by_test_id("preferences").get_by_role("rowheader")
    expect(names.first).to_contain_text("path")
    # Ground that was never entered has no rank.
    expect(page.get_by_test_id("announcement")).to_contain_text("Your walks keep to path.")
    expect(page.get_by_test_id("route-B")).to_contain_text("The cost of mud and grass is a guess")
    press(page, "Undo")
    expect(page.get_by_test_id("true-value-B")).to_have_text("–")
    assert lab_of(page)["demonstrations"]["source"] == "expert"

    drag(page, "A", *BY_MUD)
    shows_fit(page, BY_MUD)
    expect(names.first).to_contain_text("mud")
    expect(page.get_by_test_id("announcement")).to_contain_text("your walks rank mud")
    shown = page.get_by_test_id("true-value-B").inner_text()
    page.get_by_label("Every method learns from my walks").uncheck()
    printed = printed_by_script(page)
    assert printed["True value in park B"] == shown
    row = page.get_by_test_id("preferences").get_by_role("row", name="grass").last
    reward, interval = (
        cell.replace("−", "-") for cell in row.get_by_role("cell").all_inner_texts()
    )
    [line] = (value for name, value in printed.items() if name.startswith("grass against"))
    assert line == f"{reward} ({interval}, estimated)"


def test_every_method_that_takes_walks_learns_from_them(page):
    drag(page, "A", *BY_PATH)
    drag(page, "A", *BY_MUD)
    walks = walks_through(BY_PATH, BY_MUD)
    mdp = A.mdp(start=[56, 48])
    own = lab_of(page)["demonstrations"]

    visit(page, "Learn")
    expect(page.get_by_test_id("own-walks")).to_contain_text("2 walks in use")
    press(page, "Step")
    at_iteration(page, 1)
    _, step = islice(trodden.max_entropy(mdp, walks), 2)
    assert float(slider(page, "Mud").input_value()) == pytest.approx(step.weights[2])

    for view, method, steps in (
        ("copy", "cloning", clone_steps(mdp, walks)),
        ("copy", "dagger", trodden.dagger(mdp, walks, expert(), seed=0, walks_per_round=3)),
        ("match", "margin", trodden.max_margin(mdp, walks)),
    ):
        visit(page, view.capitalize())
        open_lab(page, demonstrations=own, **{view: {"method": method, method: {"step": 2}}})
        at_iteration(page, 2)
        value = trodden.evaluate(A.mdp(), next(islice(steps, 2, None)).policy, TRUE)
        expect(page.get_by_test_id("true-value-A")).to_have_text(f"{value:.2f}")

    # These two sample or take the view's own step size, so the page's script is the witness.
    for method in ("gail", "guided"):
        open_lab(page, demonstrations=own, match={"method": method, method: {"step": 2}})
        at_iteration(page, 2)
        value = page.get_by_test_id("true-value-A").inner_text()
        assert value in printed_by_script(page).values()


def expert():
    return trodden.plan(A.mdp(), TRUE).policy


def test_steering_with_the_keys(page):
    def keys(*names):
        for name in names:
            page.keyboard.press(name)

    keys("Shift+ArrowUp", "ArrowLeft", "ArrowUp", "ArrowRight", "Backspace", "ArrowUp", "Enter")
    assert lab_of(page)["demonstrations"]["own"] == [
        {"row": 6, "column": 0, "moves": "NN", "ground": "PPP"}
    ]
    expect(page.get_by_test_id("walk-count")).to_have_text("1 walk, 1 short of the gate")
    keys(*["ArrowUp"] * 6, *["ArrowRight"] * 7)
    assert moves(page) == ["NN", "NNNNNNEEEEEEE"]
    shows_fit(page, [(6, 0), (4, 0)], [(6, 0), (0, 0), (0, 7)])
    press(page, "Clear")
    page.keyboard.press("Control+z")
    assert len(moves(page)) == 2


def test_a_finger_draws_and_walls_and_gates_stop_a_walk(open_page):
    page = open_page("#/walk", viewport={"width": 360, "height": 740}, has_touch=True)
    open_lab(page, world={"parks": {"A": {"text": "PP#PP\nPGGXP"}, "B": {"text": "PX"}}})
    swipe(page, "A", (0, 0), (0, 4))
    assert moves(page) == ["E"]
    swipe(page, "A", (0, 1), (1, 1), (1, 4))
    assert moves(page) == ["ESEE"]
    expect(page.get_by_test_id("route-B")).to_contain_text("reaches the gate")


def test_walks_are_set_aside_while_their_ground_differs_and_are_never_lost(page):
    drag(page, "A", *BY_PATH)
    drag(page, "A", *BY_MUD)
    own = lab_of(page)["demonstrations"]["own"]
    visit(page, "Paint")
    drag(page, "A", (3, 2))
    visit(page, "Walk")
    expect(page.get_by_test_id("walk-count")).to_have_text("1 walk, 1 set aside")
    painted = trodden.Park.from_text(lab_of(page)["world"]["parks"]["A"]["text"])
    shows_value(page, "B", B, trodden.fit_reward(painted.mdp(), walks_through(BY_MUD)).weights)
    press(page, "Use on new ground")
    both = walks_through(BY_PATH, BY_MUD)
    shows_value(page, "B", B, trodden.fit_reward(painted.mdp(), both).weights)
    press(page, "Undo")

    visit(page, "Paint")
    page.get_by_label("Rows").fill("4")
    press(page, "Resize")
    visit(page, "Learn")
    expect(page.get_by_role("alert").first).to_contain_text("has changed under all your walks")
    visit(page, "Paint")
    press(page, "Undo", 2)
    slider(page, "Slip").fill("1")
    visit(page, "Walk")
    expect(page.get_by_role("alert")).to_contain_text("With a slip of 1")
    visit(page, "Paint")
    slider(page, "Slip").fill("0")
    visit(page, "Walk")
    assert lab_of(page)["demonstrations"]["own"] == own
    shows_fit(page, BY_PATH, BY_MUD, slip=0)


def test_the_hint_sends_the_reader_to_walk_from_its_cell(page):
    drag(page, "A", *BY_PATH)
    visit(page, "Learn")
    hint = page.get_by_test_id("hint")
    expect(hint).to_contain_text("Start at")
    said = hint.inner_text()
    press(page, "Walk from there")
    page.get_by_test_id("park-A").focus()
    page.keyboard.press("ArrowDown" if "row 0" in said else "ArrowUp")
    walk = lab_of(page)["demonstrations"]["own"][-1]
    assert said == f"Start at row {walk['row']}, column {walk['column']}."


def test_a_noisy_expert_demonstrates_and_answers(open_page):
    page = open_page("#/learn")
    slider(page, "Noise").fill("0.3")
    mdp, noisy = A.mdp(), 0.7 * expert() + 0.3 / 4
    walks = trodden.rollouts(mdp, noisy, 30, seed=0)
    press(page, "Step")
    at_iteration(page, 1)
    _, step = islice(trodden.max_entropy(mdp, walks), 2)
    assert float(slider(page, "Mud").input_value()) == pytest.approx(step.weights[2])

    visit(page, "Copy")
    page.get_by_role("radio", name="DAgger").check()
    press(page, "Step")
    at_iteration(page, 1)
    _, step = islice(trodden.dagger(mdp, walks[:3], noisy, seed=0, walks_per_round=3), 2)
    value = trodden.evaluate(mdp, step.policy, TRUE)
    expect(page.get_by_test_id("true-value-A")).to_have_text(f"{value:.2f}")

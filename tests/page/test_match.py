"""The Match view against the library run natively."""

import csv
import io
from itertools import islice

import numpy as np
import pytest
from playwright.sync_api import expect

import trodden
from driving import TRUE, at_iteration, open_lab, picture, press, random_world, shows_value
from exported import numbers, saved_figure
from models import last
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


def test_each_step_of_maximum_margin_is_the_librarys(open_page):
    page = open_page("#/match")
    mdp, _, walks = demonstrated()
    steps = list(trodden.max_margin(mdp, walks))
    for step in stepping(page, steps, 4):
        shows_worth(page, step.policy)
        shows_value(page, "B", B, step.weights)
        expect(page.get_by_test_id("explainer")).to_contain_text(f"{step.margin:.3f}")
        expect(page.get_by_test_id("policy-found")).to_have_count(len(step.found))
    assert script_agrees(page)["Margin"] == f"{step.margin:.3f}"
    expect(page.get_by_test_id("mixture")).to_contain_text(
        f"{step.shares.max():.0%} policy {step.shares.argmax()}"
    )

    table = saved_figure(page, "Feature expectations", "CSV").decode("utf-8-sig")
    rows = [row[2:] for row in csv.reader(io.StringIO(table))][1:]
    drawn = np.vstack([step.demonstrated, step.expected, step.found])
    assert np.array(rows, dtype=float) == pytest.approx(drawn, abs=1e-8)

    # Another way of looking does not restart the run.
    corners = page.get_by_test_id("hull").get_attribute("points")
    page.get_by_label("Across").select_option(label="Path")
    expect(page.get_by_test_id("hull")).not_to_have_attribute("points", corners)
    at_iteration(page, 4)

    open_lab(page, match={"margin": at(len(steps) - 2)})
    at_iteration(page, len(steps) - 2)
    press(page, "Play")
    shows(page, "run-state", "Finished")
    shows_worth(page, steps[-1].policy)


def test_each_turn_of_gail_is_the_librarys(open_page):
    page = open_page("#/match")
    choose(page, "GAIL")
    mdp, _, walks = demonstrated()
    for name, samples in (("Exact", None), ("Sampled", 50)):
        choose(page, name)
        for step in stepping(page, trodden.gail(mdp, walks, samples=samples, step_size=0.4), 3):
            shows_worth(page, step.policy)
            shows(page, "divergence", f"{step.divergence:.3f}")
        shows(page, "divergence", script_agrees(page)["Divergence"])

    card = inspected(page, "discriminator", 3, 1)
    assert card["Taken for learner"] == f"{step.state_discriminator[25]:.0%}"
    assert card["going east"] == f"{step.discriminator[25, 1]:.0%}"
    by_move = picture(page, "discriminator")
    choose(page, "Each cell")
    at_iteration(page, 3)
    assert picture(page, "discriminator") != by_move


def test_the_experts_move_is_an_orange_arrow_that_points_its_way(open_page):
    page = open_page("#/match")
    open_lab(
        page,
        world={"parks": {"A": {"text": "PPPPX"}, "B": {"text": "PX"}}, "slip": 0},
        match={"method": "gail"},
    )
    expect(page.get_by_test_id("divergence")).to_contain_text("0.")
    # How much orange there is in two columns of the last cell before the gate.
    base, tip = (
        page.get_by_test_id("discriminator")
        .locator("canvas")
        .evaluate(
            """(canvas) => [3.7, 3.9].map((at) => {
            const { height } = canvas;
            const { data } = canvas.getContext("2d").getImageData(at * height, 0, 1, height);
            return data.filter((red, i) => i % 4 === 0 && red - data[i + 2] > 60).length;
        })"""
        )
    )
    assert base > 2 * tip > 0


def test_each_step_of_guided_cost_learning_is_the_librarys(open_page):
    page = open_page("#/match")
    choose(page, "Guided cost")
    mdp, _, walks = demonstrated()
    for discount in (1, mdp.discount):
        page.get_by_label("Discount the returns").set_checked(discount < 1)
        for step in stepping(page, trodden.guided_cost(mdp.replace(discount=discount), walks), 2):
            shows_worth(page, step.policy)
            shows(page, "effective-size", f"{step.effective_size:.0f}")
            sums = step.exact_log_partition, step.log_partition, step.naive_log_partition
            text = "exact {:.2f}, guided {:.2f}, naive {:.2f}.".format(*sums)
            shows(page, "sums", text.replace("-", "\N{MINUS SIGN}"))
        shows_value(page, "B", B, step.weights)
        printed = script_agrees(page)
        names = ("Exact log Z", "Guided estimate", "Naive estimate")
        assert [printed[name] for name in names] == [f"{each:.2f}" for each in sums]
    reward = numbers(inspected(page, "park-B", 1, 4)["Reward"])
    assert reward == pytest.approx([step.weights[2]], abs=0.006)


def learners(mdp, walks, count):
    yield "margin", trodden.max_margin(mdp, walks, steps=count)
    yield "gail", trodden.gail(mdp, walks, steps=count, step_size=0.4)
    yield "guided", islice(trodden.guided_cost(mdp.replace(discount=1), walks), count + 1)


def test_own_walks_and_other_parks(open_page):
    page = open_page("#/match")
    home, away, truth, world = other_world()
    for lab, park_a, park_b, weights, walks in (
        ({"demonstrations": OWN}, A, B, TRUE, OWN_WALKS),
        ({"world": world}, home, away, truth, demonstrated(park=home, truth=truth)[2]),
    ):
        for method, steps in learners(park_a.mdp(), walks, 2):
            open_lab(page, **lab, match={"method": method, method: at(2), "up": 12})
            step = last(steps)
            at_iteration(page, 2)
            shows_worth(page, step.policy, park_a, truth=weights)
            if method != "gail":
                shows_value(page, "B", park_b, step.weights, weights)
            script_agrees(page)


def test_changes_during_play_on_a_large_park_leave_nothing_old(open_page):
    page = open_page("#/match")
    parks, world = random_world(40, 48)
    open_lab(page, world=world, match={"method": "gail"})
    press(page, "Play")
    expect(page.get_by_test_id("iteration")).not_to_have_text("0")
    page.get_by_label("Seed").fill("5")
    choose(page, "Max margin")
    press(page, "Play")
    page.get_by_label("Seed").fill("6")
    choose(page, "GAIL")
    mdp, _, walks = demonstrated(seed=6, park=parks["A"])
    for step in stepping(page, trodden.gail(mdp, walks, step_size=0.4), 1):
        shows(page, "divergence", f"{step.divergence:.3f}")
        shows_worth(page, step.policy, parks["A"])


def test_guided_cost_learning_says_when_it_needs_the_discount(open_page):
    page = open_page("#/match")
    parks = {"A": {"text": "PPX\n###\nPGP"}, "B": {"text": "PX"}}
    open_lab(page, world={"parks": parks}, match={"method": "guided"})
    expect(page.get_by_role("alert")).to_contain_text("every cell needs a way to a gate")
    page.get_by_label("Discount the returns").check()
    home = trodden.Park.from_text(parks["A"]["text"])
    mdp, _, walks = demonstrated(park=home)
    shows_worth(page, next(trodden.guided_cost(mdp, walks)).policy, home)

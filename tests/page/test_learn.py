"""The Learn view against the library run natively."""

from itertools import islice

import numpy as np
import pytest
from playwright.sync_api import expect

import trodden
from driving import TRUE, at_iteration, open_lab, picture, press, random_world, shows_value, slider
from trodden.studies.uncertainty import teaching_value

A, B = trodden.Park.named("A"), trodden.Park.named("B")


def demonstrated(count=30, start="left", seed=0, park=A):
    mdp = park.mdp(start=start)
    return mdp, trodden.rollouts(mdp, trodden.plan(mdp, TRUE).policy, count, seed=seed)


def nth(steps, number):
    return next(islice(steps, number, None))


def shows_weights(page, weights, names=("Path", "Grass", "Mud", "Gate")):
    shown = [float(slider(page, name).input_value()) for name in names]
    assert shown == pytest.approx(weights, abs=1e-8)


def test_each_step_gives_the_librarys_weights(open_page):
    page = open_page("#/learn")
    steps = list(trodden.max_entropy(*demonstrated(), steps=5))
    for step in steps[1:]:
        press(page, "Step")
        at_iteration(page, step.iteration)
        shows_weights(page, step.weights)
        numbers = page.get_by_test_id("explainer").locator("mn").all_text_contents()
        for vector in (step.weights, step.demonstrated, step.expected, step.next_weights):
            assert " ".join(f"{abs(entry):.2f}" for entry in vector) in " ".join(numbers)
    shows_value(page, "A", A, steps[5].weights)
    shows_value(page, "B", B, steps[5].weights)
    expect(page.locator(".slider-pull.left")).to_have_count(int((steps[5].gradient < 0).sum()))

    slider(page, "Iteration shown").fill("2")
    at_iteration(page, 2)
    shows_weights(page, steps[2].weights)
    press(page, "Reset")
    at_iteration(page, 0)
    shows_weights(page, [0, 0, 0, 0])


def test_learning_goes_on_from_a_dragged_weight_and_is_restored(open_page):
    page = open_page("#/learn")
    mdp, walks = demonstrated()
    press(page, "Step", 4)
    at_iteration(page, 4)
    slider(page, "Iteration shown").fill("3")
    slider(page, "Mud").fill("4")
    press(page, "Step", 2)
    at_iteration(page, 5)
    dragged = nth(trodden.max_entropy(mdp, walks), 3).weights.copy()
    dragged[2] = 4
    after = nth(trodden.max_entropy(mdp, walks, weights=dragged), 2).weights
    shows_weights(page, after)

    saved = page.evaluate("JSON.parse(JSON.stringify(troddenLab.lab.value))")
    open_lab(page, demonstrations={"seed": 9})
    at_iteration(page, 0)
    open_lab(page, **saved)
    at_iteration(page, 5)
    shows_weights(page, after)
    slider(page, "Iteration shown").fill("2")
    at_iteration(page, 2)
    shows_weights(page, nth(trodden.max_entropy(mdp, walks), 2).weights)


def test_the_second_order_fit_plays_to_its_end_over_the_other_run(open_page):
    page = open_page("#/learn")
    press(page, "Step", 3)
    at_iteration(page, 3)
    page.get_by_label("Second-order fit").check()
    press(page, "Play")
    expect(page.get_by_test_id("run-state")).to_have_text("Finished")
    fit = trodden.fit_reward(*demonstrated())
    press(page, "Step")
    at_iteration(page, fit.iteration)
    shows_weights(page, fit.weights)
    likelihood = page.get_by_role("figure", name="Likelihood", exact=True)
    expect(likelihood).to_contain_text("gradient ascent")
    expect(likelihood.locator("path[stroke-dasharray]")).to_have_count(1)
    expect(page.get_by_test_id("recovered").locator("td.learner").first).to_have_text("−1.00")


def test_changes_during_play_never_leave_an_old_result(open_page):
    page = open_page("#/learn")
    for seed in (1, 2, 3):
        press(page, "Play")
        expect(page.get_by_test_id("iteration")).not_to_have_text("0")
        page.get_by_label("Seed").fill(str(seed))
        at_iteration(page, 0)
    press(page, "Play")
    page.get_by_role("link", name="Design").click()
    page.get_by_role("link", name="Learn").click()
    page.get_by_label("Walks", exact=True).fill("12")
    page.get_by_label("Every cell").check()
    press(page, "Step", 2)
    at_iteration(page, 2)
    shows_weights(page, nth(trodden.max_entropy(*demonstrated(12, "all", 3)), 2).weights)


def test_a_run_outlives_a_restart_of_python(open_page):
    page = open_page("#/learn")
    press(page, "Step", 2)
    at_iteration(page, 2)
    page.evaluate("troddenEngine.restart()")
    press(page, "Step", 3)
    at_iteration(page, 5)
    shows_weights(page, nth(trodden.max_entropy(*demonstrated()), 5).weights)


def test_forgotten_maps_are_replayed_when_scrubbed_to(open_page):
    page = open_page("#/learn")
    # Ballast makes each step's maps so large that only a few are kept.
    page.evaluate("""() => {
      const { start } = troddenEngine;
      window.runsStarted = 0;
      troddenEngine.start = (name, args) => {
        const run = start(name, args), next = run.next.bind(run);
        runsStarted += name === "learn.run";
        run.next = async (count) => {
          const slice = await next(count);
          for (const { maps } of slice.steps) if (maps) maps.ballast = new Uint8Array(1e7);
          return slice;
        };
        return run;
      };
    }""")
    open_lab(page, learn={"ascent": {"step": 2, "reached": 12}})
    at_iteration(page, 2)
    early = picture(page, "park-A")
    for number in (12, 5, 2):
        slider(page, "Iteration shown").fill(str(number))
        at_iteration(page, number)
        shows_weights(page, nth(trodden.max_entropy(*demonstrated()), number).weights)
    assert page.evaluate("runsStarted") > 1
    assert picture(page, "park-A") == early


def test_a_large_fit_shows_progress_and_can_be_cancelled(open_page):
    page = open_page("#/learn")
    learn = {"method": "second-order", "secondOrder": {"step": 9, "reached": 9}}
    open_lab(page, world=random_world(128, 128)[1], learn=learn)
    expect(page.get_by_role("progressbar", name="Computing")).to_be_visible()
    press(page, "Cancel")
    expect(page.get_by_role("progressbar", name="Computing")).to_have_count(0)
    assert page.evaluate("troddenLab.lab.value.learn.secondOrder.step") < 9
    open_lab(page)
    press(page, "Step")
    at_iteration(page, 1)


def test_slow_mode_goes_through_four_phases(open_page):
    page = open_page("#/learn", reduced_motion="reduce")
    press(page, "Step")
    at_iteration(page, 1)
    page.get_by_label("Slow mode").check()
    pictures = set()
    for phase in ("Backward", "Forward", "Compare", "Update"):
        expect(page.locator("[aria-current=step]")).to_have_text(phase)
        expect(page.get_by_test_id("announcement")).to_contain_text(phase)
        at_iteration(page, 1)
        pictures.add(picture(page, "park-A"))
        press(page, "Step")
    at_iteration(page, 2)
    assert len(pictures) == 4


def test_the_three_state_example(open_page):
    page = open_page("#/learn")
    page.get_by_label("Three states").check()
    for number in ("19.5716", "0.6225", "0.3775"):
        expect(page.get_by_role("figure", name="Two routes")).to_contain_text(number)
    press(page, "Step")
    at_iteration(page, 1)
    expect(slider(page, "Highway")).to_have_attribute("aria-valuetext", "1.1775")
    expect(slider(page, "Scenic")).to_have_attribute("aria-valuetext", "0.3225")
    open_lab(page, learn={"example": "three-states", "threeStates": {"step": 200}})
    expect(page.get_by_test_id("run-state")).to_have_text("Finished")
    shows_weights(page, 0.75 + np.log(2) * np.array([1, -1]), ("Highway", "Scenic"))


def test_what_the_walks_cannot_tell(open_page):
    page = open_page("#/learn")
    mdp, walks = demonstrated()
    best = teaching_value(mdp, walks, trodden.fit_reward(mdp, walks)).argmax()
    expect(page.get_by_test_id("hint")).to_have_text(
        f"Start at row {best // 8}, column {best % 8}."
    )
    expect(page.get_by_test_id("verdicts")).to_contain_text("Mud is worse than path")
    press(page, "Add that walk")
    expect(page.get_by_role("figure", name="Demonstrated visits")).to_contain_text("31 walks")

    surface = page.get_by_role("figure", name="Likelihood over two weights")
    surface.scroll_into_view_if_needed()
    page.get_by_label("Across").select_option(label="path")
    expect(surface).to_contain_text("held as at iteration 0")
    expect(surface).to_contain_text("path weight")

    open_lab(page, world={"parks": {name: {"text": "PPPX\nGGGG\n####\n#MM#"} for name in "AB"}})
    expect(page.get_by_test_id("verdicts")).to_contain_text("No walk tests mud")


def test_many_terrains_leave_the_curves_in_view_and_keep_their_names(open_page):
    page = open_page("#/learn")
    letters = "ABCDEFGHIJKL"
    terrains = [{"letter": each, "name": f"kind {each}", "weight": -1} for each in letters]
    park = {"text": f"{letters[:6]}X\n{letters[6:]}A"}
    open_lab(page, world={"terrains": terrains, "parks": {"A": park, "B": park}})
    press(page, "Step")
    at_iteration(page, 1)
    expect(page.get_by_role("img", name="norm, per walk")).to_be_in_viewport(ratio=0.95)
    written = page.get_by_role("figure", name="Feature counts").locator("text").all_text_contents()
    assert {terrain["name"] for terrain in terrains} <= set(written)

"""Rapid switching during a run never shows a stale result."""

from functools import cache

import pytest

import trodden
from driving import TRUE
from exported import numbers

PARKS = [trodden.Park.random(5, 5, seed).text for seed in range(3)]

# Changes something every few frames, and notes what each frame shows, and for what.
STORM = """async ([parks, rounds]) => {
  const find = (selector) => document.querySelector(selector);
  const seen = new Map();
  const note = () => {
    const { world, demonstrations } = troddenLab.lab.value;
    const learned = document.querySelectorAll("[data-testid=recovered] td:nth-child(2)");
    const shown = {
      park: world.parks.A.text,
      seed: demonstrations.seed,
      iteration: Number(find("[data-testid=iteration]")?.textContent),
      weights: Array.from(learned, (cell) => cell.textContent).join(" "),
      value: find(".design-park [data-testid=true-value-A]")?.textContent,
    };
    seen.set(JSON.stringify(shown), shown);
    requestAnimationFrame(note);
  };
  note();

  const views = ["learn", "design", "learn", "match", "learn", "copy"];
  const pause = (time) => new Promise((resolve) => setTimeout(resolve, time));
  for (let round = 0; round < rounds; round++) {
    const seed = find("[data-control=seed] input");
    if (round % 5 === 0) {
      location.hash = `#/${views[(round / 5) % views.length]}`;
    } else if (seed && round % 2) {
      seed.value = round % 3;
      seed.dispatchEvent(new Event("input"));
    } else {
      const park = { text: parks[round % 3] };
      troddenLab.openLab({ world: { parks: { A: park, B: park } } });
    }
    await pause(0);
    const play = find("[data-control=play]");
    if (play?.textContent === "Play") play.click();
    await pause([0, 15, 60, 250][round % 4]);
  }
  return [...seen.values()];
}"""


@cache
def library_steps(park, seed):
    mdp = trodden.Park.from_text(park).mdp()
    walks = trodden.rollouts(mdp, trodden.plan(mdp, TRUE).policy, 30, seed=seed)
    return [step.weights for step in trodden.max_entropy(mdp, walks, steps=40)]


def test_whatever_is_shown_belongs_to_the_settings_on_show(open_page):
    page = open_page("#/learn")
    seen = page.evaluate(STORM, [PARKS, 60])
    learned = [each for each in seen if any(map(str.isdigit, each["weights"]))]
    valued = [each for each in seen if any(map(str.isdigit, each["value"] or ""))]
    assert valued
    assert any(each["iteration"] > 0 for each in learned)
    for each in learned:
        weights = library_steps(each["park"], each["seed"])[int(each["iteration"])]
        assert numbers(each["weights"]) == pytest.approx(weights, abs=0.0051), each
    for each in valued:
        mdp = trodden.Park.from_text(each["park"]).mdp()
        assert each["value"] == f"{mdp.start @ trodden.plan(mdp, TRUE).values:.2f}", each

"""What the tests of the Copy and Match views share."""

from itertools import islice

from playwright.sync_api import expect

import trodden
from driving import TRUE, at_iteration, press
from exported import printed_by_script

A, B = trodden.Park.named("A"), trodden.Park.named("B")


def demonstrated(count=30, seed=0, park=A, truth=TRUE, start="left"):
    """The model, the expert and the walks that the page starts with."""
    mdp = park.mdp(start=start)
    expert = trodden.plan(mdp, truth).policy
    return mdp, expert, trodden.rollouts(mdp, expert, count, seed=seed)


def choose(page, name):
    page.get_by_role("radio", name=name, exact=True).check()


def shows(page, test_id, text):
    expect(page.get_by_test_id(test_id)).to_have_text(str(text))


def shows_worth(page, policy, park=A, name="A", truth=TRUE):
    shows(page, f"true-value-{name}", f"{trodden.evaluate(park.mdp(), policy, truth):.2f}")


def stepping(page, steps, count):
    """Presses Step `count` times, giving the library's step as the page arrives at each."""
    for step in islice(steps, count + 1):
        if step.iteration:
            press(page, "Step")
        at_iteration(page, step.iteration)
        yield step


def at(step):
    """A playback's position in the lab."""
    return {"step": step, "reached": step}


def inspected(page, test_id, row, column):
    """What the card says of a cell that is reached by keyboard."""
    page.mouse.move(0, 0)
    park = page.get_by_test_id(test_id)
    park.focus()
    for key in ["ArrowDown"] * row + ["ArrowRight"] * column:
        page.keyboard.press(key)
    card = page.get_by_test_id("inspector")
    expect(card).to_contain_text(f"Row {row}, column {column}")
    names, values = (card.locator(part).all_text_contents() for part in ("dt", "dd"))
    park.blur()
    return dict(zip(names, values, strict=True))


def script_agrees(page):
    """Runs the exported script, checks its values against the page's, and gives all it printed."""
    printed = printed_by_script(page)
    shows(page, "true-value-A", printed["True value in park A"])
    if "True value in park B" in printed:
        shows(page, "true-value-B", printed["True value in park B"])
    return printed


# Along the top of park A to the gate, and from the left edge through the mud.
OWN = {
    "source": "own",
    "own": [
        {"row": 0, "column": 0, "moves": "EEEEEEE", "ground": "GGGGPPPX"},
        {"row": 1, "column": 0, "moves": "EEEENEEE", "ground": "GMMGPPPPX"},
    ],
}
OWN_WALKS = trodden.Walks.from_pairs(
    [
        [*((cell, 1) for cell in range(7)), (7, 0)],
        [(8, 1), (9, 1), (10, 1), (11, 1), (12, 0), (4, 1), (5, 1), (6, 1), (7, 0)],
    ]
)


def other_world():
    """Parks of two other shapes, with walls and a fourth terrain: A, B, truth and world."""
    terrains = [("P", "path", -1), ("G", "grass", -2), ("M", "mud", -6), ("S", "sand", -3)]
    texts = {"A": "PSSGGM#PX\nP#GSMPPPG\nPPPPPPSMG", "B": "XPG\nSP#\nMPG\nGSP\nPPM"}
    world = {
        "parks": {name: {"text": text} for name, text in texts.items()},
        "terrains": [dict(zip(("letter", "name", "weight"), row, strict=True)) for row in terrains],
    }
    kinds = [terrain[:2] for terrain in terrains]
    home, away = (trodden.Park.from_text(text, kinds) for text in texts.values())
    return home, away, [*(terrain[2] for terrain in terrains), 10], world

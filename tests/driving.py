"""What a reader does to the page, for the browser tests."""

from playwright.sync_api import expect

import trodden
from trodden.worlds.park import TRUE_WEIGHTS as TRUE


def press(page, name, times=1):
    for _ in range(times):
        page.get_by_role("button", name=name, exact=True).click()


def slider(page, name):
    return page.get_by_role("slider", name=name, exact=True)


def at_iteration(page, number):
    expect(page.get_by_test_id("iteration")).to_have_text(str(number))


def open_lab(page, **slices):
    """Replaces the lab's state; whatever is left out takes its default."""
    page.evaluate("(lab) => troddenLab.openLab(lab)", slices)


def random_world(height, width):
    parks = {"A": trodden.Park.random(height, width, 1), "B": trodden.Park.random(width, height, 2)}
    return parks, {"parks": {name: {"text": park.text} for name, park in parks.items()}}


def shows_value(page, name, park, weights, truth=TRUE, **rules):
    """Waits for the page to agree with the library on what planning with `weights` earns."""
    mdp = park.mdp(**rules)
    value = trodden.evaluate(mdp, trodden.plan(mdp, weights).policy, truth)
    expect(page.get_by_test_id(f"true-value-{name}")).to_have_text(f"{value:.2f}")


def picture(page, test_id):
    return page.get_by_test_id(test_id).locator("canvas").evaluate("(canvas) => canvas.toDataURL()")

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


def lab_of(page):
    # The page is first drawn once the right lab is in place.
    page.locator("main").wait_for(state="attached")
    return page.evaluate("troddenLab.lab.value")


def cell_point(page, name, row, column):
    """The middle of a cell of park A or B, in the window."""
    rows = lab_of(page)["world"]["parks"][name]["text"].split("\n")
    box = page.get_by_test_id(f"park-{name}").bounding_box()
    side = box["height"] / len(rows)
    return box["x"] + (column + 0.5) * side, box["y"] + (row + 0.5) * side


def drag(page, name, *cells, release=True):
    """Drags the mouse over a park, straight from each (row, column) to the next."""
    points = [cell_point(page, name, *cell) for cell in cells]
    page.mouse.move(*points[0])
    page.mouse.down()
    for point in points[1:]:
        page.mouse.move(*point)
    if release:
        page.mouse.up()


def swipe(page, name, *cells):
    """The same with a finger."""
    points = [cell_point(page, name, *cell) for cell in cells]
    session = page.context.new_cdp_session(page)
    for index, (x, y) in enumerate(points):
        touch = {"type": "touchMove" if index else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        session.send("Input.dispatchTouchEvent", touch)
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def visit(page, view):
    link = page.get_by_role("navigation", name="Views").get_by_role("link", name=view)
    link.click()
    expect(link).to_have_attribute("aria-current", "page")


def park_of(world, name):
    """A park of the page's, as the library has it: the park, its model and the true weights."""
    terrains = [(terrain["letter"], terrain["name"]) for terrain in world["terrains"]]
    text, starts = world["parks"][name]["text"], world["parks"][name]["starts"]
    park = trodden.Park.from_text(text, terrains, starts)
    weights = [*(terrain["weight"] for terrain in world["terrains"]), world["gate"]]
    return park, park.mdp(world["slip"], world["discount"]), weights

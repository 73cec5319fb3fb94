"""Every view on a laptop and a phone, in both themes, and for screen readers."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from driving import at_iteration, press, visit

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
LAPTOP = {"width": 1366, "height": 768}
PHONE = {"width": 360, "height": 740}


def each_view(page):
    for link in page.get_by_role("navigation", name="Views").get_by_role("link").all():
        link.click()
        expect(link).to_have_attribute("aria-current", "page")
        # Python answers in order, so the view's first results come before this one.
        page.evaluate("troddenEngine.call('world.baselines', {world: troddenLab.lab.value.world})")
        yield link.inner_text()


def each_screen(page):
    """Every view in the navigation, with results on show, and then the dialogs."""
    for view in each_view(page):
        if view == "Data":
            yield f"{view}, empty"
            press(page, "Try an example")
            expect(page.locator(".park-map").first).to_be_visible()
        elif page.get_by_test_id("iteration").count():
            press(page, "Step")
            at_iteration(page, 1)
        yield view
    press(page, "Lessons")
    yield "A lesson"
    press(page, "Leave lessons")
    visit(page, "Learn")
    for button in ["Copy as Python", "Save and share"]:
        press(page, button)
        yield button
        if button == "Save and share":
            page.get_by_label("An embed").check()
            yield "An embed"
        page.keyboard.press("Escape")


FINDINGS = """async (options) => (await axe.run({ ...options, resultTypes: ["violations"] }))
  .violations
  .filter(({ impact }) => ["serious", "critical"].includes(impact))
  .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 160)}`))"""

COLOUR_RULES = ["color-contrast", "link-in-text-block"]

OVERFLOW = """[document.documentElement, ...document.querySelectorAll("dialog[open]")]
  .some((part) => part.scrollWidth > part.clientWidth)"""

# Lists what takes input or looks as if it did, and strikes off whatever gets the focus.
LIST_CONTROLS = """() => {
  const native = "a[href], button, input, select, textarea, summary, [tabindex='0']";
  const pointed = (part) => ["pointer", "crosshair"].includes(getComputedStyle(part).cursor);
  const scope = document.querySelector("dialog[open]") ?? document.body;
  window.unreached = [...scope.querySelectorAll("*")].filter((part) =>
    part.checkVisibility({ visibilityProperty: true }) && !part.disabled &&
    (part.matches(native) || (pointed(part) && !part.closest(`${native}, label`))));
  // Within a group of radio buttons, the arrow keys take over.
  const together = (a, b) => a === b || (a.type === "radio" && a.name === b.name);
  document.body.onkeyup = () => {
    unreached = unreached.filter((part) => !together(part, document.activeElement));
  };
  return unreached.length;
}"""
UNREACHED = (
    "unreached.filter((part) => part.isConnected).map((part) => part.outerHTML.slice(0, 160))"
)


def beyond_the_keyboard(page):
    for _ in range(page.evaluate(LIST_CONTROLS) + 5):
        page.keyboard.press("Tab")
    return [f"no Tab stop: {html}" for html in page.evaluate(UNREACHED)]


@pytest.mark.parametrize("viewport", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_every_screen_is_accessible_and_fits(open_page, viewport):
    page = open_page(viewport=viewport, reduced_motion="reduce")
    page.evaluate(AXE.read_text(encoding="utf-8"))
    faults = {}
    for screen in each_screen(page):
        found = ["sideways scroll"] if page.evaluate(OVERFLOW) else []
        # The themes differ in colour alone.
        for scheme, options in [("dark", {"runOnly": COLOUR_RULES}), ("light", {})]:
            page.emulate_media(color_scheme=scheme)
            expect(page.locator("html")).to_have_attribute("data-theme", scheme)
            found += [f"{scheme} {finding}" for finding in page.evaluate(FINDINGS, options)]
        if viewport is LAPTOP:
            found += beyond_the_keyboard(page)
        if found:
            faults[screen] = found
    assert not faults, json.dumps(faults, indent=2)


def test_the_first_map_controls_and_curve_share_a_laptops_screen(open_page):
    page = open_page(viewport=LAPTOP)
    for view in each_view(page):
        for part in (".park-map", ".view-controls .group", ".playback", ".chart"):
            for first in page.locator(part).all()[:1]:
                box = first.bounding_box()
                assert box["y"] + box["height"] <= LAPTOP["height"], (view, part)


def test_a_phones_page_does_not_jump_when_python_arrives(open_page, new_context):
    context, held = new_context(viewport=PHONE, has_touch=True), []
    context.route("**/runtime/wasm*", lambda route: held.append(route))
    page = open_page(context=context, ready=False)
    expect(page.get_by_role("progressbar", name="Loading Python")).to_be_in_viewport()
    top = page.locator("main").bounding_box()["y"]
    context.unroute_all()
    expect(page.locator("html")).to_have_attribute("data-engine", "ready")
    assert page.locator("main").bounding_box()["y"] == top


def test_the_chosen_theme_survives_a_reload(open_page):
    page = open_page(color_scheme="light", ready=False)
    page.get_by_role("button", name="Use the dark theme").click()
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")

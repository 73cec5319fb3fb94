"""Every view on a laptop and a phone, in both themes, and for screen readers."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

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


@pytest.mark.parametrize(("viewport", "scheme"), [(LAPTOP, "light"), (PHONE, "dark")])
def test_no_serious_axe_finding_and_no_sideways_scroll(open_page, viewport, scheme):
    page = open_page(viewport=viewport, color_scheme=scheme, reduced_motion="reduce")
    expect(page.locator("html")).to_have_attribute("data-theme", scheme)
    page.evaluate(AXE.read_text(encoding="utf-8"))
    for view in each_view(page):
        serious = [
            (finding["id"], [node["html"][:200] for node in finding["nodes"]])
            for finding in page.evaluate("axe.run()")["violations"]
            if finding["impact"] in ("serious", "critical")
        ]
        assert not serious, view
        assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"], view


def test_the_first_map_controls_and_curve_share_a_laptops_screen(open_page):
    page = open_page(viewport=LAPTOP)
    for view in each_view(page):
        for part in (".park-map", ".view-controls .group", ".playback", ".chart"):
            for first in page.locator(part).all()[:1]:
                box = first.bounding_box()
                assert box["y"] + box["height"] <= LAPTOP["height"], (view, part)


def test_the_chosen_theme_survives_a_reload(open_page):
    page = open_page(color_scheme="light", ready=False)
    page.get_by_role("button", name="Use the dark theme").click()
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")

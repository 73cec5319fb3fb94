"""Links, lab files and embeds."""

import json
import re

import pytest
from playwright.sync_api import expect

from driving import lab_of
from sharing import expect_mud, lab_in, link, open_dialog, open_file, set_mud

MUDDY = {"design": {"weights": {"M": -3}}}


def test_the_address_restores_the_same_numbers_in_a_fresh_browser(open_page):
    page = open_page("#/learn")
    page.get_by_label("Seed").fill("7")
    for count in range(1, 6):
        page.get_by_role("button", name="Step").click()
        expect(page.get_by_test_id("iteration")).to_have_text(str(count))
        if count == 2:
            page.get_by_label("Mud", exact=True).press("End")
    page.get_by_role("link", name="Design").click()
    page.get_by_role("link", name="Learn").click()
    expect(page).to_have_url(re.compile(r"/#/learn\?lab=1\.[\w-]{20,300}$"))
    expect(page.get_by_test_id("iteration")).to_have_text("5")
    fresh = open_page(page.url)
    expect(fresh.get_by_test_id("iteration")).to_have_text("5")
    assert (
        fresh.get_by_test_id("recovered").inner_text()
        == page.get_by_test_id("recovered").inner_text()
    )
    assert lab_of(fresh) == lab_of(page)
    assert lab_of(fresh)["learn"]["ascent"]["edits"][0]["step"] == 2


def test_the_address_is_written_when_a_drag_ends_and_holds_only_changes(open_page):
    page = open_page("#/design", ready=False)
    box = page.get_by_label("Mud", exact=True).bounding_box()
    page.mouse.move(box["x"] + 40, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + 90, box["y"] + box["height"] / 2, steps=10)
    page.wait_for_timeout(700)
    assert page.url.endswith("#/design")
    page.mouse.up()
    expect(page).to_have_url(re.compile("lab="))
    mud = float(page.get_by_label("Mud", exact=True).input_value())
    assert lab_in(page.url) == {"design": {"weights": {"M": mud}}}


def test_back_changes_the_view_and_keeps_the_work(open_page):
    page = open_page("#/design", ready=False)
    set_mud(page, -3)
    page.get_by_role("link", name="Learn").click()
    page.get_by_label("Seed").fill("9")
    page.go_back()
    expect_mud(page, -3)
    assert lab_of(page)["demonstrations"]["seed"] == 9


def test_the_copied_link_of_an_untouched_lab_overrides_a_visitors_work(open_page):
    page = open_page("#/design", ready=False, permissions=["clipboard-read", "clipboard-write"])
    dialog = open_dialog(page)
    dialog.get_by_role("button", name="Copy the link").click()
    expect(dialog.get_by_role("status")).to_have_text("Copied.")
    copied = page.evaluate("navigator.clipboard.readText()")
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Save and share")).to_be_focused()
    set_mud(page, -3)
    page.goto(copied)
    expect_mud(page, -6)


@pytest.mark.parametrize("form", ["{}).", "{}==", "{}&utm_source=mail", "broken"])
def test_a_link_survives_being_mailed(open_page, form):
    whole = link(MUDDY)
    address = f"{whole[:30]}%0D%0A%20{whole[30:]}" if form == "broken" else form.format(whole)
    expect_mud(open_page(address, ready=False), -3)


def test_a_lab_is_saved_to_a_file_and_opened_again(open_page):
    page = open_page(link(MUDDY | {"demonstrations": {"seed": 4}}, "learn"), ready=False)
    with page.expect_download() as saving:
        open_dialog(page).get_by_role("button", name="Save to a file").click()
    text = saving.value.path().read_text(encoding="utf-8")
    assert json.loads(text)["lab"] == lab_of(page)
    fresh = open_page(ready=False)
    for encoding, line_end in [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r")]:
        open_dialog(fresh).get_by_role("button", name="Start a new lab").click()
        assert lab_of(fresh) != lab_of(page)
        open_file(open_dialog(fresh), text.replace("\n", line_end).encode(encoding))
        expect(fresh.get_by_role("dialog")).to_have_count(0)
        expect(fresh).to_have_title(re.compile("Learn"))
        assert lab_of(fresh) == lab_of(page)


STORED = "async () => [{...localStorage}, {...sessionStorage}, await indexedDB.databases()]"


def test_an_embed_hides_the_chosen_controls_and_leaves_stored_work_alone(open_page, site):
    page = open_page("#/design", ready=False)
    set_mud(page, -3)
    dialog = open_dialog(page)
    dialog.get_by_label("An embed").check()
    for name in ("Slip", "Release walkers"):
        dialog.get_by_label(name).uncheck()
    dialog.get_by_label("Dark").check()
    markup = dialog.get_by_label("Code to embed").input_value()
    page.keyboard.press("Escape")
    set_mud(page, -9)

    course = page.context.new_page()
    course.route("**/course", lambda route: route.fulfill(body=markup, content_type="text/html"))
    stored = page.evaluate(STORED)[0]
    course.goto(site + "course")
    frame = course.frame_locator("iframe")
    expect_mud(frame, -3)
    expect(frame.locator("html")).to_have_attribute("data-theme", "dark")
    expect(frame.get_by_label("Discount", exact=True)).to_be_visible()
    expect(frame.get_by_label("Slip")).to_have_count(0)
    expect(frame.get_by_role("button", name="Release walkers")).to_have_count(0)
    expect(frame.get_by_role("navigation")).to_have_count(0)
    frame.get_by_label("Mud", exact=True).fill("-6")
    expect(frame.get_by_test_id("true-value-A")).to_have_text("-9.31")
    frame.get_by_label("Mud", exact=True).fill("-2")
    with page.context.expect_page() as opening:
        frame.get_by_role("link", name="Open in Trodden").click()
    expect_mud(opening.value, -2)
    course.reload()
    assert course.evaluate(STORED) == [stored, {}, []]


def test_no_view_stores_anything_when_embedded(open_page):
    page = open_page(ready=False)
    links = page.get_by_role("navigation", name="Views").get_by_role("link")
    expect(links.first).to_be_visible()
    for view in [each.get_attribute("href") for each in links.all()]:
        embed = open_page(f"{view}?embed", ready=False, context=page.context)
        expect(embed.get_by_role("heading", level=1)).to_be_visible()
        assert embed.evaluate(STORED) == [{}, {}, []], view
        embed.close()

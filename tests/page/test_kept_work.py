"""Work outlasts reloads, other people's links, other tabs and failing storage."""

import pytest
from playwright.sync_api import expect

from sharing import expect_mud, link, open_dialog, set_mud

THEIRS = link({"design": {"weights": {"M": 2}}})

FORBID = """for (const name of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
}"""
FILL = """for (const storage of [localStorage, sessionStorage]) {
  for (let size = 2 ** 22, key = 0; size >= 1; ) {
    try { storage.setItem(`other ${key++}`, "x".repeat(size)); } catch { size /= 2; }
  }
}"""


def other_labs(page):
    return open_dialog(page).get_by_role("listitem")


def test_work_survives_a_reload_at_once_and_a_later_visit(open_page):
    page = open_page("#/design", ready=False)
    set_mud(page, -3)
    page.get_by_label("Mud", exact=True).evaluate("""slider => {
      slider.value = -4;
      slider.dispatchEvent(new Event("input"));
      location.reload();
    }""")
    page.wait_for_function("performance.getEntriesByType('navigation')[0].type === 'reload'")
    expect_mud(page, -4)
    page.close()
    later = open_page("#/design", ready=False, context=page.context)
    expect_mud(later, -4)
    expect(other_labs(later)).to_have_count(0)


@pytest.mark.parametrize("new_tab", [False, True])
def test_a_link_sets_the_visitors_work_aside(open_page, site, new_tab):
    page = open_page("#/design", ready=False)
    set_mud(page, -3)
    if new_tab:
        page.close()
        page = page.context.new_page()
    page.goto(site + THEIRS)
    expect_mud(page, 2)
    set_mud(page, 1)
    page.get_by_role("button", name="Back to my lab").click()
    expect_mud(page, -3)
    page.reload()
    other_labs(page).get_by_role("button", name="Open").click()
    expect_mud(page, 1)


def test_a_link_that_was_only_looked_at_is_not_the_next_visits_work(open_page, site):
    page = open_page("#/design", ready=False)
    set_mud(page, -3)
    page.goto(site + THEIRS)
    expect_mud(page, 2)
    page.reload()
    expect_mud(page, 2)
    page.close()
    expect_mud(open_page(ready=False, context=page.context), -3)


def test_two_tabs_keep_their_own_work(open_page):
    first = open_page("#/design", ready=False)
    set_mud(first, -3)
    second = open_page("#/design", ready=False, context=first.context)
    expect_mud(second, -3)
    set_mud(second, -8)
    # The first tab has done nothing since, and its state is still kept.
    expect(other_labs(second)).to_have_count(1)
    set_mud(first, -4)
    for page, weight in [(first, -4), (second, -8)]:
        page.reload()
        expect_mud(page, weight)
        page.close()
    third = open_page(ready=False, context=first.context)
    expect_mud(third, -4)
    other_labs(third).get_by_role("button", name="Open").click()
    expect_mud(third, -8)


def test_a_kept_lab_is_deleted_only_when_asked_twice(open_page):
    page = open_page(ready=False)
    set_mud(page, -3)
    open_dialog(page).get_by_role("button", name="Start a new lab").click()
    expect_mud(page, -6)
    labs = other_labs(page)
    labs.get_by_role("button", name="Delete").click()
    labs.get_by_role("button", name="Delete for good").click()
    expect(labs).to_have_count(0)


@pytest.mark.parametrize("fault", [FORBID, FILL], ids=["forbidden", "full"])
def test_failing_storage_is_explained_and_loses_nothing(open_page, new_context, site, fault):
    context = new_context()
    context.add_init_script(f"if (location.protocol === 'http:') {{ {fault} }}")
    page = open_page("#/design", ready=False, context=context)
    set_mud(page, -3)
    expect(page.get_by_role("alert")).to_contain_text("storage is full or forbidden")
    page.reload()
    expect_mud(page, -3)
    page.goto(site + THEIRS)
    expect_mud(page, 2)
    page.get_by_role("button", name="Back to my lab").click()
    expect_mud(page, -3)


def test_a_page_whose_script_is_cut_short_says_what_to_do(open_page, problems):
    page = open_page(ready=False)
    set_mud(page, -3)
    page.route(
        "**/assets/index-*.js",
        lambda route: route.fulfill(body="const a = (", content_type="text/javascript"),
    )
    page.reload()
    advice = page.get_by_text("check the connection and reload")
    expect(advice).to_be_visible()
    page.unroute_all()
    page.reload()
    expect_mud(page, -3)
    expect(advice).to_have_count(0)
    assert len(problems) == 1
    problems.clear()


def test_a_kept_lab_from_a_newer_release_is_left_as_it_is(open_page, new_context):
    key, text = "trodden-lab/1/design/a", '{"format":"trodden-lab","version":2,"lab":{}}'
    page = open_page(ready=False)
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, text])
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("newer Trodden")
    set_mud(page, -3)
    assert page.evaluate("key => localStorage.getItem(key)", key) == text

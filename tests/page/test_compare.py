"""The compare view fills in the library's numbers, and can be cancelled."""

import re

import pytest
from playwright.sync_api import expect

from driving import open_lab
from exported import numbers, printed_by_script
from trodden.studies.comparison import METHODS, comparing
from trodden.studies.presets import presets
from trodden.studies.published import PUBLISHED, judge
from trodden.studies.setting import Setting
from trodden.studies.trials import run_trials, summarise


def finish(page, trials):
    expect(page.get_by_test_id("trials")).to_contain_text(re.compile(f"^{trials} of {trials} "))


def shown(number):
    return f"{number:.2f}".replace("-", "−")


@pytest.fixture
def page(open_page):
    return open_page("#/compare")


def test_every_method_gives_the_librarys_numbers(page):
    open_lab(page, compare={"trials": 2, "seed": 5, "walks": 3, "methods": []})
    expect(page.get_by_text("Choose at least one method")).to_be_visible()
    for label in METHODS.values():
        page.get_by_role("checkbox", name=label, exact=True).check()
    finish(page, 2)
    native = summarise(run_trials(comparing(Setting(), list(METHODS), 3).trial, 2, seed=5))
    for park, title in ("A", "From all the walks"), ("B", "Taken to park B"):
        chart = page.get_by_role("figure", name=title)
        for method, label in METHODS.items():
            expect(chart).to_contain_text(f"{label} {shown(native[f'{method}: {park}'].mean)}")


def test_a_preset_is_set_beside_the_published_figures(page):
    page.get_by_role("radio", name="Cloning").check()
    finish(page, 20)
    native = summarise(run_trials(presets(Setting())["cloning"].trial, 20))
    for figure in PUBLISHED["cloning"]:
        row = page.get_by_role("row", name=figure.label)
        expect(row).to_contain_text(shown(judge(figure, native).ours))
        expect(row).to_contain_text("Yes")
    printed = numbers(printed_by_script(page)["What the clone is worth, Counting"])
    assert printed == pytest.approx(native["counting"].mean, abs=0.005)
    open_lab(page, world={"slip": 0.1}, compare={"study": "cloning", "trials": 2})
    expect(page.get_by_text("the published figures do not apply")).to_be_visible()


def test_a_disagreement_is_shown_with_its_gap_and_explained(page):
    open_lab(page, compare={"study": "transferring", "trials": 10})
    finish(page, 10)
    native = summarise(run_trials(presets(Setting())["transferring"].trial, 10))
    verdicts = [judge(figure, native) for figure in PUBLISHED["transferring"]]
    assert not all(verdict.agrees for verdict in verdicts)
    for verdict in verdicts:
        gap, said = abs(verdict.ours - verdict.published), "Yes" if verdict.agrees else "No"
        cells = page.get_by_role("row", name=verdict.label).get_by_role("cell")
        assert cells.all_inner_texts()[-3:] == [shown(gap), shown(verdict.allowed), said]
    page.get_by_test_id("disagreement").get_by_role("button", name="Run 20 trials").click()
    expect(page.get_by_test_id("trials")).to_contain_text("of 20 trials")


def test_every_preset_draws_its_charts_and_fits_a_phone(open_page):
    page = open_page("#/compare", viewport={"width": 360, "height": 740})
    for name, study in presets(Setting()).items():
        open_lab(page, compare={"study": name, "trials": 2})
        for chart in study.charts:
            figure = page.get_by_role("figure", name=chart.title)
            expect(figure).to_contain_text(chart.series[-1].label)
        finish(page, 2)
        assert "NaN" not in page.locator(".view-stage").first.inner_html()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_cancelling_keeps_what_has_finished(page):
    page.get_by_label("Trials", exact=True).fill("1000")
    status = page.get_by_test_id("trials")
    expect(status).to_have_text(re.compile(r"^([2-9]|\d\d+) of 1,000 trials"))
    page.get_by_role("button", name="Cancel").click()
    expect(status).to_contain_text("Cancelled after")
    stage = page.locator(".view-stage").first
    kept = stage.inner_text()
    assert re.search(r"−\d+\.\d\d", kept)
    page.wait_for_timeout(500)
    assert stage.inner_text() == kept
    printed = numbers(printed_by_script(page)["Taken to park B, GAIL"])
    assert shown(printed[0]) in kept
    page.get_by_role("button", name="Run again").click()
    expect(page.get_by_role("button", name="Cancel")).to_be_visible()
    expect(status).not_to_contain_text("Cancelled")

"""What version 1 wrote opens whole in every release. The samples are never rewritten."""

import json
from pathlib import Path

from playwright.sync_api import expect

from driving import lab_of, open_lab
from sharing import link, open_dialog, open_file

SAMPLES = Path(__file__).parents[1] / "samples"


def sample(name):
    return (SAMPLES / name).read_text(encoding="utf-8")


def fields(part, path=""):
    """Each setting by its dotted name."""
    if not isinstance(part, dict) or path == ".design.weights":
        return {path: part}
    return dict(pair for key in part for pair in fields(part[key], f"{path}.{key}").items())


CHANGED = fields(json.loads(sample("lab-1.json"))["lab"])
DEFAULTS = fields(json.loads(sample("lab-defaults-1.json"))["lab"])


def holds(page, expected):
    """A later release may have more settings."""
    found = fields(lab_of(page))
    assert {name: found[name] for name in expected} == expected
    expect(page.get_by_role("alert")).to_have_count(0)


def test_the_sample_moves_every_setting_that_the_page_can():
    assert CHANGED.keys() == DEFAULTS.keys()
    unmoved = [name for name in CHANGED if CHANGED[name] == DEFAULTS[name]]
    # Only the Learn view lets a weight be dragged during a run.
    assert all(name.endswith(".edits") and not name.startswith(".learn") for name in unmoved)


def test_files_open_whole(open_page):
    page = open_page(ready=False)
    for name, expected in [("lab-1.json", CHANGED), ("lab-defaults-1.json", DEFAULTS)]:
        open_lab(page, world={"slip": 0.5})
        open_file(open_dialog(page), (SAMPLES / name).read_bytes())
        expect(page.get_by_role("dialog")).to_have_count(0)
        expect(page).to_have_title("Paint · Trodden")
        holds(page, expected)


def test_a_link_opens_whole(open_page):
    holds(open_page(sample("lab-link-1.txt").strip(), ready=False), CHANGED)


def test_what_a_link_leaves_out_means_what_it_did(open_page):
    holds(open_page(link({}), ready=False), DEFAULTS)


def test_work_kept_in_the_browser_opens_whole(open_page):
    page = open_page(ready=False)
    stored = json.loads(sample("lab-stored-1.json"))
    page.evaluate("(stored) => { Object.assign(localStorage, stored) }", stored)
    holds(open_page(ready=False, context=page.context), CHANGED)

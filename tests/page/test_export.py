"""Saved figures, "Copy as Python" and the source on show."""

import csv
import io
from itertools import islice
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import png
import pytest
from playwright.sync_api import expect

import trodden
from driving import TRUE, at_iteration, open_lab, press, slider, visit
from exported import numbers, printed_by_script, saved_figure, script_of

SVG = "{http://www.w3.org/2000/svg}"
NAMES = ["=1+1", '"""\n1/0#\\', "<script>é&\x01</script>"]
PAINTED = {
    "parks": {
        "A": {"text": "PPGWX\nG#MWP\nPPPPP", "starts": [0, 10]},
        "B": {"text": "PWG\nMWG\nPPG\nG#X"},
    },
    "terrains": [
        {"letter": letter, "name": name, "weight": weight}
        for letter, name, weight in zip("PGMW", ["path", *NAMES], [-1, -2.5, -6, -4], strict=True)
    ],
    "slip": 0.1,
    "discount": 0.9,
}
OWN = [
    {"row": 2, "column": 0, "moves": "EEEENN", "ground": "PPPPPPX"},
    {"row": 0, "column": 0, "moves": "EE", "ground": "PPG"},
    {"row": 0, "column": 0, "moves": "S", "ground": "PM"},  # on ground since repainted
]
EDITED = {"step": 7, "reached": 7, "edits": [{"step": 3, "values": [-1, 0.5, -2, -3, 4]}]}


def shown_weights(page):
    sliders = page.locator('[data-control="weights"]').get_by_role("slider")
    return [float(each.input_value()) for each in sliders.all()]


def agrees_on_true_values(page, printed):
    for name in "AB":
        expect(page.get_by_test_id(f"true-value-{name}")).to_have_text(
            printed[f"True value in park {name}"]
        )


def test_the_scripts_print_the_numbers_on_screen(open_page):
    page = open_page("#/design", permissions=["clipboard-read", "clipboard-write"])
    for lab in [{}, {"world": PAINTED, "design": {"weights": {"W": 0.5}, "starts": {"B": 1}}}]:
        open_lab(page, **lab)
        printed = printed_by_script(page)
        agrees_on_true_values(page, printed)
        expect(page.get_by_test_id("route-B")).to_have_attribute(
            "data-route", printed["Route in park B"]
        )
    assert script_of(page) == page.evaluate("navigator.clipboard.readText()")

    visit(page, "Learn")
    for demonstrations, learn, iteration in [
        ({"start": "all", "seed": 3, "extra": [4, 6, 7, 99]}, {"ascent": EDITED}, 7),
        ({"noise": 0.2}, {"method": "second-order", "secondOrder": EDITED | {"step": 2}}, 2),
        ({"source": "own", "own": OWN}, {"method": "second-order", "secondOrder": EDITED}, 7),
    ]:
        open_lab(page, world=PAINTED, demonstrations=demonstrations, learn=learn)
        at_iteration(page, iteration)
        printed = printed_by_script(page)
        assert numbers(printed["Weights"]) == pytest.approx(shown_weights(page), abs=1e-4)
        agrees_on_true_values(page, printed)
    script = {}
    exec(script_of(page), script)
    assert script["park_a"].feature_names[1:4] == tuple(NAMES)

    open_lab(page, learn={"example": "three-states", "threeStates": {"step": 2, "reached": 2}})
    at_iteration(page, 2)
    printed = printed_by_script(page)
    assert numbers(printed["Weights"]) == pytest.approx(shown_weights(page), abs=1e-4)
    expect(page.get_by_text(f"Z = {printed['Z']}")).to_be_visible()


def rows_of(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def test_a_curve_is_saved_as_numbers_and_as_a_drawing(open_page):
    page = open_page("#/learn")
    press(page, "Step", 3)
    at_iteration(page, 3)
    mdp = trodden.Park.named("A").mdp()
    walks = trodden.rollouts(mdp, trodden.plan(mdp, TRUE).policy, 30, seed=0)
    steps = islice(trodden.max_entropy(mdp, walks), 4)
    rows = rows_of(saved_figure(page, "Weights", "CSV"))
    assert [float(row["reward"]) for row in rows if row["series"] == "mud"] == pytest.approx(
        [step.weights[2] for step in steps], abs=1e-9
    )
    drawing = saved_figure(page, "Weights", "SVG")
    assert b"var(" not in drawing
    texts = {each.text for each in ElementTree.fromstring(drawing).iter(f"{SVG}text")}
    assert {"Weights", "iteration", "mud"} <= texts
    # In a program with another font, a title keeps its width.
    [title] = (each for each in ElementTree.fromstring(drawing).iter() if each.text == "Weights")
    on_screen = page.get_by_role("figure", name="Weights", exact=True).get_by_text("Weights")
    assert float(title.get("textLength")) == pytest.approx(on_screen.bounding_box()["width"], abs=1)


def test_bars_are_saved_with_their_intervals(open_page):
    page = open_page("#/learn")
    page.get_by_role("figure", name="Terrain differences").scroll_into_view_if_needed()
    expect(page.get_by_text("Mud is worse than path")).to_be_visible()
    mdp = trodden.Park.named("A").mdp()
    walks = trodden.rollouts(mdp, trodden.plan(mdp, TRUE).policy, 30, seed=0)
    fit = trodden.fit_reward(mdp, walks)
    contrast = np.array([-1, 0, 1, 0])
    middle, reach = contrast @ fit.weights, 1.96 * np.sqrt(contrast @ fit.covariance @ contrast)
    name, *saved = rows_of(saved_figure(page, "Terrain differences", "CSV"))[-1].values()
    assert name == "mud"
    expected = [middle, middle - reach, middle + reach]
    assert list(map(float, saved)) == pytest.approx(expected, abs=1e-3)


def test_a_map_is_saved_with_its_route_and_legend(open_page):
    page = open_page("#/design")
    expect(page.get_by_test_id("true-value-A")).to_have_text("-9.31")
    blue = (0x1D, 0x5F, 0xB4)
    drawing = ElementTree.fromstring(saved_figure(page, "Park A", "SVG"))
    assert "#1d5fb4" in {each.get("stroke") for each in drawing.iter(f"{SVG}path")}
    assert {"Park A", "grass"} <= {each.text for each in drawing.iter(f"{SVG}text")}
    width, height, rows, _ = png.Reader(bytes=saved_figure(page, "Park A", "PNG")).asRGBA8()
    assert (width, height) == (3 * int(drawing.get("width")), 3 * int(drawing.get("height")))
    pixels = np.array(list(rows)).reshape(height, width, 4)
    assert (pixels[..., 3] == 255).all()
    mud = (pixels[..., :3] == (0xB5, 0x9A, 0x82)).all(axis=2).mean()
    assert 0.1 < mud < 13 / 64
    assert (pixels[..., :3] == blue).all(axis=2).mean() > 0.005
    # The page draws as before.
    slider(page, "Mud").fill("0")
    expect(page.get_by_test_id("true-value-A")).not_to_have_text("-9.31")


def test_names_stay_text(open_page):
    page = open_page("#/learn")
    open_lab(page, world=PAINTED, learn={"ascent": {"step": 1, "reached": 1}})
    at_iteration(page, 1)
    names = {row["series"] for row in rows_of(saved_figure(page, "Weights", "CSV"))}
    assert names == {"path", "'=1+1", *NAMES[1:], "gate"}
    visit(page, "Design")
    drawing = ElementTree.fromstring(saved_figure(page, "Park A", "SVG"))
    assert not list(drawing.iter(f"{SVG}script"))
    assert "<script>é& </script>" in {each.text for each in drawing.iter(f"{SVG}text")}


def test_every_view_shows_the_librarys_own_files(open_page):
    page = open_page(ready=False)
    for view in ["Design", "Walk", "Learn", "Copy", "Match", "Compare"]:
        visit(page, view)
        expect(page).to_have_title(f"{view} · Trodden")
        press(page, "Show the source")
        files = page.get_by_role("dialog").get_by_label("File")
        for name in files.get_by_role("option").all_text_contents():
            files.select_option(label=name)
            source = (Path(trodden.__file__).parents[1] / name).read_text(encoding="utf-8")
            assert page.get_by_role("region", name="Source").text_content() == source
        page.keyboard.press("Escape")

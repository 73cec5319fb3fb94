"""The view for the user's own map and tracks."""

import io
import json
import re
import zipfile

import numpy as np
import pytest
from playwright.sync_api import expect

import trodden
from driving import at_iteration, picture, press
from exported import saved_figure, script_of
from public_data import public_file
from site_server import ROOT
from trodden.cli import main
from trodden.formats.map_files import map_files
from trodden.formats.route_files import write_tracks_csv

AXE = ROOT / "node_modules/axe-core/axe.min.js"
PHONE = {"width": 360, "height": 740}
HOSTILE = '<img src=x onerror="throw 1">'


@pytest.fixture(scope="module")
def files():
    """A small striped map with walks simulated on it, as the bytes of three files."""
    classes = (np.add(*np.mgrid[:16, :24]) % 9 >= 3).astype(np.int16)
    terrain = trodden.TerrainMap(classes, ("track", "lawn"), (0, 16), (1, -1), "metres")
    model = trodden.RouteModel.from_weights({"track": -4.0, "lawn": -6.0}, 1.0)
    trips = np.random.default_rng(0).uniform([[0, 0], [19, 0]], [[4, 16], [24, 16]], (20, 2, 2))
    walks = trodden.Predictor(model, terrain).simulate(trodden.Tracks.from_lines(list(trips)))
    header, *rows = write_tracks_csv(walks).decode().splitlines()
    rows = [f"{row},{'odd' if int(row.split(',')[0]) % 2 else 'even'}" for row in rows]
    return map_files(terrain) | {"walks.csv": "\n".join([f"{header},kind", *rows]).encode()}


@pytest.fixture
def folder(files, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    return tmp_path


def add(page, files):
    picker = page.get_by_label(re.compile("(Choose|Add) files"))
    expect(picker).to_be_enabled()
    picker.set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files.items()]
    )


def drop(page, files):
    expect(page.get_by_label("Choose files")).to_be_enabled()
    page.evaluate(
        """(files) => {
          const dataTransfer = new DataTransfer();
          for (const [name, bytes] of files) {
            dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
          }
          document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }""",
        [(name, list(data)) for name, data in files.items()],
    )


def saved(page, button):
    with page.expect_download() as saving:
        press(page, button)
    return saving.value.path().read_bytes()


def fitted(page):
    press(page, "Play")
    expect(page.get_by_test_id("run-state")).to_have_text("Finished", timeout=90_000)
    return weights_of(saved(page, "Save model"))


def weights_of(model):
    return {c["name"]: c["weight"] for c in json.loads(model)["classes"] if "weight" in c}


def by_command(capsys, *words):
    capsys.readouterr()
    assert main(["fit", "--json", *map(str, words)]) == 0
    return pytest.approx(json.loads(capsys.readouterr().out)["weights"], rel=1e-6)


def show(page, tab):
    page.get_by_role("radio", name=tab, exact=True).check()


def stroke(page, start, end):
    """Drags across the map, between points given as shares of its width and height."""
    page.get_by_test_id("scene-map").scroll_into_view_if_needed()
    box = page.get_by_test_id("scene-map").bounding_box()
    first, last = np.array([start, end]) * (box["width"], box["height"]) + (box["x"], box["y"])
    page.mouse.move(*first)
    page.mouse.down()
    page.mouse.move(*last, steps=3)
    page.mouse.up()


def tally(page, text):
    expect(page.get_by_test_id("tally")).to_contain_text(text)


def type_in(page, label, text):
    page.get_by_label(label, exact=True).fill(text)
    page.keyboard.press("Tab")


def test_page_and_command_agree_that_campus_cyclists_prefer_road(open_page, capsys):
    legend = public_file("campus/legend.csv")
    page = open_page("#/data")
    for names in (("classes.png", "tracks.csv"), ("classes_1m.asc", "tracks_m.csv")):
        terrain, tracks = (public_file(f"campus/little_0/{name}") for name in names)
        add(page, {path.name: path.read_bytes() for path in (terrain, tracks, legend)})
        page.get_by_label("Split by").select_option("label")
        page.get_by_label("Use", exact=True).select_option("Biker")
        expect(page.get_by_role("button", name="Bring it back")).to_have_count(0)
        weights = fitted(page)
        assert weights["road"] > weights["pavement"]
        words = ["--map", terrain, "--walks", tracks, "--legend", legend, "--where", "label=Biker"]
        assert weights == by_command(capsys, *words)
        expect(page.get_by_test_id("costs")).to_contain_text(
            re.compile(r"pavement counts as 1\.\d")
        )
        press(page, "Clear")


def test_from_dropped_files_to_predictions(open_page, files, folder, capsys):
    page = open_page("#/data")
    drop(page, files)
    tally(page, "20 of 20 tracks")
    press(page, "Step")
    at_iteration(page, 1)
    expect(page.get_by_test_id("costs-so-far")).to_contain_text("lawn")
    words = ["--map", "map.asc", "--walks", "walks.csv", "--legend", "legend.csv"]
    assert fitted(page) == by_command(capsys, *words, "--out", "model.json")
    assert b"<svg" in saved_figure(page, "The map and its tracks", "SVG")
    predictor = trodden.Predictor(
        trodden.load_model("model.json"), trodden.read_map("map.asc", "legend.csv")
    )

    show(page, "Route")
    expect(page.get_by_test_id("route-length")).to_be_visible()
    stroke(page, (0.05, 0.5), (0.02, 0.03))
    stroke(page, (0.95, 0.5), (0.98, 0.97))
    expect(page.get_by_text("From (0.5, 15.5) to (23.5, 0.5)")).to_be_visible()
    (folder / "route.csv").write_bytes(saved(page, "Route CSV"))
    expected = predictor.predict((0.5, 15.5), (23.5, 0.5)).route
    assert next(iter(trodden.read_tracks("route.csv"))) == pytest.approx(expected, abs=1e-3)

    show(page, "Footfall")
    before = np.loadtxt(io.BytesIO(saved(page, "Footfall grid")), skiprows=6)
    expected = predictor.footfall(trodden.read_tracks("walks.csv"))
    assert before == pytest.approx(expected, rel=1e-4, abs=1e-6)
    stroke(page, (0.1, 0.53), (0.9, 0.53))
    expect(page.get_by_test_id("footfall-moved")).to_have_text(re.compile(r"[1-9]\d*%"))
    after = np.loadtxt(io.BytesIO(saved(page, "Footfall grid")), skiprows=6)
    assert after[7:10].sum() > 1.3 * before[7:10].sum()
    assert len(json.loads(saved(page, "GeoJSON"))["features"]) == 20

    show(page, "Score")
    expect(page.get_by_test_id("score").get_by_role("row")).to_have_count(4)
    expect(page.get_by_text("4 walks")).to_be_visible()

    show(page, "Costs")
    page.get_by_label("Split by").select_option("kind")
    expect(page.get_by_test_id("groups")).to_contain_text("even 10 walks")
    page.get_by_label("Use", exact=True).select_option("odd")
    expect(page.get_by_test_id("costs")).to_have_count(0)
    expect(page.get_by_role("button", name="Save model")).to_be_disabled()


def test_scenes_are_pooled_or_held_out_and_a_model_opens_again(open_page, files, folder, capsys):
    header, *rows = files["walks.csv"].splitlines()
    odd, even = (b"\n".join([header, *(r for r in rows if k in r)]) for k in (b"odd", b"even"))
    page = open_page("#/data")
    add(page, files | {"walks.csv": odd})
    tally(page, "10 of 10")
    add(page, {"other.asc": files["map.asc"], "even.csv": even})
    expect(page.get_by_label("Scene", exact=True)).to_contain_text("2 of 2: other.asc")
    type_in(page, "Name of lawn", "turf")
    (folder / "legend.csv").write_text("0,track\n1,turf\n")
    words = ["--map", "map.asc", "--walks", "walks.csv", "--legend", "legend.csv"]
    assert fitted(page) == by_command(capsys, *words)
    model = saved(page, "Save model")

    page.get_by_label("Hold this scene out").check()
    show(page, "Score")
    press(page, "Fit now")
    expect(page.get_by_text("10 walks")).to_be_visible()

    press(page, "Clear")
    add(page, {"mine.json": model, "map.asc": files["map.asc"]})
    expect(page.get_by_test_id("costs")).to_contain_text("A metre of turf counts as")
    expect(page.get_by_label("Name of turf")).to_be_visible()
    add(page, {"newer.json": model.replace(b'"version": 1', b'"version": 2')})
    expect(page.get_by_role("alert")).to_contain_text("newer.json: has version 2")
    show(page, "Route")
    expect(page.get_by_test_id("route-length")).to_be_visible()


def test_a_painted_blank_map_outlasts_everything(open_page, new_context, files, folder, capsys):
    context = new_context()
    page = open_page("#/data", context=context)
    requests = []
    context.on("request", lambda request: requests.append(request))
    strange = files["walks.csv"].replace(b"track_id,x,y", b"wer,rechts,hoch").replace(b",", b";")
    add(page, {"private.csv": strange.decode().encode("utf-16")})
    expect(page.get_by_role("alert")).to_contain_text("say which columns")
    for label, title in (("x or longitude", "rechts"), ("y or latitude", "hoch"), ("Track", "wer")):
        page.get_by_label(label, exact=True).select_option(title)
    tally(page, "20 of 20")
    stroke(page, (0.2, 0.7), (0.8, 0.3))
    type_in(page, "Name of path", HOSTILE)
    type_in(page, re.compile("Accuracy"), "0.8")
    fitted(page)
    expect(page.get_by_text("off by about 0.8")).to_be_visible()
    costs = page.get_by_test_id("costs")
    expect(costs).to_contain_text(HOSTILE)
    said = costs.locator("p").all_inner_texts()
    drawn = picture(page, "scene-map")

    (folder / "private.csv").write_bytes(strange)
    zipfile.ZipFile(io.BytesIO(saved(page, "Save painted map"))).extractall(folder)
    exec(script_of(page), {})
    assert capsys.readouterr().out.splitlines() == said

    page.evaluate("troddenEngine.restart()")
    page.get_by_role("link", name="Design").click()
    page.get_by_role("link", name="Data", exact=True).click()
    expect(costs.locator("p")).to_have_text(said)

    second = open_page("#/data", context=context, ready=False)
    expect(second.get_by_label("Choose files")).to_be_enabled()
    add(second, {"map.asc": files["map.asc"]})
    expect(second.get_by_test_id("scene-map")).to_be_visible()
    page.reload()
    expect(costs.locator("p")).to_have_text(said)
    assert picture(page, "scene-map") == drawn
    assert {request.method for request in requests} == {"GET"}
    assert "private" not in page.url + json.dumps(page.evaluate("troddenLab.lab.value"))

    press(page, "Clear")
    press(page, "Bring it back")
    expect(costs.locator("p")).to_have_text(said)


def test_work_kept_by_version_1_opens_whole(open_page, files):
    page = open_page("#/design", ready=False)
    page.evaluate(
        """async ([json, files]) => {
          const opening = indexedDB.open("trodden-data");
          opening.onupgradeneeded = () => opening.result.createObjectStore("desks");
          await new Promise((resolve) => { opening.onsuccess = resolve; });
          const writing = opening.result.transaction("desks", "readwrite");
          const kept = files.map(([name, bytes]) => [name, { name, data: new Uint8Array(bytes) }]);
          writing.objectStore("desks").put({ id: "a", version: 1, time: 0, json }, "a");
          writing.objectStore("desks").put(Object.fromEntries(kept), "a/files");
          await new Promise((resolve) => { writing.oncomplete = resolve; });
        }""",
        [
            (ROOT / "tests/samples/data-desk-1.json").read_text(encoding="utf-8"),
            [(name, list(data)) for name, data in files.items()],
        ],
    )
    page.get_by_role("link", name="Data", exact=True).click()
    tally(page, "10 of 10 tracks gave 10 walks on cells of 2 m")
    expect(page.get_by_label("Name of lawn")).to_have_value("turf")
    expect(page.get_by_label("pond is blocked")).to_be_checked()
    expect(page.get_by_role("button", name="Save painted map")).to_be_visible()


def test_faults_are_explained_and_leave_the_work_alone(open_page, new_context, files):
    context = new_context()
    context.add_init_script("IDBObjectStore.prototype.put = () => { throw new Error('full'); };")
    page = open_page("#/data", context=context)
    add(page, files | {"book.xlsx": b"PK\x03\x04"})
    expect(page.get_by_text("book.xlsx: is a workbook")).to_be_visible()
    expect(page.get_by_text("storage is full or forbidden")).to_be_visible()
    tally(page, "20 of 20")
    add(page, {"walks.csv": b"id,x,y\n1,500,500\n1,600,700\n"})
    expect(page.get_by_text("the tracks cover x 500 to 600, y 500 to 700")).to_be_visible()
    press(page, "Undo")
    tally(page, "20 of 20")


def test_the_example_suits_a_phone_and_a_screen_reader(open_page):
    page = open_page("#/data", viewport=PHONE, color_scheme="dark")
    page.evaluate(AXE.read_text(encoding="utf-8"))
    press(page, "Try an example")
    page.get_by_label("Split by").select_option("label")
    page.get_by_label("Use", exact=True).select_option("cyclist")
    weights = fitted(page)
    assert weights["path"] > weights["grass"]
    for tab, last in (("Costs", "Relative cost"), ("Route", "Download"), ("Footfall", "Download")):
        show(page, tab)
        expect(page.get_by_text(last, exact=True)).to_be_visible()
        findings = page.evaluate("axe.run()")["violations"]
        assert [f["id"] for f in findings if f["impact"] in ("serious", "critical")] == []
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

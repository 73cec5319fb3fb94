"""fit, predict and score, from files to files."""

import csv
import io
import json
import subprocess
import sys
import time
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import png
import pytest

import trodden as library
from public_data import public_file
from trodden.cli import terminal
from trodden.formats.route_files import write_tracks_csv

WEIGHTS = {"path": -4.0, "grass": -6.0}
CODES = np.where(np.add(*np.mgrid[:14, :20]) % 9 < 3, 1, 2)
FIT = "fit --map map.asc --legend legend.csv --walks walks.csv"
PREDICT = "predict --model model.json --map map.asc"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """A striped map, walks simulated on it with known weights, and the model that made them."""
    monkeypatch.chdir(tmp_path)
    header = "ncols 20\nnrows 14\nxllcorner 100\nyllcorner 50\ncellsize 1"
    np.savetxt("map.asc", CODES, fmt="%d", header=header, comments="")
    png.from_array(np.kron(CODES, np.ones((4, 4), int)).tolist(), "L").save("fine.png")
    Path("legend.csv").write_text("value,name\n1,path\n2,grass\n")
    terrain = library.read_map("map.asc", "legend.csv")
    model = library.RouteModel.from_weights(WEIGHTS, 1.0)
    library.save_model("model.json", model, "legend.csv")
    random = np.random.default_rng(0)
    trips = random.uniform([[100, 50], [115, 50]], [[104, 64], [120, 64]], (40, 2, 2))
    walks = library.Predictor(model, terrain).simulate(library.Tracks.from_lines(list(trips)))
    header, *rows = write_tracks_csv(walks).decode().splitlines()
    rows = [f"{row},{'odd' if int(row.split(',')[0]) % 2 else 'even'}" for row in rows]
    Path("walks.csv").write_text("\n".join([header + ",kind", *rows]))
    return tmp_path


def weights(outcome):
    assert outcome.status == 0, outcome.err
    return json.loads(outcome.out)["weights"]


def test_fit_recovers_the_weights_that_made_the_walks(trodden):
    outcome = trodden(f"{FIT} --json --out fitted.json")
    assert weights(outcome) == pytest.approx(WEIGHTS, rel=0.15)
    assert json.loads(outcome.out).items() >= {"converged": True, "walks_used": 40}.items()
    assert library.load_model("fitted.json").weights == weights(outcome)
    assert "40 of 40" in outcome.err
    assert "A metre of grass counts as 1." in trodden(FIT).out


def test_a_group_is_fitted_as_its_filter_is(trodden):
    groups = json.loads(trodden(f"{FIT} --group-by kind --json").out)["groups"]
    assert groups["odd"]["weights"] == weights(trodden(f"{FIT} --where KIND=Odd --json"))
    assert groups["even"]["walks_used"] == 20


def test_files_and_scenes_pool_alike(trodden):
    header, *rows = Path("walks.csv").read_text().splitlines()
    for kind in ("odd", "even"):
        Path(f"{kind}.csv").write_text("\n".join([header, *(r for r in rows if kind in r)]))
    whole = pytest.approx(weights(trodden(f"{FIT} --json")), rel=1e-6)
    start = "fit --json --legend legend.csv --map map.asc --walks odd.csv"
    assert weights(trodden(f"{start} even.csv")) == whole
    assert weights(trodden(f"{start} --map map.asc --walks even.csv")) == whole


def test_predict_joins_each_walks_ends_using_the_models_own_legend(trodden):
    assert trodden(f"{PREDICT} --walks walks.csv --out routes.csv").status == 0
    assert Path("routes.csv").read_text().startswith("track_id,x,y\n")
    routes, walks = library.read_tracks("routes.csv"), library.read_tracks("walks.csv")
    assert (routes.ids, routes.ends.tolist()) == (walks.ids, walks.ends.tolist())
    assert (
        trodden(f"{PREDICT} --walks walks.csv").out.split()
        == Path("routes.csv").read_text().split()
    )


def test_a_maps_own_legend_replaces_the_models(trodden):
    Path("own.csv").write_text("value,name\n1,path\n")
    assert (
        "knows nothing of class 2" in trodden(f"{PREDICT} --walks walks.csv --legend own.csv").err
    )


def test_one_trip_gives_routes_visits_and_pictures(trodden):
    trip = f"{PREDICT} --from 100.5 63.5 --to 118.5 55.5"
    assert (
        trodden(f"{trip} --samples 2 --out r.geojson --footfall f.asc --picture p.png").status == 0
    )
    routes = library.read_tracks("r.geojson")
    assert (routes.ids, routes.frame) == (("expected", "sample 1", "sample 2"), "map")
    assert Path("f.asc").read_text().split()[:10] == Path("map.asc").read_text().split()[:10]
    visits = np.loadtxt("f.asc", skiprows=6)
    assert (visits[0, 0], visits[8, 18], visits[13, 0]) == pytest.approx((1, 1, 0), abs=0.02)
    width, height, *_ = png.Reader(bytes=Path("p.png").read_bytes()).read()
    assert width / height == 20 / 14


def test_a_finer_image_with_a_world_file_gives_the_same_routes(trodden):
    Path("fine.pgw").write_text("0.25\n0\n0\n-0.25\n100.125\n63.875\n")
    on_image = trodden("predict --model model.json --map fine.png --walks walks.csv")
    assert on_image.out == trodden(f"{PREDICT} --walks walks.csv").out != ""


def test_an_images_footfall_lies_in_its_own_coordinates(trodden):
    trodden(
        "predict --model model.json --map fine.png --scale .25 --from 2 2 --to 70 2 --footfall f"
    )
    assert np.loadtxt("f", skiprows=6)[-1, 0] == pytest.approx(1, abs=0.02)  # the least y


def test_score_shows_both_baselines(trodden):
    words = "score --model model.json --map map.asc --walks walks.csv"
    score = json.loads(trodden(f"{words} --json").out)
    assert score["nll"] < score["nll_blind"]
    assert score["ratio"] == pytest.approx(score["distance"] / score["distance_straight"])
    assert f"{score['distance_blind']:.3f}" in trodden(words).out


def test_names_stay_text(trodden):
    names = ['=HYPERLINK("x")', "+1+1", "-2+3", "@SUM(A1)", "-7", 'a,"b"']
    with open("trips.csv", "w", newline="") as file:
        rows = [(name, x, 55) for name in names for x in (101, 110)]
        csv.writer(file).writerows([("id", "x", "y"), *rows])
    written = csv.DictReader(io.StringIO(trodden(f"{PREDICT} --walks trips.csv").out))
    assert {row["track_id"] for row in written} == {"'" + n for n in names[:4]} | set(names[4:])

    hostile = "<script>&\x1b[2J"
    Path("legend.csv").write_text(f"value,name\n1,path\n2,{hostile}\n" + "\n" * 200)
    assert "<script>&\\x1b[2J" in trodden(f"{FIT} --out model.json").out
    trodden(f"{PREDICT} --walks trips.csv --picture p.svg")
    assert "<script>&[2J" in [text.text for text in ElementTree.parse("p.svg").findall("{*}text")]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (f"{FIT} --out walks.csv", "walks.csv: is also an input"),
        (f"{FIT} --out ./nowhere/model.json", "its folder does not exist"),
        (f"{FIT} --out .", "is a folder"),
        (f"{FIT} --where kind=neither --out model.json", "walks.csv: No track has kind"),
        (f"{FIT} --where kind", "is not COLUMN=VALUE"),
        (f"{FIT} --cell-size 0", "is not a number above zero"),
        (f"{FIT} --cell-size 1e-4", "the limit is"),
        (f"{FIT} --scale 2", "map.asc: is in metres"),
        (f"{FIT} --block lake", "no class is called 'lake'"),
        (f"{FIT} --x-column east", "walks.csv: has no column 'east'"),
        (f"{FIT} --map map.asc", "2 maps need one --walks each"),
        ("fit --map absent.png --walks walks.csv", "absent.png: cannot be read"),
        ("fit --map walks.csv --walks map.asc", "walks.csv: is not a map"),
        ("fit --map fine.png --walks walks.csv", "x 0 to 80, y 0 to 56; the tracks cover x 100.5"),
        ("fit --map map.asc", "required: --walks"),
        (f"{PREDICT} --from 101 55", "both --from and --to"),
        (f"{PREDICT} --from 101 55 --to 0 0 --out r.csv", "off the map"),
        (f"{PREDICT} --from 101 55 --to 110 55 --seed -1", "--seed"),
        (f"{PREDICT} --walks walks.csv --out r.csv --picture p.jpg", "must end in .png or .svg"),
        (f"{PREDICT} --walks walks.csv --out same --footfall same", "named for two outputs"),
        ("predict --model model.json --map fine.png --from 1 1 --to 9 9", "scale"),
        ("score --model legend.csv --map map.asc --walks walks.csv", "legend.csv, line 1"),
        ("example .", "already exists"),
    ],
)
def test_bad_input_gets_one_line_and_changes_nothing(trodden, folder, words, cause):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    outcome = trodden(words)
    assert (outcome.status != 0, outcome.out, outcome.err.count("\n")) == (True, "", 1)
    assert cause in outcome.err
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_a_failed_write_leaves_the_old_files(folder):
    resource = pytest.importorskip("resource")
    Path("r.csv").write_text("old")
    before = set(folder.iterdir())
    words = f"{PREDICT} --from 101 55 --to 110 55 --out r.csv --picture p.png"
    outcome = subprocess.run(
        [sys.executable, "-B", "-m", "trodden", *words.split()],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)),
        capture_output=True,
        text=True,
    )
    assert outcome.stderr == "trodden: p.png: cannot be written: File too large\n"
    assert (Path("r.csv").read_text(), set(folder.iterdir())) == ("old", before)


@pytest.mark.parametrize("command", ["", "fit", "predict", "score", "example"])
def test_help_has_examples(trodden, command):
    outcome = trodden(f"{command} --help")
    assert outcome.status == 0
    assert f"examples:\n  trodden {command}" in outcome.out


@pytest.mark.parametrize(
    "files", [("classes.png", "tracks.csv"), ("classes_1m.asc", "tracks_m.csv")]
)
def test_campus_cyclists_prefer_road_to_pavement(trodden, files):
    terrain, tracks = (public_file(f"campus/little_0/{name}") for name in files)
    legend = public_file("campus/legend.csv")
    found = weights(
        trodden(
            "fit --json --where label=Biker --map", terrain, "--walks", tracks, "--legend", legend
        )
    )
    assert found["road"] > found["pavement"]


def test_long_work_shows_its_progress_on_standard_error(capsys, monkeypatch):
    monkeypatch.setattr(terminal, "_pause", lambda: 0.001)
    shown, deadline = "", time.monotonic() + 30
    with terminal.working("scoring"):
        while "scoring: 00:" not in shown and time.monotonic() < deadline:
            shown += capsys.readouterr().err
    for _ in terminal.progress(range(3), "fitting", 3):
        time.sleep(0.01)
    out, err = capsys.readouterr()
    assert ("scoring: 00:" in shown, "2/3" in err, out) == (True, True, "")


def test_routes_in_degrees_keep_their_digits_whatever_the_columns_are_called(trodden):
    header = "ncols 20\nnrows 14\nxllcorner 8\nyllcorner 0\ncellsize 0.00001"
    np.savetxt("map.asc", np.ones_like(CODES), fmt="%d", header=header, comments="")
    ends = [[8.000012, 0.000034], [8.000178, 0.000101]]
    Path("trips.csv").write_text("id,x,y\n" + "".join(f"a,{x},{y}\n" for x, y in ends))
    assert trodden(f"{PREDICT} --walks trips.csv --out routes.geojson").status == 0
    routes = library.read_tracks("routes.geojson")
    assert (routes.frame, routes.ends.tolist()) == ("degrees", [ends])


def test_predict_takes_several_files_of_trips(trodden):
    Path("more.csv").write_text("id,x,y\na,101,51\na,118,62\n")
    assert trodden(f"{PREDICT} --walks walks.csv more.csv --out routes.csv").status == 0
    assert len(library.read_tracks("routes.csv")) == 41

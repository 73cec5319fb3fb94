"""Routes from recorded tracks."""

import json
import shutil
import tempfile
import time
import tracemalloc
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import sync_playwright

from bench.campus import CAMPUS, read_scene
from bench.routes_lbfgs import fit_with_lbfgs
from bench.rows import Row, timed
from bench.start import write_stock_site
from grounds import TRUTH, patches, simulated
from public_data import FOLDER
from site_server import ROOT, launch_browser, serving
from trodden.formats.files import read_map
from trodden.routes import (
    Predictor,
    RouteModel,
    TerrainMap,
    Tracks,
    fit_routes,
    fit_routes_steps,
    prepare_scenes,
)

LBFGS = "L-BFGS with a sparse LU, native"

# Runs in the same Pyodide and NumPy as the page.
IN_BROWSER = """
import json, time
import numpy as np
from trodden.routes import *

def best(work):
    seconds = []
    for _ in range(3):
        began = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - began)
    return min(seconds)

given = json.loads(given)
terrain = TerrainMap(np.array(given["classes"]), *given["place"])
tracks = Tracks.from_lines(given["lines"])
scenes = prepare_scenes([(terrain, tracks)])
model = fit_routes(scenes).model
predictor = Predictor(model, terrain)
json.dumps({
    "fit": best(lambda: fit_routes(scenes)),
    "whole": best(lambda: fit_routes(prepare_scenes([(terrain, tracks)])).model),
    "drag": best(lambda: predictor.predict(*tracks.ends[0])),
    "weights": model.weights,
})
"""

RUN_PYTHON = """async ([wheel, code, given]) => {
  const { loadPyodide } = await import("./pyodide.mjs");
  const pyodide = await loadPyodide({ packages: [new URL(wheel, location).href] });
  pyodide.unpackArchive(await (await fetch("library.zip")).arrayBuffer(), "zip");
  pyodide.globals.set("given", given);
  return pyodide.runPython(code);
}"""


def in_browser(terrain: TerrainMap, tracks: Tracks) -> dict:
    given = {
        "classes": terrain.classes.tolist(),
        "place": [terrain.names, terrain.origin, terrain.step, terrain.units],
        "lines": [line.tolist() for line in tracks],
    }
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        site = write_stock_site(Path(scratch))
        (site / "index.html").write_text("<!doctype html>")
        shutil.make_archive(str(site / "library"), "zip", ROOT / "py")
        (wheel,) = site.glob("numpy-*.whl")
        with serving(site) as address, launch_browser(playwright) as browser:
            page = browser.new_page()
            page.goto(address)
            return json.loads(
                page.evaluate(RUN_PYTHON, [wheel.name, IN_BROWSER, json.dumps(given)])
            )


def agreement(weights: dict[str, float], others: dict[str, float], what: str) -> str:
    worst = max(abs(weights[name] / others[name] - 1) for name in others)
    return f"weights within {worst:.2%} of {what}"


def real_walks() -> Iterator[Row]:
    terrain, tracks = read_scene("hyang_4")
    scenes = prepare_scenes([(terrain, tracks)])
    walks = f"{len(scenes[0].walks)} real walks"
    theirs, (weights, evaluations) = timed(lambda: fit_with_lbfgs(scenes[0]), 3)
    ours, fit = timed(lambda: fit_routes(scenes), 2)
    quality = agreement(fit.model.weights, weights, f"its {evaluations} evaluations")
    yield Row(f"Fit {walks}, `hyang_4`", ours, LBFGS, theirs, 4, quality)
    whole, _ = timed(lambda: fit_routes(prepare_scenes([(terrain, tracks)])).model, 2)
    extras = "The same from raw tracks, with intervals, blind baseline and tuning"
    yield Row(extras, whole)
    predictor = Predictor(fit.model, terrain)
    drag = "Predict one trip there: route, 20 samples, heat"
    yield Row(drag, timed(lambda: predictor.predict(*tracks.ends[0]))[0])
    yield Row("Expected routes of all its tracks", timed(lambda: predictor.routes(tracks))[0])
    yield Row("Footfall of all its tracks", timed(lambda: predictor.footfall(tracks))[0])

    browser = in_browser(terrain, tracks)
    quality = agreement(browser["weights"], fit.model.weights, "native")
    yield Row(f"Fit {walks} in the browser", browser["fit"], LBFGS, theirs, 1, quality)
    yield Row(f"{extras}, in the browser", browser["whole"])
    yield Row("Predict one trip, in the browser", browser["drag"])


def whole_fit(work: str, terrain: TerrainMap, count: int) -> Row:
    """Fit tracks simulated from known weights, once."""
    size = terrain.cell_lengths[0]
    truth = {name: w / size for name, w in zip(terrain.names, TRUTH.values(), strict=True)}
    tracks = simulated(terrain, count, truth)
    began = time.perf_counter()
    model = fit_routes(prepare_scenes([(terrain, tracks)])).model
    seconds = time.perf_counter() - began
    return Row(work, seconds, quality=agreement(model.weights, truth, "the truth"))


def large_map() -> Iterator[Row]:
    terrain = read_map(FOLDER / "landcover/lc_1991.asc")
    yield whole_fit("Fit 1,000 simulated tracks, `lc_1991` (46,545 cells)", terrain, 1000)
    weights = {name: w / 500 for name, w in zip(terrain.names, TRUTH.values(), strict=True)}
    tracks = simulated(terrain, 1000, weights)
    tracemalloc.start()
    next(fit_routes_steps(prepare_scenes([(terrain, tracks)])))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    yield Row("Its peak of allocated memory, up to the first step", peak / 1e6, unit="MB")
    predictor = Predictor(RouteModel.from_weights(weights, 500), terrain)
    longest = max(tracks, key=len)
    seconds, _ = timed(lambda: predictor.predict(longest[0], longest[-1]))
    yield Row(f"Predict its longest trip ({len(longest)} steps)", seconds)


def growth() -> Iterator[Row]:
    for side, count in ((50, 100), (50, 1000), (158, 100)):
        work = f"Fit {count:,} simulated tracks on {side} × {side} cells"
        yield whole_fit(work, patches(side, side), count)


def rows() -> Iterator[Row]:
    if CAMPUS.is_dir():
        yield from real_walks()
        yield from large_map()
    yield from growth()

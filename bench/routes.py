"""Routes from recorded tracks."""

import time
import tracemalloc
from collections.abc import Iterator

from bench.browser import in_browser
from bench.campus import CAMPUS, read_scene
from bench.routes_lbfgs import fit_with_lbfgs
from bench.rows import Row, timed
from grounds import TRUTH, patches, simulated
from public_data import FOLDER
from trodden.formats.files import read_map
from trodden.routes import (
    Predictor,
    RouteModel,
    TerrainMap,
    fit_routes,
    fit_routes_steps,
    prepare_scenes,
)

LBFGS = "L-BFGS with a sparse LU, native"

IN_BROWSER = """
from bench.rows import timed
from trodden.routes import *

terrain, tracks = TerrainMap(*place), Tracks.from_lines(lines)
scenes = prepare_scenes([(terrain, tracks)])
seconds, fit = timed(lambda: fit_routes(scenes), 2)
predictor = Predictor(fit.model, terrain)
result = {
    "fit": seconds,
    "weights": fit.model.weights,
    "whole": timed(lambda: fit_routes(prepare_scenes([(terrain, tracks)])).model, 3)[0],
    "trip": timed(lambda: predictor.predict(*tracks.ends[0]))[0],
    "routes": timed(lambda: predictor.routes(tracks))[0],
    "footfall": timed(lambda: predictor.footfall(tracks))[0],
}
"""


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

    place = terrain.classes, terrain.names, terrain.origin, terrain.step, terrain.units
    browser = in_browser(IN_BROWSER, place=place, lines=list(tracks))
    quality = agreement(browser["weights"], fit.model.weights, "native")
    yield Row(f"Fit {walks} in the browser", browser["fit"], LBFGS, theirs, 1, quality)

    whole, _ = timed(lambda: fit_routes(prepare_scenes([(terrain, tracks)])).model, 2)
    extras = "The same from raw tracks, with intervals, blind baseline and tuning"
    yield Row(extras, whole, browser=browser["whole"])
    predictor = Predictor(fit.model, terrain)
    for key, work, predict in (
        ("trip", "One trip: route, 20 samples, heat", lambda: predictor.predict(*tracks.ends[0])),
        ("routes", "Expected routes of all its tracks", lambda: predictor.routes(tracks)),
        ("footfall", "Footfall of all its tracks", lambda: predictor.footfall(tracks)),
    ):
        yield Row(work, timed(predict)[0], browser=browser[key])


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

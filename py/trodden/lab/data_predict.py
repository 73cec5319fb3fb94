"""The data view's predictions: one trip, the footfall of all the trips, and their files."""

from copy import copy
from typing import Any

import numpy as np

from trodden.arrays import Floats
from trodden.formats.ascii_grid import write_ascii_grid
from trodden.formats.model_file import parse_model
from trodden.formats.picture import write_picture
from trodden.formats.route_files import trip_routes, write_tracks
from trodden.lab.data_paint import Stroke
from trodden.lab.data_scenes import (
    SceneSpec,
    Upload,
    all_tracks,
    legend_of,
    remembered,
    terrain_of,
    tracks_of,
)
from trodden.lab.data_sheet import flat_lines
from trodden.routes import Prediction, Predictor
from trodden.worlds.terrain_map import BLOCKED

__all__ = ["export", "footfall", "trip"]

Ends = list[tuple[float, float]]  # as shares of the map's width and height
_SAMPLES = 12


@remembered(2)
def _predictor(model: Upload, scene: SceneSpec, plan: list[Stroke]) -> Predictor:
    fitted = parse_model(model["data"], model["name"]).model
    frame = all_tracks(scene)[0].frame if scene["tracks"] else "map"
    return Predictor(fitted, terrain_of(scene, plan), frame)


@remembered(3)
def _footfall(model: Upload, scene: SceneSpec, plan: list[Stroke]) -> tuple[Floats, list[str]]:
    predictor = _predictor(model, scene, plan)
    own = copy(predictor)  # whose notes will name the trips left out
    return own.footfall(tracks_of(scene)), own.notes


def _first_ends(scene: SceneSpec, predictor: Predictor) -> Floats:
    """The open cells nearest the ends of the longest trip, or nearest two opposite corners."""
    grid = predictor.grid
    wanted = np.array([[0.15], [0.85]]) * (grid.width, grid.height)
    if scene["tracks"]:
        ends = grid.to_cells(tracks_of(scene).ends).clip(0, (grid.width, grid.height))
        wanted = ends[np.hypot(*(ends[:, 1] - ends[:, 0]).T).argmax()]
    spots = np.argwhere(grid.classes != BLOCKED)[:, ::-1] + 0.5
    return grid.to_points([spots[np.hypot(*(spots - end).T).argmin()] for end in wanted])


def _predicted(
    model: Upload, scene: SceneSpec, plan: list[Stroke], ends: Ends | None
) -> tuple[Predictor, Floats, Prediction]:
    predictor, terrain = _predictor(model, scene, plan), terrain_of(scene)
    if ends:
        points = terrain.to_points(np.multiply(ends, (terrain.width, terrain.height)))
    else:
        points = _first_ends(scene, predictor)
    return predictor, points, predictor.predict(points[0], points[1], samples=_SAMPLES, seed=0)


def trip(model: Upload, scene: SceneSpec, plan: list[Stroke], ends: Ends | None) -> dict[str, Any]:
    predictor, points, prediction = _predicted(model, scene, plan, ends)
    grid, terrain = predictor.grid, terrain_of(scene)

    def length(line: Floats) -> float:
        return float(np.hypot(*(np.diff(grid.to_cells(line), axis=0) * grid.cell_lengths).T).sum())

    return {
        "ends": (terrain.to_cells(points) / (terrain.width, terrain.height)).tolist(),
        "points": points.tolist(),
        "route": flat_lines([grid.to_cells(prediction.route)]),
        "samples": flat_lines([grid.to_cells(sample) for sample in prediction.samples]),
        "heat": prediction.heat.astype(np.float32),
        "length": length(prediction.route),
        "straight": length(points),
        "notes": predictor.notes,
    }


def footfall(model: Upload, scene: SceneSpec, plan: list[Stroke]) -> dict[str, Any]:
    """Visits to each cell now and under the plan, with their sums over each class of ground."""
    results = [_footfall(model, scene, strokes) for strokes in ([], plan)]
    grids = [_predictor(model, scene, strokes).grid for strokes in ([], plan)]
    (before, _), (after, notes) = results
    shares = [
        {
            name: visits[grid.classes == code].sum() / visits.sum()
            for code, name in enumerate(grid.names)
        }
        for (visits, _), grid in zip(results, grids, strict=True)
    ]
    return {
        "before": before.astype(np.float32),
        "after": after.astype(np.float32),
        "change": (after - before).astype(np.float32),
        "moved": np.abs(after - before).sum() / (before.sum() + after.sum()),
        "shares": [
            {"name": name, "before": shares[0].get(name, 0.0), "after": share}
            for name, share in shares[1].items()
        ],
        "trips": len(tracks_of(scene)),
        "notes": notes,
    }


def export(
    name: str, model: Upload, scene: SceneSpec, plan: list[Stroke], ends: Ends | None, one: bool
) -> bytes:
    """The file of this name: routes, a grid of visits or a picture, for `one` trip or for all."""
    if one:
        predictor, _, prediction = _predicted(model, scene, plan, ends)
        routes, heat = trip_routes(prediction, predictor.frame), prediction.heat
    else:
        predictor, heat = _predictor(model, scene, plan), _footfall(model, scene, plan)[0]
        routes = copy(predictor).routes(tracks_of(scene))
    if name.endswith(".asc"):
        return write_ascii_grid(heat, predictor.grid)
    if name.endswith((".png", ".svg")):
        lines = routes if one else ()
        return write_picture(name, predictor.grid, heat, lines, legend_of(scene).colours)
    return write_tracks(routes, name)

"""The data view's files: what each is, and what they show before any fit."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any

import numpy as np

from trodden.errors import TroddenError
from trodden.formats import limits
from trodden.formats.colours import BLOCKED_COLOUR, class_colours
from trodden.formats.columns import Columns, choose_columns
from trodden.formats.kinds import kind_of
from trodden.formats.legend import parse_legend
from trodden.formats.map_files import example_files, map_files
from trodden.formats.model_file import parse_model
from trodden.formats.tracks import preview_table
from trodden.lab.data_paint import Stroke
from trodden.lab.data_scenes import (
    SceneSpec,
    Upload,
    all_tracks,
    legend_of,
    raster_of,
    remembered,
    scenes_of,
    terrain_of,
    tracks_of,
)
from trodden.lab.data_sheet import MOST_GROUPS, flat_lines, ground_of, track_lines
from trodden.routes.grids import default_cell_size, in_frame, resample
from trodden.worlds.terrain_map import TerrainMap
from trodden.worlds.tracks import Tracks

__all__ = ["check_size", "example", "kind", "painted_map", "survey"]

_MOST_VALUES = 200


def check_size(size: int, name: str) -> None:
    limits.check_file_size(size, name)


def kind(file: Upload) -> str:
    """A model or a legend is read at once, so that a damaged one cannot displace a good one."""
    found = kind_of(file["data"], file["name"])
    if found in ("model", "legend"):
        (parse_model if found == "model" else parse_legend)(file["data"], file["name"])
    return found


def example() -> dict[str, bytes]:
    return example_files()


def painted_map(scene: SceneSpec) -> dict[str, bytes]:
    return map_files(terrain_of(scene))


def survey(
    scene: SceneSpec,
    pooled: list[SceneSpec],
    cell_size: float | None,
    group_by: str | None,
    plan: list[Stroke],
    extras: list[str],
) -> dict[str, Any]:
    """All that can be shown of one scene. A fault in one part leaves the others to be seen."""
    result: dict[str, Any] = {"problems": [], "notes": []}

    @contextmanager
    def attempt() -> Iterator[None]:
        try:
            yield
        except TroddenError as error:
            result["problems"] += [str(error)] * (str(error) not in result["problems"])

    tracks = traced = None
    if model := scene["model"]:
        cell_size = parse_model(model["data"], model["name"]).model.cell_size
    if scene["tracks"]:
        with attempt():
            result["table"] = _table(scene["tracks"][0], scene["columns"])
        with attempt():
            everything, notes = all_tracks(scene)
            result["notes"] += notes
            result["choices"] = _choices(everything)
            tracks = tracks_of(scene)
    with attempt():
        terrain = terrain_of(scene)
        terrain = in_frame(terrain, tracks.frame) if tracks else terrain
        if scene["map"]:
            raster, legend = raster_of(scene)
            legend.note_gaps(raster, scene["map"]["name"], result["notes"].append)
        result["units"], result["unit"] = terrain.units, terrain.length_unit
        result["classes"] = _classes(scene, extras)
        with attempt():
            if pooled and not model:
                together = scenes_of(pooled, cell_size)
                cell_size = together[0].cell_size
                if scene in pooled and len(together) == len(pooled):
                    traced = together[pooled.index(scene)]
        with attempt():
            if tracks and not traced:
                traced = scenes_of([scene], cell_size)[0]
        grid = None
        with attempt():
            cell_size = cell_size or default_cell_size(terrain)
            grid = traced.grid if traced else resample(terrain, cell_size)
        grid = grid or resample(terrain, default_cell_size(terrain))
        result["sheet"] = _sheet(scene, terrain, grid, plan, result["classes"]) | {
            "cell_size": grid.cell_lengths[0],
            "tracks": track_lines(tracks, grid, group_by) if tracks else [],
        }
        if traced:
            result["tally"] = asdict(traced.tally)
            result["sheet"]["walks"] = flat_lines([grid.to_cells(line) for line in traced.lines()])
    return result


@remembered(2)
def _table(file: Upload, given: dict[str, str | None]) -> dict[str, object] | None:
    table = preview_table(file["data"], file["name"], Columns(**given))
    if table is None:
        return None
    known = {role: title for role, title in given.items() if title in [*table.header, "none"]}
    return {"header": table.header, "chosen": asdict(choose_columns(table, Columns(**known)))}


def _choices(tracks: Tracks) -> list[dict[str, object]]:
    """The columns that are worth filtering by, with their values."""
    choices = []
    for column, cells in tracks.columns.items():
        values = set(cells)
        if len(values) <= _MOST_VALUES:
            groups = 1 < len(values) <= MOST_GROUPS
            choices.append({"column": column, "values": sorted(values), "groups": groups})
    return sorted(choices, key=lambda choice: not choice["groups"])


def _classes(scene: SceneSpec, extras: list[str]) -> list[dict[str, Any]]:
    """One row for each class that the files or the user name, under its name before any change."""
    raster, given = raster_of(scene)
    legend = legend_of(scene)
    painted = [stroke["name"] for stroke in scene["ground"] if stroke["name"]]
    originals = list(dict.fromkeys([*given.names_of(raster).values(), *painted, *extras]))
    names = [scene["names"].get(original, original) for original in originals]
    distinct = list(dict.fromkeys(names))
    colours = dict(zip(distinct, class_colours(distinct, legend.colours), strict=True))
    return [
        {
            "original": original,
            "name": name,
            "blocked": name in legend.blocked,
            "colour": BLOCKED_COLOUR if name in legend.blocked else colours[name],
        }
        for original, name in zip(originals, names, strict=True)
    ]


def _sheet(
    scene: SceneSpec,
    terrain: TerrainMap,
    grid: TerrainMap,
    plan: list[Stroke],
    classes: list[dict[str, Any]],
) -> dict[str, Any]:
    """The ground on the model's cells and finer, as indices into `classes`."""
    rows = [row["name"] for row in classes]

    def on_rows(source: TerrainMap, across: int) -> dict[str, object]:
        codes = np.array([rows.index(name) if name in rows else -1 for name in source.names] + [-1])
        cells = codes[ground_of(source, grid, across)]
        return {"width": cells.shape[1], "height": cells.shape[0], "classes": cells}

    finest = round(abs(grid.step[0] / terrain.step[0]))
    across = max(1, min(finest, 700 // max(grid.width, grid.height)))
    extent = np.multiply((terrain.width, terrain.height), terrain.step)
    return {
        "width": grid.width,
        "height": grid.height,
        "span": (extent / grid.step).tolist(),
        "cells": on_rows(grid, 1),
        "ground": on_rows(terrain, across),
        "planned": on_rows(terrain_of(scene, plan), across) if plan else None,
    }

"""Resample a terrain map to the square cells that routes are modelled on."""

import math
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from trodden.arrays import Indices, Mask
from trodden.errors import TroddenError
from trodden.worlds.terrain_map import BLOCKED, TerrainMap, metres_per_degree
from trodden.worlds.tracks import Frame

MAX_OPEN_CELLS = 600_000
MAX_GRID_CELLS = 4_000_000

_DEFAULT_OPEN_CELLS = 100_000
_STRIDE = 1.0  # metres
_MIN_CELLS_ACROSS = 32
_LARGEST_DRAWN_GRID = 65_536  # an image with more pixels is a picture of the ground
_PICTURE_CELLS = 2_500
_SAMPLES_ACROSS = 8
_COARSEST_DEGREES = 0.1  # 11 km: a grid of larger cells near the origin is a site plan in metres


def in_frame(terrain: TerrainMap, frame: Frame) -> TerrainMap:
    """The map as the tracks see it: a grid file does not say that it is in degrees."""
    fine = max(map(abs, terrain.step)) < _COARSEST_DEGREES
    if frame == "degrees" and terrain.units == "metres" and terrain.could_be_degrees and fine:
        return replace(terrain, units="degrees")
    return terrain


def default_cell_size(terrain: TerrainMap) -> float:
    """About a stride, but no finer than the map, and coarse enough to fit in good time.

    A picture with no scale is cut into some 2,500 cells, or more if a class would be lost.
    """
    width, height = terrain.cell_lengths
    native = max(width, height)
    open_area = np.count_nonzero(terrain.classes != BLOCKED) * width * height
    area = terrain.classes.size * width * height
    affordable = math.sqrt(max(open_area / _DEFAULT_OPEN_CELLS, 2 * area / MAX_GRID_CELLS))
    finest = native * max(1, math.ceil(affordable / native))
    if terrain.length_unit == "metre":
        longest = max(terrain.width * width, terrain.height * height)
        size = max(finest, min(_STRIDE, longest / _MIN_CELLS_ACROSS))
        return finest if size == finest and width == height else float(f"{size:.3g}")
    if terrain.classes.size <= _LARGEST_DRAWN_GRID:
        return finest
    shortest = min(terrain.width * width, terrain.height * height)
    coarsest = min(math.sqrt(area / _PICTURE_CELLS), shortest / _MIN_CELLS_ACROSS)
    size = max(finest, native * round(coarsest / native))
    while size > finest and _loses_a_class(terrain, resample(terrain, size)):
        size = max(finest, native * (size / native // 2))
    return size


def _loses_a_class(terrain: TerrainMap, grid: TerrainMap) -> bool:
    """Whether a class that covers 0.5% of the map has lost three tenths of its pixels."""
    stride = math.isqrt(terrain.classes.size) // 300 | 1
    rows, columns = (
        (np.arange(0.5, pixels, stride) * terrain.step[axis] / grid.step[axis]).astype(np.intp)
        for axis, pixels in ((1, terrain.height), (0, terrain.width))
    )
    before, after = terrain.classes[::stride, ::stride] + 1, grid.classes[rows][:, columns] + 1
    total, kept = (
        np.bincount(before.ravel()),
        np.bincount(before.ravel(), (before == after).ravel()),
    )
    return bool(((total > 0.005 * before.size) & (kept < 0.7 * total)).any())


def resample(terrain: TerrainMap, cell_size: float) -> TerrainMap:
    """The map on square cells of `cell_size`, each taking the class that covers most of it."""
    if not 0 < cell_size < math.inf:
        raise TroddenError(f"The cell size must be a positive number, not {cell_size}.")
    _check_flat(terrain)
    across, down = (cell_size / length for length in terrain.cell_lengths)
    if math.isclose(across, 1) and math.isclose(down, 1):
        grid = terrain
    else:
        columns, rows = terrain.width / across, terrain.height / down
        if max(columns, 1) * max(rows, 1) > MAX_GRID_CELLS:
            raise _too_many(terrain, cell_size, columns * rows, MAX_GRID_CELLS)
        if max(columns, rows) < 3 <= max(terrain.width, terrain.height):
            raise TroddenError(
                f"The map is under three cells across at a cell size of {cell_size:g} "
                f"{terrain.length_unit}s. Check its scale, or choose smaller cells."
            )
        classes = _majority(
            terrain, _samples(terrain.height, down), _samples(terrain.width, across)
        )
        walls, blocked = terrain.classes == BLOCKED, classes == BLOCKED
        if walls.any():
            thin = _thin_walls(walls, blocked, down, across)
            classes[thin | _thin_walls(walls.T, blocked.T, across, down).T] = BLOCKED
        step = (terrain.step[0] * across, terrain.step[1] * down)
        grid = replace(terrain, classes=classes, step=step)
    open_cells = int(np.count_nonzero(grid.classes != BLOCKED))
    if open_cells > MAX_OPEN_CELLS:
        raise _too_many(terrain, cell_size, open_cells, MAX_OPEN_CELLS)
    if not open_cells:
        raise TroddenError("Every cell of the map is blocked or has no data.")
    return grid


def _samples(pixels: int, per_cell: float) -> Indices:
    """The pixels that each cell looks at along one axis, [cells, samples]."""
    count = min(math.ceil(per_cell - 1e-6), _SAMPLES_ACROSS)
    cells = np.arange(max(1, math.ceil(pixels / per_cell - 1e-6)))
    places = (cells[:, None] + (np.arange(count) + 0.5) / count) * per_cell
    return np.minimum(places, pixels - 1).astype(np.intp)


def _majority(terrain: TerrainMap, rows: Indices, columns: Indices) -> NDArray[np.int16]:
    seen = np.stack([terrain.classes[r][:, c] for r in rows.T for c in columns.T])
    totals = np.bincount(seen.ravel() + 1)
    winner = np.zeros(seen.shape[1:], dtype=np.int16)
    most = np.zeros(winner.shape, dtype=np.uint8)
    # The rarest class goes first and keeps ties, so that narrow paths survive.
    for code in np.argsort(totals, kind="stable")[np.count_nonzero(totals == 0) :] - 1:
        votes = (seen == code).sum(axis=0, dtype=np.uint8)
        winner[votes > most] = code
        most = np.maximum(most, votes)
    return winner


def _thin_walls(walls: Mask, blocked: Mask, down: float, across: float) -> Mask:
    """The cells with a blocked pixel between their centre and an open neighbour in their row.

    Blocking those keeps a fence closed although it covers too little of any cell to win it.
    """
    height, width = walls.shape
    rows = np.minimum((np.arange(blocked.shape[0]) + 0.5) * down, height - 1).astype(np.intp)
    passed = np.pad(walls[rows].cumsum(axis=1, dtype=np.int32), ((0, 0), (1, 0)))
    stops = np.minimum(np.arange(2 * blocked.shape[1] + 1) * across / 2 + 1e-6, width - 1)
    edges, centres = np.round(stops[2:-1:2]).astype(np.intp), stops[1::2].astype(np.intp)
    both_open = ~blocked[:, :-1] & ~blocked[:, 1:]
    thin = np.zeros(blocked.shape, dtype=bool)
    thin[:, :-1] = both_open & (passed[:, edges] > passed[:, centres[:-1]])
    thin[:, 1:] |= both_open & (passed[:, centres[1:] + 1] > passed[:, edges])
    return thin


def _check_flat(terrain: TerrainMap) -> None:
    if terrain.units == "degrees":
        extent = terrain.extent
        east, _ = metres_per_degree(
            np.clip([extent.y_min, extent.y_max, 0], extent.y_min, extent.y_max)
        )
        if east.min() < 0.9 * east.max():
            raise TroddenError(
                f"The map spans latitudes {extent.y_min:g} to {extent.y_max:g}, too many for its "
                "cells to be of one size. Project the map and the tracks to metres."
            )


def _too_many(terrain: TerrainMap, cell_size: float, cells: float, limit: int) -> TroddenError:
    return TroddenError(
        f"At a cell size of {cell_size:g} {terrain.length_unit}s the map has {cells:,.0f} cells, "
        f"and the limit is {limit:,}. Crop the map, or fit with larger cells."
    )

"""Trace a line of points through the cells of a grid, as walks that each have a destination."""

import math
from collections import Counter

import numpy as np

from trodden.arrays import Floats, Indices
from trodden.worlds.terrain_map import BLOCKED

Cell = tuple[int, int]

_LOOP_STEPS = 4
_LOOP_REACH = 3
_RESTING_VISITS = 4
_TURN_BACK_SAMPLES = 48
_SHUNNED_SHARE = 0.1


def trace(points: Floats) -> list[Cell]:
    """The chain of neighbouring cells that follows `points` [n, 2], given as (column, row).

    The chain moves on when the line is a whole cell from the centre of its last one. So a
    straight line gives the shortest chain however often it was sampled, and a walker who sways
    across the edge of a cell stays put.
    """
    line = (points - 0.5).tolist()
    x, y = line[0]
    column, row = math.floor(x + 0.5), math.floor(y + 0.5)
    cells = [(column, row)]
    for to_x, to_y in line:
        while abs(to_x - column) >= 1 or abs(to_y - row) >= 1:
            dx, dy = to_x - x, to_y - y
            share = min(
                (column + math.copysign(1, dx) - x) / dx if dx else 1.0,
                (row + math.copysign(1, dy) - y) / dy if dy else 1.0,
            )
            x, y = x + share * dx, y + share * dy
            column, row = math.floor(x + 0.5), math.floor(y + 0.5)
            cells.append((column, row))
        x, y = to_x, to_y
    last = (math.floor(x + 0.5), math.floor(y + 0.5))
    return cells if last == cells[-1] else [*cells, last]


def without_dithering(cells: list[Cell], *, exact: bool) -> list[Cell]:
    """Remove small loops, which are someone standing about and no part of a route.

    `exact` cells have no noise, so there a loop goes only if it keeps returning to one cell.
    """
    visits = Counter(cells)
    if len(visits) == len(cells):
        return cells
    last = {cell: index for index, cell in enumerate(cells)}
    kept, index = [], 0
    while index < len(cells):
        cell = column, row = cells[index]
        kept.append(cell)
        loop = cells[index : last[cell]]
        is_rest = visits[cell] >= _RESTING_VISITS if exact else len(loop) >= _LOOP_STEPS
        # Milling about covers little ground for its length; a round trip goes somewhere.
        reach = max(_LOOP_REACH, math.sqrt(len(loop)))
        if is_rest and all(abs(c - column) <= reach and abs(r - row) <= reach for c, r in loop):
            index = last[cell]
        index += 1
    return kept


def open_stretches(cells: Indices, classes: np.ndarray) -> list[Indices]:
    """Cut a chain [n, 2] where it crosses blocked cells. One that only clips a corner is kept."""
    cells = cells[classes[cells[:, 1], cells[:, 0]] != BLOCKED]
    cells = cells[np.diff(cells, axis=0, prepend=-1).any(axis=1)]
    (columns, rows), (next_columns, next_rows) = cells[:-1].T, cells[1:].T
    squeezed = (classes[rows, next_columns] == BLOCKED) & (classes[next_rows, columns] == BLOCKED)
    broken = squeezed | (np.abs(np.diff(cells, axis=0)) > 1).any(axis=1)
    return np.split(cells, np.flatnonzero(broken) + 1) if len(cells) else []


def legs(cells: Indices, classes: np.ndarray, *, exact: bool) -> list[Indices]:
    """Cut a chain where the walker went somewhere and turned back: that was a destination."""
    done, waiting = [], [cells]
    while waiting:
        chain = waiting.pop()
        turn = _turning_point(chain, classes, least=10 if exact else 3)
        if turn is None:
            done.append(chain)
        else:
            waiting += [chain[turn:], chain[: turn + 1]]
    return done


def _turning_point(cells: Indices, classes: np.ndarray, least: float) -> int | None:
    """The tip of an excursion that the ground does not explain.

    An excursion goes further from two of the chain's cells than they are from each other.
    """
    if len(cells) < 2 * least + 1:
        return None
    picks = np.linspace(0, len(cells) - 1, min(len(cells), _TURN_BACK_SAMPLES)).astype(np.intp)
    places = cells[picks, 0] + 1j * cells[picks, 1]
    apart = np.abs(places[:, None] - places)
    furthest = np.maximum.accumulate(np.triu(apart), axis=1)
    furthest_back = np.maximum.accumulate(np.triu(apart)[::-1], axis=0)[::-1]
    excess = np.triu(np.minimum(furthest, furthest_back) - 1.5 * apart)
    first, last = np.unravel_index(excess.argmax(), excess.shape)
    if excess[first, last] < least:
        return None
    stretch = cells[picks[first] : picks[last] + 1]
    away = np.minimum(np.hypot(*(stretch - stretch[0]).T), np.hypot(*(stretch - stretch[-1]).T))
    tip = int(away.argmax())
    return None if _is_detour(stretch, tip, classes) else int(picks[first]) + tip


def _is_detour(stretch: Indices, tip: int, classes: np.ndarray) -> bool:
    """Whether ground that the walker shuns lies between the way out and the way back.

    In doubt it is not: a detour cut in two loses a little evidence, but a round trip left whole
    makes all ground look alike.
    """
    walked = classes[stretch[:, 1], stretch[:, 0]]
    usual = np.flatnonzero(np.bincount(walked) > _SHUNNED_SHARE * len(walked))
    for out, back in np.linspace((0, len(stretch) - 1), tip, 3, endpoint=False).astype(np.intp):
        short_cut = np.array(trace(np.add(stretch[[out, back]], 0.5)), dtype=np.intp)[1:-1]
        if np.isin(classes[short_cut[:, 1], short_cut[:, 0]], usual).all():
            return False
    return True

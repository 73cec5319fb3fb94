"""Brush strokes on a terrain map."""

from dataclasses import replace
from typing import TypedDict

import numpy as np

from trodden.worlds.terrain_map import BLOCKED, TerrainMap


class Stroke(TypedDict):
    """Lengths are shares of the map's width and height, so they outlast a change of scale."""

    name: str | None  # None paints an obstacle
    radius: tuple[float, float]
    points: list[tuple[float, float]]


def painted(terrain: TerrainMap, strokes: list[Stroke]) -> TerrainMap:
    if not strokes:
        return terrain
    names = tuple(dict.fromkeys([*terrain.names, *(s["name"] for s in strokes if s["name"])]))
    classes = terrain.classes.copy()
    size = np.array([terrain.width, terrain.height])
    for stroke in strokes:
        code = names.index(stroke["name"]) if stroke["name"] else BLOCKED
        # Even the finest brush reaches the middle of the cell that it is in.
        radius = np.maximum(stroke["radius"] * size, 0.71)
        for centre in np.reshape(stroke["points"], (-1, 2)) * size:
            (left, top), (right, bottom) = np.clip(
                [centre - radius, centre + radius + 1], 0, size
            ).astype(np.intp)
            across = (np.arange(left, right) + 0.5 - centre[0]) / radius[0]
            down = (np.arange(top, bottom) + 0.5 - centre[1]) / radius[1]
            classes[top:bottom, left:right][across**2 + down[:, None] ** 2 <= 1] = code
    return replace(terrain, classes=classes, names=names)

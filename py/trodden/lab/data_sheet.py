"""Ground and lines in the form that the data view draws: in cells of the model's grid."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from trodden.arrays import Floats
from trodden.routes.scenes import cells_of
from trodden.worlds.terrain_map import TerrainMap
from trodden.worlds.tracks import Tracks

MOST_GROUPS = 12
_MOST_POINTS = 60_000
_MOST_LINES = 2_000


def ground_of(terrain: TerrainMap, grid: TerrainMap, across: int) -> NDArray[np.int16]:
    """The terrain's class at `across` by `across` spots in each of the grid's cells."""
    columns, rows = (
        np.minimum((np.arange(cells * across) + 0.5) / across * coarse / fine, size - 1)
        for cells, coarse, fine, size in zip(
            (grid.width, grid.height),
            grid.step,
            terrain.step,
            (terrain.width, terrain.height),
            strict=True,
        )
    )
    return terrain.classes[rows.astype(np.intp)][:, columns.astype(np.intp)]


def flat_lines(lines: Sequence[Floats]) -> dict[str, object]:
    """Lines end to end, thinned to what a screen can show. Each keeps its two ends."""
    lines = lines[:: 1 + len(lines) // _MOST_LINES]
    stride = 1 + sum(map(len, lines)) // _MOST_POINTS
    thinned = [np.concatenate([line[:-1:stride], line[-1:]]) for line in lines]
    points = np.concatenate([np.empty((0, 2)), *thinned])
    return {
        "points": points.clip(-1e6, 1e6).astype(np.float32),
        "offsets": np.cumsum([0, *map(len, thinned)]),
    }


def track_lines(tracks: Tracks, grid: TerrainMap, group_by: str | None) -> list[dict[str, object]]:
    """The tracks as one set of lines, or one for each value of a column."""
    groups = {"": tracks}
    if group_by and group_by in tracks.columns and len(tracks.values(group_by)) <= MOST_GROUPS:
        groups = tracks.groups(group_by)
    return [
        {"label": label, "count": len(members)}
        | flat_lines(np.split(cells_of(grid, members.points), members.offsets[1:-1]))
        for label, members in groups.items()
    ]

"""A map as its file gives it, before a legend names the classes."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from trodden.errors import TroddenError
from trodden.formats import limits
from trodden.worlds.terrain_map import TerrainMap

_CELLS_AT_ONCE = 1_000_000


@dataclass(frozen=True)
class Raster:
    """`aliases` are other ways for a legend to refer to the classes, each one key a class:
    a palette's entry is both a number and a colour. `colours` are by the terrain's own names."""

    terrain: TerrainMap
    aliases: tuple[tuple[str, ...], ...] = ()
    colours: dict[str, str] = field(default_factory=dict)


def code_name(code: int) -> str:
    return f"class {code}"


def number_values(values: NDArray[np.generic], name: str) -> tuple[NDArray[np.int16], list[int]]:
    """Each cell's index among the distinct values, and those values in order.

    Maps are mostly long runs of one value, so only the runs are sorted.
    """
    flat = values.ravel()
    blocks = [slice(i, i + _CELLS_AT_ONCE) for i in range(0, flat.size, _CELLS_AT_ONCE)]
    distinct = flat[:1]
    for block in blocks:
        distinct = np.union1d(distinct, flat[block][_run_starts(flat[block])])
        if len(distinct) > limits.CLASSES + 1:  # one may be "no data"
            raise TroddenError(
                f"{name}: has more than {limits.CLASSES} different values, so it is not a map of "
                "classes; use one code or flat colour for each kind of ground, with no smoothing"
            )
    indices = np.empty(flat.size, dtype=np.int16)
    for block in blocks:
        starts = _run_starts(flat[block])
        found = np.searchsorted(distinct, flat[block][starts]).astype(np.int16)
        indices[block] = np.repeat(found, np.diff(starts, append=len(flat[block])))
    return indices.reshape(values.shape), distinct.tolist()


def _run_starts(values: NDArray[np.generic]) -> NDArray[np.intp]:
    return np.flatnonzero(np.concatenate([[True], values[1:] != values[:-1]]))


def without(indices: NDArray[np.int16], absent: list[bool], name: str) -> NDArray[np.int16]:
    """Renumber the values that are classes, and block the cells of those marked `absent`."""
    if all(absent):
        raise TroddenError(f"{name}: has no data in any cell")
    if not any(absent):
        return indices
    return np.where(absent, -1, np.cumsum(np.logical_not(absent)) - 1).astype(np.int16)[indices]


def placed(
    classes: NDArray[np.int16],
    names: tuple[str, ...],
    origin: tuple[float, float],
    step: tuple[float, float],
    name: str,
) -> TerrainMap:
    """A map on the ground. Nobody maps in millimetres, so cells that small are in degrees."""
    try:
        terrain = TerrainMap(classes, names, origin, step, "metres")
        if terrain.could_be_degrees and max(map(abs, step)) < 0.005:
            return TerrainMap(classes, names, origin, step, "degrees")
    except TroddenError as error:
        raise TroddenError(f"{name}: {error}") from None
    return terrain

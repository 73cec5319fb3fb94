"""Maps from a file of any supported kind, told apart by what it holds."""

import re
from dataclasses import replace

import numpy as np

from trodden.errors import TroddenError
from trodden.formats.ascii_grid import parse_ascii_grid
from trodden.formats.kinds import GRID_HEADER, PNG_SIGNATURE, refuse_unsupported
from trodden.formats.legend import Legend
from trodden.formats.raster import Raster, number_values, without
from trodden.formats.text import decode
from trodden.worlds.park import GATE, TERRAINS, WALL, Park
from trodden.worlds.terrain_map import TerrainMap, Units
from trodden.worlds.tracks import Frame


def parse_map(
    data: bytes, name: str, world: tuple[bytes, str] | None = None, legend: Legend | None = None
) -> Raster:
    """Read a PNG with its world file, an ASCII grid, or a park with the legend's letters."""
    refuse_unsupported(data, name)
    if data.startswith(PNG_SIGNATURE):
        from trodden.formats.image_map import parse_png

        return parse_png(data, name, world)
    text = decode(data, name)
    if GRID_HEADER.search(text, 0, 20_000):
        return parse_ascii_grid(text, name)
    if re.search(r"[\d,;<{]", text):
        raise TroddenError(
            f"{name}: is not a map: it is neither a PNG, nor an ASCII grid with an ncols line, "
            "nor a park of letters"
        )
    return _parse_park(text, name, legend or Legend())


def _parse_park(text: str, name: str, legend: Legend) -> Raster:
    own = {key: key for key in legend.names if len(key) == 1 and key not in (GATE, WALL)}
    terrains = own | dict(TERRAINS)
    try:
        park = Park.from_text(text, list(terrains.items()))
    except TroddenError as error:
        raise TroddenError(f"{name}: {error}") from None
    indices, points = number_values(park.cells.view(np.uint32), name)
    classes = without(indices, [chr(point) == WALL for point in points], name)
    letters = tuple(chr(point) for point in points if chr(point) != WALL)
    names = tuple((terrains | {GATE: "gate"})[letter] for letter in letters)
    return Raster(TerrainMap(classes, names), (letters,))


def measured(
    terrain: TerrainMap, units: Units | None, scale: float | None, name: str
) -> TerrainMap:
    """The map in the units that the user gives. `scale` is for a map in pixels only."""
    units = units or terrain.units
    try:
        return replace(terrain, units=units, scale=scale if units == "pixels" else None)
    except TroddenError as error:
        raise TroddenError(f"{name}: {error}") from None


def frame_of(units: Units | None) -> Frame | None:
    """What the user's units say of the tracks."""
    return None if units is None else "degrees" if units == "degrees" else "map"

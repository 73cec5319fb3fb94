"""ESRI ASCII grids: read as maps of class codes, and written from any values on a map."""

import io
import math
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

import numpy as np
from numpy.typing import NDArray

from trodden.arrays import Floats
from trodden.errors import TroddenError
from trodden.formats import limits
from trodden.formats.numbers import read_numbers
from trodden.formats.raster import Raster, code_name, number_values, placed, without
from trodden.formats.text import quoted
from trodden.worlds.terrain_map import BLOCKED, TerrainMap

NO_DATA = -9999
_KEYS = r"ncols|nrows|[xy]ll(?:corner|cent(?:er|re))|cell_?size|d[xy]|no_?data(?:_value)?"
_HEADER_LINE = re.compile(rf"^[ \t]*({_KEYS})(?![\w])[ \t:=]*(\S*).*\n?", re.I | re.M)
_PIECE = re.compile(r".{1,500000}\S*", re.S)
_ABSENT = np.iinfo(np.int32).min


def parse_ascii_grid(text: str, name: str) -> Raster:
    header, start = _header(text, name)

    def need(*keys: str) -> float:
        for key in keys:
            if key in header:
                return header[key]
        raise TroddenError(f"{name}: the header has no {keys[0]} line")

    if not all(size >= 1 and size.is_integer() for size in (need("ncols"), need("nrows"))):
        raise TroddenError(f"{name}: ncols and nrows must be whole numbers above zero")
    width, height = int(header["ncols"]), int(header["nrows"])
    limits.check_map_size(width, height, name)
    dx, dy = need("cellsize", "dx"), need("cellsize", "dy")
    if not (dx > 0 and dy > 0):
        raise TroddenError(f"{name}: cellsize must be above zero")
    left = need("xllcorner", "xllcenter") - dx / 2 * ("xllcorner" not in header)
    bottom = need("yllcorner", "yllcenter") - dy / 2 * ("yllcorner" not in header)

    codes = _codes(text, start, width, height, header.get("nodata", NO_DATA), name)
    indices, values = number_values(codes, name)
    classes = without(indices, [value == _ABSENT for value in values], name)
    names = tuple(code_name(value) for value in values if value != _ABSENT)
    return Raster(placed(classes, names, (left, bottom + height * dy), (dx, -dy), name))


def _header(text: str, name: str) -> tuple[dict[str, float], int]:
    """The header's numbers by key, and where the cells start."""
    header, end = {}, 0
    for line in _HEADER_LINE.finditer(text, 0, 20_000):
        key = line[1].lower().replace("_", "").replace("centre", "center").removesuffix("value")
        place = partial(_line_place, text, line.start(), name)
        header[key] = float(read_numbers([line[2]], place)[0])
        if key != "nodata" and not math.isfinite(header[key]):
            raise TroddenError(f"{place(0)}: {line[1]} needs a number")
        end = line.end()
    return header, end


def _line_place(text: str, start: int, name: str, word: int) -> str:
    """The line of the word that is `word` words after `start`."""
    words = re.compile(r"\S+").finditer(text, start)
    position = next((found.start() for i, found in enumerate(words) if i == word), len(text))
    line = text.count("\n", 0, position) + 1
    return f"{name}, line {line}"


def _pieces(text: str, start: int, name: str) -> Iterator[tuple[int, Floats]]:
    """The numbers, a stretch of text at a time, because rows may wrap at any width."""
    for piece in _PIECE.finditer(text, start):
        line = piece[0].replace("\n", " ")
        if line.isspace():
            continue
        with suppress(ValueError):
            kind = float if any(mark in line for mark in ".eEnN") else np.int64
            yield piece.start(), np.loadtxt([line], kind, comments=None, ndmin=1).astype(float)
            continue
        place = partial(_line_place, text, piece.start(), name)
        yield piece.start(), read_numbers(line.split(), place)


def _codes(
    text: str, start: int, width: int, height: int, no_data: float, name: str
) -> NDArray[np.int32]:
    size, count = width * height, 0
    codes = np.empty(min(size, len(text)), dtype=np.int32)
    for position, numbers in _pieces(text, start, name):
        absent = np.isnan(numbers) | (numbers == no_data) | (numbers < -1e30)
        wrong = ~absent & ((numbers != np.round(numbers)) | (np.abs(numbers) >= 2**31))
        if wrong.any():
            place = _line_place(text, position, name, int(np.argmax(wrong)))
            raise TroddenError(
                f"{place}: {quoted(numbers[wrong][0])} is not a class code; "
                "reclassify measurements into whole numbers first"
            )
        count += len(numbers)
        if count > size:
            break
        codes[count - len(numbers) : count] = np.where(absent, _ABSENT, numbers)
    if count != size:
        found = "more" if count > size else f"only {count:,}"
        raise TroddenError(
            f"{_uneven_row(text, start, width, name)}: the header promises {height:,} rows of "
            f"{width:,} cells, {size:,} in all, but there are {found}"
        )
    return codes.reshape(height, width)


def _uneven_row(text: str, start: int, width: int, name: str) -> str:
    for line in re.compile(r"\S.*").finditer(text, start):
        if len(line[0].split(maxsplit=width)) != width:
            return _line_place(text, line.start(), name, 0)
    return name


def write_ascii_grid(values: Floats, terrain: TerrainMap) -> bytes:
    """`values` [H, W] in the map's own coordinates, with no data in its blocked cells.

    A grid's first row has the greatest y, so the rows of an image, whose y runs down, are reversed.
    """
    dx, dy = terrain.step
    extent = terrain.extent
    header = {"ncols": terrain.width, "nrows": terrain.height}
    sizes = {"cellsize": abs(dx)}
    if not math.isclose(abs(dx), abs(dy), rel_tol=1e-9):
        sizes = {"dx": abs(dx), "dy": abs(dy)}  # GDAL's extension for cells that are not square
    corner = {"xllcorner": extent.x_min, "yllcorner": extent.y_min}
    lines = [f"{key} {value:.15g}" for key, value in (header | corner | sizes).items()]
    cells = np.where(terrain.classes == BLOCKED, NO_DATA, np.round(values, 9))
    file = io.BytesIO()
    np.savetxt(
        file,
        cells[:: -1 if dy > 0 else 1, :: -1 if dx < 0 else 1],
        fmt="%.6g",
        header="\n".join([*lines, f"NODATA_value {NO_DATA}"]),
        comments="",
    )
    return file.getvalue()

"""A picture of a map with footfall and routes over it, as PNG or as SVG with a key."""

import base64
import html
from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import NDArray

from trodden.arrays import Floats
from trodden.errors import TroddenError
from trodden.formats.colours import BLOCKED_COLOUR, class_colours
from trodden.formats.pixels import write_png
from trodden.worlds.terrain_map import TerrainMap

_HEAT, _ROUTE = "#d9480f", "#1b2a55"
_SIDE = 900
_KEY_WIDTH, _KEY_ROW = 230, 24


def check_picture_name(name: str) -> None:
    if not name.lower().endswith((".png", ".svg")):
        raise TroddenError(f"{name}: a picture's name must end in .png or .svg")


def write_picture(
    name: str,
    terrain: TerrainMap,
    heat: Floats | None = None,
    routes: Iterable[Floats] = (),
    colours: Mapping[str, str] | None = None,
) -> bytes:
    """`heat` [H, W] lies on the map's cells, and `routes` are in its coordinates."""
    check_picture_name(name)
    palette = class_colours(terrain.names, colours or {})
    zoom = max(1, _SIDE // max(terrain.width, terrain.height))
    image = np.array([_levels(colour) for colour in [*palette, BLOCKED_COLOUR]])[terrain.classes]
    if heat is not None and heat.max() > 0:
        strength = 0.9 * np.sqrt(np.maximum(heat, 0) / heat.max())[..., None]
        image = (image * (1 - strength) + _levels(_HEAT) * strength).astype(np.uint8)
    image = image.repeat(zoom, axis=0).repeat(zoom, axis=1)
    lines = [terrain.to_cells(route) * zoom for route in routes]
    if name.lower().endswith(".png"):
        for line in lines:
            _draw(image, line)
        return write_png(image)
    key = [*zip(terrain.names, palette, strict=True)]
    key += [("blocked or no data", BLOCKED_COLOUR)] * bool((terrain.classes < 0).any())
    key += [(f"visits a cell, up to {heat.max():.3g}", _HEAT)] if heat is not None else []
    key += [("route", _ROUTE)] * bool(lines)
    return _svg(image, lines, key)


def _levels(colour: str) -> NDArray[np.uint8]:
    return np.frombuffer(bytes.fromhex(colour[1:]), dtype=np.uint8)


def _draw(image: NDArray[np.uint8], line: Floats) -> None:
    height, width, _ = image.shape
    line = np.clip(line, 0, (width - 1, height - 1))
    along = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(line, axis=0).T))])
    spots = np.arange(0, along[-1] + 0.5, 0.5)
    columns, rows = (np.interp(spots, along, axis).astype(np.intp) for axis in line.T)
    image[rows, columns] = _levels(_ROUTE)


def _svg(image: NDArray[np.uint8], lines: list[Floats], key: list[tuple[str, str]]) -> bytes:
    height, width, _ = image.shape
    size = width + _KEY_WIDTH, max(height, _KEY_ROW * (len(key) + 1))
    embedded = base64.b64encode(write_png(image)).decode()
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size[0]} {size[1]}" '
        'font-family="sans-serif" font-size="14">',
        '<rect width="100%" height="100%" fill="#fff"/>',
        f'<image width="{width}" height="{height}" href="data:image/png;base64,{embedded}"/>',
    ]
    for line in lines:
        points = " ".join(f"{x:.1f},{y:.1f}" for x, y in line.tolist())
        parts.append(f'<polyline points="{points}" fill="none" stroke="{_ROUTE}"/>')
    for row, (label, colour) in enumerate(key, 1):
        x, y = width + 16, row * _KEY_ROW
        text = html.escape("".join(filter(str.isprintable, label)))
        fill = html.escape(colour)
        parts.append(f'<rect x="{x}" y="{y - 13}" width="16" height="16" fill="{fill}"/>')
        parts.append(f'<text x="{x + 24}" y="{y}">{text}</text>')
    return "\n".join([*parts, "</svg>\n"]).encode()

"""What a file is, for files that arrive without saying."""

import re
from typing import Literal

from trodden.errors import TroddenError
from trodden.formats.columns import KNOWN
from trodden.formats.legend import LEGEND_KEYS
from trodden.formats.numbers import is_number
from trodden.formats.table import header_key, read_table
from trodden.formats.text import decode

Kind = Literal["map", "world", "legend", "tracks", "model"]

PNG_SIGNATURE = b"\x89PNG"
WORLD_SUFFIXES = (".pgw", ".pngw", ".wld")
GRID_HEADER = re.compile(r"^[ \t]*n(?:cols|rows)\b", re.I | re.M)

_UNSUPPORTED = {
    (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"): "a workbook or a zip archive; save or unpack it as CSV",
    (b"\x1f\x8b",): "compressed; unpack it first",
    (b"\xff\xd8\xff",): "a JPEG, whose colours are not flat; export the map as PNG",
    (b"II*\0", b"MM\0*", b"II+\0"): "a TIFF; convert it with gdal_translate -of AAIGrid",
    (b"\0\0\x27\x0a", b"SQLite format"): "a shapefile or GeoPackage; export it as GeoJSON",
    (b"%PDF", b"GIF8", b"RIFF"): "a document or picture; a map is a PNG or an ASCII grid",
}


def refuse_unsupported(data: bytes, name: str) -> None:
    for signatures, advice in _UNSUPPORTED.items():
        if data.startswith(signatures):
            raise TroddenError(f"{name}: is {advice}")


def kind_of(data: bytes, name: str) -> Kind:
    """A guess for sorting dropped files. The reader that it leads to has the last word."""
    refuse_unsupported(data, name)
    if data.startswith(PNG_SIGNATURE):
        return "map"
    if name.lower().endswith(WORLD_SUFFIXES):
        return "world"
    start = decode(data, name)[:50_000].strip()
    if re.match(r"(PROJ|GEOG)(CS|CRS)\[|<PAMDataset", start):
        raise TroddenError(f"{name}: is not needed; the map and tracks must share a projection")
    if start.startswith(("{", "<")):
        return "model" if re.search(r'"format"\s*:\s*"trodden', start) else "tracks"
    if GRID_HEADER.search(start) or re.fullmatch(r"[A-Za-z#\s]+", start):
        return "map"
    if start.count("\n") > 300:
        return "tracks"
    table = read_table(start, name, KNOWN | LEGEND_KEYS, ragged=True)
    keys = set(map(header_key, table.header))
    columns = [table.column(index) for index in range(len(table.header))]
    numeric = [any(map(is_number, cells)) for cells in columns]
    if keys & KNOWN - LEGEND_KEYS:
        return "tracks"
    # A GIS writes a colour table with no header: value, red, green, blue, opacity, name.
    colour_table = numeric[:6] == [True] * 5 + [False] and len(set(columns[0])) == len(columns[0])
    return "legend" if sum(numeric) < 2 or keys & LEGEND_KEYS or colour_table else "tracks"

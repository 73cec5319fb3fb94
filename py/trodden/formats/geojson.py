"""GeoJSON. Each line is one track; a file of points alone is read like a table's rows."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from trodden.arrays import Floats
from trodden.errors import TroddenError
from trodden.formats import limits
from trodden.formats.columns import IDS, Columns
from trodden.formats.table import Table, header_key
from trodden.formats.text import Note, parse_json, quoted
from trodden.formats.track_lines import Line, tracks_from_lines
from trodden.formats.track_table import tracks_from_table
from trodden.worlds.tracks import Frame, Tracks

_OTHER_KINDS = ("Polygon", "MultiPolygon", "MultiPoint")
_DEGREES = re.compile(r"CRS84|\b(4326|4258|4269|4979)\b")


class _Shape(NamedTuple):
    number: int
    kind: str
    coordinates: Any
    properties: dict[str, Any]


def parse_geojson(
    text: str, name: str, columns: Columns, frame: Frame | None, note: Note
) -> Tracks:
    document = parse_json(text, name)
    shapes = list(_shapes(document, name))
    lines = [line for shape in shapes for line in _lines(shape, name, columns)]
    if unused := sum(not shape.kind.endswith("LineString") for shape in shapes) * bool(lines):
        note(f"{name}: left out shapes that are not lines: {unused:,}")
    spots = [shape for shape in shapes if shape.kind == "Point"]
    if lines or not spots:
        parts = [line.points for line in lines]
        return tracks_from_lines(lines, name, frame or _frame(document, parts))
    parts = [_positions([spot.coordinates], f"{name}, feature {spot.number}") for spot in spots]
    table = _table(spots, np.concatenate(parts), name)
    columns = replace(columns, x=table.header[0], y=table.header[1])
    return tracks_from_table(table, columns, frame or _frame(document, parts), note)


def _frame(document: dict[str, Any], parts: list[Floats]) -> Frame:
    """Degrees, as the standard says, unless the file says otherwise or they cannot be."""
    if "crs" in document:
        return "degrees" if _DEGREES.search(json.dumps(document["crs"])) else "map"
    points = np.concatenate([np.empty((0, 2)), *parts])
    beyond = (np.abs(points) > (360, 90)).any(axis=1).sum()
    return "map" if beyond > len(points) / 100 else "degrees"  # a stray point is a fault


def _shapes(
    node: Any, name: str, number: int = 1, properties: dict[str, Any] | None = None
) -> Iterator[_Shape]:
    place = f"{name}, feature {number}"
    kind = node.get("type") if isinstance(node, dict) else None
    if kind == "FeatureCollection":
        for index, feature in enumerate(_list(node.get("features"), name, "features"), 1):
            yield from _shapes(feature, name, index)
    elif kind == "Feature":
        own = node["properties"] if isinstance(node.get("properties"), dict) else {}
        if node.get("geometry") is not None:
            given = {"id": node["id"]} if "id" in node else {}
            yield from _shapes(node["geometry"], name, number, given | own)
    elif kind == "GeometryCollection":
        for geometry in _list(node.get("geometries"), place, "geometries"):
            yield from _shapes(geometry, name, number, properties)
    elif kind in ("Point", "LineString", "MultiLineString", *_OTHER_KINDS):
        coordinates = _list(node.get("coordinates"), place, "coordinates")
        yield _Shape(number, kind, coordinates, properties or {})
    else:
        cause = 'it has no "type"' if kind is None else f"the type {quoted(kind)} is unknown"
        raise TroddenError(f"{place}: is not GeoJSON: {cause}")


def _list(value: Any, place: str, key: str) -> list[Any]:
    if not isinstance(value, list):
        raise TroddenError(f'{place}: "{key}" must be a list')
    return value


def _positions(coordinates: Any, place: str) -> Floats:
    try:
        pairs = [(x, y) for x, y, *_ in map(list.copy, coordinates)]
        return np.array(pairs, dtype=float).reshape(len(pairs), 2)
    except (TypeError, ValueError, OverflowError):
        raise TroddenError(f"{place}: each position must be a list of two numbers") from None


def _text(value: Any) -> str:
    text = value if isinstance(value, str) else "" if value is None else json.dumps(value)
    return text.encode(errors="replace").decode().replace("\0", "").strip()


def _plain(properties: dict[str, Any]) -> dict[str, str]:
    return {_text(k): _text(v) for k, v in properties.items() if not isinstance(v, list | dict)}


def _lines(shape: _Shape, name: str, columns: Columns) -> Iterator[Line]:
    if not shape.kind.endswith("LineString"):
        return
    place = f"{name}, feature {shape.number}"
    properties = _plain(shape.properties)
    keyed = {header_key(title): value for title, value in properties.items()}
    keys = [header_key(columns.id)] if columns.id else IDS
    title = next((keyed[key] for key in keys if keyed.get(key)), str(shape.number))
    nested = shape.properties.get("coordinateProperties")
    times = nested.get("times") if isinstance(nested, dict) else shape.properties.get("coordTimes")
    parts = shape.coordinates
    if shape.kind == "LineString":
        parts, times = [parts], [times]
    for index, part in enumerate(parts):
        points = _positions(part, place)
        own = times[index] if isinstance(times, list) and index < len(times) else None
        timed = isinstance(own, list) and len(own) == len(points)
        yield Line(title, place, points, list(map(_text, own or [])) if timed else [], properties)


def _table(spots: list[_Shape], points: Floats, name: str) -> Table:
    rows = [_plain(spot.properties) for spot in spots]
    titles = list(dict.fromkeys(title for row in rows for title in row))
    limits.check(len(titles), limits.COLUMNS, "properties", name)
    packed = ["\0".join(map(repr, axis)) for axis in points.T.tolist()]
    packed += ["\0".join(row.get(title, "") for row in rows) for title in titles]
    header = ["first coordinate", "second coordinate", *titles]
    return Table(name, header, packed, [spot.number for spot in spots], row_word="feature")

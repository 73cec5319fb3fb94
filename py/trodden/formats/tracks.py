"""Tracks from a file of any supported kind, told apart by what it holds."""

import re
from dataclasses import replace

import numpy as np

from trodden.errors import TroddenError
from trodden.formats import limits
from trodden.formats.columns import Columns
from trodden.formats.geojson import parse_geojson
from trodden.formats.gpx import parse_gpx
from trodden.formats.kinds import PNG_SIGNATURE, refuse_unsupported
from trodden.formats.table import Table, read_table
from trodden.formats.text import Note, decode, warn
from trodden.formats.track_table import tracks_from_table
from trodden.worlds.tracks import Frame, Tracks


def parse_tracks(
    data: bytes,
    name: str,
    columns: Columns | None = None,
    frame: Frame | None = None,
    note: Note = warn,
) -> Tracks:
    """Read CSV, GPX or GeoJSON. `frame` overrides what the file says of its coordinates."""
    columns = columns or Columns()
    text = _text(data, name)
    match _opening(text):
        case "<":
            tracks = parse_gpx(text, name)
            return replace(tracks, frame=frame or tracks.frame)
        case "{":
            return parse_geojson(text, name, columns, frame, note)
    return tracks_from_table(read_table(text, name, columns.keys), columns, frame, note)


def joined(parts: list[Tracks], names: list[str]) -> Tracks:
    """Several files' tracks as one set. Each id is prefixed by its file's name."""
    if len(parts) == 1:
        return parts[0]
    for part, name in zip(parts, names, strict=True):
        if part.frame != parts[0].frame:
            raise TroddenError(f"{names[0]} and {name}: only one is in longitude and latitude")
    limits.check(sum(len(part.points) for part in parts), limits.TRACK_POINTS, "points", names[-1])
    ids = (f"{name}: {id}" for part, name in zip(parts, names, strict=True) for id in part.ids)
    sizes = np.concatenate([np.diff(part.offsets) for part in parts])
    times = [np.full(len(p.points), np.nan) if p.times is None else p.times for p in parts]
    columns = {
        title: np.concatenate(
            [part.columns.get(title, np.full(len(part.points), "", object)) for part in parts]
        )
        for title in dict.fromkeys(title for part in parts for title in part.columns)
    }
    points = np.concatenate([part.points for part in parts])
    offsets = np.concatenate([[0], np.cumsum(sizes)]).astype(np.intp)
    return Tracks(tuple(ids), points, offsets, np.concatenate(times), columns, parts[0].frame)


def preview_table(data: bytes, name: str, columns: Columns) -> Table | None:
    """The first rows of a file, if it is a table, for choosing its columns."""
    text = _text(data, name)
    if _opening(text):
        return None
    start = text[: text.rfind("\n", 0, 50_000)] if len(text) > 50_000 else text
    return read_table(start, name, columns.keys, ragged=True)


def _text(data: bytes, name: str) -> str:
    refuse_unsupported(data, name)
    if data.startswith(PNG_SIGNATURE):
        raise TroddenError(f"{name}: is an image, not tracks; tracks are CSV, GPX or GeoJSON")
    return decode(data, name)


def _opening(text: str) -> str:
    opening = re.match(r"\s*(?:(?:```|//).*\s*)?([<{]?)", text)
    return opening[1] if opening else ""

"""Routes and tracks written as CSV or GeoJSON."""

import csv
import io
import json
import re
from collections.abc import Mapping, Sequence

import numpy as np

from trodden.formats.numbers import is_number
from trodden.routes import Prediction
from trodden.worlds.tracks import Frame, Tracks


def as_text(cell: str) -> str:
    """A cell that a spreadsheet will show rather than run."""
    return (
        "'" + cell if re.match(r"\s*[-+=@＋－＝＠]|[\t\r]", cell) and not is_number(cell) else cell
    )


def trip_routes(trip: Prediction, frame: Frame) -> Tracks:
    """A trip's expected route and its samples, named for a file."""
    ids = ["expected", *(f"sample {number}" for number in range(1, len(trip.samples) + 1))]
    return Tracks.from_lines([trip.route, *trip.samples], ids, frame)


def _rounded(tracks: Tracks) -> list[list[float]]:
    return np.round(tracks.points, 8 if tracks.frame == "degrees" else 4).tolist()


def write_tracks_csv(tracks: Tracks) -> bytes:
    """track_id, x, y, and then any times and other columns that the tracks have."""
    ids = np.array([as_text(name) for name in tracks.ids], dtype=object)[tracks.owners]
    points = _rounded(tracks)
    columns = {"track_id": ids.tolist(), "x": [p[0] for p in points], "y": [p[1] for p in points]}
    if tracks.times is not None:
        columns["time"] = np.round(tracks.times, 6).tolist()
    for title, values in tracks.columns.items():
        columns.setdefault(as_text(title), [as_text(value) for value in values])
    return write_csv(columns)


def write_csv(columns: Mapping[str, Sequence[object]]) -> bytes:
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(columns)
    writer.writerows(zip(*columns.values(), strict=True))
    return file.getvalue().encode()


def write_tracks_geojson(tracks: Tracks) -> bytes:
    points = _rounded(tracks)
    features = [
        {
            "type": "Feature",
            "properties": {"track_id": name},
            # A line needs two positions, even for a trip that goes nowhere.
            "geometry": {
                "type": "LineString",
                "coordinates": points[first:stop] * (2 if stop - first == 1 else 1),
            },
        }
        for name, first, stop in zip(tracks.ids, tracks.offsets, tracks.offsets[1:], strict=False)
    ]
    # A null "crs" is how GeoJSON says that its coordinates are not longitude and latitude.
    frame = {} if tracks.frame == "degrees" else {"crs": None}
    document = {"type": "FeatureCollection", **frame, "features": features}
    return (json.dumps(document, ensure_ascii=False) + "\n").encode()


def write_tracks(tracks: Tracks, name: str) -> bytes:
    """GeoJSON where the name ends in .geojson or .json, and otherwise CSV."""
    geojson = name.lower().endswith((".geojson", ".json"))
    return write_tracks_geojson(tracks) if geojson else write_tracks_csv(tracks)

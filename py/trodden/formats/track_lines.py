"""Tracks from files that keep each one whole, as GPX and GeoJSON do."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from trodden.arrays import Floats
from trodden.errors import TroddenError
from trodden.formats import limits
from trodden.formats.times import read_times
from trodden.formats.track_table import check_points
from trodden.worlds.tracks import Frame, Tracks


@dataclass(frozen=True)
class Line:
    """One unbroken run of points [n, 2], with a time for each or for none."""

    id: str
    place: str
    points: Floats
    times: list[str]
    properties: dict[str, str]

    def point_place(self, index: int) -> str:
        return f"{self.place}, point {index + 1}"


def tracks_from_lines(lines: list[Line], name: str, frame: Frame) -> Tracks:
    lines = [line for line in lines if len(line.points)]
    if not lines:
        raise TroddenError(f"{name}: holds no tracks")
    sizes = [len(line.points) for line in lines]
    starts = np.cumsum([0, *sizes])
    titles = dict.fromkeys(title for line in lines for title in line.properties)
    limits.check(len(titles), limits.COLUMNS, "properties", name)
    limits.check(int(starts[-1]), limits.TRACK_POINTS, "points", name)
    limits.check(int(starts[-1]) * len(titles), limits.FILE_BYTES // 2, "values", name)

    def place(index: int) -> str:
        owner = int(np.searchsorted(starts, index, side="right")) - 1
        return lines[owner].point_place(index - int(starts[owner]))

    def each_point(values: list[str]) -> list[str]:
        return np.repeat(np.array(values, dtype=object), sizes).tolist()

    points = np.concatenate([line.points for line in lines])
    check_points(points, frame, place)
    ids = each_point(_distinct([line.id for line in lines]))
    times = None
    if any(any(line.times) for line in lines):
        cells = [cell for line in lines for cell in line.times or [""] * len(line.points)]
        times = read_times(cells, ids, place)
    columns = {
        title: each_point([line.properties.get(title, "") for line in lines]) for title in titles
    }
    return Tracks.from_rows(ids, points, times, columns, frame)


def _distinct(ids: list[str]) -> list[str]:
    """Lines that share a name stay apart: the second "run" becomes "run (2)"."""
    seen: Counter[str] = Counter()
    taken = set(ids)
    distinct = []
    for name in ids:
        seen[name] += 1
        while seen[name] > 1 and f"{name} ({seen[name]})" in taken:
            seen[name] += 1
        distinct.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return distinct

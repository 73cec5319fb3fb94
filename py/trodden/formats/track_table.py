"""Tracks from a table with one point a row."""

import re
import sys
from dataclasses import astuple, dataclass
from itertools import compress
from unicodedata import normalize

import numpy as np

from trodden.arrays import Floats, Mask
from trodden.errors import TroddenError
from trodden.formats.numbers import Place, read_numbers
from trodden.formats.table import Table, header_key
from trodden.formats.text import Note, listed, quoted
from trodden.formats.times import read_times
from trodden.worlds.tracks import Frame, Tracks

NO_COLUMN = "none"


def _keys(words: str) -> list[str]:
    return words.split()


# Titles that are recognised, the most telling first.
_WALKS = _keys("track trip walk trajectory traj route path")
_WALKERS = _keys("person pedestrian ped agent user object device individual animal")
IDS = [
    *(word + "id" for word in _WALKS),
    *_keys("track trip walk trajectory trackno tracknumber trackfid trackname"),
    *(word + "id" for word in _WALKERS),
    *_keys("id individuallocalidentifier person pedestrian agent user name"),
]
_XS = _keys("x xm xpx posx xpos positionx xcoord xcoordinate pointx easting east")
_YS = _keys("y ym ypx posy ypos positiony ycoord ycoordinate pointy northing north")
_LONGITUDES = _keys("longitude lon lng long locationlong londeg")
_LATITUDES = _keys("latitude lat locationlat latdeg")
_TIMES = _keys("time timestamp datetime t ts times timesec timems timeutc seconds recordedat")
_TIMES += _keys("frame frameid framenumber step seq sequence date")
_MEASURES = _keys("z ele elevation alt altitude speed accuracy heading bearing course hdop date")
KNOWN = frozenset(IDS + _XS + _YS + _LONGITUDES + _LATITUDES + _TIMES)


@dataclass(frozen=True)
class Columns:
    """Titles of the columns to read. One left as None is found by its usual titles.

    "none" for `id` makes the file one track, and for `time` keeps the rows in their order.
    """

    id: str | None = None
    x: str | None = None
    y: str | None = None
    time: str | None = None

    @property
    def keys(self) -> frozenset[str]:
        return KNOWN | {header_key(title) for title in astuple(self) if title}


def choose_columns(table: Table, given: Columns) -> Columns:
    """`given`, with the gaps filled where the header allows. A gap that remains is None."""
    plain = table.find(_XS) is not None if given.x is None else True
    found = [
        _titled(table, title) if title else _recognised(table, keys)
        for title, keys in (
            (given.id, IDS),
            (given.x, _XS if plain else _LONGITUDES),
            (given.y, _YS + _LATITUDES if plain else _LATITUDES),
            (given.time, _TIMES),
        )
    ]
    track, x, y, time = found
    others = [title for title in table.header if title not in found]
    if track is None and all(header_key(title) in _MEASURES for title in others):
        track = NO_COLUMN
    return Columns(track, x, y, time or NO_COLUMN)


def _recognised(table: Table, keys: list[str]) -> str | None:
    index = table.find(keys)
    return None if index is None else table.header[index]


def _titled(table: Table, title: str) -> str:
    if title in table.header or title == NO_COLUMN:
        return title
    found = _recognised(table, [header_key(title)])
    if found is None:
        raise TroddenError(
            f"{table.name}: has no column {quoted(title)}; its columns are {listed(table.header)}"
        )
    return found


def tracks_from_table(table: Table, given: Columns, frame: Frame | None, note: Note) -> Tracks:
    chosen = choose_columns(table, given)
    track, x, y, time = (
        table.header.index(title) if title in table.header else None for title in astuple(chosen)
    )
    if x is None or y is None or x == y:
        raise _unknown(table, "which columns hold x and y, or longitude and latitude")
    if chosen.id is None:
        raise _unknown(table, f"which column tells tracks apart ({NO_COLUMN!r} for one track)")
    if frame is None:
        frame = "degrees" if header_key(table.header[x]) in _LONGITUDES else "map"
    points = _points(table, x, y)
    keep = _rows_with_points(table, points, note)
    rows, marks = np.flatnonzero(keep), keep.tolist()

    def text(column: int) -> list[str]:
        return list(map(sys.intern, map(str.strip, compress(table.column(column), marks))))

    def place(column: int | None) -> Place:
        return lambda index: table.place(rows[index], column)

    check_points(points[keep], frame, place(None))
    ids = ["1"] * len(rows) if track is None else text(track)
    if "" in ids:
        raise TroddenError(f"{place(track)(ids.index(''))}: is empty; every row needs its track")
    times = None
    if time is not None:
        cells = list(compress(table.column(time), marks))
        date = table.find(["date"])
        if date not in (None, time) and re.match(r"\s*\d\d?:\d\d", cells[0]):
            cells = [f"{day} {clock}" for day, clock in zip(text(date or 0), cells, strict=True)]
        times = read_times(cells, ids, place(time), comma_is_likely=True)
        _check_untimed(times, ids, place(time), note)
    others = [column for column in range(len(table.header)) if column not in (x, y, time)]
    columns = {table.header[column]: ids if column == track else text(column) for column in others}
    for title, values in columns.items():
        if title != chosen.id and (twins := _case_twins(values)):
            note(
                f"{table.name}, column {title}: {listed(twins)} are kept apart as different values"
            )
    return Tracks.from_rows(ids, points[keep], times, columns, frame)


def _check_untimed(times: Floats, ids: list[str], place: Place, note: Note) -> None:
    """A row with no time can be placed only if the other rows of its track are in order."""
    timed = np.isfinite(times)
    if timed.all():
        return
    owners = np.unique(ids, return_inverse=True)[1]
    rows = np.flatnonzero(timed)[np.argsort(owners[timed], kind="stable")]
    backward = (np.diff(times[rows]) < 0) & (np.diff(owners[rows]) == 0)
    lost = ~timed & np.isin(owners, owners[rows[1:][backward]])
    if lost.any():
        raise TroddenError(
            f"{place(int(lost.argmax()))}: has no time, and its track's rows are not in order"
        )
    note(f"{place(int(timed.argmin()))}: has no time, so its track keeps the file's order")


def _case_twins(values: list[str]) -> list[str]:
    """Two values that differ only as a slip of typing would make them, if there are any."""
    seen: dict[str, str] = {}
    for value in dict.fromkeys(values):
        twin = seen.setdefault(normalize("NFKC", value).casefold().rstrip("."), value)
        if twin != value:
            return [twin, value]
    return []


def check_points(points: Floats, frame: Frame, place: Place) -> None:
    """Refuse the first point that cannot be a position."""
    for bounds, cause in (
        (1e14, "is not a finite position"),
        ((360, 90) if frame == "degrees" else 1e14, "is not a longitude and a latitude"),
    ):
        wrong = ~(np.abs(points) <= bounds).all(axis=1)
        if wrong.any():
            x, y = points[wrong][0]
            raise TroddenError(f"{place(int(np.argmax(wrong)))}: ({x:.8g}, {y:.8g}) {cause}")


def _unknown(table: Table, what: str) -> TroddenError:
    return TroddenError(f"{table.name}: say {what}; its columns are {listed(table.header)}")


def _points(table: Table, x: int, y: int) -> Floats:
    xs, ys = table.column(x), table.column(y)
    if xs and not re.search(r"\d", xs[0] + ys[0]):
        xs[0] = ys[0] = "nan"  # a row of units
    numbers = read_numbers(
        xs + ys,
        lambda index: table.place(index % len(xs), x if index < len(xs) else y),
        comma_is_likely=table.separator == ";",
    )
    return numbers.reshape(2, -1).T


def _rows_with_points(table: Table, points: Floats, note: Note) -> Mask:
    keep = ~np.isnan(points[:, 0]) & ~np.isnan(points[:, 1])
    *_, last_label = table.packed[0].rsplit("\0", 1)
    if (
        header_key(last_label) in ("total", "totals", "sum")
        and table.packed[0].count(last_label) < 2
    ):
        keep[-1] = False
    if not keep.any():
        raise TroddenError(f"{table.name}: has no rows with a position")
    if not keep.all():
        count, first = int((~keep).sum()), table.place(int(np.argmin(keep)))
        more = f", and {count - 1:,} more like it" if count > 1 else ""
        note(f"{first}: left out a row with no position{more}")
    return keep

"""Tracks from a table with one point a row."""

import re
import sys
from dataclasses import astuple, replace
from itertools import compress
from unicodedata import normalize

import numpy as np

from trodden.arrays import Floats, Mask
from trodden.errors import TroddenError
from trodden.formats.columns import LONGITUDES, NO_COLUMN, WALKER_IDS, Columns, choose_columns
from trodden.formats.numbers import Place, read_numbers, shows_decimal_comma
from trodden.formats.table import Table, header_key
from trodden.formats.text import Note, listed
from trodden.formats.times import owners_of, read_times
from trodden.worlds.tracks import Frame, Tracks

_TIES_TOLERATED = 0.1  # a logger repeats the odd time; a spreadsheet drops all the seconds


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
        frame = "degrees" if header_key(table.header[x]) in LONGITUDES else "map"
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
    walker = None if given.id or track is None else table.find(WALKER_IDS)
    if walker is not None and walker != track:
        ids = _told_apart(ids, text(walker))
    times = None
    if time is not None:
        cells = list(compress(table.column(time), marks))
        date = table.find(["date"])
        if date not in (None, time) and re.match(r"\s*\d\d?:\d\d", cells[0]):
            cells = [f"{day} {clock}" for day, clock in zip(text(date or 0), cells, strict=True)]
        times = read_times(cells, ids, place(time))
        _check_order(times, ids, points[keep], place(time), note)
    others = [column for column in range(len(table.header)) if column not in (x, y, time)]
    columns = {table.header[column]: text(column) for column in others}
    for title, values in columns.items():
        if title != chosen.id and (twins := _case_twins(values)):
            note(
                f"{table.name}, column {title}: {listed(twins)} are kept apart as different values"
            )
    tracks = Tracks.from_rows(ids, points[keep], times, columns, frame)
    return tracks if times is None else _sorted_by_id(tracks)


def _sorted_by_id(tracks: Tracks) -> Tracks:
    """Fits sample the tracks, so their order must not depend on that of the rows."""
    places = owners_of(tracks.ids)
    order, rows = np.argsort(places), np.argsort(places[tracks.owners], kind="stable")
    return replace(
        tracks,
        ids=tuple(tracks.ids[track] for track in order),
        points=tracks.points[rows],
        offsets=np.concatenate([[0], np.diff(tracks.offsets)[order].cumsum()]).astype(np.intp),
        times=None if tracks.times is None else tracks.times[rows],
        columns={title: values[rows] for title, values in tracks.columns.items()},
    )


def _told_apart(ids: list[str], walkers: list[str]) -> list[str]:
    """Where each walker numbers their own trips, a track is a walker's trip."""
    pairs = {pair: "/".join(pair) for pair in set(zip(walkers, ids, strict=True))}
    shared = len(pairs) > len(set(ids)) and "" not in walkers
    return [pairs[pair] for pair in zip(walkers, ids, strict=True)] if shared else ids


def _check_order(times: Floats, ids: list[str], points: Floats, place: Place, note: Note) -> None:
    """Rows that their times cannot place keep the file's order, so that must be the true one."""
    timed, owners = np.isfinite(times), owners_of(ids)
    rows = np.flatnonzero(timed)[np.argsort(owners[timed], kind="stable")]
    backward = (np.diff(times[rows]) < 0) & (np.diff(owners[rows]) == 0)
    shuffled = np.isin(owners, owners[rows[1:][backward]])
    if (lost := shuffled & ~timed).any():
        raise TroddenError(
            f"{place(int(lost.argmax()))}: has no time, and its track's rows are not in order"
        )
    rows = np.flatnonzero(shuffled)[np.lexsort((times[shuffled], owners[shuffled]))]
    tied = (np.diff(times[rows]) == 0) & (np.diff(owners[rows]) == 0)
    tied &= np.diff(points[rows], axis=0).any(axis=1)
    if tied.sum() > _TIES_TOLERATED * len(rows):
        raise TroddenError(
            f"{place(int(rows[1:][tied][0]))}: many rows share their time, and are not in order; "
            f"save the times in full, or choose {NO_COLUMN!r} as the time to keep the file's order"
        )
    if not timed.all():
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
    shown = table.separator != "," and any(map(shows_decimal_comma, table.packed))
    numbers = read_numbers(
        xs + ys,
        lambda index: table.place(index % len(xs), x if index < len(xs) else y),
        comma="shown" if shown else "likely" if table.separator == ";" else "doubtful",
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

"""Times as devices and spreadsheets write them, as seconds."""

import re
import warnings
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime

import numpy as np

from trodden.arrays import Floats, Indices
from trodden.errors import TroddenError
from trodden.formats.numbers import MISSING, Place, is_number, read_numbers
from trodden.formats.text import quoted

_EPOCH = datetime(1970, 1, 1)
_EPOCH_UTC = _EPOCH.replace(tzinfo=UTC)
_CLOCK = re.compile(
    r"(?<![\d:])(\d{1,3}):([0-5]\d)(?::([0-5]\d|60))?(?![\d:])([.,]\d+)?(?:\s?([ap])\.?m\b\.?)?",
    re.I,
)
_YEAR_LAST = re.compile(r"(?<![\d./-])(\d\d?)([./-]) ?(\d\d?)\2 ?\d{2,4}")
_DATELESS = " 00:00 "
_STOPWATCH = re.compile(r"[0-5]\d:[0-5]\d[.,]\d+")  # how Excel saves any time with a fraction
_HALF_DAY, _HALF_HOUR = 12 * 3600, 1800


def read_times(cells: Sequence[str], ids: Sequence[str], place: Place) -> Floats:
    """One time a cell, NaN where it is missing. Plain numbers are kept as they are.

    `ids` name each cell's track. A spelling with two readings is refused only where the choice
    would change a track.
    """
    first = next((cell for cell in cells if cell.strip().casefold() not in MISSING), "0")
    if is_number(first) and not _YEAR_LAST.match(first.strip()):
        return read_numbers(cells, place)
    with suppress(ValueError):
        return np.array([_seconds(datetime.fromisoformat(cell)) for cell in cells])
    # Dates repeat and are slow to parse, so each is parsed once, without its time of day.
    days, clocks = zip(*map(_split, cells), strict=True)
    examples = dict(zip(reversed(days), range(len(days) - 1, -1, -1), strict=True))
    readings = []
    for day_first in _day_orders(list(examples)):
        starts = {}
        for day, index in sorted(examples.items(), key=lambda example: example[1]):
            try:
                starts[day] = _day_start(day, day_first)
            except (ValueError, ArithmeticError, Warning):
                raise TroddenError(
                    f"{place(index)}: {quoted(cells[index])} is not a time; "
                    "write seconds, or a date such as 2024-03-14 09:30:00"
                ) from None
        readings.append(np.array([starts[day] for day in days]) + clocks)
    if len(readings) > 1 or _DATELESS in examples:
        _check_one_reading(readings, _DATELESS in examples, cells, ids, place)
    return readings[0]


def owners_of(ids: Sequence[str]) -> Indices:
    """Each row's track, as its place among the ids in order, with "2" before "10"."""

    def key(name: str) -> tuple[str, str]:
        return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name), name

    numbers = {name: number for number, name in enumerate(sorted(set(ids), key=key))}
    return np.array([numbers[name] for name in ids], dtype=np.intp)


def _seconds(moment: datetime) -> float:
    return (moment - (_EPOCH_UTC if moment.tzinfo else _EPOCH)).total_seconds()


def _split(cell: str) -> tuple[str, float]:
    """The cell with its time of day set to midnight, and that time in seconds."""
    cell = cell.strip()
    clock = _CLOCK.search(cell)
    if clock is None:
        return cell, 0.0
    hours, minutes, seconds, fraction, half = clock.groups()
    if fraction and not seconds:  # minutes and seconds, as a spreadsheet shows a stopwatch
        hours, minutes, seconds = "0", hours, minutes
    hour = int(hours) % 12 + 12 * (half in "pP") if half else int(hours)
    total = 3600 * hour + 60 * int(minutes) + int(seconds or 0)
    day = cell[: clock.start()].rstrip("T_") + _DATELESS + cell[clock.end() :]
    return day, total + float("0." + fraction[1:]) if fraction else total


def _day_orders(days: list[str]) -> list[bool]:
    """Which of day first (True) and month first (False) the dates allow."""
    dates = [date for day in days if (date := _YEAR_LAST.search(day))]
    if any(date[2] == "." or int(date[1]) > 12 for date in dates):
        return [True]
    return [False] if not dates or any(int(date[3]) > 12 for date in dates) else [True, False]


def _day_start(day: str, day_first: bool) -> float:
    from dateutil.parser import parse

    if day.casefold() in MISSING:
        return np.nan
    if len(day) > 80 or (is_number(day) and not _YEAR_LAST.match(day)):
        raise ValueError(day)
    day_first = day_first and _YEAR_LAST.search(day) is not None
    with warnings.catch_warnings(action="error"):
        return _seconds(parse(day, default=_EPOCH, dayfirst=day_first, tzinfos=_zone_offset))


def _zone_offset(name: str | None, offset: int | None) -> int:
    """A zone's bare name says little, except that summer time is an hour ahead of winter's."""
    summer = name is not None and re.fullmatch(r"[A-Z]+DT|BST|[CEMW]ES[TZ]", name) is not None
    return 3600 * summer if offset is None else offset


def _check_one_reading(
    readings: list[Floats], dateless: bool, cells: Sequence[str], ids: Sequence[str], place: Place
) -> None:
    owners = owners_of(ids)
    order = np.lexsort((readings[0], owners))
    within = np.diff(owners[order]) == 0
    pauses, other_pauses = np.diff(readings[0][order]), np.diff(readings[-1][order])
    hourless = _STOPWATCH.fullmatch(cells[order[0]].strip()) is not None
    for doubtful, cause in (
        (np.abs(pauses - other_pauses) > 1, "may have the day or the month first"),
        (dateless & (pauses > _HALF_DAY), "has no date, and its track seems to cross midnight"),
        (hourless & (pauses > _HALF_HOUR), "has no hour, and its track seems to cross one"),
    ):
        if (doubtful & within).any():
            index = int(order[np.argmax(doubtful & within) + 1])
            raise TroddenError(
                f"{place(index)}: {quoted(cells[index])} {cause}; "
                "write times as 2024-03-14 09:30:00"
            )

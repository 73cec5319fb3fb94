"""Delimited text as columns: finds the separator and the header, and skips what is not data."""

import csv
import io
import re
from array import array
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from trodden.errors import TroddenError
from trodden.formats import limits
from trodden.formats.numbers import is_number

_SEPARATORS = (",", ";", "\t", "|", " ")
_SAMPLE_CHARACTERS = 200_000
_SAMPLE_ROWS = 100
_ROWS_AT_ONCE = 500
_OPEN_QUOTE = "a quotation mark is never closed"


@dataclass(frozen=True)
class Table:
    """Columns of text. Each is packed into one string, a tenth of the size of a list of cells."""

    name: str
    header: list[str]
    packed: list[str]
    numbers: Sequence[int]  # of each row's line, or whatever `row_word` calls it
    separator: str = ","
    row_word: str = "line"

    def column(self, index: int) -> list[str]:
        return self.packed[index].split("\0") if self.numbers else []

    def place(self, row: int, column: int | None = None) -> str:
        where = f"{self.name}, {self.row_word} {self.numbers[row]}"
        return where if column is None else f"{where}, column {self.header[column]}"

    def find(self, keys: Sequence[str]) -> int | None:
        """The column that has the earliest of `keys` as its `header_key`."""
        own = [header_key(title) for title in self.header]
        key = next((key for key in keys if key in own), None)
        if key is not None and own.count(key) > 1:
            twins = " and ".join(repr(title) for title in self.header if header_key(title) == key)
            raise TroddenError(f"{self.name}: the columns {twins} have one name; rename one")
        return None if key is None else own.index(key)


def header_key(title: str) -> str:
    """A column's title without case, spacing, punctuation or a unit in brackets."""
    return re.sub(r"[(\[].*|[\W_]", "", title.casefold())


def read_table(text: str, name: str, known: Collection[str], *, ragged: bool = False) -> Table:
    """The table under the row that has the most `known` keys. `ragged` lets rows end early."""
    limits.check(text.count("\n") - _SAMPLE_ROWS, limits.TRACK_POINTS, "rows", name)
    _check_line_lengths(text, name)
    separator, start, header = _find_header(text[:_SAMPLE_CHARACTERS], known)
    limits.check(len(header), limits.COLUMNS, "columns", name)
    numbers = array("i")
    rows = _data_rows(text, name, separator, start, header, numbers, ragged)
    parts: list[list[str]] = [[] for _ in header]
    while batch := list(islice(rows, _ROWS_AT_ONCE)):
        for part, cells in zip(parts, zip(*batch, strict=True), strict=True):
            part.append("\0".join(cells))
    return Table(name, header, ["\0".join(part) for part in parts], numbers, separator)


def _check_line_lengths(text: str, name: str) -> None:
    start = 0
    while len(text) - start > limits.LINE_CHARACTERS:
        end = text.rfind("\n", start, start + limits.LINE_CHARACTERS + 1)
        if end < 0:
            line = text.count("\n", 0, start) + 1
            limits.check(len(text), limits.LINE_CHARACTERS, "characters", f"{name}, line {line}")
        start = end + 1


def _lines(text: str) -> Iterator[str]:
    return io.TextIOWrapper(io.BytesIO(text.encode(errors="replace")), encoding="utf-8")


def _sample(text: str, separator: str) -> list[list[str]]:
    """The first lines, each parsed alone so that a stray quote in a title does no harm."""
    rows = []
    for line in islice(_lines(text), _SAMPLE_ROWS):
        row = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        cells = [cell.strip() for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        rows.append(cells)
    return rows


def _find_header(text: str, known: Collection[str]) -> tuple[str, int, list[str]]:
    """The separator, the number of lines above the data, and the columns' titles."""
    samples = {separator: _sample(text, separator) for separator in _SEPARATORS}

    def filled(separator: str) -> int:
        return sum(len(row) > 1 and sum(map(is_number, row)) for row in samples[separator])

    # Spaces also occur inside cells, so they separate only where nothing else does.
    separator = max(_SEPARATORS[:-1], key=filled)
    if 2 * filled(separator) < filled(" "):
        separator = " "
    candidates = [
        (len({header_key(cell) for cell in row}.intersection(known)), mark, line)
        for mark in dict.fromkeys((separator, *_SEPARATORS[:-1]))
        for line, row in enumerate(samples[mark])
    ]
    recognised, mark, line = max(candidates, key=lambda candidate: candidate[0], default=(0, "", 0))
    if recognised >= 2:
        return mark, line + 1, _titles(samples[mark][line])
    rows = samples[separator] or [[]]
    widths = [len(row) for row in rows if row] or [0]
    line = next(i for i, row in enumerate(rows) if len(row) >= max(widths, key=widths.count))
    if any(is_number(cell) or re.fullmatch(r"#\w{6}", cell) for cell in rows[line]):
        return separator, line, _titles([""] * max(widths))
    return separator, line + 1, _titles(rows[line])


def _titles(cells: list[str]) -> list[str]:
    return [cell or f"column {number}" for number, cell in enumerate(cells, 1)]


def _data_rows(
    text: str,
    name: str,
    separator: str,
    start: int,
    header: list[str],
    numbers: "array[int]",
    ragged: bool,
) -> Iterator[list[str]]:
    """The rows that hold something, all of one width. Their line numbers go to `numbers`."""
    width = len(header)
    lines = islice(_lines(text), start, None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = start
    try:
        for row in reader:
            first_line, line = line + 1, start + reader.line_num
            if line > first_line and _swallows_rows(row, separator, width):
                raise csv.Error(_OPEN_QUOTE)
            if len(row) != width or not row[0]:
                if not "".join(row).strip() or row[0].startswith("```"):
                    continue
                if "".join(row[width:]).strip() or (len(row) < width and not ragged):
                    raise csv.Error(_width_fault(len(row), width, separator))
                row = (row + [""] * width)[:width]
            if row[0] != header[0] or row != header:  # files joined end to end repeat it
                numbers.append(first_line)
                yield row
    except csv.Error as error:
        at, cause = (line + 1, _OPEN_QUOTE) if "field limit" in str(error) else (first_line, error)
        raise TroddenError(f"{name}, line {at}: {cause}") from None


def _swallows_rows(row: list[str], separator: str, width: int) -> bool:
    """Whether a cell that spans lines holds what look like the rows after it."""
    later = (line for cell in row for line in cell.split("\n")[1:])
    return any(line.count(separator) >= max(1, width - 1) for line in later)


def _width_fault(found: int, width: int, separator: str) -> str:
    hint = "; decimal commas need semicolons between values" * (found > width and separator == ",")
    return f"has {found} values where the header has {width}{hint}"

"""Numbers as people and spreadsheets write them."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Literal

import numpy as np

from trodden.arrays import Floats
from trodden.errors import TroddenError
from trodden.formats.text import quoted

Place = Callable[[int], str]
"""Names the file and the place in it of the value with a given index."""

Comma = Literal["doubtful", "likely", "shown"]

MISSING = frozenset({"", "-", "na", "n/a", "#n/a", "nan", "nat", "null", "none"})

_SPACING = str.maketrans("−－．，\xa0\u202f\u2009'’", "--.,     ")
_GROUPED = {
    mark: re.compile(rf"[-+]?[1-9]\d{{0,2}}(?:[{group}]\d{{3}})+(?:[{mark}]\d*)?")
    for mark, group in ((".", ", "), (",", ". "))
}
_DECIMAL_COMMA = re.compile(r"(?<![^\0])-?(?:0,\d+|\d+,(?:\d\d?|\d{4,}))(?![^\0])")
_NUMBER = re.compile(r"[-+]?[.,]?\d[\d., ]*(?:[eE][-+]?\d+)?")


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell.translate(_SPACING).strip()) is not None


def shows_decimal_comma(packed: str) -> bool:
    """Whether any of the cells, joined by NULs, is a number whose comma can only mark decimals."""
    return "," in packed and _DECIMAL_COMMA.search(packed) is not None


def read_numbers(cells: Sequence[str], place: Place, comma: Comma = "likely") -> Floats:
    """One number a cell, NaN where it is missing. All cells share one decimal mark.

    "1,234" and "1.234" are read by the mark that the other cells show. Where none does, `comma`
    says how things stand with a decimal comma: a "doubtful" one is refused, and one "shown"
    elsewhere in the file makes the point a thousands mark.
    """
    if comma != "shown":
        with suppress(ValueError):
            return np.array(cells, dtype=float)
    joined = "\0".join(cells).translate(_SPACING)
    tidy = [cell.strip() for cell in joined.split("\0")] if cells else []
    mark = _decimal_mark(tidy, place, comma) if "," in joined or comma == "shown" else "."
    if mark == "," and "." not in joined:
        with suppress(ValueError):
            return np.array(joined.replace(",", ".").split("\0"), dtype=float)
    numbers = np.empty(len(tidy))
    for index, cell in enumerate(tidy):
        try:
            numbers[index] = _number(cell, mark)
        except ValueError:
            hint = f" with {mark!r} as the decimal mark" if is_number(cell) else ""
            raise TroddenError(f"{place(index)}: {quoted(cell)} is not a number{hint}") from None
    return numbers


def _number(cell: str, mark: str) -> float:
    other = "," if mark == "." else "."
    if other in cell or " " in cell:
        if not _GROUPED[mark].fullmatch(cell):
            raise ValueError(cell)
        cell = cell.replace(other, "").replace(" ", "")
    return np.nan if cell.casefold() in MISSING else float(cell.replace(",", "."))


def _decimal_mark(cells: list[str], place: Place, comma: Comma) -> str:
    for cell in cells:
        if "," in cell or "." in cell:
            marks = [mark for mark in ".," if _reads_with(cell, mark)]
            if len(marks) == 1:
                return marks[0]
    if comma == "shown":
        return ","
    index = next(index for index, cell in enumerate(cells) if "," in cell)
    if not is_number(cells[index]):
        return "."
    if comma == "likely":
        return ","
    raise TroddenError(
        f"{place(index)}: the comma in {quoted(cells[index])} may mark decimals or thousands; "
        "save the numbers with a decimal point and no thousands mark"
    )


def _reads_with(cell: str, mark: str) -> bool:
    try:
        _number(cell, mark)
    except ValueError:
        return False
    return True

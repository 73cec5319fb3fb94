"""Legends: what a map's codes, colours or letters stand for."""

import re
from dataclasses import dataclass, field

from trodden.errors import TroddenError
from trodden.formats import limits
from trodden.formats.numbers import is_number, read_numbers
from trodden.formats.raster import Raster, code_name
from trodden.formats.table import Table, read_table
from trodden.formats.text import Note, decode, listed, quoted, warn
from trodden.worlds.terrain_map import TerrainMap

_VALUES = ["value", "code", "classid", "gridcode", "id", "index", "letter", "pixelvalue"]
_NAMES = ["name", "classname", "label", "class", "terrain", "category", "description"]
_COLOURS = ["colour", "color", "hex", "rgb"]
_CHANNELS = [["red", "r"], ["green", "g"], ["blue", "b"]]
LEGEND_KEYS = frozenset(_VALUES + _NAMES + _COLOURS)


@dataclass(frozen=True)
class Legend:
    """`names` maps a key ("class 3", "#20a040") to a class's name. `blocked` names the classes
    that nobody can cross, and `colours` says how to draw each name."""

    names: dict[str, str] = field(default_factory=dict)
    blocked: tuple[str, ...] = ()
    colours: dict[str, str] = field(default_factory=dict)

    def __or__(self, newer: "Legend") -> "Legend":
        blocked = tuple(dict.fromkeys(self.blocked + newer.blocked))
        return Legend(self.names | newer.names, blocked, self.colours | newer.colours)

    def overridden(self, newer: "Legend") -> "Legend":
        """A saved model's legend gives way to a map's own, whose codes may mean other things."""
        return Legend(blocked=self.blocked) | newer

    def keys_of(self, raster: Raster) -> tuple[str, ...]:
        """Of the ways to refer to a map's classes, the one that this legend knows best."""
        ways = (raster.terrain.names, *raster.aliases)
        return max(ways, key=lambda keys: sum(key in self.names for key in keys))

    def names_of(self, raster: Raster) -> dict[str, str]:
        pairs = zip(raster.terrain.names, self.keys_of(raster), strict=True)
        return {own: self.names.get(key, own if len(key) == 1 else key) for own, key in pairs}

    def colours_of(self, raster: Raster) -> dict[str, str]:
        names = self.names_of(raster)
        return {names[own]: colour for own, colour in raster.colours.items()} | self.colours

    def apply(self, raster: Raster) -> TerrainMap:
        terrain = raster.terrain.renamed(self.names_of(raster))
        blocked = set(self.blocked).intersection(terrain.names)
        return terrain.blocking(blocked) if blocked else terrain

    def note_gaps(self, raster: Raster, name: str, note: Note = warn) -> None:
        keys = self.keys_of(raster)
        unnamed = [key for key in keys if key not in self.names and re.match("class |#", key)]
        if self.names and unnamed:
            note(f"{name}: the legend has no name for {listed(unnamed)}")


def parse_legend(data: bytes, name: str) -> Legend:
    """A table of values or colours, and names. A header is optional."""
    text = decode(data, name)
    limits.check(text.count("\n"), limits.LEGEND_ROWS, "rows", name)
    text = re.sub(r"(?m)^ *(\d+|[A-Za-z]) *[=:] *", r"\1\t", text)  # as in "1 = road"
    table = read_table(text, name, LEGEND_KEYS, ragged=True)
    value, title = table.find(_VALUES), table.find(_NAMES)
    colours = _colours(table)
    if value is None and colours is None:
        value = next((i for i in range(len(table.header)) if _holds_keys(table, i)), 0)
    if title is None or title == value:
        words = [i for i in range(len(table.header)) if i != value and _holds_names(table, i)]
        title = words[0] if words else None
    if title is None or not "".join(table.column(title)).strip():
        raise TroddenError(f"{name}: a legend needs a value and a name on each row, as in 1,road")

    titles = [cell.strip() for cell in table.column(title)]
    if table.separator == " " and table.header[0] == "column 1":  # a name may have several words
        rest = [table.column(i) for i in range(title, len(table.header)) if i != value]
        titles = [" ".join(words).strip() for words in zip(*rest, strict=True)]
    names: dict[str, str] = {}
    for row, cell in enumerate(table.column(value) if value is not None else colours or []):
        if titles[row] and (cell.strip() or not (colours and colours[row])):
            key = legend_key(cell.strip(), table.place(row))
            if names.setdefault(key, titles[row]) != titles[row]:
                raise TroddenError(
                    f"{table.place(row)}: {quoted(cell)} is already named {quoted(names[key])}"
                )
    drawn = {title: colour for title, colour in zip(titles, colours or [], strict=False) if colour}
    return Legend({colour: title for title, colour in drawn.items()} | names, (), drawn)


def _holds_keys(table: Table, column: int) -> bool:
    cells = filter(None, map(str.strip, table.column(column)))
    return any(is_number(cell) or re.fullmatch(r"\w|#\w{6}", cell) for cell in cells)


def _holds_names(table: Table, column: int) -> bool:
    return any(cell and not is_number(cell) and cell[0] != "#" for cell in table.column(column))


def legend_key(cell: str, place: str) -> str:
    if is_number(cell):
        code = float(read_numbers([cell], lambda _: place)[0])
        if code.is_integer():
            return code_name(int(code))
    elif len(cell) == 1 and cell.isalpha():
        return cell.upper()
    elif re.fullmatch(r"#[0-9a-fA-F]{6}", cell):
        return cell.lower()
    raise TroddenError(
        f"{place}: {quoted(cell)} is not a whole number, a letter or a #rrggbb colour"
    )


def _colours(table: Table) -> list[str] | None:
    """Each row's colour as #rrggbb, or "" where it has none."""
    column = table.find(_COLOURS)
    channels = [index for keys in _CHANNELS if (index := table.find(keys)) is not None]
    if column is not None:
        return [_colour(cell) for cell in table.column(column)]
    if len(channels) == 3:
        return [_colour(" ".join(row)) for row in zip(*map(table.column, channels), strict=True)]
    return None


def _colour(cell: str) -> str:
    if code := re.fullmatch(r"#?([0-9a-f]{6})(?:ff)?", cell.strip().lower()):
        return f"#{code[1]}"
    levels = [int(level) for level in re.findall(r"[0-9]{1,4}", cell)[:3]]
    return "#" + bytes(levels).hex() if len(levels) == 3 and max(levels) < 256 else ""

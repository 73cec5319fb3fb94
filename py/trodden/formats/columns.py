"""Which of a table's columns hold the track, the position and the time."""

from dataclasses import astuple, dataclass

from trodden.errors import TroddenError
from trodden.formats.table import Table, header_key
from trodden.formats.text import listed, quoted

NO_COLUMN = "none"


def _keys(words: str) -> list[str]:
    return words.split()


# Titles that are recognised, the most telling first.
_WALKS = _keys("track trip walk trajectory traj route path")
_WALKERS = _keys("person pedestrian ped agent user object device individual animal")
WALKER_IDS = [word + "id" for word in _WALKERS] + _WALKERS
IDS = [
    *(word + "id" for word in _WALKS),
    *_keys("track trip walk trajectory trackno tracknumber trackfid trackname"),
    *(word + "id" for word in _WALKERS),
    *_keys("id individuallocalidentifier person pedestrian agent user name"),
]
_XS = _keys("x xm xpx posx xpos positionx xcoord xcoordinate pointx easting east")
_YS = _keys("y ym ypx posy ypos positiony ycoord ycoordinate pointy northing north")
LONGITUDES = _keys("longitude lon lng long locationlong londeg")
_LATITUDES = _keys("latitude lat locationlat latdeg")
_TIMES = _keys("time timestamp datetime t ts times timesec timems timeutc seconds recordedat")
_TIMES += _keys("frame frameid framenumber step seq sequence date")
_MEASURES = _keys("z ele elevation alt altitude speed accuracy heading bearing course hdop date")
KNOWN = frozenset(IDS + _XS + _YS + LONGITUDES + _LATITUDES + _TIMES)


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
            (given.id, IDS if given.id else _id_keys(table)),
            (given.x, _XS if plain else LONGITUDES),
            (given.y, _YS + _LATITUDES if plain else _LATITUDES),
            (given.time, _TIMES),
        )
    ]
    track, x, y, time = found
    others = [title for title in table.header if title not in found]
    if track is None and all(header_key(title) in _MEASURES for title in others):
        track = NO_COLUMN
    return Columns(track, x, y, time or NO_COLUMN)


def _id_keys(table: Table) -> list[str]:
    """A bare "id" or "name" that differs on every row belongs to the points, not to tracks."""

    def numbers_the_rows(key: str) -> bool:
        titles = enumerate(table.header)
        cells = next((table.column(i) for i, title in titles if header_key(title) == key), [])
        return len(set(cells)) == len(cells) > 2

    return [key for key in IDS if key not in ("id", "name") or not numbers_the_rows(key)]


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

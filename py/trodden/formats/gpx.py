"""GPX 1.0 and 1.1. Each segment of a track, and each route, is one track."""

from dataclasses import dataclass, field
from xml.parsers import expat

from trodden.errors import TroddenError
from trodden.formats import limits
from trodden.formats.numbers import read_numbers
from trodden.formats.track_lines import Line, tracks_from_lines
from trodden.worlds.tracks import Tracks

_POINTS = ("trkpt", "rtept")
_OWNERS = ("trk", "rte")


@dataclass
class _Segment:
    properties: dict[str, str]
    number: int
    coordinates: list[str] = field(default_factory=list)
    times: list[str] = field(default_factory=list)

    def line(self, name: str) -> Line:
        place = f"{name}, segment {self.number}"
        numbers = read_numbers(self.coordinates, lambda i: f"{place}, point {i // 2 + 1}")
        title = self.properties.get("name") or str(self.number)
        return Line(title, place, numbers.reshape(-1, 2), self.times, self.properties)


class _Collector:
    """Keeps only what is needed as the elements stream past; a whole tree is ten times the size."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.path = [""]
        self.text: list[str] = []
        self.segments = [_Segment({}, 0)]

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        segment = self.segments[-1]
        if tag in _POINTS:
            segment.coordinates += attributes.get("lon", ""), attributes.get("lat", "")
            segment.times.append("")
        elif tag in _OWNERS:
            self._begin({})
        elif tag == "trkseg":
            self._begin(segment.properties)
        self.path.append(tag)
        self.text.clear()
        if len(self.path) > limits.NESTING:
            limits.check(len(self.path) - 1, limits.NESTING, "levels of nesting", self.name)

    def _begin(self, properties: dict[str, str]) -> None:
        number = self.segments[-1].number
        if self.segments[-1].times or not number:
            number += 1
        else:
            self.segments.pop()
        self.segments.append(_Segment(properties, number))

    def end(self, _: str) -> None:
        tag = self.path.pop()
        if tag == "time" and self.path[-1] in _POINTS and self.segments[-1].times:
            self.segments[-1].times[-1] = "".join(self.text).strip()
        elif tag in ("name", "type") and self.path[-1] in _OWNERS:
            self.segments[-1].properties[tag] = "".join(self.text).strip()

    def refuse_entities(self, *_: object) -> None:
        raise TroddenError(f"{self.name}: declares XML entities, which GPX never needs")


def parse_gpx(text: str, name: str) -> Tracks:
    limits.check(text.count("pt "), limits.TRACK_POINTS, "points", name)
    collector = _Collector(name)
    parser = expat.ParserCreate("utf-8")
    parser.buffer_text = True
    parser.StartElementHandler = collector.start
    parser.EndElementHandler = collector.end
    parser.CharacterDataHandler = collector.text.append
    parser.EntityDeclHandler = collector.refuse_entities
    body = text.lstrip()
    try:
        parser.Parse(body.encode(errors="replace"), True)
    except expat.ExpatError as error:
        line = error.lineno + text.count("\n", 0, len(text) - len(body))
        cause = expat.ErrorString(error.code)
        raise TroddenError(f"{name}, line {line}: is not valid XML: {cause}") from None
    lines = [segment.line(name) for segment in collector.segments]
    if not any(line.times for line in lines):
        raise TroddenError(
            f"{name}: holds no tracks or routes in GPX; convert KML or TCX to GPX or GeoJSON"
        )
    return tracks_from_lines(lines, name, "degrees")

"""Damaged files give a result or a TroddenError, and never another exception."""

import io
import json
import random
import re

import png
import pytest

from trodden import RouteModel, TroddenError
from trodden.formats.kinds import kind_of
from trodden.formats.legend import Legend, parse_legend
from trodden.formats.maps import parse_map
from trodden.formats.model_file import SavedModel, parse_model, write_model
from trodden.formats.tracks import parse_tracks

ROUNDS = 250
PIECES = [
    *'\n\r\t ,;."#-+:/{}[]<>&\\\0eE09²٣ß\u2028',
    *["", "nan", "inf", "1e999", "-1", "1e-320", "9" * 30, "null", "true", "[]", "{}", '""', "1,5"],
    *["\\ud800", "Total", "none", "x", "date", "12:00", "31.02.2024", "0001-01-01", "+99:99"],
]


def image(**options):
    file = io.BytesIO()
    rows = [[(row + column) % 3 for column in range(12)] for row in range(4)]
    png.Writer(12 if options.get("greyscale", True) else 4, 4, **options).write(file, rows)
    return file.getvalue()


def tracks(data):
    return parse_tracks(data, "file", note=lambda _: None)


def terrain(data):
    return Legend({"class 1": "a", "W": "b"}).apply(parse_map(data, "file"))


def feature(kind, coordinates, **properties):
    geometry = {"type": kind, "coordinates": coordinates}
    return {"type": "Feature", "id": 1, "properties": properties, "geometry": geometry}


def collection(*features):
    return json.dumps({"type": "FeatureCollection", "features": features})


MODEL = RouteModel.from_weights({"a": -4.0, "b": -5.0}, 1.0)
TEXTS = {
    "csv": (tracks, 'Title\nid,time,x,y,label\na,1,1.5,2,"p q"\na,2,3,4,p\nb,1,5,6,q\n'),
    "dates": (tracks, "id;date;time;lon;lat\na;1/2/24;9:00:01 PM;1,5;2\na;1/2/24;21:00;3;4\n"),
    "iso": (tracks, "id\tt\tx\ty\na\t2024-01-31T10:00:00Z\t1\t2\na\t2024-01-31 10:00+01\t3\t4\n"),
    "gpx": (
        tracks,
        '<gpx><trk><name>a</name><trkseg><trkpt lat="1" lon="2"><time>2024-01-31T10:00:00Z</time>'
        '</trkpt><trkpt lat="3" lon="4"/></trkseg></trk><rte><rtept lat="1" lon="1"/></rte></gpx>',
    ),
    "lines": (
        tracks,
        collection(feature("MultiLineString", [[[1, 2], [3, 4]]], coordTimes=[[1, 2]])),
    ),
    "points": (tracks, collection(*(feature("Point", [x, 2], time=x, trip="a") for x in (1, 2)))),
    "grid": (terrain, "ncols 3\nnrows 2\nxllcorner 0\nyllcenter 1\ncellsize 2\n1 2 3\n-9999 1 1\n"),
    "park": (terrain, "PPG#\nMGGX\n"),
    "legend": (
        lambda data: parse_legend(data, "file"),
        "value,name,colour\n1,a,#102030\nW,b,1 2 3\n",
    ),
    "world": (lambda data: parse_map(image(), "map", (data, "file")), "2\n0\n0\n-2\n10.5\n20\n"),
    "model": (
        lambda data: parse_model(data, "file"),
        write_model(SavedModel(MODEL, Legend({"P": "a"}, ("b",), {"a": "#102030"}))).decode(),
    ),
}
IMAGES = {
    "grey": image(bitdepth=2, transparent=1),
    "palette": image(palette=[(1, 2, 3, 0), (4, 5, 6), (7, 8, 9)], interlace=True),
    "colour": image(greyscale=False, bitdepth=16),
}


def damaged_text(text, chance):
    tokens = re.findall(r"\w+|.", text, re.S)
    for _ in range(chance.choice([1, 1, 2, 4])):
        at = chance.randrange(len(tokens) + 1)
        new = chance.choice(PIECES if chance.random() < 0.7 else tokens or PIECES)
        tokens[at : at + chance.choice([0, 1, 1, 1, 3, 20, 999])] = [new]
    return "".join(tokens).encode(chance.choice(["utf-8"] * 9 + ["utf-16"]))


def damaged_image(data, chance):
    """The checksums are made anew, so that the damage reaches the decoder."""
    chunks = [[kind, bytearray(body)] for kind, body in png.Reader(bytes=data).chunks()]
    chunk = chance.choice(chunks)
    at = chance.randrange(len(chunk[1]) + 1)
    chunk[1][at : at + chance.choice([0, 1, 1, 1, 9])] = [
        chance.choice([0, 1, 2, 3, 4, 6, 8, 16, 255])
    ]
    if chance.random() < 0.2:
        chunks.insert(chance.randrange(len(chunks)), chunks.pop(chance.randrange(len(chunks))))
    file = io.BytesIO()
    png.write_chunks(file, [(kind, bytes(body)) for kind, body in chunks])
    return file.getvalue()[: chance.choice([None] * 9 + [chance.randrange(len(data))])]


def is_read(reader, data):
    try:
        reader(data)
    except TroddenError as error:
        assert str(error).startswith("file"), data  # noqa: PT017
        return False
    except Exception as error:
        error.add_note(repr(data))
        raise
    return True


@pytest.mark.parametrize("kind", [*TEXTS, *IMAGES])
def test_damaged_files_are_read_or_refused_by_name(kind):
    chance = random.Random(kind)
    reader, original = TEXTS.get(kind) or (terrain, IMAGES[kind])
    damage = damaged_text if kind in TEXTS else damaged_image
    files = [damage(original, chance) for _ in range(ROUNDS)]
    assert {is_read(reader, data) for data in files} == {True, False}
    assert sum(is_read(lambda data: kind_of(data, "file"), data) for data in files[::5]) > 0

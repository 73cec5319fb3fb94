"""Track files as people save them give the clean file's tracks, or a message with the cause."""

import json
import re
from datetime import datetime, timedelta

import numpy as np
import pytest

from public_data import public_file
from trodden import TroddenError
from trodden.formats.columns import Columns
from trodden.formats.tracks import parse_tracks

CLEAN = """\
track_id,time,x,y,label
a,0.5,1.25,2,Fußgänger
a,1.5,3,4.5,Fußgänger
a,12,1005.5,6,Fußgänger
b,2,7,-8,Vélo
b,3,9,10,Vélo
"""
HEADER, *ROWS = CLEAN.splitlines()
GERMAN = CLEAN.replace(",", ";").replace(".", ",")


def read(text, encoding="utf-8", notes=None, **columns):
    note = ([] if notes is None else notes).append
    return parse_tracks(text.encode(encoding), "walks.csv", Columns(**columns), note=note)


def lines(*rows):
    return "\n".join(rows) + "\n"


def assert_clean(tracks):
    assert tracks.ids == ("a", "b")
    assert [line.tolist() for line in tracks] == [
        [[1.25, 2], [3, 4.5], [1005.5, 6]],
        [[7, -8], [9, 10]],
    ]
    assert tracks.times.tolist() == [0.5, 1.5, 12, 2, 3]
    assert tracks.values("label") == ["Fußgänger", "Vélo"]


SAVED = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": GERMAN,
    "grouped thousands": GERMAN.replace("1005", "1.005"),
    "spaced thousands": GERMAN.replace("1005", "1\u202f005"),
    "quoted thousands": CLEAN.replace("1005.5", '"1,005.5"'),
    "quoted decimal commas": re.sub(r"(\d+)\.(\d+)", r'"\1,\2"', CLEAN),
    "tabs": CLEAN.replace(",", "\t"),
    "tabs and decimal commas": GERMAN.replace(";", "\t"),
    "spaces": CLEAN.replace(",", "   "),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "titles": 'Survey, 3" rain\nExported: 2024;03;14\n\n' + CLEAN,
    "separator line": "sep=;\n" + GERMAN,
    "empty rows": lines(HEADER, "", *ROWS[:2], ",,,,", "  ", *ROWS[2:], "", ",,,,"),
    "header case and spaces": lines(" Track ID , TIME (s),X [m], Y ,Label", *ROWS),
    "rows in any order": lines(HEADER, *(ROWS[i] for i in (4, 2, 0, 3, 1))),
    "columns reversed": lines(*(",".join(row.split(",")[::-1]) for row in [HEADER, *ROWS])),
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "space after separator": CLEAN.replace(",", ", "),
    "units row": lines(HEADER, ",s,m,m,", *ROWS),
    "totals row": CLEAN + "Total,19,1025.75,14.5,\n",
    "joined files": lines(HEADER, *ROWS[:3], HEADER, *ROWS[3:]),
    "true minus": CLEAN.replace("-", "−"),
    "full-width digits": CLEAN.replace("4.5", "４．５").replace("0.5", "０．５"),
    "split accents": CLEAN.replace("é", "e\u0301"),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_saved_form_gives_the_clean_tracks(form):
    assert_clean(read(SAVED[form]))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_an_encoding_gives_the_clean_tracks(encoding):
    assert_clean(read(GERMAN, encoding))


def test_a_cyrillic_code_page_is_read():
    text = CLEAN.replace("Fußgänger", "пешеход").replace("Vélo", "велосипедист")
    assert read(text, "cp1251").values("label") == ["велосипедист", "пешеход"]


def timed(*times):
    return lines("id;time;x;y", *(f"a;{time};{x};0" for x, time in enumerate(times)))


@pytest.mark.parametrize(
    "spelling",
    [
        "%Y-%m-%dT%H:%M:%SZ",
        "%Y-%m-%d %H:%M:%S.%f",
        "%Y-%m-%d %H:%M:%S +0100",
        "%Y-%m-%d %H:%M:%S UTC",
        "%Y/%m/%d %H:%M:%S",
        "%d/%m/%Y %H:%M:%S",
        "%m/%d/%Y %I:%M:%S %p",
        "%d.%m.%Y %H:%M:%S,%f",
        "%d.%m.%y %H:%M:%S",
        "%d %b %Y %H:%M:%S",
        "%B %d, %Y %I:%M:%S %p",
        "%a %b %d %H:%M:%S CET %Y",
    ],
)
def test_times_in_any_spelling_order_the_points(spelling):
    start = datetime(2024, 1, 31, 23, 59, 50)
    tracks = read(timed(*((start + timedelta(seconds=s)).strftime(spelling) for s in (25, 0, 5))))
    assert tracks.points[:, 0].tolist() == [1, 2, 0]
    assert np.diff(tracks.times).tolist() == [5, 20]


@pytest.mark.parametrize(
    ("times", "pause"),
    [
        (["10:00:01", "9:59:58"], 3),
        (["1:00 PM", "12:59 pm"], 60),
        (["01:00.5", "00:59.0"], 1.5),
        (["01/02/2024 10:00:07", "01/02/2024 10:00:00"], 7),
        (["2024-03-31T03:00:01+02:00", "2024-03-31T01:59:59+01:00"], 2),
        (["2024-03-10 03:00:01 EDT", "2024-03-10 01:59:59 EST"], 2),
        (["13,233", "13,033"], 0.2),
    ],
)
def test_other_times(times, pause):
    tracks = read(timed(*times))
    assert tracks.points[:, 0].tolist() == [1, 0]
    assert np.diff(tracks.times) == pytest.approx([pause])


def test_a_date_column_joins_the_time_of_day():
    tracks = read("id,date,time,x,y\na,2024-02-01,00:00:05,1,0\na,2024-01-31,23:59:55,0,0\n")
    assert np.diff(tracks.times).tolist() == [10]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "walks.csv: is empty"),
        (HEADER, "has no rows with a position"),
        (CLEAN.replace("4.5", "about 4"), "line 3, column y: 'about 4' is not a number"),
        (CLEAN.replace("4.5", "#DIV/0!"), "line 3, column y: '#DIV/0!' is not a number"),
        (CLEAN.replace("4.5", "inf"), "line 3: (3, inf) is not a finite position"),
        (CLEAN.replace("4.5", "4,5"), "line 3: has 6 values where the header has 5; decimal"),
        (CLEAN[:-7], "line 6: has 4 values where the header has 5"),
        (CLEAN.replace(",Fuß", ',"Fuß', 1), "line 2: a quotation mark is never closed"),
        (CLEAN.replace("b,3", ",3"), "line 6, column track_id: is empty"),
        (CLEAN.replace("a,12", "a,noon"), "line 4, column time: 'noon' is not a number"),
        (GERMAN.replace("4,5", "4.5"), "line 3, column y: '4.5' is not a number with ','"),
        ("id\tx\ty\na\t1,234\t5\n", "line 2, column x: the comma in '1,234' may mark decimals"),
        (timed("01/02/2024 23:59", "02/02/2024 00:01"), "may have the day or the month first"),
        (timed("23:59:58", "00:00:01"), "line 2, column time: '23:59:58' has no date"),
        (timed("59:58.5", "00:01.5"), "line 2, column time: '59:58.5' has no hour"),
        (timed("2024-01-01 10:00", "soon"), "line 3, column time: 'soon' is not a time"),
        (timed(5, "", 3), "line 3, column time: has no time, and its track's rows are not in"),
        (timed("9:31", "9:31", "9:30", "9:30"), "line 5, column time: many rows share their time"),
        ("id,x,y\n1,0,0\n2,1,1\n3,2,2\n", "say which column tells tracks apart"),
        ("<kml><Placemark/></kml>", "convert KML or TCX"),
        ("```json\n{}\n```", "line 1, column 1: is not valid JSON"),
        (timed("10:00:00", "10:75:00"), "line 3, column time: '10:75:00' is not a time"),
        ("id,lon,lat\na,8,50\na,50,98\n", "line 3: (50, 98) is not a longitude and a latitude"),
        ("id,x,y,X\na,1,2,3\n", "the columns 'x' and 'X' have one name"),
        ("wer,rechts,hoch\na,1,2\n", "say which columns hold x and y"),
        ("wer,x,y\na,1,2\n", "say which column tells tracks apart"),
        ("PK\x03\x04...", "is a workbook"),
    ],
)
def test_a_fault_is_named_with_its_place(text, message):
    with pytest.raises(TroddenError, match=re.escape(message)):
        read(text)


def test_columns_can_be_named():
    text = lines("Zählung", "wer;wann;rechts;hoch;label", *GERMAN.splitlines()[1:])
    assert_clean(read(text, id="wer", time="Wann", x="rechts", y="hoch"))
    titles = {"id": "column 1", "time": "column 2", "x": "column 3", "y": "column 4"}
    assert read(lines(*ROWS), **titles).points.tolist() == read(CLEAN).points.tolist()
    assert len(read(CLEAN, id="none")) == 1


def test_walkers_who_number_their_own_trips_are_kept_apart():
    tracks = read("user_id,trip,x,y\nann,1,0,0\nbob,1,5,5\nann,1,1,1\nann,2,2,2\n")
    assert tracks.ids == ("ann/1", "bob/1", "ann/2")


@pytest.mark.parametrize(("x", "expected"), [("1.436", 1436), ("1,436", 1.436), ("1.43", 1.43)])
def test_another_column_can_show_the_decimal_mark(x, expected):
    assert read(f"id\ttime\tx\ty\na\t0,5\t{x}\t840\n").points.tolist() == [[expected, 840]]


def test_a_logger_file_is_one_track_in_degrees():
    tracks = read("time,Latitude,Longitude,ele\n1,50.1,8.2,90\n2,50.2,8.3,91\n")
    assert (len(tracks), tracks.frame, tracks.points[0].tolist()) == (1, "degrees", [8.2, 50.1])


def test_rows_with_no_position_are_left_out_with_a_note():
    notes = []
    assert_clean(read(CLEAN + "b,4,,,Vélo\nb,5,NaN,n/a,Vélo\n", notes=notes))
    assert notes == ["walks.csv, line 7: left out a row with no position, and 1 more like it"]


def test_values_that_differ_only_in_case_are_pointed_out():
    notes = []
    read(CLEAN.replace("Vélo", "VÉLO", 1), notes=notes)
    assert notes == ["walks.csv, column label: 'VÉLO', 'Vélo' are kept apart as different values"]


@pytest.mark.parametrize("label", ["ü", "€5", "→", "№", "👩‍🎨 ✅", "歩道"])
def test_utf_8_is_never_taken_for_a_code_page(label):
    assert read(f"id,x,y,label\n1,2,3,{label}\n").values("label") == [label]


GPX = """\
<?xml version="1.0" encoding="ISO-8859-1"?>
<gpx xmlns="http://www.topografix.com/GPX/1/1"><wpt lat="1" lon="1"><name>Café</name></wpt>
<trk><name>Küste</name><type>hike</type>
<trkseg><trkpt lat="50" lon="8"><time>2024-01-01T10:00:00Z</time><name>no</name></trkpt>
<trkpt lat="50.1" lon="8.1"><time>2024-01-01T10:00:09Z</time></trkpt></trkseg>
<trkseg/><trkseg><trkpt lat="51" lon="9"/></trkseg></trk>
<rte><rtept lat="52" lon="10"/><rtept lat="53" lon="11"/></rte></gpx>"""


@pytest.mark.parametrize("encoding", ["latin-1", "utf-8-sig", "utf-16"])
def test_gpx_segments_and_routes_are_tracks(encoding):
    tracks = read("\n" + GPX, encoding)
    assert tracks.ids == ("Küste", "Küste (2)", "3")
    assert [t.tolist() for t in tracks] == [[[8, 50], [8.1, 50.1]], [[9, 51]], [[10, 52], [11, 53]]]
    assert tracks.times[1] - tracks.times[0] == 9
    assert len(tracks.where("type", "hike")) == 2


def collection(*features, **members):
    features = [
        {"type": "Feature", "properties": about, "geometry": {"type": kind, "coordinates": shape}}
        for kind, shape, about in features
    ]
    return json.dumps({"type": "FeatureCollection", "features": features, **members})


def test_geojson_lines_are_tracks():
    notes = []
    text = collection(
        ("LineString", [[8, 50, 99], [9, 51]], {"Name": "a", "wet": True, "coordTimes": [5, 2]}),
        ("MultiLineString", [[[1, 2], [3, 4]], [[5, 6], [7, 8]]], None),
        ("Point", [0, 0], {}),
    )
    tracks = read(text, notes=notes)
    assert (tracks.ids, tracks.frame) == (("a", "2", "2 (2)"), "degrees")
    assert tracks.where("wet", "true").points.tolist() == [[9, 51], [8, 50]]
    assert notes == ["walks.csv: left out shapes that are not lines: 1"]


def test_geojson_points_are_rows():
    spots = [("Point", [x, 0], {"trip": "ab"[x % 2], "time": -x}) for x in range(4)]
    assert [line[:, 0].tolist() for line in read(collection(*spots))] == [[2, 0], [3, 1]]


def test_projected_geojson_is_in_the_maps_coordinates():
    assert read(collection(("LineString", [[4e5, 5e6], [4e5, 6e6]], {}))).frame == "map"
    assert read(collection(("LineString", [[1, 2], [3, 4]], {}), crs=None)).frame == "map"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (GPX[:-20], "line 7: is not valid XML"),
        (GPX.replace('"50.1"', '"north"'), "segment 1, point 2: 'north' is not a number"),
        (GPX.replace('lat="51"', ""), "segment 2, point 1: (9, nan) is not a finite position"),
        ('<!DOCTYPE g [<!ENTITY a "b">]><gpx>&a;</gpx>', "declares XML entities"),
        ("<gpx/>", "holds no tracks"),
        ('{"type": "Feature",\n}', "is not valid JSON"),
        ('{"type": "Topology"}', "the type 'Topology' is unknown"),
        (collection(("LineString", [1, 2], {})), "feature 1: each position must be a list"),
        (collection(("LineString", [[1, 2], [None, 2]], {})), "feature 1, point 2: (nan, 2)"),
    ],
)
def test_a_fault_in_gpx_or_geojson_is_named(text, message):
    with pytest.raises(TroddenError, match=re.escape(message)):
        read(text)


@pytest.mark.parametrize("name", ["run", "cerknicko-jezero", "korita-zbevnica"])
def test_public_gpx_agrees_with_gpxpy(name):
    data = public_file(f"gpx/{name}.gpx").read_bytes()
    parsed = pytest.importorskip("gpxpy").parse(data.decode())
    segments = [segment.points for track in parsed.tracks for segment in track.segments]
    expected = [[[p.longitude, p.latitude] for p in points] for points in segments if points]
    assert [line.tolist() for line in parse_tracks(data, name)] == expected


@pytest.mark.parametrize("name", ["walk-1", "walk-2"])
def test_public_geojson(name):
    data = public_file(f"geojson/{name}.json").read_bytes()
    expected = np.array(json.loads(data)["features"][0]["geometry"]["coordinates"])[:, :2]
    assert parse_tracks(data, name).points.tolist() == expected.tolist()


def test_public_tables():
    for path in public_file("campus").glob("*/tracks*.csv"):
        rows = np.loadtxt(path, delimiter=",", skiprows=1, usecols=(0, 2, 3), dtype=str)
        tracks = parse_tracks(path.read_bytes(), path.name)
        assert len(tracks) == len(set(rows[:, 0]))
        assert sorted(tracks.points.tolist()) == sorted(rows[:, 1:].astype(float).tolist())


def test_an_id_that_numbers_the_rows_gives_way_to_the_walker():
    rows = (f"{number},{row}" for number, row in enumerate(ROWS))
    assert_clean(read(lines("id,person,time,x,y,label", *rows)))


def test_times_without_seconds_do_for_rows_that_are_in_order():
    assert read(timed("9:30", "9:30", "9:31", "9:31")).points[:, 0].tolist() == [0, 1, 2, 3]

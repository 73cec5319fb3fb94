"""Reading files, and starting the command.

Each reader stands beside the least that a common library does with the same bytes. That is a
floor, not a peer: it neither detects the file's form nor builds a map or tracks.
"""

import csv
import io
import json
import subprocess
import sys
from datetime import datetime, timedelta
from functools import partial

import gpxpy
import numpy as np
import png
from PIL import Image

from bench.browser import in_browser
from bench.rows import Row, timed
from trodden.formats.maps import parse_map
from trodden.formats.tracks import parse_tracks

TRACK_LENGTH = 250
IN_BROWSER = """
from bench.rows import timed

result = {work: timed(lambda: read(data, work), 2)[0] for work, (read, data) in files.items()}
"""


def track_files(count):
    """Each kind of file with `count` points: its text, the floor's name, and the floor."""
    steps = np.random.default_rng(count).normal(0, 1e-5, (count, 2))
    points = (steps.cumsum(axis=0) + np.array([8, 50])).round(7).tolist()
    moments = [datetime(2024, 3, 14) + timedelta(seconds=second) for second in range(count)]
    rows = [(i // TRACK_LENGTH, moments[i], x, y) for i, (x, y) in enumerate(points)]
    tracks = [rows[first : first + TRACK_LENGTH] for first in range(0, count, TRACK_LENGTH)]

    def split(separator):
        return "csv.reader", lambda text: list(csv.reader(io.StringIO(text), delimiter=separator))

    plain = "".join(f"{track},{t.isoformat()},{x},{y}\n" for track, t, x, y in rows)
    german = "".join(
        f"{track};{t:%d.%m.%Y %X};" + f"{x};{y}\n".replace(".", ",") for track, t, x, y in rows
    )
    segments = (
        "".join(
            f'<trkpt lat="{y}" lon="{x}"><time>{t.isoformat()}Z</time></trkpt>\n'
            for _, t, x, y in track
        )
        for track in tracks
    )
    gpx = "".join(f"<trk><trkseg>{segment}</trkseg></trk>" for segment in segments)
    lines = [{"type": "LineString", "coordinates": [row[2:] for row in track]} for track in tracks]
    features = [{"type": "Feature", "properties": {}, "geometry": line} for line in lines]
    return {
        "CSV": ("id,time,lon,lat\n" + plain, *split(",")),
        "CSV, decimal commas and dotted dates": ("id;time;lon;lat\n" + german, *split(";")),
        "GPX": (f'<gpx version="1.1">{gpx}</gpx>', "gpxpy", gpxpy.parse),
        "GeoJSON": (
            json.dumps({"type": "FeatureCollection", "features": features}),
            "json.loads",
            json.loads,
        ),
    }


def map_files(side):
    """The same for maps of `side` by `side` cells, in wavy patches."""
    y, x = np.ogrid[:side, :side]
    codes = (3 + 1.5 * np.sin(x / 37 + np.sin(y / 23)) + 1.4 * np.cos(y / 51)).astype(np.uint8)
    colours = np.random.default_rng(0).integers(0, 256, (6, 3), dtype=np.uint8)

    def saved(image):
        file = io.BytesIO()
        Image.fromarray(image).save(file, "PNG")
        return file.getvalue(), "pypng", lambda data: list(png.Reader(bytes=data).read()[2])

    grid = io.BytesIO()
    header = f"ncols {side}\nnrows {side}\nxllcorner 0\nyllcorner 0\ncellsize 1"
    np.savetxt(grid, codes, fmt="%d", header=header, comments="")
    return {
        "PNG of codes": saved(codes),
        "PNG of colours": saved(colours[codes]),
        "ASCII grid": (
            grid.getvalue(),
            "numpy.loadtxt",
            lambda data: np.loadtxt(io.BytesIO(data), skiprows=5),
        ),
    }


def started(*words):
    command = [sys.executable, *words]
    return timed(lambda: subprocess.run(command, check=True, capture_output=True), 2)[0]


def rows():
    files, floors = {}, {}
    for count in (2_000, 200_000):
        for kind, (text, *floor) in track_files(count).items():
            work = f"{kind}, {count:,} points"
            files[work], floors[work] = (parse_tracks, text.encode()), (*floor, text)
    for side in (200, 2_000):
        for kind, (data, *floor) in map_files(side).items():
            work = f"{kind}, {side:,}²"
            files[work], floors[work] = (parse_map, data), (*floor, data)
    browser = in_browser(IN_BROWSER, files=files)
    for work, (reader, data) in files.items():
        name, floor, its_input = floors[work]
        ours, _ = timed(partial(reader, data, work), 0.5)
        theirs, _ = timed(partial(floor, its_input), 0.5)
        size = f"{len(data) / 1e6:.2g} MB"
        yield Row(work, ours, name, theirs, quality=size, browser=browser[work])
    numpy_alone = started("-c", "import numpy")
    for words in ("--help", "fit --help"):
        ours = started("-m", "trodden", *words.split())
        yield Row(f"`trodden {words}`", ours, "Python importing NumPy", numpy_alone)

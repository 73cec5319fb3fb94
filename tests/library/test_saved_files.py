"""What Trodden writes, it reads back the same, now and in every later release."""

import json
from pathlib import Path

import numpy as np
import pytest

import trodden
from trodden.formats.map_files import map_files
from trodden.formats.model_file import parse_model, write_model

SAMPLE = Path(__file__).parents[1] / "samples" / "route-model-1.json"


def test_a_version_1_model_opens_whole():
    saved = parse_model(SAMPLE.read_bytes(), "model.json")
    assert saved.model.weights == {"path": -4, "grass": -5, "mud": -12}
    assert json.loads(write_model(saved)) == json.loads(SAMPLE.read_bytes())


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "has version 2, and this release reads version 1"),
        ({"version": "1"}, "must be a number"),
        ({"format": "other"}, "is not a route model"),
        ({"cell_size": -1}, "cell_size"),
        ({"legend": {"colours": {"mud": "url(x)"}}}, "its legend is damaged"),
        ({"legend": {"names": {"class 0": "\ud800"}}}, "not valid text"),
    ],
)
def test_a_damaged_or_newer_model_is_refused(change, message):
    with pytest.raises(trodden.TroddenError, match=f"^model.json: .*{message}"):
        parse_model(json.dumps(json.loads(SAMPLE.read_bytes()) | change).encode(), "model.json")


@pytest.mark.parametrize(
    "place", [((0, 0), (1, 1), "pixels"), ((8.25, 50.5), (3e-5, -2e-5), "degrees")]
)
def test_a_written_map_is_read_back(tmp_path, place):
    terrain = trodden.TerrainMap(np.array([[0, 1, -1], [1, 1, 0]]), ("a, b", "é"), *place)
    files = map_files(terrain)
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    again = trodden.read_map(*(tmp_path / name for name in files))
    assert (again.classes.tolist(), again.names) == (terrain.classes.tolist(), terrain.names)
    assert (again.extent, again.units) == (pytest.approx(terrain.extent), terrain.units)


@pytest.mark.parametrize("name", ["routes.csv", "routes.geojson"])
@pytest.mark.parametrize("frame", ["map", "degrees"])
def test_written_routes_are_read_back(tmp_path, name, frame):
    routes = trodden.Tracks.from_lines([[[8.5, 50], [9, 51.25]], [[1, 2], [3, 4]]], "aé", frame)
    trodden.save_routes(tmp_path / name, routes)
    again = trodden.read_tracks(tmp_path / name)
    assert (again.ids, again.points.tolist()) == (routes.ids, routes.points.tolist())
    assert again.frame == (frame if name.endswith("json") else "map")

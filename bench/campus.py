"""The public campus scenes."""

from public_data import FOLDER
from trodden.formats.files import read_map, read_tracks
from trodden.routes import TerrainMap, Tracks

CAMPUS = FOLDER / "campus"


def read_scene(name: str) -> tuple[TerrainMap, Tracks]:
    terrain = read_map(CAMPUS / name / "classes_1m.asc", CAMPUS / "legend.csv")
    return terrain, read_tracks(CAMPUS / name / "tracks_m.csv")

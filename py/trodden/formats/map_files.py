"""A map written as files that the readers take: a painted one, or the generated example."""

import numpy as np

from trodden.formats.ascii_grid import write_ascii_grid
from trodden.formats.pixels import write_code_png
from trodden.formats.route_files import as_text, write_csv, write_tracks_csv
from trodden.routes import example_scene
from trodden.worlds.terrain_map import TerrainMap


def map_files(terrain: TerrainMap) -> dict[str, bytes]:
    """The map and its legend. A grid cannot have y running down, so such a map is an image."""
    if (terrain.origin, terrain.step) == ((0, 0), (1, 1)):
        picture = {"map.png": write_code_png(terrain.classes)}
    else:
        picture = {"map.asc": write_ascii_grid(terrain.classes.astype(np.float64), terrain)}
    legend = {"value": range(len(terrain.names)), "name": [as_text(n) for n in terrain.names]}
    return picture | {"legend.csv": write_csv(legend)}


def example_files(seed: int = 0) -> dict[str, bytes]:
    terrain, tracks = example_scene(seed)
    return map_files(terrain) | {"walks.csv": write_tracks_csv(tracks)}

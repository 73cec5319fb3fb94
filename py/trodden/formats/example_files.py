"""The generated example as the files that a user would bring."""

from trodden.formats.ascii_grid import write_ascii_grid
from trodden.formats.route_files import write_tracks_csv
from trodden.routes import example_scene


def example_files(seed: int = 0) -> dict[str, bytes]:
    terrain, tracks = example_scene(seed)
    rows = [f"{code},{name}\n" for code, name in enumerate(terrain.names)]
    return {
        "map.asc": write_ascii_grid(terrain.classes.astype(float), terrain),
        "legend.csv": "".join(["value,name\n", *rows]).encode(),
        "walks.csv": write_tracks_csv(tracks),
    }

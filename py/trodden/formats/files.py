"""The readers and writers by path, for Python and the command. The page hands them bytes."""

import os
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

from trodden.arrays import Floats
from trodden.formats.ascii_grid import write_ascii_grid
from trodden.formats.columns import Columns
from trodden.formats.disk import PathLike, read_file, write_files
from trodden.formats.kinds import WORLD_SUFFIXES, kind_of
from trodden.formats.legend import Legend, legend_key, parse_legend
from trodden.formats.maps import frame_of, measured, parse_map
from trodden.formats.model_file import SavedModel, parse_model, write_model
from trodden.formats.raster import Raster
from trodden.formats.route_files import write_tracks
from trodden.formats.text import Note, warn
from trodden.formats.tracks import parse_tracks
from trodden.routes import RouteModel
from trodden.worlds.terrain_map import TerrainMap, Units
from trodden.worlds.tracks import Tracks

LegendLike = Legend | PathLike | Mapping[int, str] | Mapping[str, str] | None


def read_legend(source: LegendLike) -> Legend:
    """From a legend file, a saved model, or a mapping such as {1: "road", "#00ff00": "grass"}."""
    if source is None or isinstance(source, Legend):
        return source or Legend()
    if isinstance(source, Mapping):
        return Legend({legend_key(str(key), "the legend"): str(v) for key, v in source.items()})
    data, name = read_file(source), os.fspath(source)
    if kind_of(data, name) == "model":
        return parse_model(data, name).legend
    return parse_legend(data, name)


def world_file(path: PathLike) -> Path | None:
    """The world file that lies beside an image."""
    suffixes = [*WORLD_SUFFIXES, *map(str.upper, WORLD_SUFFIXES)]
    image = Path(path)
    beside = (image.with_suffix(suffix) for suffix in suffixes if image.suffix.lower() == ".png")
    return next((file for file in beside if file.is_file()), None)


def read_raster(path: PathLike, legend: Legend, note: Note) -> Raster:
    data, world = read_file(path), world_file(path)
    raster = parse_map(data, str(path), (read_file(world), str(world)) if world else None, legend)
    legend.note_gaps(raster, str(path), note)
    return raster


def read_map(
    path: PathLike,
    legend: LegendLike = None,
    *,
    scale: float | None = None,
    units: Units | None = None,
    blocked: Collection[str] = (),
) -> TerrainMap:
    """A PNG (with any world file beside it), an ESRI ASCII grid, or a park as text.

    `scale` is the metres in a pixel, and `blocked` names classes that nobody can cross.
    """
    legend = read_legend(legend)
    terrain = legend.apply(read_raster(path, legend, warn))
    return measured(terrain.blocking(blocked), units, scale, str(path))


def read_tracks(
    path: PathLike,
    *,
    id: str | None = None,
    x: str | None = None,
    y: str | None = None,
    time: str | None = None,
    units: Units | None = None,
    accuracy: float | None = None,
) -> Tracks:
    """CSV, GPX or GeoJSON. Name the columns only where their titles are unusual."""
    tracks = parse_tracks(read_file(path), str(path), Columns(id, x, y, time), frame_of(units))
    return tracks.with_accuracy(accuracy)


def load_model(path: PathLike) -> RouteModel:
    return parse_model(read_file(path), str(path)).model


def save_model(path: PathLike, model: RouteModel, legend: LegendLike = None) -> None:
    """With its legend, the model can be used on other maps that have the same codes."""
    write_files({str(path): write_model(SavedModel(model, read_legend(legend)))})


def save_routes(path: PathLike, routes: Tracks) -> None:
    """GeoJSON where the name ends in .geojson or .json, and otherwise CSV."""
    write_files({str(path): write_tracks(routes, str(path))})


def save_footfall(path: PathLike, grid: TerrainMap, footfall: Floats) -> None:
    """An ESRI ASCII grid of `footfall` [H, W], which lies on a predictor's `grid`."""
    write_files({str(path): write_ascii_grid(footfall, grid)})


def save_picture(
    path: PathLike, grid: TerrainMap, heat: Floats | None = None, routes: Iterable[Floats] = ()
) -> None:
    """PNG, or SVG with a key, by the name's ending."""
    from trodden.formats.picture import write_picture

    write_files({str(path): write_picture(str(path), grid, heat, routes)})

"""The options that name maps and tracks, and the reading of them, shared by the commands."""

import argparse
import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from trodden.cli.terminal import tell
from trodden.errors import TroddenError
from trodden.formats.columns import Columns
from trodden.formats.disk import PathLike, read_file
from trodden.formats.files import read_legend, read_raster, world_file
from trodden.formats.legend import Legend
from trodden.formats.maps import frame_of, measured
from trodden.formats.model_file import SavedModel, parse_model
from trodden.formats.text import listed, quoted
from trodden.formats.tracks import joined, parse_tracks
from trodden.worlds.terrain_map import TerrainMap
from trodden.worlds.tracks import Tracks


@dataclass(frozen=True)
class Site:
    """A map with its tracks, and their files' names for messages."""

    name: str
    terrain: TerrainMap
    tracks: Tracks


def positive(text: str) -> float:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not 0 < number < math.inf:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number above zero, such as 0.5")
    return number


def count(text: str) -> int:
    if not (text.isascii() and text.isdigit()):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 0 up")
    return int(text)


def condition(text: str) -> tuple[str, str]:
    column, equals, value = text.partition("=")
    if not (column and equals):
        raise argparse.ArgumentTypeError(f"{text!r} is not COLUMN=VALUE, as in label=Biker")
    return column, value


def add_arguments(parser: argparse.ArgumentParser, *, walks_required: bool = True) -> None:
    maps = parser.add_argument_group("maps").add_argument
    maps("--map", action="append", required=True, help="a PNG, an ASCII grid or a park as text")
    maps("--legend", help="a table that names the map's codes or colours")
    maps("--block", action="append", default=[], metavar="CLASS", help="a class nobody can cross")
    maps(
        "--scale",
        action="append",
        type=positive,
        metavar="METRES",
        help="the size of a pixel, once for all maps or once for each",
    )
    maps(
        "--units",
        choices=["pixels", "metres", "degrees"],
        help="of the maps' and tracks' coordinates, where the files mislead",
    )
    tracks = parser.add_argument_group("tracks").add_argument
    tracks(
        "--walks", action="extend", nargs="+", required=walks_required, help="CSV, GPX or GeoJSON"
    )
    tracks(
        "--where",
        action="append",
        default=[],
        type=condition,
        metavar="COLUMN=VALUE",
        help="use only these tracks; may be repeated",
    )
    tracks("--id-column", metavar="TITLE", help="tells tracks apart; none for a single track")
    tracks("--x-column", metavar="TITLE", help="holds x or longitude")
    tracks("--y-column", metavar="TITLE", help="holds y or latitude")
    tracks("--time-column", metavar="TITLE", help="orders the points; none for the file's order")


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Say which files a refusal is about."""
    try:
        yield
    except TroddenError as error:
        raise TroddenError(f"{name}: {error}") from None


def input_paths(arguments: argparse.Namespace) -> list[PathLike | None]:
    files = [arguments.legend, getattr(arguments, "model", None), *(arguments.walks or [])]
    return [*files, *arguments.map, *map(world_file, arguments.map)]


def read_model(arguments: argparse.Namespace) -> SavedModel:
    return parse_model(read_file(arguments.model), arguments.model)


def read_maps(
    arguments: argparse.Namespace, remembered: Legend | None = None
) -> tuple[list[TerrainMap], Legend]:
    """The maps, and the legend that they were read with. `remembered` is a saved model's."""
    paths = arguments.map
    scales = arguments.scale or [None]
    if len(scales) not in (1, len(paths)):
        raise TroddenError("give --scale once for all maps, or once for each --map")
    legend = remembered or Legend()
    if arguments.legend:
        legend = legend.overridden(read_legend(arguments.legend))
    rasters = [read_raster(path, legend, tell) for path in paths]
    names = sorted({name for raster in rasters for name in legend.names_of(raster).values()})
    for name in set(arguments.block).difference(names):
        raise TroddenError(f"--block: no class is called {quoted(name)}; there are {listed(names)}")
    legend |= Legend(blocked=tuple(arguments.block))
    terrains = [
        measured(legend.apply(raster), arguments.units, scale, path)
        for raster, path, scale in zip(rasters, paths, scales * len(paths), strict=False)
    ]
    if arguments.scale and all(terrain.scale is None for terrain in terrains):
        raise TroddenError(
            f"{paths[0]}: is in {terrains[0].units}, so it needs no --scale; "
            "for other units, such as feet, add --units pixels"
        )
    return terrains, replace(legend, colours=legend.colours_of(rasters[0]))


def read_sites(arguments: argparse.Namespace, terrains: list[TerrainMap]) -> list[Site]:
    """Each file of tracks with its map. One map may serve them all."""
    if len(terrains) not in (1, len(arguments.walks)):
        raise TroddenError(f"{len(terrains)} maps need one --walks each, in the same order")
    columns = Columns(
        arguments.id_column, arguments.x_column, arguments.y_column, arguments.time_column
    )
    batches = [arguments.walks] if len(terrains) == 1 else [[path] for path in arguments.walks]
    frame = frame_of(arguments.units)
    sites, unmatched = [], []
    for paths, map_path, terrain in zip(batches, arguments.map, terrains, strict=True):
        parts = [parse_tracks(read_file(path), path, columns, frame, tell) for path in paths]
        tracks = joined(parts, paths)
        path = paths[0] + (f" and {len(paths) - 1} more" if len(paths) > 1 else "")
        try:
            for column, value in arguments.where:
                tracks = tracks.where(column, value)
            sites.append(Site(f"{path} on {map_path}", terrain, tracks))
        except TroddenError as error:
            unmatched.append(f"{path}: {error}")
    if not sites:
        raise TroddenError(unmatched[0])
    for reason in unmatched:
        tell(f"{reason} The file is left out.")
    return sites

"""The data view's scenes: from the files and settings that the page sends, to maps and tracks."""

import json
from collections.abc import Callable
from typing import ParamSpec, TypedDict, TypeVar

from trodden.errors import TroddenError
from trodden.formats.columns import Columns
from trodden.formats.legend import Legend, parse_legend
from trodden.formats.maps import frame_of, measured, parse_map
from trodden.formats.model_file import parse_model
from trodden.formats.raster import Raster
from trodden.formats.tracks import joined, parse_tracks
from trodden.lab.data_paint import Stroke, painted
from trodden.routes import Scene, blank_map, prepare_scenes
from trodden.worlds.terrain_map import TerrainMap, Units
from trodden.worlds.tracks import Tracks

P = ParamSpec("P")
T = TypeVar("T")


class Upload(TypedDict):
    id: str  # differs wherever the data does
    name: str
    data: bytes


class SceneSpec(TypedDict):
    """As `specOf` in app/views/data/desk.ts writes it."""

    map: Upload | None
    world: Upload | None
    legend: Upload | None
    model: Upload | None  # an opened model, for its legend
    tracks: list[Upload]
    columns: dict[str, str | None]
    units: Units | None
    scale: float | None
    accuracy: float | None
    ground: list[Stroke]
    names: dict[str, str]
    blocked: list[str]
    where: tuple[str, str] | None


def remembered(count: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Keep the latest results of a function of the page's arguments, whose files have ids."""

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        kept: dict[str, T] = {}  # an lru_cache would hold on to the files' bytes as well

        def recall(*args: P.args, **kwargs: P.kwargs) -> T:
            key = json.dumps([args, kwargs], default=lambda _: None)
            kept[key] = kept.pop(key) if key in kept else function(*args, **kwargs)
            if len(kept) > count:
                del kept[next(iter(kept))]
            return kept[key]

        return recall

    return decorate


@remembered(16)
def _read_tracks(
    files: list[Upload], columns: dict[str, str | None], units: Units | None
) -> tuple[Tracks, list[str]]:
    notes: list[str] = []
    parts = [
        parse_tracks(file["data"], file["name"], Columns(**columns), frame_of(units), notes.append)
        for file in files
    ]
    return joined(parts, [file["name"] for file in files]), notes


def all_tracks(spec: SceneSpec) -> tuple[Tracks, list[str]]:
    """The tracks before any filter, and what their readers left out."""
    if not spec["tracks"]:
        raise TroddenError("This map has no tracks yet. Add a CSV, GPX or GeoJSON file.")
    return _read_tracks(spec["tracks"], spec["columns"], spec["units"])


def tracks_of(spec: SceneSpec) -> Tracks:
    tracks = all_tracks(spec)[0].with_accuracy(spec["accuracy"])
    return tracks.where(*spec["where"]) if spec["where"] else tracks


@remembered(16)
def _read_map(
    file: Upload | None, world: Upload | None, legend_file: Upload | None, model: Upload | None
) -> tuple[Raster | None, Legend]:
    legend = parse_model(model["data"], model["name"]).legend if model else Legend()
    if legend_file:
        legend = legend.overridden(parse_legend(legend_file["data"], legend_file["name"]))
    place = (world["data"], world["name"]) if world else None
    return parse_map(file["data"], file["name"], place, legend) if file else None, legend


def raster_of(spec: SceneSpec) -> tuple[Raster, Legend]:
    """The map as its files give it, or a blank one around the tracks."""
    raster, legend = _read_map(spec["map"], spec["world"], spec["legend"], spec["model"])
    return raster or Raster(blank_map(all_tracks(spec)[0])), legend


def legend_of(spec: SceneSpec) -> Legend:
    """The files' legend with the user's changes."""
    raster, legend = raster_of(spec)
    renames = spec["names"]
    own = zip(legend.keys_of(raster), legend.names_of(raster).values(), strict=True)
    names = legend.names | {key: name for key, name in own if name in renames}
    return Legend(
        {key: renames.get(name, name) for key, name in names.items()},
        tuple(dict.fromkeys([*legend.blocked, *spec["blocked"]])),
        {renames.get(name, name): colour for name, colour in legend.colours_of(raster).items()},
    )


def terrain_of(spec: SceneSpec, plan: list[Stroke] | None = None) -> TerrainMap:
    """The map as named and painted, with any planned changes on top."""
    terrain = _terrain(SceneSpec({**spec, "where": None}))
    return _with_strokes(terrain, plan, spec) if plan else terrain


@remembered(4)
def _terrain(spec: SceneSpec) -> TerrainMap:
    terrain = legend_of(spec).apply(raster_of(spec)[0])
    name = spec["map"]["name"] if spec["map"] else "The blank map"
    units = spec["units"] or ("pixels" if spec["scale"] and not spec["map"] else None)
    terrain = _with_strokes(measured(terrain, units, spec["scale"], name), spec["ground"], spec)
    if spec["map"] and not spec["ground"]:
        return terrain
    # A brush that has left no paint is no class of the map, here or once the map is saved.
    return terrain.blocking(
        [name for code, name in enumerate(terrain.names) if not (terrain.classes == code).any()]
    )


def _with_strokes(terrain: TerrainMap, strokes: list[Stroke], spec: SceneSpec) -> TerrainMap:
    blocked = legend_of(spec).blocked

    def shown(name: str | None) -> str | None:
        name = name and spec["names"].get(name, name)
        return None if name in blocked else name

    return painted(terrain, [Stroke({**each, "name": shown(each["name"])}) for each in strokes])


def pairs_of(specs: list[SceneSpec]) -> list[tuple[TerrainMap, Tracks]]:
    """As in the command, a filter that empties some scenes but not all leaves those out."""
    pairs, refusals = [], []
    for spec in specs:
        all_tracks(spec)  # a file that cannot be read is never just left out
        try:
            tracks = tracks_of(spec)
        except TroddenError as error:
            refusals.append(error)
        else:
            pairs.append((terrain_of(spec), tracks))
    if refusals and not pairs:
        raise refusals[0]
    return pairs


@remembered(3)
def scenes_of(specs: list[SceneSpec], cell_size: float | None) -> list[Scene]:
    return prepare_scenes(pairs_of(specs), cell_size)

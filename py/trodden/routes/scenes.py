"""A scene: a map on the model's cells, with its tracks turned into walks."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from trodden.arrays import Floats, Indices, Mask
from trodden.errors import TroddenError
from trodden.routes import cleaning, tracing
from trodden.routes.grids import default_cell_size, in_frame, resample
from trodden.routes.lattice import Lattice
from trodden.worlds.terrain_map import BLOCKED, TerrainMap
from trodden.worlds.tracks import Tracks

MAX_STEPS = 20_000_000
GPS_ACCURACY = 3.0  # metres; assumed of tracks in longitude and latitude
_SHORTEST_WALK = 2  # cells between its ends


@dataclass(frozen=True)
class Tally:
    """What became of the tracks. A track that is cut gives several walks."""

    tracks: int
    tracks_used: int
    walks: int
    skipped: dict[str, int]
    repairs: dict[str, int]

    def __str__(self) -> str:
        text = f"Tracks used: {self.tracks_used:,} of {self.tracks:,}. Walks: {self.walks:,}."
        for title, counts in (("Tracks left out", self.skipped), ("Repairs", self.repairs)):
            if counts:
                text += f" {title}: {', '.join(f'{k} ({n:,})' for k, n in counts.items())}."
        return text


@dataclass(frozen=True, eq=False)
class Scene:
    """Walks on a lattice. Each walk is an array of the lattice's cells.

    `recorded` holds the line behind each walk as (column, row), and `owners` its track.
    `touched` marks the classes that the walks enter on the original map, where coarser cells
    may have them enter more. `accuracy` is the tracks' error in the map's unit of length, and
    `spacing` the usual distance between their points, in cells.
    """

    lattice: Lattice
    cell_size: float
    walks: list[Indices]
    recorded: list[Floats]
    owners: Indices
    touched: Mask
    tally: Tally
    accuracy: float
    spacing: float

    @property
    def grid(self) -> TerrainMap:
        return self.lattice.grid

    @property
    def unit(self) -> str:
        return self.grid.length_unit

    @cached_property
    def ends(self) -> Indices:
        """Each walk's first and last cell, [m, 2]."""
        return np.array([(walk[0], walk[-1]) for walk in self.walks], np.intp).reshape(-1, 2)

    @cached_property
    def lengths(self) -> Floats:
        """The length of each walk in each class, [m, K], in cells."""
        lengths = [self.lattice.lengths(walk) for walk in self.walks]
        return np.reshape(lengths, (-1, len(self.grid.names)))

    def lines(self) -> list[Floats]:
        """The walks in the map's coordinates."""
        return [self.lattice.centres(walk) for walk in self.walks]


def prepare_scenes(
    pairs: Sequence[tuple[TerrainMap, Tracks]], cell_size: float | None = None
) -> list[Scene]:
    """Trace tracks on cells of one size, which is in metres, or in pixels if there is no scale."""
    if not pairs:
        raise TroddenError("Give at least one map with its tracks.")
    pairs = [(placed(terrain, tracks), tracks) for terrain, tracks in pairs]
    if len({terrain.length_unit for terrain, _ in pairs}) > 1:
        raise TroddenError(
            "Some of the maps are in metres and some in pixels. "
            "Give the scale of those in pixels, in metres per pixel."
        )
    if cell_size is None:
        cell_size = max(default_cell_size(terrain) for terrain, _ in pairs)
    scenes = [_scene(terrain, tracks, float(cell_size)) for terrain, tracks in pairs]
    if not any(scene.walks for scene in scenes):
        accounts = (
            f"{scene.tally} The map covers {terrain.extent}; the tracks cover {tracks.extent}."
            for scene, (terrain, tracks) in zip(scenes, pairs, strict=True)
        )
        raise TroddenError(
            f"No track gives a walk on {cell_size:g}-{scenes[0].unit} cells. {' '.join(accounts)}"
        )
    return scenes


def placed(terrain: TerrainMap, tracks: Tracks) -> TerrainMap:
    """The map in the tracks' frame. Refuses tracks that miss it."""
    if not len(tracks):
        raise TroddenError("There are no tracks.")
    terrain = in_frame(terrain, tracks.frame)
    mismatched = tracks.frame == "degrees" and terrain.units != "degrees"
    if mismatched or not on_map(terrain, cells_of(terrain, tracks.points)).any():
        hint = "Are they in the same coordinates?"
        if mismatched:
            hint = (
                f"The tracks were read as longitude and latitude, and the map as {terrain.units}. "
                "Reproject one, or set the units if one was misjudged."
            )
        elif on_map(terrain, cells_of(terrain, tracks.points[:, ::-1])).mean() > 0.5:
            hint = "They would meet with the tracks' two coordinates swapped."
        raise TroddenError(
            f"The tracks miss the map. The map covers {terrain.extent}; "
            f"the tracks cover {tracks.extent}. {hint}"
        )
    return terrain


def cells_of(terrain: TerrainMap, points: Floats) -> Floats:
    """Points as fractional (column, row), with longitudes taken the way round that the map is."""
    if terrain.units == "degrees":
        middle = (terrain.extent.x_min + terrain.extent.x_max) / 2
        points = points - np.round((points - middle) / 360) * (360, 0)
    # Rounding keeps a point that is meant to lie on a cell's edge or centre exactly there.
    return terrain.to_cells(points).round(6)


def on_map(terrain: TerrainMap, cells: Floats) -> Mask:
    return np.all((cells >= 0) & (cells <= (terrain.width, terrain.height)), axis=-1)


def _scene(terrain: TerrainMap, tracks: Tracks, cell_size: float) -> Scene:
    grid = resample(terrain, cell_size)
    lattice = Lattice(grid)
    repairs: Counter[str] = Counter()
    points, line_of, line_owners = _lines(terrain, grid, tracks, repairs)
    exact = cleaning.on_lattice(points, line_of)
    points = np.minimum(points, np.subtract((grid.width, grid.height), 1e-6))
    touched = np.zeros(len(grid.names) + 1, dtype=bool)
    if exact:
        points = np.floor(points) + 0.5
    else:
        rough, points = points, cleaning.calmed(points, line_of)
        repairs["jittery points smoothed"] = int((points != rough).any(axis=1).sum())
    if np.abs(np.diff(points, axis=0)).max(axis=1)[np.diff(line_of) == 0].sum() > MAX_STEPS:
        raise TroddenError(
            f"The tracks cross more than {MAX_STEPS:,} cells. Use fewer tracks or larger cells."
        )

    walks: list[Indices] = []
    recorded, owners = [], []
    trouble = dict.fromkeys(line_owners, "never moved two cells")
    lines = np.split(points, np.flatnonzero(np.diff(line_of)) + 1) if len(points) else []
    for owner, line in zip(line_owners, lines, strict=True):
        traced = tracing.trace(line)
        chain = tracing.without_dithering(traced, exact=exact)
        repairs["pauses removed"] += len(chain) < len(traced)
        stretches = tracing.open_stretches(np.array(chain, dtype=np.intp), grid.classes)
        if len(stretches) != 1 or len(stretches[0]) < len(chain):
            trouble[owner] = "on blocked cells"
            repairs["cuts at blocked cells"] += max(len(stretches) - 1, 0)
        before = len(walks)
        for stretch in stretches:
            legs = tracing.legs(stretch, grid.classes, exact=exact)
            repairs["cuts where a walker turned back"] += len(legs) - 1
            for leg in legs:
                if len(leg) > 8 * _SHORTEST_WALK or np.ptp(leg, axis=0).max() >= _SHORTEST_WALK:
                    walks.append(lattice.numbers[leg[:, 1], leg[:, 0]])
                    owners.append(owner)
                    recorded.append(line if len(leg) == len(chain) else np.add(leg, 0.5))
        if len(walks) > before:
            touched[_classes_under(terrain, grid.to_points(line))] = True

    used = set(owners)
    skipped = Counter(trouble.get(i, "off the map") for i in range(len(tracks)) if i not in used)
    tally = Tally(len(tracks), len(used), len(walks), dict(skipped), dict(+repairs))
    accuracy = tracks.accuracy
    if accuracy is None:
        accuracy = GPS_ACCURACY if terrain.units == "degrees" and not exact else 0.0
    return Scene(
        lattice=lattice,
        cell_size=cell_size,
        walks=walks,
        recorded=recorded,
        owners=np.array(owners, np.intp),
        touched=touched[:BLOCKED],
        tally=tally,
        accuracy=accuracy,
        spacing=cleaning.spacing(points, line_of),
    )


def _lines(
    terrain: TerrainMap, grid: TerrainMap, tracks: Tracks, repairs: Counter[str]
) -> tuple[Floats, Indices, list[int]]:
    """Unbroken lines on the map: their points in cells, each point's line, each line's track."""
    points = cells_of(grid, tracks.points)
    inside = on_map(terrain, cells_of(terrain, tracks.points))
    repairs["points off the map dropped"] = int(np.count_nonzero(~inside))
    kept, line_starts = [], []
    for first, stop in pairwise(tracks.offsets):
        glitch = cleaning.glitches(points[first:stop])
        rows = np.flatnonzero(~glitch) + first
        repairs["stray points dropped"] += int(np.count_nonzero(glitch & inside[first:stop]))
        gap = cleaning.gaps(points[rows], None if tracks.times is None else tracks.times[rows])
        on = inside[rows]
        repairs["cuts at gaps"] += int(np.count_nonzero(gap & on[1:] & on[:-1]))
        kept.append(rows[on])
        line_starts.append(np.concatenate([[True], gap | ~on[:-1]])[on])
    rows, starts = np.concatenate(kept), np.concatenate(line_starts)
    return points[rows], np.cumsum(starts), tracks.owners[rows[starts]].tolist()


def _classes_under(terrain: TerrainMap, line: Floats) -> np.ndarray:
    cells = terrain.to_cells(line)
    along = np.concatenate([[0], np.hypot(*np.diff(cells, axis=0).T).cumsum()])
    stops = np.concatenate([along, np.arange(0, along[-1], max(1, along[-1] / 4096))])
    columns, rows = (
        np.interp(stops, along, values).astype(np.intp).clip(0, size - 1)
        for values, size in zip(cells.T, (terrain.width, terrain.height), strict=True)
    )
    return terrain.classes[rows, columns]

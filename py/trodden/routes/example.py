"""Maps to start from: a made-up park with simulated visitors, and blank ground to paint."""

import math
from dataclasses import replace

import numpy as np

from trodden.routes.model import RouteModel
from trodden.routes.prediction import Predictor
from trodden.worlds.terrain_map import BLOCKED, TerrainMap, metres_per_degree
from trodden.worlds.tracks import Tracks

# The rewards per metre that the example's visitors follow.
EXAMPLE_WEIGHTS = {
    "walker": {"path": -4.0, "grass": -5.0, "woods": -6.0, "mud": -8.0},
    "cyclist": {"path": -4.0, "grass": -7.0, "woods": -10.0, "mud": -12.0},
}
_VISITORS = {"walker": (90, 1.4), "cyclist": (30, 4.0)}  # how many, and their metres per second
_WIDTH, _HEIGHT = 72, 48
_GATES = [(1, 8), (1, 40), (36, 1), (71, 10), (71, 38), (30, 47)]
_PATHS = [
    [(0, 8), (16, 10), (36, 9), (56, 12), (72, 10)],
    [(0, 40), (14, 37), (30, 39), (54, 40), (72, 38)],
    [(16, 10), (12, 24), (14, 37)],
    [(56, 12), (60, 26), (54, 40)],
    [(36, 0), (36, 9)],
    [(30, 39), (30, 48)],
]
_BLANK_CELLS = 96


def example_scene(seed: int = 0) -> tuple[TerrainMap, Tracks]:
    """A park of 72 by 48 m with a pond, and tracks whose `label` is walker or cyclist."""
    terrain, rng = _example_map(), np.random.default_rng(seed)
    rows, columns = np.nonzero(terrain.classes == terrain.names.index("grass"))
    lawns = terrain.to_points(np.column_stack([columns, rows]) + 0.5)
    ids, points, times, labels = [], [], [], []
    for label, (count, speed) in _VISITORS.items():
        trips = np.array([rng.choice(_GATES, 2, replace=False) for _ in range(count)], dtype=float)
        trips[::3, 1] = rng.choice(lawns, len(trips[::3]))
        predictor = Predictor(RouteModel.from_weights(EXAMPLE_WEIGHTS[label], 1.0), terrain)
        routes = predictor.simulate(Tracks.from_lines(list(trips)), int(rng.integers(2**31)))
        for number, line in enumerate(routes, 1):
            ids += [f"{label}-{number}"] * len(line)
            labels += [label] * len(line)
            points.append((line + rng.uniform(-0.2, 0.2, line.shape)).round(2))
            steps = np.hypot(*np.diff(line, axis=0, prepend=line[:1]).T)
            times.append((30 * number + steps.cumsum() / speed).round(1))
    return terrain, Tracks.from_rows(
        ids, np.concatenate(points), np.concatenate(times), {"label": labels}
    )


def _example_map() -> TerrainMap:
    names = tuple(EXAMPLE_WEIGHTS["walker"])
    y, x = np.mgrid[_HEIGHT:0:-1, :_WIDTH]
    place = (x + 0.5) + 1j * (y - 0.5)

    def blob(centre: complex, width: float, height: float) -> np.ndarray:
        offset = place - centre
        wobble = 1 + 0.12 * np.sin(3 * np.angle(offset) + centre.real)
        return np.hypot(offset.real / width, offset.imag / height) < wobble

    classes = np.full(place.shape, names.index("grass"), dtype=np.int16)
    woods = blob(23 + 29j, 7, 6) | blob(68 + 24j, 6, 9) | blob(50 + 2j, 10, 5) | blob(2 + 24j, 6, 9)
    classes[woods] = names.index("woods")
    classes[blob(42 + 24j, 11, 7.5) | blob(23 + 16j, 4, 2.5)] = names.index("mud")
    classes[blob(43 + 24j, 7, 4.5)] = BLOCKED
    for path in _PATHS:
        corners = np.array(path) @ (1, 1j)
        for first, span in zip(corners, np.diff(corners), strict=False):
            along = ((place - first) / span).real.clip(0, 1)
            classes[np.abs(place - first - along * span) < 1.5] = names.index("path")
    return TerrainMap(classes, names, (0.0, float(_HEIGHT)), (1.0, -1.0), "metres")


def blank_map(
    tracks: Tracks, names: tuple[str, ...] = ("ground", "path", "grass", "rough")
) -> TerrainMap:
    """Ground of the first class around the tracks, with north up and some 100 cells across.

    Tracks with plain x and y are taken to be in metres, unless all would fit under one foot.
    """
    x_min, y_min, x_max, y_max = tracks.extent
    lengths = np.ones(2)
    tiny = 0 < max(x_max - x_min, y_max - y_min) < 0.25
    degrees = tracks.frame == "degrees" or (tiny and (np.abs(tracks.points) < (180, 85)).all())
    if degrees:
        if x_max - x_min > 180:  # across the date line
            x_min, x_max = (tracks.points[:, 0] % 360).min(), (tracks.points[:, 0] % 360).max()
        lengths = np.array(metres_per_degree((y_min + y_max) / 2))
    spans = np.array([x_max - x_min, y_max - y_min]) * lengths
    size = spans.max() / _BLANK_CELLS
    size = float(f"{size:.2g}") if size > 1 or 0 < spans.max() < 32 else 1.0
    width, height = (math.ceil(span / size) + 8 for span in spans)
    dx, dy = (size / lengths).tolist()
    origin = ((x_min + x_max - width * dx) / 2, (y_min + y_max + height * dy) / 2)
    blank = TerrainMap(np.zeros((height, width), np.int16), names, origin, (dx, -dy), "metres")
    return replace(blank, units="degrees") if degrees else blank

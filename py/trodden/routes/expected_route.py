"""The one route to expect between two points: the mean of the routes that go the commonest way."""

from collections.abc import Sequence

import numpy as np

from trodden.arrays import Floats, Indices, Mask
from trodden.routes.lattice import Lattice
from trodden.routes.lines import evenly_spaced, modified_hausdorff
from trodden.routes.model import RouteStyle
from trodden.routes.path_sums import PathSums
from trodden.routes.sampling import sample_routes, without_padding
from trodden.routes.scenes import Scene

# From the plainest on. Real walkers go straighter than the fitted ones, and are slower to leave
# the ground they are on.
STYLES = (RouteStyle(), *(RouteStyle(2.0, edge_cost) for edge_cost in (0.0, 3.0, 6.0, 12.0)))

_SAMPLES = 48
_TUNING_SAMPLES = 8
_TUNING_WALKS = 64


def expected_routes(
    sums: PathSums, ends: Indices, points: Floats, samples: int = _SAMPLES
) -> list[Floats | None]:
    """A line in (column, row) between each pair of `points` [m, 2, 2], or None if none joins them.

    `ends` [m, 2] are the cells that the points are in or next to.
    """
    lines: list[Floats | None] = [None] * len(ends)
    for trips in sums.batches(ends):
        ahead = sums.log_fields(ends[trips, 1], ends[trips, 0])
        joined = np.isfinite(ahead[ends[trips, 0], np.arange(len(trips))])
        if joined.any():
            trips, rng = trips[joined], np.random.default_rng(0)
            routes = sample_routes(
                sums, ends[trips], ahead[:, joined], samples, rng, shared_luck=True
            )
            for trip, drawn in zip(trips, routes, strict=True):
                lines[trip] = _mean_route(sums.lattice, drawn, points[trip])
    return lines


def _mean_route(lattice: Lattice, routes: Indices, ends: Floats) -> Floats:
    """Where routes part round an obstacle their mean runs through it, so keep to one side."""
    steps = np.count_nonzero(np.diff(routes, axis=1), axis=1)
    if steps.min() < 2:
        return ends
    routes = routes[:, : steps.max() + 1]
    lines = evenly_spaced(lattice.middles[routes], int(steps.min()) + 1)
    share = np.linspace(0, 1, lines.shape[1])[:, None]
    shift = (ends[0] - lines[0, 0]) * (1 - share) ** 2 + (ends[1] - lines[0, -1]) * share**2
    while len(lines) > 1:
        mean = lines.mean(axis=0)
        squares = ((lines - mean) ** 2).sum(axis=2)
        if (squares.min(axis=0) <= np.maximum(1, squares.mean(axis=0) / 9)).all():
            for line in (_smoothed(mean + shift), np.vstack([ends[0], mean[1:-1], ends[1]])):
                line[[0, -1]] = ends
                if _is_clear(lattice, line):
                    return line
        flat = (lines - mean).reshape(len(lines), -1)
        products = flat @ flat.T
        apart = np.sqrt(np.abs(products.diagonal() + products.diagonal()[:, None] - 2 * products))
        nearest = np.argsort(apart[apart.sum(axis=1).argmin()], kind="stable")[: len(lines) // 2]
        lines, routes = lines[nearest], routes[nearest]
    return np.vstack([ends[0], lattice.middles[without_padding(routes[0])], ends[1]])


def _smoothed(line: Floats) -> Floats:
    line[1:-1] = (line[:-2] + 2 * line[1:-1] + line[2:]) / 4
    return line


def _is_clear(lattice: Lattice, line: Floats) -> bool:
    if lattice.size == lattice.numbers.size:
        return True
    # An end may itself lie on blocked ground, and then so must the step from it.
    first, last = ~_is_open(lattice, line[[0, -1]])
    inner = line[int(first) : len(line) - int(last)]
    return bool(_is_open(lattice, evenly_spaced(inner[None], 16 * len(line))[0]).all())


def _is_open(lattice: Lattice, points: Floats) -> Mask:
    cells = points.astype(np.intp).clip(0, (lattice.grid.width - 1, lattice.grid.height - 1))
    return lattice.numbers[cells[:, 1], cells[:, 0]] >= 0


def best_style(scenes: Sequence[Scene], costs: Sequence[Floats]) -> RouteStyle:
    """The style whose routes lie nearest the scenes' walks.

    One with no edge cost is preferred if it comes within a standard error of that.
    `costs` holds each scene's cost per cell of each class.
    """
    errors: list[list[float]] = [[] for _ in STYLES]
    for scene, scene_costs in zip(scenes, costs, strict=True):
        chosen = np.linspace(0, len(scene.walks) - 1, min(len(scene.walks), _TUNING_WALKS))
        walks = [scene.lattice.middles[scene.walks[int(i)]] for i in chosen]
        if not walks:
            continue
        ends, points = scene.ends[chosen.astype(np.intp)], np.array([w[[0, -1]] for w in walks])
        for style, found in zip(STYLES, errors, strict=True):
            sums = PathSums.finite(scene.lattice, scene_costs, style)
            lines = expected_routes(sums, ends, points, _TUNING_SAMPLES)
            pairs = zip(walks, lines, strict=True)
            found += [modified_hausdorff(walk, line) for walk, line in pairs if line is not None]
    table = np.array(errors)
    best = int(table.mean(axis=1).argmin())
    for style, behind in zip(STYLES, table - table[best], strict=True):
        if not style.edge_cost and behind.mean() <= behind.std() / np.sqrt(len(behind)):
            return style
    return STYLES[best]

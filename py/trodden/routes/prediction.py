"""Where will people walk, on this map or another?"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from trodden.arrays import Floats, Indices, Mask
from trodden.errors import TroddenError
from trodden.routes.expected_route import expected_routes
from trodden.routes.grids import in_frame, resample
from trodden.routes.lattice import Lattice
from trodden.routes.model import RouteModel, RouteStyle
from trodden.routes.path_sums import PathSums
from trodden.routes.sampling import sample_routes, without_padding
from trodden.routes.scenes import cells_of, placed
from trodden.worlds.terrain_map import TerrainMap
from trodden.worlds.tracks import Frame, Tracks

MAX_SAMPLES = 10_000
_REACH = 2  # cells from an end to the open ground that stands for it
_NAMED_TRIPS = 8


@dataclass(frozen=True, eq=False)
class Prediction:
    """The expected `route` [n, 2], sampled routes, and expected visits to each cell [H, W]."""

    route: Floats
    samples: list[Floats]
    heat: Floats


class Predictor:
    """A model on one map. Keep it for many trips: the costly work is done once.

    Points are in the map's coordinates; `frame` is "degrees" if those are longitude and latitude.
    Heat and footfall lie on `grid`, which is the map at the model's cell size. `notes` says what
    had to be assumed, and which trips were left out of the last call.
    """

    def __init__(self, model: RouteModel, terrain: TerrainMap, frame: Frame = "map") -> None:
        self.model, self.terrain = model, in_frame(terrain, frame)
        self.frame: Frame = "degrees" if self.terrain.units == "degrees" else "map"
        model.check_map(self.terrain)
        self.grid = resample(self.terrain, model.cell_size)
        self.lattice = Lattice(self.grid)
        present = [self.grid.names[code] for code in np.unique(self.lattice.classes)]
        unknown = [name for name in present if name not in model.weights]
        self._costs = model.cell_costs(self.grid.names)
        self.sums = PathSums.finite(self.lattice, self._costs)
        self._assumptions: list[str] = []
        self._left_out: list[str] = []
        if unknown:
            dearest = min(model.weights, key=model.weights.__getitem__)
            self._assumptions.append(
                f"The model knows nothing of {', '.join(unknown)}, "
                f"so it takes that ground to cost as much as {dearest}."
            )
        if self.sums.raised > 1:
            self._assumptions.append(
                "At the fitted costs a walker would wander this map for ever, so all of them "
                f"are multiplied by {self.sums.raised:.2f}. Their ratios are unchanged."
            )

    @property
    def notes(self) -> list[str]:
        return [*self._assumptions, *self._left_out]

    def predict(
        self, start: ArrayLike, end: ArrayLike, samples: int = 20, seed: int = 0
    ) -> Prediction:
        """One trip in full. `seed` changes the samples alone."""
        if not 0 <= samples <= MAX_SAMPLES:
            raise TroddenError(f"Ask for between 0 and {MAX_SAMPLES:,} sampled routes.")
        trip = Tracks.from_lines([np.array([start, end], dtype=float)])
        points, ends = self._ends(trip)
        for name, (x, y), cell in zip(("start", "end"), trip.points, ends[0], strict=True):
            if cell < 0:
                raise TroddenError(
                    f"The {name} ({x:.8g}, {y:.8g}) is on blocked ground or off the map, "
                    f"which covers {self.terrain.extent}."
                )
        behind, ahead = self.sums.log_fields(ends[0], ends[0, ::-1]).T
        (line,) = expected_routes(self._styled_sums, ends, points)
        if line is None:
            raise TroddenError("No route joins the two points: blocked ground lies between them.")
        drawn = sample_routes(self.sums, ends, ahead, max(samples, 1), np.random.default_rng(seed))
        return Prediction(
            self._on_map(line, trip.points),
            [self.lattice.centres(without_padding(route)) for route in drawn[0, :samples]],
            self.lattice.raster(np.exp(behind + ahead - ahead[ends[0, 0]])),
        )

    def routes(self, trips: Tracks) -> Tracks:
        """The expected route between each track's two ends, under the same id."""
        points, ends, usable = self._trips(trips)
        lines = expected_routes(self._styled_sums, ends[usable], points[usable])
        found = {trip: line for trip, line in zip(usable, lines, strict=True) if line is not None}
        self._account(trips, ends, np.isin(np.arange(len(trips)), list(found)))
        given = trips.ends
        return Tracks.from_lines(
            [self._on_map(line, given[trip]) for trip, line in found.items()],
            [trips.ids[trip] for trip in found],
            self.frame,
        )

    def footfall(self, trips: Tracks) -> Floats:
        """Expected visits to each cell [H, W], if one walker goes between each track's ends."""
        _, ends, usable = self._trips(trips)
        visits, totals = self.sums.visits(ends[usable])
        self._account(trips, ends, np.isin(np.arange(len(trips)), usable[np.isfinite(totals)]))
        return self.lattice.raster(visits)

    def simulate(self, trips: Tracks, seed: int = 0) -> Tracks:
        """One sampled route between each track's two ends, through the centres of cells."""
        _, ends, usable = self._trips(trips)
        rng, found = np.random.default_rng(seed), {}
        for batch in self.sums.batches(ends[usable]):
            chosen = usable[batch]
            ahead = self.sums.log_fields(ends[chosen, 1], ends[chosen, 0])
            joined = np.isfinite(ahead[ends[chosen, 0], np.arange(len(chosen))])
            if joined.any():
                drawn = sample_routes(self.sums, ends[chosen[joined]], ahead[:, joined], 1, rng)
                for trip, route in zip(chosen[joined], drawn[:, 0], strict=True):
                    found[trip] = self.lattice.centres(without_padding(route))
        self._account(trips, ends, np.isin(np.arange(len(trips)), list(found)))
        order = sorted(found)
        return Tracks.from_lines(
            [found[trip] for trip in order], [trips.ids[trip] for trip in order], self.frame
        )

    @cached_property
    def _styled_sums(self) -> PathSums:
        if self.model.style == RouteStyle():
            return self.sums
        return PathSums.finite(self.lattice, self._costs, self.model.style)

    def _trips(self, trips: Tracks) -> tuple[Floats, Indices, Indices]:
        placed(self.terrain, trips)
        points, ends = self._ends(trips)
        return points, ends, np.flatnonzero((ends >= 0).all(axis=1))

    def _ends(self, trips: Tracks) -> tuple[Floats, Indices]:
        """Each end as (column, row), and as the nearest open cell within reach, or −1."""
        points = cells_of(self.grid, trips.ends)
        around = np.mgrid[-_REACH : _REACH + 1, -_REACH : _REACH + 1].reshape(2, -1).T[::-1]
        near = np.floor(points)[:, :, None] + around
        columns, rows = np.moveaxis(near.clip(-1, (self.grid.width, self.grid.height)), -1, 0) + 1
        cells = self.lattice.padded_numbers[rows.astype(np.intp), columns.astype(np.intp)]
        apart = np.where(cells < 0, np.inf, ((near + 0.5 - points[:, :, None]) ** 2).sum(axis=-1))
        return points, np.take_along_axis(cells, apart.argmin(axis=-1)[..., None], -1)[..., 0]

    def _on_map(self, line: Floats, ends: Floats) -> Floats:
        x_min, y_min, x_max, y_max = self.terrain.extent
        points = self.grid.to_points(line).clip((x_min, y_min), (x_max, y_max))
        if self.terrain.units == "degrees":
            points[:, 0] += 360 * round((ends[0, 0] - points[0, 0]) / 360)
        points[[0, -1]] = ends
        return points

    def _account(self, trips: Tracks, ends: Indices, routed: Mask) -> None:
        astray = (ends < 0).any(axis=1)
        self._left_out = []
        for reason, which in (
            ("an end is on blocked ground or off the map", astray),
            ("no route joins the ends", ~routed & ~astray),
        ):
            if count := np.count_nonzero(which):
                ids = [trips.ids[trip] for trip in np.flatnonzero(which)[:_NAMED_TRIPS]]
                self._left_out.append(
                    f"{count:,} of {len(trips):,} trips left out because {reason}: "
                    f"{', '.join(ids)}{', …' if count > len(ids) else '.'}"
                )
        if not routed.any():
            raise TroddenError(" ".join(self._left_out))

"""The open cells of a grid, and the eight moves between them."""

import math
from functools import cached_property

import numpy as np

from trodden.arrays import Floats, Indices
from trodden.routes.dissection import Dissection, Elimination
from trodden.worlds.terrain_map import TerrainMap

# (column, row) offsets. The first two are the diagonals that lead down the map.
MOVES = np.array([(1, 1), (-1, 1), (-1, -1), (1, -1), (0, -1), (1, 0), (0, 1), (-1, 0)])
MOVE_LENGTHS = np.hypot(*MOVES.T)

# Costs here are per cell length. Above SAFE_COST the sum over routes is finite on any map,
# since 4·exp(−c) + 4·exp(−√2·c) < 1. Ground at MAX_COST is as good as a wall.
SAFE_COST = 1.85
MAX_COST = 50.0
LOWEST_REWARD = -180.0
DIAGONAL = math.sqrt(2)


class Lattice:
    """A grid's open cells, numbered for elimination.

    `places` [n, 2] holds each cell's (column, row), `middles` its centre, and `classes` [n] its
    class. `neighbours` [n, 8] holds where each move leads: to the cell itself if not `allowed`.
    """

    def __init__(self, grid: TerrainMap) -> None:
        self.grid = grid
        self._dissection = Dissection(grid.classes)
        self.numbers = self._dissection.numbers
        self.size = self._dissection.size
        rows, columns = np.nonzero(self.numbers >= 0)
        self.places = np.empty((self.size, 2), dtype=np.intp)
        self.places[self.numbers[rows, columns]] = np.column_stack([columns, rows])
        self.middles: Floats = np.add(self.places, 0.5)
        columns, rows = self.places.T
        self.classes = grid.classes[rows, columns].astype(np.intp)

        padded = self.padded_numbers = self._dissection.padded_numbers
        row, column = rows[:, None] + 1, columns[:, None] + 1
        across, down = column + MOVES[:, 0], row + MOVES[:, 1]
        # A diagonal move may not squeeze between two blocked cells.
        has_room = (padded[row, across] >= 0) | (padded[down, column] >= 0)
        self.allowed = (padded[down, across] >= 0) & has_room
        self.neighbours = np.where(
            self.allowed, padded[down, across], np.arange(self.size)[:, None]
        )

    @cached_property
    def elimination(self) -> Elimination:
        return Elimination(self._dissection, self.neighbours)

    @cached_property
    def membership(self) -> Floats:
        """1 where a cell is of a class, [K, n]."""
        return (self.classes == np.arange(len(self.grid.names))[:, None]).astype(float)

    def move_rewards(self, costs: Floats, edge_cost: float = 0.0) -> Floats:
        """Each move's reward [n, 8]. Half of its length lies in each of its two cells."""
        cell_costs = costs[self.classes]
        rewards = (cell_costs[:, None] + cell_costs[self.neighbours]) * (MOVE_LENGTHS / -2)
        if edge_cost:
            rewards -= edge_cost * (self.classes[:, None] != self.classes[self.neighbours])
        return np.where(self.allowed, np.maximum(rewards, LOWEST_REWARD), -np.inf)

    def lengths(self, walk: Indices) -> Floats:
        """The length that a walk covers in each class, [K], in cells."""
        halves = np.hypot(*np.diff(self.places[walk], axis=0).T) / 2
        classes, count = self.classes[walk], len(self.grid.names)
        return np.add(*(np.bincount(ends, halves, count) for ends in (classes[:-1], classes[1:])))

    def centres(self, cells: Indices) -> Floats:
        """Where cells lie on the map, [..., 2]."""
        return self.grid.to_points(self.middles[cells])

    def raster(self, values: Floats) -> Floats:
        """Per-cell values laid out as the grid, [H, W], with 0 in blocked cells."""
        return np.append(values, 0.0)[self.numbers]

"""Sums over every route between two cells.

With M the matrix of exp(move reward), G = (I − M)⁻¹ = I + M + M² + … holds at [s, d] the sum of
exp(reward) over all routes from s to d. A route's probability is exp(its reward) / G[s, d], and
it is expected to visit cell u  G[s, u] · G[u, d] / G[s, d]  times.
"""

import math
from typing import Self

import numpy as np

from trodden.arrays import Floats, Indices
from trodden.errors import NoFiniteAnswerError
from trodden.routes.lattice import DIAGONAL, LOWEST_REWARD, MAX_COST, SAFE_COST, Lattice
from trodden.routes.model import RouteStyle

# A solve starts from _SOURCE, and is trusted down to _SOURCE · _RANGE.
_SOURCE = 1e120
_RANGE = 1e-240
_TRUSTED = _SOURCE * _RANGE
_BATCH_ENTRIES = 2_000_000
_BLOCK_ENTRIES = 32_768
_SAFETY_MARGIN = 0.99
_AS_FITTED = RouteStyle()


class PathSums:
    """One factorisation, for every pair of ends. `costs` [K] are per cell length.

    Raises NoFiniteAnswerError where the sum over routes is infinite.
    """

    def __init__(self, lattice: Lattice, costs: Floats, style: RouteStyle = _AS_FITTED) -> None:
        self.lattice = lattice
        self.costs = np.minimum(costs, MAX_COST) * style.sharpness
        self.raised = 1.0
        self.rewards = lattice.move_rewards(self.costs, style.edge_cost * self.costs.min())
        self._entries = np.exp(self.rewards)
        self._factor = lattice.elimination.factor(self._entries)

    @classmethod
    def finite(cls, lattice: Lattice, costs: Floats, style: RouteStyle = _AS_FITTED) -> Self:
        """The sums, with all costs `raised` in proportion if a walker would otherwise never arrive.

        Cheap ground can be safe as a narrow path, and yet too cheap as an open square.
        """
        cheapest = costs[lattice.classes].min()
        if cheapest * style.sharpness < SAFE_COST:
            try:
                cls(lattice, costs * _SAFETY_MARGIN, style)
            except NoFiniteAnswerError:
                raised = float(SAFE_COST / (cheapest * style.sharpness))
                sums = cls(lattice, costs * raised, style)
                sums.raised = raised
                return sums
        return cls(lattice, costs, style)

    def batches(self, ends: Indices) -> list[Indices]:
        """Groups of trips, each small enough to hold a value per trip and cell.

        Trips of like length go together, since only long ones need logarithms.
        """
        size = min(max(8, _BATCH_ENTRIES // self.lattice.size), 256)
        starts, goals = self.lattice.places[ends.T]
        order = np.argsort(((starts - goals) ** 2).sum(axis=1), kind="stable")
        return [order[first : first + size] for first in range(0, len(ends), size)]

    def log_totals(self, ends: Indices) -> Floats:
        """log G[s, d] for each pair of `ends` [m, 2]; −inf where no route joins them."""
        totals = np.empty(len(ends))
        for batch in self.batches(ends):
            starts, goals = ends[batch].T
            field = self._field(goals)
            pairs = starts, np.arange(len(starts))
            if field[pairs].min() >= _TRUSTED:
                totals[batch] = np.log(field[pairs] / _SOURCE)
            else:
                totals[batch] = self._logarithms(field, starts)[pairs]
        return totals

    def log_fields(self, sources: Indices, targets: Indices) -> Floats:
        """log G[:, source] [n, m], right wherever a route from source to target might pass."""
        return self._logarithms(self._field(sources), targets)

    def visits(self, ends: Indices) -> tuple[Floats, Floats]:
        """Expected visits to each cell [n], summed over trips that have a route, and log totals."""
        visits, totals = np.zeros(self.lattice.size), np.empty(len(ends))
        for batch in self.batches(ends):
            starts, goals = ends[batch].T
            behind, ahead = self.log_fields(starts, goals), self.log_fields(goals, starts)
            totals[batch] = total = ahead[starts, np.arange(len(starts))]
            behind += ahead
            behind -= np.where(np.isfinite(total), total, np.inf)
            visits += np.exp(behind, out=behind).sum(axis=1)
        return visits, totals

    def expected_lengths(self, ends: Indices) -> tuple[Floats, Floats]:
        """The expected length in each class [m, K], and log G[s, d] [m], for joined `ends`.

        A route's length in a class is its visits there, less half a visit at each end, plus
        √2 − 1 for each diagonal move. So only the flow along the diagonals is needed.
        """
        lattice = self.lattice
        member = lattice.membership
        diagonals = lattice.neighbours[:, :2].T
        extras = [
            (member + member[:, cells]) * (self._entries[:, move] * (DIAGONAL - 1) / 2)
            for move, cells in enumerate(diagonals)
        ]
        lengths = -(member.T[ends[:, 0]] + member.T[ends[:, 1]]) / 2
        totals = np.empty(len(ends))
        for batch in self.batches(ends):
            starts, goals = ends[batch].T
            count = len(starts)
            field = self._field(np.concatenate([starts, goals]))
            total = field[goals, np.arange(count)]
            in_logs = total.min() < _TRUSTED
            if in_logs:
                field = self._logarithms(field, np.concatenate([goals, starts]))
                totals[batch] = total = field[goals, np.arange(count)]
                field -= np.tile(total, 2) / 2
            else:
                totals[batch] = np.log(total / _SOURCE)
            meet = _exp_of_sum if in_logs else np.multiply
            sides = field.reshape(lattice.size, 2, count)
            sums = np.zeros((len(member), count))
            rows = max(1, _BLOCK_ENTRIES // count)
            for block in (slice(first, first + rows) for first in range(0, lattice.size, rows)):
                here = sides[block]
                sums += member[:, block] @ meet(here[:, 0], here[:, 1])
                for cells, extra in zip(diagonals, extras, strict=True):
                    flow = meet(sides.take(cells[block], axis=0), here[:, ::-1])
                    both_ways = extra[:, block] @ flow.reshape(len(flow), -1)
                    sums += both_ways[:, :count] + both_ways[:, count:]
            lengths[batch] += (sums if in_logs else sums / (total * _SOURCE)).T
        return lengths, totals

    def _field(self, sources: Indices) -> Floats:
        field = np.zeros((self.lattice.size, len(sources)))
        field[sources, np.arange(len(sources))] = _SOURCE
        return self._factor.solve(field, sources)

    def _logarithms(self, field: Floats, targets: Indices) -> Floats:
        """The log of each column of G, carried past the range of floats until its target is met.

        Let x be a column and x' be x with its too-small entries zeroed. What x' lacks solves the
        same equations, with a source along the edge of x' alone. That source can be scaled up
        and solved with the same factors, as often as it takes.
        """
        neighbours = self.lattice.neighbours
        columns = np.arange(field.shape[1])
        settled = np.zeros(field.shape, dtype=bool)
        shift = -math.log(_SOURCE)
        logs = _log(field, shift)
        while True:
            far = field[targets[columns], np.arange(len(columns))] < _TRUSTED
            if not far.any():
                return logs
            columns, field, settled = columns[far], field.compress(far, 1), settled.compress(far, 1)
            fresh = ~settled & (field >= _TRUSTED)
            settled |= fresh
            # One move changes x by less than this factor, so the edge lies in this band.
            cells, column = np.nonzero(fresh & (field < _TRUSTED * math.exp(-LOWEST_REWARD)))
            edge, move = np.nonzero(~settled[neighbours[cells], column[:, None]])
            inside, column = cells[edge], column[edge]
            outside = neighbours[inside, move]
            entries = self._entries[inside, move] / _RANGE
            source = np.zeros(field.shape)
            np.add.at(source, (outside, column), entries * field[inside, column])
            np.subtract.at(source, (inside, column), entries * field[outside, column])
            # A column with no edge has covered all the ground that its source can reach.
            going = np.bincount(column, minlength=len(columns)) > 0
            field = self._factor.solve(source, np.concatenate([inside, outside]))
            shift += math.log(_RANGE)
            logs[:, columns] = np.where(settled, logs[:, columns], _log(field, shift))
            if not going.all():
                columns, field, settled = columns[going], field[:, going], settled[:, going]


def _log(values: Floats, shift: float) -> Floats:
    logs = np.maximum(values, 0)
    with np.errstate(divide="ignore"):
        np.log(logs, out=logs)
    logs += shift
    return logs


def _exp_of_sum(first: Floats, second: Floats) -> Floats:
    # The floor keeps exp and the products after it out of the slow subnormal range.
    total = first + second
    return np.exp(np.maximum(total, -100, out=total), out=total)

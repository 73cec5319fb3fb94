"""Gauss-Seidel value iteration on a grid whose rewards belong to cells.

Black cells border only white ones, so each colour is updated at once from the other's newest
values, and news travels two cells a sweep. In a padded grid of odd width the colours are the even
and odd flat indices, and each neighbour is a plain slice.
"""

import numpy as np

from trodden.arrays import Floats, Mask
from trodden.mdp.anderson import Anderson

SWEEPS = 8  # in a batch, after which the values are extrapolated
BATCHES = 24  # at most, between the planner's checks of the error


class Checkerboard:
    """V = paid + carried · (the best neighbour + slipping · the sum of the neighbours).

    Values are lifted to be positive while walls hold 0, so that neither term needs a mask.
    """

    def __init__(
        self, walls: Mask, gates: Mask, slip: float, rewards: Floats, discount: float
    ) -> None:
        height, width = self._shape = walls.shape
        self._stride = stride = width + 1 + width % 2
        self._open = ~walls
        self._lift = (max(-rewards.min(), 0) + np.abs(rewards).max() * 1e-3) / (1 - discount)

        around = self._padded(self._open).reshape(-1, stride)
        exits = sum(np.roll(around, step, axis) for step in (1, -1) for axis in (0, 1))
        blocked = 4 - np.asarray(exits)[1 : height + 1, 1 : width + 1]
        # Slips into a wall stay put; solving for that share of V is the division by `kept`.
        kept = 1 - discount * slip / 3 * blocked
        walking = self._open & ~gates
        paid = rewards[:-1].reshape(walls.shape)
        lifted = np.where(gates, paid + self._lift, (paid + (1 - discount) * self._lift) / kept)
        steering = 1 - 4 * slip / 3
        self._slipping = np.array(slip / 3 / steering)
        terms = (lifted * self._open, walking * (discount * steering) / kept, blocked > 0)
        self._terms = [self._colours(term) for term in terms]
        self._values = np.zeros_like(self._terms[0])
        self._anderson = Anderson(self._values.size)

        # North lies `first` places before east, as west does before south, so one pass over the
        # other colour pairs up all four neighbours.
        first = stride // 2 + 1
        last = self._values.shape[1] - first
        self._paired, self._best = np.empty(last), np.empty(last - first)
        self._updates = []
        for colour in (0, 1):
            other = self._values[1 - colour]
            north, west = (first + (colour - step) // 2 for step in (stride, 1))
            pairs = [self._paired[start : start + last - first] for start in (north, west)]
            own = [array[colour, first:last] for array in (self._values, *self._terms)]
            self._updates.append((other[:last], other[first:], *pairs, *own))

    def relax(self, values: Floats, enough: float) -> Floats:
        height, width = self._shape
        lifted = np.maximum(values[:-1].reshape(self._shape) + self._lift, 0)
        self._values[:] = self._colours(lifted * self._open)
        current = self._values.ravel()
        for batches_left in reversed(range(BATCHES)):
            before = current.copy()
            self._sweep()
            change = np.subtract(current, before, out=before)
            if not batches_left or max(change.max(), -change.min()) <= SWEEPS * enough:
                break
            current[:] = self._anderson.mix(current, change)
        grid = self._values.T.reshape(-1, self._stride)[1 : height + 1, 1 : width + 1]
        return np.append((grid - self._lift) * self._open, 0.0)

    def _sweep(self) -> None:
        add, larger, times = np.add, np.maximum, np.multiply
        paired, best, updates = self._paired, self._best, self._updates * SWEEPS
        for near, far, north_east, west_south, own, paid, carried, can_stay in updates:
            times(own, can_stay, out=own)
            larger(near, far, out=paired)
            larger(north_east, west_south, out=best)
            larger(best, own, out=best)
            add(near, far, out=paired)
            add(north_east, west_south, out=own)
            times(own, self._slipping, out=own)
            add(own, best, out=own)
            times(own, carried, out=own)
            add(own, paid, out=own)

    def _padded(self, cells: Floats | Mask) -> Floats:
        height, width = self._shape
        grid = np.zeros((height + 4 - height % 2, self._stride))
        grid[1 : height + 1, 1 : width + 1] = cells
        return grid.ravel()

    def _colours(self, cells: Floats | Mask) -> Floats:
        """[2, n]: the even and the odd places of the padded grid."""
        return self._padded(cells).reshape(-1, 2).T.copy()

"""Gauss-Seidel value iteration on a grid whose rewards belong to cells.

Black cells border only white ones, so each colour is updated at once from the other's newest
values, and news travels two cells a sweep. In a padded grid of odd width the colours are the even
and odd flat indices, and each neighbour is a plain slice.
"""

import numpy as np

from trodden.arrays import Floats, Mask


class Checkerboard:
    """V = paid + steer · (the best neighbour) + drift · (the sum of the neighbours).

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
        terms = (
            lifted * self._open,
            walking * (discount * (1 - 4 * slip / 3)) / kept,
            walking * (discount * slip / 3) / kept,
            blocked > 0,
        )
        self._terms = [self._colours(term) for term in terms]

    def relax(self, values: Floats, sweeps: int) -> Floats:
        lifted = np.maximum(values[:-1].reshape(self._shape) + self._lift, 0)
        colours = self._colours(lifted * self._open)
        first = self._stride // 2 + 1
        last = len(colours[0]) - first
        best, total = np.empty((2, last - first))
        updates = []
        for colour in (0, 1):
            shifts = [(colour + step) // 2 for step in (-self._stride, 1, self._stride, -1)]
            sides = [colours[1 - colour][first + shift : last + shift] for shift in shifts]
            own = [array[colour][first:last] for array in (colours, *self._terms)]
            updates.append((*sides, *own))
        add, larger, times = np.add, np.maximum, np.multiply
        for north, east, south, west, own, paid, steer, drift, can_stay in updates * sweeps:
            times(own, can_stay, out=best)
            for side in (north, east, south, west):
                larger(best, side, out=best)
            times(best, steer, out=best)
            add(north, east, out=total)
            add(total, south, out=total)
            add(total, west, out=total)
            times(total, drift, out=total)
            add(total, best, out=total)
            add(total, paid, out=own)
        height, width = self._shape
        grid = colours.T.reshape(-1, self._stride)[1 : height + 1, 1 : width + 1]
        return np.append((grid - self._lift) * self._open, 0.0)

    def _padded(self, cells: Floats | Mask) -> Floats:
        height, width = self._shape
        grid = np.zeros((height + 4 - height % 2, self._stride))
        grid[1 : height + 1, 1 : width + 1] = cells
        return grid.ravel()

    def _colours(self, cells: Floats | Mask) -> Floats:
        """[2, n]: the even and the odd places of the padded grid."""
        return self._padded(cells).reshape(-1, 2).T.copy()

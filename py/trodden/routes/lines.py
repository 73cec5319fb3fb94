"""Lines of points: spacing them evenly, and how far one lies from another."""

import numpy as np

from trodden.arrays import Floats

_COMPARED_POINTS = 100


def evenly_spaced(lines: Floats, count: int) -> Floats:
    """Lines [m, n, 2] as `count` points each, at equal distances along them."""
    steps = np.diff(lines, axis=1)
    along = np.zeros(lines.shape[:2])
    np.cumsum(np.sqrt(steps[..., 0] ** 2 + steps[..., 1] ** 2), axis=1, out=along[:, 1:])
    # Lay the lines end to end, each over its own stretch of one axis, to interpolate them at once.
    starts = 2.0 * np.arange(len(lines))[:, None]
    axis = (along / np.maximum(along[:, -1:], 1e-300) + starts).ravel()
    stops = np.linspace(0, 1, count) + starts
    return np.stack([np.interp(stops, axis, lines[..., k].ravel()) for k in (0, 1)], axis=-1)


def modified_hausdorff(first: Floats, second: Floats) -> float:
    """The mean distance from each line [n, 2] to the other, whichever is larger.

    Both are first spaced evenly, so a pause, or the rate of sampling, counts for nothing.
    """
    a, b = (evenly_spaced(line[None], _COMPARED_POINTS)[0] for line in (first, second))
    squares = (a[:, None, 0] - b[:, 0]) ** 2 + (a[:, None, 1] - b[:, 1]) ** 2
    return float(max(np.sqrt(squares.min(axis=axis)).mean() for axis in (0, 1)))

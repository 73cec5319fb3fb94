"""Make recorded points fit to trace: drop glitches, cut at gaps, and calm jitter.

Points are (column, row) in cells, so every threshold is in cells.
"""

import numpy as np

from trodden.arrays import Floats, Indices, Mask

_SMALLEST_JUMP = 5.0
_FEWEST_STEPS_FOR_A_PACE = 6
_SHARP_TURN = -0.3  # a cosine
_MAX_SMOOTHING_PASSES = 20


def _distances(first: Floats, second: Floats) -> Floats:
    return np.hypot(*(first - second).T)


def _pace(steps: Floats) -> float:
    """A track's usual step while it moves. Infinite for a line drawn with a few corners."""
    moving = np.sort(steps[steps > 0])
    return (
        float(moving[len(moving) * 3 // 4]) if len(moving) >= _FEWEST_STEPS_FOR_A_PACE else np.inf
    )


def glitches(points: Floats) -> Mask:
    """Single points that leap far from the track, which then carries on where it was."""
    steps = _distances(points[1:], points[:-1])
    found = np.zeros(len(points), dtype=bool)
    if len(steps) and steps.max() > _SMALLEST_JUMP:
        leap = np.minimum(steps[1:], steps[:-1])
        bypass = _distances(points[2:], points[:-2])
        found[1:-1] = (leap > max(_SMALLEST_JUMP, 4 * _pace(steps))) & (leap > 3 * bypass)
    return found


def gaps(points: Floats, times: Floats | None) -> Mask:
    """The steps [n − 1] across which nothing is known of the route.

    Such a step is far longer than the track's usual one, or somewhat longer and far slower.
    """
    steps = _distances(points[1:], points[:-1])
    found = steps > _SMALLEST_JUMP
    if not found.any():
        return found
    pace = _pace(steps)
    unusual = steps > 8 * pace
    if times is not None and np.isfinite(times).all():
        waits = np.diff(times)
        unusual |= (steps > 3 * pace) & (waits > 5 * np.median(waits))
    return found & unusual


def on_lattice(points: Floats, owners: Indices) -> bool:
    """Whether the points name cells, as a simulation's do, rather than places within them."""
    steps = _distances(points[1:], points[:-1])[owners[1:] == owners[:-1]]
    strides = steps > 0.5
    if steps[strides].sum() <= 0.8 * steps.sum():
        return False
    arrivals = points[1:][owners[1:] == owners[:-1]][strides]
    return bool(((arrivals % 1).std(axis=0) < 0.2).all())


def spacing(points: Floats, owners: Indices) -> float:
    """The mean length of a step, weighted by length, so that standing still counts for nothing."""
    steps = _distances(points[1:], points[:-1])[owners[1:] == owners[:-1]]
    return float(steps @ steps / max(steps.sum(), 1e-9))


def calmed(points: Floats, owners: Indices) -> Floats:
    """Smooth the stretches that keep doubling back, as a noisy or resting receiver's do.

    `owners` [n] says which line each point is on. A lone sharp corner is left as it is.
    """
    inner = owners[:-2] == owners[2:]
    if len(points) < 9:
        return points
    points = points.copy()
    for _ in range(_MAX_SMOOTHING_PASSES):
        steps = np.diff(points, axis=0)
        lengths = np.hypot(*steps.T)
        turns = (steps[1:] * steps[:-1]).sum(axis=1)
        sharp = inner & (turns < _SHARP_TURN * lengths[1:] * lengths[:-1])
        # Jitter within a cell never shows in the walk, and a drawn zigzag has long legs.
        shorter = np.minimum(lengths[1:], lengths[:-1])
        sharp &= (shorter > 0.25) & (shorter < 4 * _SMALLEST_JUMP)
        crowded = np.convolve(sharp, np.ones(7), "same") >= 2
        noisy = np.flatnonzero(inner & (np.convolve(crowded & sharp, np.ones(7), "same") > 0)) + 1
        if not len(noisy):
            break
        for _ in range(3):
            points[noisy] = (points[noisy - 1] + 2 * points[noisy] + points[noisy + 1]) / 4
    return points

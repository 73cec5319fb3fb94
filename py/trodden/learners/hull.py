"""The point of a convex hull nearest the origin, by Wolfe's method (1976)."""

import numpy as np

from trodden.arrays import Floats

TOLERANCE = 1e-12


def nearest_mixture(points: Floats, guess: Floats | None = None) -> Floats:
    """The shares [N], non-negative with sum 1, that minimise ‖shares @ points‖ for points [N, K].

    Keeps a few points, adds the one that lies furthest toward the origin, and drops those that are
    no longer needed. That ends, at the exact answer, after finitely many changes. `guess` is an
    earlier answer for some of the same points, with zeros for the others.
    """
    lengths = np.linalg.norm(points, axis=1)
    points = points / (lengths.max() or 1.0)
    shares = np.eye(len(points))[lengths.argmin()] if guess is None else guess
    while True:
        nearest = shares @ points
        reach = points @ nearest
        newcomer = int(reach.argmin())
        if reach[newcomer] >= (1 - TOLERANCE) * (nearest @ nearest):
            return shares
        better = _settle(points, shares, newcomer)
        if np.linalg.norm(better @ points) >= np.linalg.norm(nearest):
            return shares  # only rounding error is left
        shares = better


def _settle(points: Floats, shares: Floats, newcomer: int) -> Floats:
    """Move toward the nearest point of the kept points' plane, dropping any whose share hits 0."""
    kept = shares > 0
    kept[newcomer] = True
    while True:
        first, others = points[kept][0], points[kept][1:]
        along = np.linalg.lstsq((others - first).T, -first)[0]
        target = np.zeros_like(shares)
        target[kept] = np.append(1 - along.sum(), along)
        leaving = np.flatnonzero(target < 0)
        if len(leaving) == 0:
            return target
        room = shares[leaving] / (shares[leaving] - target[leaving])
        shares = np.maximum(shares + room.min() * (target - shares), 0)
        kept[leaving[room.argmin()]] = False

"""Draw routes from the model."""

import numpy as np

from trodden.arrays import Floats, Indices
from trodden.routes.lattice import MOVES
from trodden.routes.path_sums import PathSums

# Multiplying by this gives running totals, faster than cumsum does along so short an axis.
_RUNNING_TOTAL = np.tril(np.ones((len(MOVES), len(MOVES))))


def sample_routes(
    sums: PathSums,
    ends: Indices,
    ahead: Floats,
    count: int,
    rng: np.random.Generator,
    *,
    shared_luck: bool = False,
) -> Indices:
    """`count` routes for each joined pair of `ends` [m, 2], as cells [m, count, steps].

    `ahead` [n, m] is log G[:, goal]. A move from u to v has probability M[u, v]·G[v, d] / G[u, d].
    What is left over at the goal is the chance of stopping. A finished route repeats its goal.

    With `shared_luck` every trip gets the same, evenly spread random numbers. Its routes then have
    a steadier mean, and do not depend on which other trips are drawn with it.
    """
    neighbours, trips = sums.lattice.neighbours, len(ends)
    cells, goals = np.repeat(ends, count, axis=0).T.copy()
    logs = ahead.ravel()
    walking = np.arange(len(cells))
    history = [cells.copy()]
    while len(walking):
        here, (trip, copy) = cells[walking], np.divmod(walking, count)
        options = neighbours.take(here, axis=0)
        odds = sums.rewards.take(here, axis=0) + logs.take(options * trips + trip[:, None])
        odds -= logs.take(here * trips + trip)[:, None]
        ladder = _RUNNING_TOTAL @ np.exp(odds).T
        if shared_luck:
            draws = ((rng.permutation(count) + rng.random()) / count)[copy]
        else:
            draws = rng.random(len(here))
        move = (ladder <= draws * np.where(here == goals[walking], 1, ladder[-1])).sum(axis=0)
        going = np.flatnonzero(move < len(MOVES))
        walking = walking[going]
        cells[walking] = options[going, move[going]]
        history.append(cells.copy())
    return np.stack(history, axis=1).reshape(trips, count, -1)


def without_padding(route: Indices) -> Indices:
    """A sampled route without the repeats of its goal."""
    return route[np.diff(route, prepend=-1) != 0]

"""The Learn view's account of what the walks cannot tell.

Both are runs, which yield their progress and then the result, so that they can be cancelled.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from trodden.arrays import Floats
from trodden.lab.world import Settings, demonstrate
from trodden.learners.fit_reward import fit_reward_steps
from trodden.studies.uncertainty import differences, likelihood_slice, teaching_value

__all__ = ["doubts", "surface"]

MOST_POINTS_A_SIDE = 21
FEWEST_POINTS_A_SIDE = 7
SURFACE_STATES = 100_000  # solved over all the points of a surface, where that allows enough


def doubts(world: Settings, demonstrations: Settings) -> Iterator[dict[str, Any]]:
    """The best fit's terrain differences, and what a walk from each cell would add."""
    mdp, walks = demonstrate(world, demonstrations)
    for step in fit_reward_steps(mdp, walks):
        fit = step
        yield {}
    worth = teaching_value(mdp, walks, fit)
    worth[mdp.terminal] = np.nan
    # Rounding keeps cells that tie in the same order on every platform.
    hint = np.nanargmax(worth.round(9))
    found = differences(mdp, walks, fit, range(mdp.n_features - 1))
    yield {"result": {"differences": found, "worth": worth, "hint": hint}}


def _span(low: float, high: float, points: int) -> Floats:
    margin = max(0.35 * (high - low), 0.3 * max(abs(low), abs(high)), 3)
    return np.linspace(low - margin, high + margin, points)


def surface(
    world: Settings,
    demonstrations: Settings,
    weights: list[float],
    pair: tuple[int, int],
    ranges: list[list[float]],
) -> Iterator[dict[str, Any]]:
    """The log-likelihood of a move over a `pair` of weights, somewhat beyond their `ranges`."""
    mdp, walks = demonstrate(world, demonstrations)
    affordable = int(np.sqrt(SURFACE_STATES / mdp.n_states))
    points = max(FEWEST_POINTS_A_SIDE, min(affordable, MOST_POINTS_A_SIDE))
    xs, ys = (_span(low, high, points) for low, high in ranges)
    heights = np.empty((points, points))
    cells = likelihood_slice(mdp, walks, weights, pair, xs, ys)
    for done, (row, column, height) in enumerate(cells, 1):
        heights[row, column] = height / len(walks.states)
        yield {"progress": done / heights.size}
    yield {"result": {"xs": xs, "ys": ys, "heights": heights}}

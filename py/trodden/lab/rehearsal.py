"""Work for an idle moment after the start, so that the first drag runs on well compiled code."""

from functools import cache

import numpy as np

from trodden.arrays import Floats
from trodden.worlds.park import TRUE_WEIGHTS, Park
from trodden.worlds.site import Site

__all__ = ["rehearse"]


@cache
def _stage() -> Site:
    park = Park.named("A")
    return Site(park, park.mdp(), np.array(TRUE_WEIGHTS, dtype=np.float64))


def rehearse(turn: int) -> dict[str, Floats | float]:
    """What a move of a slider costs. The answer is thrown away."""
    stage = _stage()
    planned, value = stage.follow(stage.true_weights + np.array([0, -turn / 20, 0, 0]))
    stage.park.route(planned.policy, 0)
    return {"values": planned.values, "value": value}

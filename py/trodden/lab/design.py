"""The Design view: plan with the reward on the sliders, and judge it by the true one."""

from typing import Any

import numpy as np

from trodden.arrays import Floats
from trodden.lab.world import Settings, site
from trodden.mdp.bellman import Plan
from trodden.mdp.occupancy import occupancy
from trodden.mdp.planning import plan
from trodden.mdp.rollouts import rollouts
from trodden.worlds.site import Site

__all__ = ["release", "sketch", "solve", "visits"]

WALKERS = 24
SKETCH_TOLERANCE = 5e-3  # values are shown to two decimals


_sketched: dict[str, Floats] = {}


def solve(world: Settings, park: str, weights: list[float], start: int) -> dict[str, Any]:
    here = site(world, park)
    planned, value = here.follow(weights)
    _sketched[park] = planned.values
    return _drawing(here, planned, start) | {"value": value, "expert": here.expert_value}


def sketch(world: Settings, park: str, weights: list[float], start: int) -> dict[str, Any]:
    """The plan alone, begun from the last one: what a large park shows in the middle of a drag.

    Ties between actions can then fall by the order of the moves, so `solve` has the last word.
    """
    here, last = site(world, park), _sketched.get(park)
    fits = last is not None and len(last) == here.mdp.n_states
    planned = plan(here.mdp, weights, guess=last if fits else None, tolerance=SKETCH_TOLERANCE)
    _sketched[park] = planned.values
    return _drawing(here, planned, start)


def _drawing(here: Site, planned: Plan, start: int) -> dict[str, Any]:
    route = here.park.route(planned.policy, start)
    return {
        "policy": planned.policy.astype(np.float32),
        "values": planned.values,
        "route": np.array(route.states),
        "arrives": route.reaches_gate,
    }


def visits(world: Settings, park: str, weights: list[float]) -> Floats:
    """The discounted visits to each cell of a walker from the park's starts."""
    mdp = site(world, park).mdp
    return occupancy(mdp, plan(mdp, weights).policy)


def release(
    world: Settings, park: str, weights: list[float], start: int, seed: int
) -> dict[str, Any]:
    """Walks from one cell, with the moves that did not go as intended."""
    here = site(world, park)
    policy = plan(here.mdp, weights).policy
    walks = rollouts(here.mdp, policy, WALKERS, seed, start=here.only(start))
    intended = here.park.neighbours[walks.actions, walks.states]
    slipped = np.append((intended[:-1] != walks.states[1:]) & (walks.times[1:] > 0), False)
    at_gate = here.park.gates.ravel()[walks.states]
    return {
        "states": walks.states,
        "offsets": walks.offsets,
        "slipped": slipped,
        "slips": slipped.sum(),
        "moves": len(walks.states) - len(walks),
        "arrived": at_gate.sum(),
    }

"""The Paint view: the expert's routes through a park that is being changed."""

from typing import Any

import numpy as np

from trodden.lab.design import sketch
from trodden.lab.world import Settings, site
from trodden.mdp.graph import Graph
from trodden.worlds.park import Park

__all__ = ["random_park", "routes"]

MOST_ROUTES = 12


def routes(world: Settings, park: str, rough: bool) -> dict[str, Any]:
    """From an even spread of the starts. In the middle of a stroke a `rough` plan will do."""
    here = site(world, park)
    starts = here.park.starts
    planned = sketch(world, park, list(here.true_weights), starts[0]) if rough else None
    policy = planned["policy"] if planned else here.expert.policy
    spread = np.linspace(0, len(starts) - 1, min(len(starts), MOST_ROUTES)).round().astype(np.intp)
    found = [here.park.route(policy, start) for start in starts[spread]]
    return {
        "routes": [{"states": np.array(r.states), "arrives": r.reaches_gate} for r in found],
        "cut_off": _cut_off(here.park),
        "value": here.mdp.start @ planned["values"] if planned else here.expert_value,
    }


def _cut_off(park: Park) -> int:
    """The number of starts from which no gate can be reached."""
    moves, size = park.neighbours.shape
    backward = Graph(park.neighbours.ravel(), np.tile(np.arange(size), moves), size)
    return int((~backward.reached(np.append(park.gates, False))[park.starts]).sum())


def random_park(height: int, width: int, seed: int) -> str:
    return Park.random(height, width, seed).text

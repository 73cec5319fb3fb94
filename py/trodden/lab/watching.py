"""What the Copy and Match views show of any policy, reward or set of walks."""

from typing import Any

import numpy as np

from trodden.arrays import Floats
from trodden.lab.world import Settings, demonstrate
from trodden.mdp.chain import Chain
from trodden.mdp.walks import Walks
from trodden.worlds.site import Site

__all__ = ["shown"]

Step = dict[str, Any]

MOST_DRAWN_WALKS = 60
MOST_DRAWN_MOVES = 12_000


def judged(here: Site, policy: Floats, start: Floats | None = None) -> tuple[float, Step]:
    """A policy's true value, and its maps: itself, its true values and its visits from `start`."""
    mdp = here.mdp
    chain = Chain(mdp, policy.T)
    values = chain.values((policy * mdp.rewards(here.true_weights)).sum(axis=1))
    visits = np.maximum(chain.visits(mdp.start if start is None else start), 0)
    return float(mdp.start @ values), single(policy=policy, values=values, visits=visits)


def single(**maps: Floats) -> Step:
    """Maps in single precision, which is plenty to draw."""
    return {name: values.astype(np.float32) for name, values in maps.items()}


def drawable(walks: Walks, most: int = MOST_DRAWN_WALKS) -> Walks:
    """The first few walks: as many as can be told apart, and drawn within a frame."""
    fitting = int(np.searchsorted(walks.offsets, MOST_DRAWN_MOVES))
    return walks[: min(most, fitting)]


def shown(world: Settings, demonstrations: Settings) -> Walks:
    """The walks that there are to learn from."""
    return drawable(demonstrate(world, demonstrations)[1])

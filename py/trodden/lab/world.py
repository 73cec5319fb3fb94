"""The lab's shared state as parks, models, the expert and the walks.

The arguments are the `world` and `demonstrations` of app/state/. Models are kept while their
settings stay the same, so that a dragged slider pays only for what it changes.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from trodden.arrays import Floats
from trodden.lab.own_walks import Drawn, own_walks
from trodden.mdp.model import MDP
from trodden.mdp.rollouts import rollouts
from trodden.mdp.walks import Walks
from trodden.worlds.park import Park
from trodden.worlds.site import Site

__all__ = ["baselines"]

Settings = Mapping[str, Any]
PARK_NAMES = ("A", "B")


def site(world: Settings, name: str) -> Site:
    """Park "A" or "B"."""
    park, terrains = world["parks"][name], world["terrains"]
    return _site(
        park["text"],
        park["starts"] and tuple(park["starts"]),
        tuple((terrain["letter"], terrain["name"]) for terrain in terrains),
        (*(terrain["weight"] for terrain in terrains), world["gate"]),
        world["slip"],
        world["discount"],
    )


@lru_cache(maxsize=len(PARK_NAMES) + 1)
def _site(
    text: str,
    starts: tuple[int, ...] | None,
    terrains: tuple[tuple[str, str], ...],
    weights: tuple[float, ...],
    slip: float,
    discount: float,
) -> Site:
    park = Park.from_text(text, terrains, starts)
    return Site(park, park.mdp(slip, discount), np.array(weights, dtype=np.float64))


def demonstrate(world: Settings, demonstrations: Settings) -> tuple[MDP, Walks]:
    """The walks in park A, and its model with walkers starting where those walks were to start."""
    home = site(world, "A")
    if demonstrations["source"] == "own":
        return _retrace(home, tuple(Drawn(**walk) for walk in demonstrations["own"]))
    return _demonstrate(
        home,
        demonstrations["noise"],
        demonstrations["start"],
        demonstrations["count"],
        demonstrations["seed"],
        tuple(demonstrations["extra"]),
    )


def teacher(world: Settings, demonstrations: Settings) -> Floats:
    """The simulated expert's policy in park A, for the methods that ask it questions."""
    own = demonstrations["source"] == "own"  # the noise is then not on show
    return _noisy(site(world, "A"), 0 if own else demonstrations["noise"])


def _noisy(home: Site, noise: float) -> Floats:
    return (1 - noise) * home.expert.policy + noise * home.mdp.uniform_policy()


@lru_cache(maxsize=1)
def _retrace(home: Site, drawn: tuple[Drawn, ...]) -> tuple[MDP, Walks]:
    walks = own_walks(home, drawn)
    return home.mdp.replace(start=walks.start_distribution(home.mdp)), walks


@lru_cache(maxsize=1)
def _demonstrate(
    home: Site, noise: float, start: str, count: int, seed: int, extra: tuple[int, ...]
) -> tuple[MDP, Walks]:
    mdp = home.mdp
    if start == "all":
        mdp = mdp.replace(start=home.park.mdp(start="all").start)
    policy, random = _noisy(home, noise), np.random.default_rng(seed)
    walks = rollouts(mdp, policy, count, random)
    for cell in extra:
        if cell < mdp.n_states and not mdp.terminal[cell]:  # the park may have changed since
            walks += rollouts(mdp, policy, 1, random, start=home.only(cell))
    return mdp, walks


def reward_values(world: Settings, weights: ArrayLike) -> dict[str, float]:
    """What planning with a reward truly earns in each park."""
    return {name: site(world, name).follow(weights)[1] for name in PARK_NAMES}


def policy_values(world: Settings, policy: ArrayLike) -> dict[str, float | None]:
    """What a policy for park A truly earns there, and in park B if that has the same shape."""
    home, away = site(world, "A"), site(world, "B")
    fits = home.park.cells.shape == away.park.cells.shape
    return {"A": home.value(policy), "B": away.value(policy) if fits else None}


def baselines(world: Settings) -> dict[str, dict[str, float]]:
    """The expert's and a random walker's value in each park."""
    sites = {name: site(world, name) for name in PARK_NAMES}
    return {
        name: {"expert": each.expert_value, "random": each.random_value}
        for name, each in sites.items()
    }

"""Each imitation learner with its defaults, from 30 walks."""

from collections.abc import Iterator
from functools import partial

import trodden
from bench.rows import Row, timed
from models import TRUE, expert_walks, last
from trodden.worlds.site import Site

PARKS = (((9, 11), 0.95), ((64, 64), 0.99))


def _rows(site: Site) -> Iterator[Row]:
    mdp, expert, walks = site.mdp, site.expert.policy, expert_walks(site.mdp, 30, 0)
    features = trodden.surroundings(site.park)
    policies = {
        "clone": partial(trodden.clone, mdp, walks),
        "clone, softmax": partial(trodden.clone, mdp, walks, features=features),
        "dagger": lambda: last(trodden.dagger(mdp, walks, expert)).policy,
        "smile": lambda: last(trodden.smile(mdp, expert)).policy,
        "max_margin": lambda: last(trodden.max_margin(mdp, walks)).policy,
        "gail": lambda: last(trodden.gail(mdp, walks)).policy,
        "gail, sampled": lambda: last(trodden.gail(mdp, walks, samples=50)).policy,
        "guided_cost": lambda: last(trodden.guided_cost(mdp, walks)).policy,
    }
    for name, learn in policies.items():
        seconds, policy = timed(learn, patience=0.5)
        closed = (site.value(policy) - site.random_value) / (site.expert_value - site.random_value)
        size = f"{site.park.height} × {site.park.width}"
        yield Row(f"{name}, {size}", seconds, quality=f"{closed:.0%} of the way to the expert")


def rows() -> Iterator[Row]:
    for shape, discount in PARKS:
        park = trodden.Park.random(*shape, seed=31)
        yield from _rows(Site(park, park.mdp(discount=discount), TRUE))

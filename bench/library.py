"""Each solver and learner, with default settings and 30 walks."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

import trodden
from bench.rows import Row, timed
from models import TRUE, expert_walks, last
from trodden.worlds.site import Site

PARKS = (((7, 11), 0.95), ((64, 60), 0.99))


def solvers(site: Site) -> dict[str, Callable[[], object]]:
    mdp, expert = site.mdp, site.expert.policy
    return {
        "`plan`": lambda: trodden.plan(mdp, TRUE),
        "`soft_plan`": lambda: trodden.soft_plan(mdp, TRUE),
        "`evaluate`": lambda: trodden.evaluate(mdp, expert, TRUE),
        "`rollouts`, 1,000 walks": lambda: trodden.rollouts(mdp, expert, 1000, seed=0),
    }


def learners(site: Site, seed: int) -> dict[str, Callable[[], np.ndarray]]:
    """Each gives the policy that it has learned when it ends."""
    mdp, expert, walks = site.mdp, site.expert.policy, expert_walks(site.mdp, 30, seed)
    features = trodden.surroundings(site.park)
    return {
        "`clone`, counting": lambda: trodden.clone(mdp, walks),
        "`clone`, softmax": lambda: trodden.clone(mdp, walks, features=features),
        "`dagger`": lambda: last(trodden.dagger(mdp, walks, expert)).policy,
        "`smile`": lambda: last(trodden.smile(mdp, expert)).policy,
        "`max_margin`": lambda: last(trodden.max_margin(mdp, walks)).policy,
        "`gail`, exact": lambda: last(trodden.gail(mdp, walks)).policy,
        "`gail`, sampled": lambda: last(trodden.gail(mdp, walks, samples=50)).policy,
        "`max_entropy`": lambda: last(trodden.max_entropy(mdp, walks)).policy,
        "`fit_reward`": lambda: trodden.fit_reward(mdp, walks).policy,
        "`guided_cost`": lambda: last(trodden.guided_cost(mdp, walks)).policy,
    }


def random_site(shape: tuple[int, int], discount: float, seed: int) -> Site:
    park = trodden.Park.random(*shape, seed=seed)
    return Site(park, park.mdp(discount=discount), TRUE)


def gap_closed(site: Site, policy: np.ndarray) -> float:
    """0 for a random walker and 1 for the expert."""
    return (site.value(policy) - site.random_value) / (site.expert_value - site.random_value)


def measure() -> Iterator[Row]:
    for shape, discount in PARKS:
        site, size = random_site(shape, discount, seed=31), "{} × {}".format(*shape)
        for name, solve in solvers(site).items():
            yield Row(f"{name}, {size}", timed(solve, patience=0.3)[0])
        for name, learn in learners(site, seed=0).items():
            seconds, policy = timed(learn, patience=0.3)
            quality = f"closes {gap_closed(site, policy):.0%} of the gap"
            yield Row(f"{name}, {size}", seconds, quality=quality)


def rows() -> Iterator[Row]:
    from bench.browser import in_browser  # this file also runs there, without Playwright

    there = in_browser("from bench.library import measure; result = list(measure())")
    for row, other in zip(measure(), there, strict=True):
        yield replace(row, browser=other.ours)

"""The rest of the library, natively, with default settings."""

from collections.abc import Callable, Iterator

import trodden
from bench.rows import Row, timed
from models import TRUE, last


def jobs(park: trodden.Park, discount: float) -> dict[str, Callable[[], object]]:
    """Each job's result is a policy where it learns one."""
    mdp = park.mdp(discount=discount)
    expert = trodden.plan(mdp, TRUE).policy
    walks = trodden.rollouts(mdp, expert, 30, seed=0)
    features = trodden.surroundings(park)
    return {
        "plan": lambda: trodden.plan(mdp, TRUE),
        "soft_plan": lambda: trodden.soft_plan(mdp, TRUE),
        "evaluate": lambda: trodden.evaluate(mdp, expert, TRUE),
        "rollouts, 1,000 walks": lambda: trodden.rollouts(mdp, expert, 1000, seed=0),
        "clone": lambda: trodden.clone(mdp, walks),
        "clone over features": lambda: trodden.clone(mdp, walks, features=features),
        "dagger": lambda: last(trodden.dagger(mdp, walks, expert, seed=0)).policy,
        "smile": lambda: last(trodden.smile(mdp, expert, seed=0)).policy,
        "max_margin": lambda: last(trodden.max_margin(mdp, walks)).policy,
        "max_entropy": lambda: last(trodden.max_entropy(mdp, walks)).policy,
        "fit_reward": lambda: trodden.fit_reward(mdp, walks).policy,
        "gail": lambda: last(trodden.gail(mdp, walks, seed=0)).policy,
        "guided_cost": lambda: last(trodden.guided_cost(mdp, walks, seed=0)).policy,
    }


def rows() -> Iterator[Row]:
    for height, width, discount in ((7, 11, 0.95), (45, 60, 0.99)):
        park = trodden.Park.random(height, width, seed=11)
        mdp = park.mdp(discount=discount)
        worst = trodden.evaluate(mdp, mdp.uniform_policy(), TRUE)
        best = float(mdp.start @ trodden.plan(mdp, TRUE).values)
        for name, job in jobs(park, discount).items():
            seconds, result = timed(job, patience=0.3)
            quality = ""
            if hasattr(result, "shape"):
                closed = (trodden.evaluate(mdp, result, TRUE) - worst) / (best - worst)
                quality = f"closes {closed:.0%} of the gap from random walker to expert"
            yield Row(f"{name}, {height} × {width} park", seconds, quality=quality)

"""The Learn view: maximum entropy IRL one step at a time, in a park or on three states."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from trodden.lab.following import Follower
from trodden.lab.watching import Step, single
from trodden.lab.world import PARK_NAMES, Settings, demonstrate, site
from trodden.learners.fit_reward import fit_reward_steps
from trodden.learners.max_entropy import forward_source, max_entropy
from trodden.learners.max_entropy_listed import max_entropy_listed
from trodden.mdp.model import MDP
from trodden.mdp.occupancy import count_features, forward_pass
from trodden.mdp.soft import soft_plan
from trodden.mdp.walks import Walks
from trodden.studies.alignment import align

__all__ = ["passes", "run", "three_states", "walked"]

STEPS = 200
LONGEST_PASS = 60  # sweeps; a pass is only animated, so its last frame may stand for the rest

# Two ways to the goal, by the highway or the scenic road: their feature counts, and how many of
# ten demonstrations took each.
THREE_STATE_COUNTS = ((2, 1), (1, 2))
THREE_STATE_WALKS = (8, 2)
THREE_STATE_WEIGHTS = (1.0, 0.5)


def walked(world: Settings, demonstrations: Settings) -> dict[str, Any]:
    """What the walks show before any learning."""
    mdp, walks = demonstrate(world, demonstrations)
    return {
        "count": len(walks),
        "visits": walks.mean_visits(mdp).sum(axis=1),
    }


def run(
    world: Settings,
    demonstrations: Settings,
    method: str,
    starts: dict[str, int],
    weights: list[float] | None = None,
) -> Iterator[Step]:
    """Each step of a method, with the route that its weights intend from `starts` in each park."""
    mdp, walks = demonstrate(world, demonstrations)
    truth = site(world, "A").true_weights
    followers = {name: Follower(site(world, name)) for name in PARK_NAMES}
    steps = (
        _ascent(mdp, walks, weights)
        if method == "ascent"
        else _second_order(mdp, walks, weights, followers["A"])
    )
    for step in steps:
        step["value"], plans = {}, {}
        for name, follower in followers.items():
            step["value"][name], plans[name] = follower.plan(step["weights"], starts[name])
        step["maps"]["away"] = plans["B"]
        step["maps"]["home"] = {part: plans["A"][part] for part in ("route", "arrives")}
        step["aligned"], step["scale"] = align(step["weights"], truth, mdp.discount)
        step["gradient_norm"] = np.linalg.norm(step["gradient"])
        step["change"] = step["next_weights"] - step["weights"]
        step["log_likelihood"] /= len(walks.states)
        yield step


def _shared(step: Any) -> Step:
    names = ("weights", "next_weights", "log_likelihood", "converged")
    last = step.converged or step.iteration == STEPS
    return {name: getattr(step, name) for name in names} | {"last": last}


def _ascent(mdp: MDP, walks: Walks, weights: list[float] | None) -> Iterator[Step]:
    for step in max_entropy(mdp, walks, weights=weights, steps=STEPS):
        yield _shared(step) | {
            "demonstrated": step.demonstrated,
            "expected": step.expected,
            "gradient": step.gradient,
            "step_size": step.step_size,
            "maps": single(policy=step.policy, values=step.values, visits=step.expected_visits),
        }


def _second_order(
    mdp: MDP, walks: Walks, weights: list[float] | None, home: Follower
) -> Iterator[Step]:
    """The fit has no use for expected counts; they are added so that it can be watched alike."""
    demonstrated, source = walks.feature_counts(mdp), forward_source(mdp, walks)
    for fit in fit_reward_steps(mdp, walks, weights=weights, steps=STEPS):
        visits = home.visits(fit.policy, source)
        yield _shared(fit) | {
            "demonstrated": demonstrated,
            "expected": count_features(mdp, fit.policy * visits[:, None]),
            "gradient": (fit.gradient + fit.prior.gradient(fit.weights)) / len(walks),
            "step_size": None,
            "maps": single(policy=fit.policy, values=fit.values, visits=visits),
        }


def passes(world: Settings, demonstrations: Settings, weights: list[float]) -> dict[str, Any]:
    """Frames [sweeps, S] of the two passes: values spreading back, and walkers spreading on."""
    mdp, walks = demonstrate(world, demonstrations)
    sweeps = min(mdp.max_steps, LONGEST_PASS)
    present = forward_pass(
        mdp, soft_plan(mdp, weights).policy, sweeps, walks.start_distribution(mdp)
    )
    discounts = mdp.discount ** np.arange(sweeps)
    return {"sweeps": sweeps} | single(
        values=soft_plan(mdp, weights, sweeps).values[::-1],
        present=present,
        visits=np.cumsum(discounts[:, None] * present, axis=0),
    )


def three_states(weights: list[float] | None = None) -> Iterator[Step]:
    first = THREE_STATE_WEIGHTS if weights is None else weights
    for step in max_entropy_listed(
        THREE_STATE_COUNTS, THREE_STATE_WALKS, weights=first, step_size=1.0, steps=STEPS
    ):
        yield (
            vars(step)
            | _shared(step)
            | {
                "partition": np.exp(step.log_partition) if step.log_partition < 700 else np.inf,
                "gradient_norm": np.linalg.norm(step.gradient),
                "difference": step.weights[0] - step.weights[1],
            }
        )

"""The Match view: maximum margin, GAIL and guided cost learning one step at a time."""

import math
from collections.abc import Iterator

import numpy as np

from trodden.arrays import Floats
from trodden.errors import NoFiniteAnswerError
from trodden.lab.following import Follower
from trodden.lab.watching import Step, drawable, judged, single
from trodden.lab.world import Settings, demonstrate, site
from trodden.learners.gail import gail
from trodden.learners.guided_cost import guided_cost
from trodden.learners.max_margin import max_margin
from trodden.mdp.walks import Walks

__all__ = ["gail_run", "guided_run", "margin_run"]

QUICK_SUM = 250_000  # states times steps
LONGEST_STRIDE = 20
DRAWN_SAMPLES = 120
BOLDEST_SHARE = 0.04  # of all the weight; so evenly weighted samples are all drawn fine


def margin_run(world: Settings, demonstrations: Settings, start: int, steps: int) -> Iterator[Step]:
    """Each policy found, and the mixture so far. Park B's route is drawn from `start`."""
    home, abroad = site(world, "A"), Follower(site(world, "B"))
    for step in max_margin(*demonstrate(world, demonstrations), steps=steps):
        value, maps = judged(home, step.policy)
        value_away, away = abroad.plan(step.weights, start)
        names = ("weights", "margin", "demonstrated", "expected", "found", "shares", "converged")
        yield {name: getattr(step, name) for name in names} | {
            "value": value,
            "value_away": value_away,
            "last": step.converged or step.iteration == steps,
            "maps": maps
            | single(visits=step.visits, demonstrated=step.demonstrated_visits)
            | {"away": away},
        }


def gail_run(
    world: Settings, demonstrations: Settings, samples: int | None, step_size: float, steps: int
) -> Iterator[Step]:
    """Each turn of the game."""
    home, (mdp, walks) = site(world, "A"), demonstrate(world, demonstrations)
    seed, shown = demonstrations["seed"], walks.mean_visits(mdp)
    for step in gail(mdp, walks, seed, steps=steps, samples=samples, step_size=step_size):
        value, maps = judged(home, step.policy)
        maps |= single(
            visits=step.visits,
            demonstrated=step.demonstrated_visits,
            made=step.visits[:, None] * step.policy + shown,
            by_move=step.discriminator,
            by_cell=step.state_discriminator,
            rewards=(step.rewards * step.policy).sum(axis=1),
        )
        yield {
            "value": value,
            "divergence": step.divergence,
            "last": step.iteration == steps,
            "maps": maps | {"walks": None if step.walks is None else drawable(step.walks)},
        }


def guided_run(
    world: Settings,
    demonstrations: Settings,
    start: int,
    samples: int,
    discounted: bool,
    steps: int,
) -> Iterator[Step]:
    """Each update, with the samples behind it and the two sums that it is measured against."""
    home = site(world, "A")
    at_home, abroad = Follower(home), Follower(site(world, "B"))
    mdp, walks = demonstrate(world, demonstrations)
    mdp = mdp if discounted else mdp.replace(discount=1)
    try:
        learning = guided_cost(mdp, walks, demonstrations["seed"], steps=steps, samples=samples)
    except NoFiniteAnswerError as error:
        raise NoFiniteAnswerError(
            "Without a discount, every cell needs a way to a gate, and in park A some have none. "
            "Switch on “Discount the returns”."
        ) from error
    # On a large park the exact sum takes far longer than the method, so it is worked out seldom.
    stride = min(math.ceil(mdp.n_states * mdp.max_steps / QUICK_SUM), LONGEST_STRIDE)
    for step in learning:
        summed = stride == 1 or step.iteration in (steps, *range(stride, steps, stride))
        value, maps = judged(home, step.policy, mdp.start)
        value_away, away = abroad.plan(step.weights, start)
        yield {
            "value": value,
            "value_away": value_away,
            "value_planned": at_home.plan(step.weights, 0)[0],
            "weights": step.weights,
            "drawn": len(step.samples),
            "effective_size": step.effective_size,
            "estimate": step.log_partition,
            "exact": step.exact_log_partition if summed else math.nan,
            "naive": step.naive_log_partition,
            "last": step.iteration == steps,
            "maps": maps | {"away": away, "samples": _heaviest(step.samples, step.importance)},
        }


def _heaviest(samples: Walks, importance: Floats) -> Step:
    """The samples that count most, each with how boldly to draw it, from 0 to 1."""
    order = np.argsort(-importance, kind="stable")[:DRAWN_SAMPLES]
    walks = drawable(samples[order], DRAWN_SAMPLES)
    weights = importance[order[: len(walks)]]
    return {
        "states": walks.states,
        "offsets": walks.offsets,
        "weight": weights / max(weights[0], BOLDEST_SHARE),
        "share": weights.sum(),
    }

"""The Match view: maximum margin, GAIL and guided cost learning one step at a time."""

from collections.abc import Iterator

import numpy as np

from trodden.arrays import Floats
from trodden.lab.watching import Step, drawable, judged, single
from trodden.lab.world import Settings, demonstrate, site
from trodden.learners.gail import gail
from trodden.learners.guided_cost import guided_cost
from trodden.learners.max_margin import max_margin
from trodden.mdp.walks import Walks

__all__ = ["gail_run", "guided_run", "margin_run"]

MARGIN_STEPS = 100
GAIL_STEPS = 80
GUIDED_STEPS = 60
DRAWN_SAMPLES = 120


def margin_run(world: Settings, demonstrations: Settings, start: int) -> Iterator[Step]:
    """Each policy found, and the mixture so far. Park B's route is drawn from `start`."""
    home, transfer = site(world, "A"), _Transfer(world, start)
    for step in max_margin(*demonstrate(world, demonstrations), steps=MARGIN_STEPS):
        value, maps = judged(home, step.policy)
        value_away, away = transfer.plan(step.weights)
        names = ("weights", "margin", "demonstrated", "expected", "found", "shares", "converged")
        yield {name: getattr(step, name) for name in names} | {
            "value": value,
            "value_away": value_away,
            "last": step.converged or step.iteration == MARGIN_STEPS,
            "maps": maps
            | single(visits=step.visits, demonstrated=step.demonstrated_visits)
            | {"away": away},
        }


def gail_run(
    world: Settings, demonstrations: Settings, samples: int | None, step_size: float
) -> Iterator[Step]:
    """Each turn of the game."""
    home, (mdp, walks) = site(world, "A"), demonstrate(world, demonstrations)
    seed = demonstrations["seed"]
    for step in gail(mdp, walks, seed, steps=GAIL_STEPS, samples=samples, step_size=step_size):
        value, maps = judged(home, step.policy)
        maps |= single(
            visits=step.visits,
            demonstrated=step.demonstrated_visits,
            by_move=step.discriminator,
            by_cell=step.state_discriminator,
            rewards=(step.rewards * step.policy).sum(axis=1),
        )
        yield {
            "value": value,
            "divergence": step.divergence,
            "last": step.iteration == GAIL_STEPS,
            "maps": maps | {"walks": None if step.walks is None else drawable(step.walks)},
        }


def guided_run(
    world: Settings, demonstrations: Settings, start: int, samples: int, discounted: bool
) -> Iterator[Step]:
    """Each update, with the samples behind it and the two sums that it is measured against."""
    home, transfer = site(world, "A"), _Transfer(world, start)
    mdp, walks = demonstrate(world, demonstrations)
    mdp = mdp if discounted else mdp.replace(discount=1)
    for step in guided_cost(
        mdp, walks, demonstrations["seed"], steps=GUIDED_STEPS, samples=samples
    ):
        value, maps = judged(home, step.policy, mdp.start)
        value_away, away = transfer.plan(step.weights)
        yield {
            "value": value,
            "value_away": value_away,
            "weights": step.weights,
            "drawn": len(step.samples),
            "effective_size": step.effective_size,
            "estimate": step.log_partition,
            "exact": step.exact_log_partition,
            "naive": step.naive_log_partition,
            "last": step.iteration == GUIDED_STEPS,
            "maps": maps | {"away": away, "samples": _heaviest(step.samples, step.importance)},
        }


def _heaviest(samples: Walks, importance: Floats) -> Step:
    """The samples that count most, each with its weight as a share of the greatest."""
    order = np.argsort(-importance, kind="stable")[:DRAWN_SAMPLES]
    walks = drawable(samples[order], DRAWN_SAMPLES)
    weights = importance[order[: len(walks)]]
    return {
        "states": walks.states,
        "offsets": walks.offsets,
        "weight": weights / weights[0],
        "share": weights.sum(),
    }


class _Transfer:
    """Plans each of a run's rewards in park B, starting from the last plan."""

    def __init__(self, world: Settings, start: int) -> None:
        self._away, self._start = site(world, "B"), start
        self._guess: Floats | None = None

    def plan(self, weights: Floats) -> tuple[float, Step]:
        planned, value = self._away.follow(weights, self._guess)
        self._guess = planned.values
        route = self._away.park.route(planned.policy, self._start)
        return value, single(policy=planned.policy, values=planned.values) | {
            "route": np.array(route.states),
            "arrives": route.reaches_gate,
        }

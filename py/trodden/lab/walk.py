"""The Walk view: the reward that the reader's walks imply, and where it leads."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from trodden.lab.world import Settings, demonstrate, site
from trodden.learners.fit_reward import fit_reward_steps
from trodden.studies.uncertainty import differences

__all__ = ["implied"]


def implied(world: Settings, demonstrations: Settings, start: int) -> Iterator[dict[str, Any]]:
    """A run, so that another walk can cancel it. The route in park B begins at `start`."""
    mdp, walks = demonstrate(world, demonstrations)
    for step in fit_reward_steps(mdp, walks):
        fit = step
        yield {}
    away = site(world, "B")
    planned, value = away.follow(fit.weights)
    route = away.park.route(planned.policy, start)
    yield {
        "result": {
            "weights": fit.weights,
            "differences": differences(mdp, walks, fit, range(mdp.n_features - 1)),
            "policy": planned.policy.astype(np.float32),
            "values": planned.values,
            "route": np.array(route.states),
            "arrives": route.reaches_gate,
            "value": value,
            "expert": away.expert_value,
        }
    }

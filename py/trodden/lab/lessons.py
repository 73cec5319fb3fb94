"""The numbers that the lessons quote. Each function takes the whole lab that its lesson sets up."""

from collections import deque
from collections.abc import Iterable
from itertools import islice
from typing import TypeVar

import numpy as np

from trodden.lab.copying import cloning_run, dagger_run
from trodden.lab.world import Settings, demonstrate, policy_values, reward_values, site
from trodden.learners.clone import clone
from trodden.learners.fit_reward import fit_reward
from trodden.learners.max_entropy import max_entropy
from trodden.worlds.park import GATE
from trodden.worlds.site import Site

__all__ = ["cascade", "designed", "first_step", "relabelled", "shifted", "transferred"]

Numbers = dict[str, float]
Item = TypeVar("Item")


def _last(steps: Iterable[Item]) -> Item:
    return deque(steps, maxlen=1)[0]


def _on_sliders(lab: Settings, home: Site) -> list[float]:
    letters = [*(terrain.letter for terrain in home.park.terrains), GATE]
    moved = lab["design"]["weights"]
    return [moved.get(*pair) for pair in zip(letters, home.true_weights, strict=True)]


def designed(lab: Settings) -> Numbers:
    """What the reward on the sliders truly earns in park A."""
    home = site(lab["world"], "A")
    weights = _on_sliders(lab, home)
    return {
        "value": home.follow(weights)[1],
        "expert": home.expert_value,
        "discount": home.mdp.discount,
        "forever": weights[0] / (1 - home.mdp.discount),
        "gate": weights[-1],
    }


def shifted(lab: Settings) -> Numbers:
    """The arrows that the terrains' sliders alone turn, and what all the sliders add."""
    home = site(lab["world"], "A")
    weights = _on_sliders(lab, home)
    halfway, _ = home.follow([*weights[:-1], home.true_weights[-1]])
    return {
        "turned": int((halfway.policy != home.expert.policy).any(axis=1).sum()),
        "gain": float(home.mdp.start @ home.follow(weights)[0].values) - home.expert_value,
    }


def cascade(lab: Settings) -> Numbers:
    """A clone's worth, and how often it lands off its data, from on them and from off them."""
    home = site(lab["world"], "A")
    step = _last(cloning_run(lab["world"], lab["demonstrations"], "counting"))
    unseen, visits = step["maps"]["unseen"], step["maps"]["visits"]
    off_next = (home.mdp.dynamics.expect(unseen * 1.0).T * step["maps"]["policy"]).sum(axis=1)
    seen = ~unseen & np.append(~home.park.gates, False)
    return {
        "value": step["value"],
        "expert": home.expert_value,
        "leaves": np.average(off_next[seen], weights=visits[seen]),
        "stays_off": np.average(off_next[unseen], weights=visits[unseen]),
    }


def relabelled(lab: Settings) -> Numbers:
    """DAgger's first clone and its last."""
    copy = lab["copy"]
    first, *_, last = dagger_run(
        lab["world"],
        lab["demonstrations"],
        copy["policy"],
        copy["firstWalks"],
        copy["daggerWalks"],
        copy["rounds"],
        copy["mixing"],
        None,
    )
    return {
        "before": first["value"],
        "after": last["value"],
        "expert": site(lab["world"], "A").expert_value,
        "asked": last["asked"],
    }


def first_step(lab: Settings) -> Numbers:
    """By feature: the expert's counts, those that zero weights expect, and the next weights."""
    mdp, walks = demonstrate(lab["world"], lab["demonstrations"])
    first, second = islice(max_entropy(mdp, walks), 2)
    parts = {"shown": first.demonstrated, "expected": first.expected, "weight": second.weights}
    return {
        f"{name}_{part}": count
        for part, counts in parts.items()
        for name, count in zip(mdp.feature_names, counts, strict=True)
    }


def transferred(lab: Settings) -> dict[str, float | None]:
    """The fitted weights by name, and what they and a clone of the same walks earn in park B."""
    world = lab["world"]
    mdp, walks = demonstrate(world, lab["demonstrations"])
    weights = fit_reward(mdp, walks).weights
    return dict(zip(mdp.feature_names, weights, strict=True)) | {
        "planned": reward_values(world, weights)["B"],
        "cloned": policy_values(world, clone(mdp, walks))["B"],
        "expert": site(world, "B").expert_value,
    }

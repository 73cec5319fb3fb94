"""Any choice of methods, all learning from the same walks."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TypeVar

import numpy as np

from trodden.arrays import Floats
from trodden.checks import whole_number
from trodden.errors import TroddenError
from trodden.learners.clone import clone, clone_elsewhere
from trodden.learners.dagger import dagger
from trodden.learners.fit_reward import fit_reward
from trodden.learners.gail import gail
from trodden.learners.guided_cost import guided_cost
from trodden.learners.max_entropy import max_entropy
from trodden.learners.max_margin import max_margin
from trodden.learners.smile import smile
from trodden.mdp.planning import plan
from trodden.mdp.walks import Walks
from trodden.studies.setting import EXPERT_A, EXPERT_B, Setting
from trodden.studies.study import Chart, Series, Study
from trodden.studies.trials import Measurements
from trodden.worlds.surroundings import surroundings

T = TypeVar("T")

METHODS = {
    "clone": "Clone",
    "softmax": "Softmax clone",
    "dagger": "DAgger",
    "smile": "SMILe",
    "max_margin": "Max margin",
    "gail": "GAIL",
    "max_entropy": "MaxEnt ascent",
    "fit_reward": "Second-order fit",
    "guided_cost": "Guided cost",
}
LADDER = (1, 3, 10, 30, 100, 300)
ROUNDS = 5
HUES = (0, 0, 2, 2, 4, 1, 3, 3, 1)  # related methods share one, and one of each two is dashed
DASHED = ("softmax", "smile", "max_entropy", "guided_cost")


def _last(steps: Iterable[T]) -> T:
    return deque(steps, maxlen=1)[0]


def _policies(method: str, setting: Setting, walks: Walks, seed: int) -> Sequence[Floats]:
    """What the method does in park A and, if it has a lesson to take there, in park B."""
    mdp, expert, away = setting.home.mdp, setting.home.expert.policy, setting.away

    def planned(weights: Floats) -> Sequence[Floats]:
        return plan(mdp, weights).policy, plan(away.mdp, weights).policy

    def table(policy: Floats) -> Sequence[Floats]:
        return (policy, policy) if setting.same_shape else (policy,)

    def softmax() -> Sequence[Floats]:
        features, counts = setting.features, walks.counts(mdp)
        carried = clone_elsewhere(mdp, counts, features, away.mdp, surroundings(away.park))
        return clone(mdp, walks, features=features), carried

    size = len(walks)
    learners: dict[str, Callable[[], Sequence[Floats]]] = {
        "clone": lambda: table(clone(mdp, walks)),
        "softmax": softmax,
        "dagger": lambda: table(
            _last(dagger(mdp, walks, expert, seed, rounds=ROUNDS, walks_per_round=size)).policy
        ),
        "smile": lambda: table(
            _last(smile(mdp, expert, seed, rounds=ROUNDS, walks_per_round=size)).policy
        ),
        "max_margin": lambda: table(_last(max_margin(mdp, walks)).policy),
        "gail": lambda: table(_last(gail(mdp, walks, seed)).policy),
        "max_entropy": lambda: planned(_last(max_entropy(mdp, walks)).weights),
        "fit_reward": lambda: planned(fit_reward(mdp, walks).weights),
        "guided_cost": lambda: planned(_last(guided_cost(mdp, walks, seed)).weights),
    }
    return learners[method]()


def _comparing(
    setting: Setting,
    methods: Sequence[str],
    counts: Sequence[int],
    every_cell: bool,
    random: "np.random.Generator",
) -> Measurements:
    walks, seed = setting.walks(counts[-1], random, every_cell), int(random.random() * 2**31)
    yield from setting.baselines()
    for method in methods:
        values = []
        for count in counts:
            at_home, *abroad = _policies(method, setting, walks[:count], seed)
            values.append(setting.home.value(at_home))
            yield f"{method}: {count} walks", values[-1]
        yield method, values
        yield f"{method}: A", values[-1]
        for policy in abroad:
            yield f"{method}: B", setting.away.value(policy)


def comparing(
    setting: Setting, methods: Sequence[str], walks: int = 30, every_cell: bool = False
) -> Study:
    """The `methods`, from `METHODS`, on the first 1, 3, 10, ... of `walks` walks.

    DAgger and SMILe also ask about five rounds of that many walks. A method that ends with a reward
    plans with it; a table of actions is taken to park B as it is.
    """
    if not methods or not set(methods) <= set(METHODS):
        raise TroddenError(f"choose at least one method, from {', '.join(METHODS)}")
    walks = whole_number("walks", walks, 1)
    counts = [*(count for count in LADDER if count < walks), walks]
    chosen = {name: place for place, name in enumerate(METHODS) if name in methods}

    def series(suffix: str) -> list[Series]:
        return [
            Series(METHODS[name], name + suffix, HUES[place], dashed=name in DASHED)
            for name, place in chosen.items()
        ]

    a, b = "True value in park A", "True value in park B"
    return Study(
        partial(_comparing, setting, tuple(chosen), counts, every_cell),
        [
            Chart(
                "lines",
                "As the walks add up",
                "Walks",
                a,
                series(""),
                counts,
                [EXPERT_A],
                log_x=True,
            ),
            Chart("rows", "From all the walks", a, "", series(": A"), levels=[EXPERT_A]),
            Chart("rows", "Taken to park B", b, "", series(": B"), levels=[EXPERT_B]),
        ],
    )

"""Experiments on copying the expert: cloning, DAgger and SMILe."""

from functools import partial

import numpy as np

from trodden.learners.clone import clone
from trodden.learners.dagger import dagger
from trodden.learners.smile import smile
from trodden.studies.setting import EXPERT_A, RANDOM_A, Setting
from trodden.studies.study import Chart, Series, Study
from trodden.studies.trials import Measurements

WALK_COUNTS = (1, 2, 3, 5, 10, 20, 30, 50, 100)
ROUNDS = 10
SMILE_COUNTS = (3, 10, 30)
ROUND_SIZES = (1, 3, 10, 30)
VALUE = "True value in park A"


def _cloning(setting: Setting, random: "np.random.Generator") -> Measurements:
    home, walks = setting.home, setting.walks(WALK_COUNTS[-1], random)
    shown = [walks[:count] for count in WALK_COUNTS]
    choosing = np.append(~home.park.gates & ~home.park.walls, False)
    yield from setting.baselines()
    yield "cells", choosing.sum()
    yield "covered", [(each.counts(home.mdp).any(axis=1) & choosing).sum() for each in shown]
    for name, features in ("counting", None), ("softmax", setting.features):
        yield name, [home.value(clone(home.mdp, each, features=features)) for each in shown]


def cloning(setting: Setting) -> Study:
    """Cloning against the number of walks."""
    lines = partial(Chart, "lines", x_label="Walks", x=WALK_COUNTS, log_x=True)
    return Study(
        partial(_cloning, setting),
        [
            lines(
                "What the clone is worth",
                y_label=VALUE,
                series=[Series("Counting", "counting"), Series("Softmax", "softmax", 1)],
                levels=[EXPERT_A, RANDOM_A],
            ),
            lines(
                "Where it has seen the expert",
                y_label="Cells with data",
                series=[Series("Covered", "covered")],
                levels=[Series("All cells", "cells")],
            ),
        ],
    )


def _asking(setting: Setting, random: "np.random.Generator") -> Measurements:
    home, expert = setting.home, setting.home.expert.policy
    yield from setting.baselines()
    walks = setting.walks(3, random)
    asked = list(dagger(home.mdp, walks, expert, random, rounds=ROUNDS, walks_per_round=3))
    yield "dagger labels", [len(walks.states) + step.labels_asked for step in asked]
    yield "dagger", [home.value(step.policy) for step in asked]
    for count in SMILE_COUNTS:
        steps = list(smile(home.mdp, expert, random, rounds=ROUNDS, walks_per_round=count))
        yield f"smile {count} mixed", [home.value(step.mixed_policy) for step in steps]
        yield f"smile {count} labels", [step.labels_asked for step in steps[1:]]
        yield f"smile {count}", [home.value(step.policy) for step in steps[1:]]


def asking(setting: Setting) -> Study:
    """DAgger from 3 walks, adding 3 a round, against SMILe with 3, 10 and 30 walks a round."""
    smiles = [(f"SMILe, {n}", f"smile {n}", hue) for hue, n in enumerate(SMILE_COUNTS, 1)]
    mixed = [Series(label, f"{name} mixed", hue, dashed=True) for label, name, hue in smiles]
    alone = [Series(label, name, hue, against=f"{name} labels") for label, name, hue in smiles]
    lines = partial(Chart, "lines", y_label=VALUE, levels=[EXPERT_A])
    return Study(
        partial(_asking, setting),
        [
            lines(
                "By round, with the expert still in SMILe’s mixture",
                "Round",
                series=[Series("DAgger, 3", "dagger"), *mixed],
                x=range(ROUNDS + 1),
            ),
            lines(
                "Each on its own, by the expert’s effort",
                "Labels from the expert",
                series=[Series("DAgger, 3", "dagger", against="dagger labels"), *alone],
                log_x=True,
            ),
        ],
    )


def _generalising(setting: Setting, random: "np.random.Generator") -> Measurements:
    home = setting.home
    yield from setting.baselines()
    for name, features in ("counting", None), ("softmax", setting.features):
        run = partial(smile, home.mdp, home.expert.policy, random, rounds=ROUNDS, features=features)
        runs = [[step.policy for step in run(walks_per_round=size)] for size in ROUND_SIZES]
        yield name, [home.value(policies[-1]) for policies in runs]
        yield f"{name} by round", [home.value(policy) for policy in runs[ROUND_SIZES.index(3)][1:]]


def generalising(setting: Setting) -> Study:
    """Whether SMILe needs a policy that generalises."""
    lines = partial(Chart, "lines", y_label=VALUE, levels=[EXPERT_A])

    def both(suffix: str) -> list[Series]:
        return [Series("Counting", f"counting{suffix}"), Series("Softmax", f"softmax{suffix}", 1)]

    return Study(
        partial(_generalising, setting),
        [
            lines("After 10 rounds", "Walks a round", series=both(""), x=ROUND_SIZES, log_x=True),
            lines(
                "With 3 walks a round", "Round", series=both(" by round"), x=range(1, ROUNDS + 1)
            ),
        ],
    )

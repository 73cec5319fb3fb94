"""Experiments on recovering the reward, and on taking it to another park."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from trodden.arrays import Floats
from trodden.learners.clone import clone
from trodden.learners.fit_reward import fit_reward, fit_reward_steps
from trodden.learners.max_entropy import max_entropy
from trodden.learners.max_margin import TOLERANCE, max_margin
from trodden.learners.start import soft_solution
from trodden.mdp.chain import Chain
from trodden.mdp.model import MDP
from trodden.mdp.occupancy import count_features
from trodden.mdp.walks import Walks
from trodden.studies.setting import EXPERT_A, EXPERT_B, Setting
from trodden.studies.study import Chart, Series, Study
from trodden.studies.trials import Measurements

WALKS = 30
# The chapter gives neither. The size is its code sample's, and the count best matches the mean
# weights that it draws.
STEP_SIZE, STEPS = 0.05, 300
MARGIN_STEPS = range(16)
CHECKPOINTS = (1, 2, 3, 5, 7, 10, 15, 25, 50, 100, 200, 400)
LEARNED = {
    "ascent, every cell": "MaxEnt, every cell",
    "ascent, left edge": "MaxEnt, left edge",
    "fit, every cell": "Fit, every cell",
    "fit, left edge": "Fit, left edge",
}
RANKED = "Trials with the terrains in order (%)"


def _chapters_ascent(mdp: MDP, walks: Walks) -> Iterator[Floats]:
    """Unlike `max_entropy`, its forward pass starts where the model does, not the walks."""
    demonstrated, weights, values = walks.feature_counts(mdp), np.zeros(mdp.n_features), None
    for _ in range(STEPS):
        soft = soft_solution(mdp, weights, values)
        visits, values = Chain(mdp, soft.policy).visits(mdp.start), soft.values
        expected = count_features(mdp, (soft.policy * visits).T)
        weights = weights + STEP_SIZE * (demonstrated - expected)
        yield weights


def _unit(weights: Floats) -> Floats:
    return weights / (np.linalg.norm(weights) or 1)


def _recovering(setting: Setting, random: "np.random.Generator") -> Measurements:
    home, away = setting.home, setting.away
    yield from setting.baselines()
    yield "true weights", _unit(home.true_weights)
    for start, mdp in ("every cell", setting.everywhere), ("left edge", home.mdp):
        walks = setting.walks(WALKS, random, every_cell=mdp is setting.everywhere)
        for ascended in _chapters_ascent(mdp, walks):
            yield f"ascent, {start}: raw weights", ascended
        for method, weights in ("ascent", ascended), ("fit", fit_reward(home.mdp, walks).weights):
            yield f"{method}, {start}: weights", _unit(weights)
            yield f"{method}, {start}: ranked", 100 * setting.ranks_right(weights)
            yield f"{method}, {start}: A", home.follow(weights)[1]
            yield f"{method}, {start}: B", away.follow(weights)[1]

    steps = list(max_margin(home.mdp, walks))
    yield "margin", [steps[min(index, len(steps) - 1)].margin for index in MARGIN_STEPS]
    yield "last margin", steps[-1].margin
    yield "mixture", home.value(steps[-1].policy)
    copied = clone(home.mdp, setting.walks(100, random))
    yield "clone: A", home.value(copied)
    if setting.same_shape:
        yield "clone: B", away.value(copied)


def _learned(measure: str) -> list[Series]:
    return [
        Series(label, f"{name}: {measure}", hue)
        for hue, (name, label) in enumerate(LEARNED.items())
    ]


def recovering(setting: Setting) -> Study:
    """The weights that 30 walks give, and maximum margin's margin."""
    weights = [Series("True", "true weights", 5), *_learned("weights")]
    names, margin = setting.home.park.feature_names, [Series("Margin", "margin")]
    return Study(
        partial(_recovering, setting),
        [
            Chart("bars", "Recovered weights", "Feature", "Weight, at unit length", weights, names),
            Chart("rows", "Terrains ranked right", RANKED, "", _learned("ranked"), limits=(0, 100)),
            Chart(
                "lines",
                "Maximum margin",
                "New policies",
                "Margin",
                margin,
                MARGIN_STEPS,
                log_y=True,
                limits=(TOLERANCE, np.inf),
            ),
        ],
    )


def transferring(setting: Setting) -> Study:
    """Park A's rewards and its clone, used in park B."""

    def rows(park: str, title: str, *levels: Series) -> Chart:
        series = [*_learned(park), Series("Clone, 100 walks", f"clone: {park}", 4)]
        return Chart("rows", title, f"True value in park {park}", "", series, levels=levels)

    return Study(
        partial(_recovering, setting),
        [rows("A", "Where they learned", EXPERT_A), rows("B", "Somewhere new", EXPERT_B)],
    )


def _gaining(setting: Setting, random: "np.random.Generator") -> Measurements:
    walks = setting.walks(WALKS, random)
    yield from setting.baselines()
    fits = fit_reward_steps(setting.home.mdp, walks)
    ascents = max_entropy(setting.home.mdp, walks, step_size=STEP_SIZE, steps=CHECKPOINTS[-1])
    for method, run in ("fit", fits), ("ascent", ascents):
        history = []
        for step in run:
            history.append(step.weights)
            yield f"{method}: raw weights", step.weights
        reached = [history[min(steps, len(history) - 1)] for steps in CHECKPOINTS]
        yield f"{method}: ranked", [100 * setting.ranks_right(weights) for weights in reached]
        yield f"{method}: B", [setting.away.follow(weights)[1] for weights in reached]


def gaining(setting: Setting) -> Study:
    """What `fit_reward` gains over gradient ascent, step for step, from 30 left-edge walks."""
    lines = partial(Chart, "lines", x_label="Updates", x=CHECKPOINTS, log_x=True)

    def both(measure: str) -> list[Series]:
        return [
            Series("Gradient ascent", f"ascent: {measure}", 1),
            Series("Second-order fit", f"fit: {measure}", 3),
        ]

    return Study(
        partial(_gaining, setting),
        [
            lines("Terrains ranked right", y_label=RANKED, series=both("ranked"), limits=(0, 100)),
            lines("Transfer", y_label="True value in park B", series=both("B"), levels=[EXPERT_B]),
        ],
    )

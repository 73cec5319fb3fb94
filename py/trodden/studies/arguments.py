"""Two of the chapter's arguments, each tried with the real learners in a world made for it."""

from functools import partial

import numpy as np

from trodden.arrays import Floats
from trodden.learners.clone import clone
from trodden.learners.dagger import dagger
from trodden.mdp.model import MDP
from trodden.mdp.occupancy import evaluate, forward_pass
from trodden.mdp.planning import plan
from trodden.mdp.rollouts import rollouts
from trodden.studies.study import Chart, Series, Study
from trodden.studies.trials import Measurements

STUMBLE = 0.01
HORIZONS = (5, 7, 10, 15, 20, 30, 40, 50, 60, 70, 80, 90, 100)
WALK_COUNTS = (1, 3, 10, 30, 100)
CROSSING_WEIGHTS = (-1.0, -20.0)


def ridge(stumble: float, depth: int = 12) -> MDP:
    """State 0 is a ridge, and the others lie ever further down its side, where each step costs.

    Action 0 keeps to the ridge or climbs back. The other three, and a stumble, lead down.
    """
    states, eye = np.arange(depth), np.eye(depth)
    up, down = eye[np.maximum(states - 1, 0)], eye[np.minimum(states + 1, depth - 1)]
    transitions = np.stack([(1 - stumble) * up + stumble * down, down, down, down], axis=1)
    return MDP(transitions, states[:, None] > 0, 1, eye[0], max_steps=HORIZONS[-1])


def _compounding(random: "np.random.Generator") -> Measurements:
    mdp, horizons = ridge(STUMBLE), np.array(HORIZONS)
    expert = np.zeros(mdp.n_states)
    walks = rollouts(ridge(0), expert, 3, random)  # the expert never stumbles
    steps = list(dagger(mdp, walks, expert, random, rounds=5, walks_per_round=3))
    for name, step in ("clone", steps[0]), ("dagger", steps[-1]):
        fallen = 1 - forward_pass(mdp, step.policy, HORIZONS[-1] + 1)[:, 0]
        yield name, np.cumsum(fallen)[horizons]
    yield "square", STUMBLE * horizons**2 / 2
    yield "linear", STUMBLE * horizons


def compounding() -> Study:
    """Cost against the horizon: its square for a clone, and in proportion for DAgger."""
    series = [
        Series("Clone", "clone", 3),
        Series("DAgger", "dagger", 0),
        Series("ε h² / 2", "square", 4, dashed=True),
        Series("ε h", "linear", 1, dashed=True),
    ]
    lines = partial(Chart, "lines", x_label="Horizon h", y_label="Steps off the ridge", x=HORIZONS)
    return Study(
        _compounding,
        [
            lines("Errors compound", series=series),
            lines("On log scales, the slope is the power", series=series, log_x=True, log_y=True),
        ],
    )


def crossing(lanes: int = 3, traffic: float = 0.4) -> MDP:
    """State 2 · lane + 1 has a car coming and 2 · lane has none. The actions are wait and cross.

    The features count steps and collisions.
    """
    size = 2 * lanes + 1
    arrivals = np.kron(np.eye(lanes + 1), [1 - traffic, traffic])[:, :size]
    arrivals[-1, -1] = 1
    lane = np.arange(size) // 2
    transitions = np.stack([arrivals[lane], arrivals[np.minimum(lane + 1, lanes)]], axis=1)
    features = np.zeros((size, 2, 2))
    features[:, :, 0] = features[1::2, 1, 1] = 1
    return MDP(transitions, features, 0.95, arrivals[0], [size - 1])


def _hiding(random: "np.random.Generator") -> Measurements:
    mdp = crossing()
    expert, states = plan(mdp, CROSSING_WEIGHTS).policy, np.arange(mdp.n_states)
    walks = rollouts(mdp, expert, WALK_COUNTS[-1], random)
    shown = [walks[:count] for count in WALK_COUNTS]
    blind = np.eye(mdp.n_states // 2 + 1)[states // 2]
    sighted = np.column_stack([np.ones(mdp.n_states), states % 2])

    def asked(count: int) -> Floats:
        size = -(-count // 3)
        *_, step = dagger(
            mdp, walks[:count], expert, random, rounds=3, walks_per_round=size, features=blind
        )
        return step.policy

    yield "expert", evaluate(mdp, expert, CROSSING_WEIGHTS)
    for name, policies in (
        ("sighted", [clone(mdp, each, features=sighted) for each in shown]),
        ("blind", [clone(mdp, each, features=blind) for each in shown]),
        ("blind dagger", [asked(count) for count in WALK_COUNTS]),
    ):
        yield name, [evaluate(mdp, policy, CROSSING_WEIGHTS) for policy in policies]
        yield f"{name} crosses", 100 * policies[-1][:-1, 1].reshape(-1, 2).mean(axis=0)


def hiding() -> Study:
    """A clone that cannot see the traffic to which the expert reacts."""

    def all_three(suffix: str) -> list[Series]:
        return [
            Series("Clone that sees cars", f"sighted{suffix}", 0),
            Series("Blind clone", f"blind{suffix}", 3),
            Series("Blind DAgger", f"blind dagger{suffix}", 4, dashed=True),
        ]

    expert, roads = [Series("Expert", "expert")], ("Clear", "Car coming")
    return Study(
        _hiding,
        [
            Chart(
                "lines",
                "More data does not help",
                "Walks",
                "True value",
                all_three(""),
                WALK_COUNTS,
                expert,
                log_x=True,
            ),
            Chart(
                "bars",
                "What each does after 100 walks",
                "The lane ahead",
                "Chance of crossing (%)",
                all_three(" crosses"),
                roads,
            ),
        ],
    )

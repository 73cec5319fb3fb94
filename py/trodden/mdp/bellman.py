"""What the hard and the soft planner share."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from trodden.arrays import Floats, Indices, Mask
from trodden.errors import NoFiniteAnswerError
from trodden.mdp.graph import Graph
from trodden.mdp.model import MDP
from trodden.mdp.occupancy import checked_horizon
from trodden.mdp.sparse import sum_by

ROUNDING = 4e-15  # relative to the values: differences below this are noise

Choice = Callable[[Floats], tuple[Floats, Floats]]
"""From action values [A, S] to state values [S] and a policy [A, S]."""


@dataclass(frozen=True, eq=False)
class Plan:
    """`values` [S] and `policy` [S, A]; with a horizon, [H, S] and [H, S, A]."""

    values: Floats
    policy: Floats


def action_values(mdp: MDP, payoffs: Floats, values: Floats) -> Floats:
    """[A, S]: Q(s, a) = r(s, a) + γ Σ_s′ P(s′ | s, a) V(s′)."""
    return payoffs + mdp.dynamics.expect(mdp.discount * values)


def one_hot(actions: Indices, n_actions: int) -> Floats:
    """[A, S]: the policy that always takes the given actions."""
    return (np.arange(n_actions)[:, None] == actions).astype(np.float64)


def backward_pass(mdp: MDP, payoffs: Floats, horizon: int, choose: Choice) -> Plan:
    """Back up from zero values after the last rewarded step."""
    steps = checked_horizon(mdp, horizon)
    values = np.zeros((steps + 1, mdp.n_states))
    policy = np.empty((steps, mdp.n_actions, mdp.n_states))
    for time in reversed(range(steps)):
        values[time], policy[time] = choose(action_values(mdp, payoffs, values[time + 1]))
    return Plan(values[:-1], policy.swapaxes(1, 2))


def homeward_actions(mdp: MDP, ends: Mask) -> Indices:
    """[S]: actions that are sure to reach one of `ends`, where undiscounted planning starts."""
    outcomes = mdp.dynamics.outcomes
    states = outcomes.pairs % mdp.n_states
    distance = Graph(outcomes.successors, states, mdp.n_states).distances(ends)
    if (distance == mdp.n_states).any():
        raise NoFiniteAnswerError(
            f"with discount 1 there is no finite value: no walk from state {distance.argmax()} "
            "reaches a terminal state. Use a discount below 1, or a horizon"
        )
    nearer = outcomes.probabilities * (distance[outcomes.successors] < distance[states])
    progress = sum_by(outcomes.pairs, nearer, mdp.allowed.size).reshape(mdp.n_actions, -1)
    ahead = mdp.dynamics.expect(distance.astype(np.float64)).round(9)
    return mdp.forbid(np.where(progress > 0, -ahead, -2.0 * mdp.n_states)).argmax(axis=0)

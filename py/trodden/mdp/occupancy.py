"""What a given policy does: where it goes, what it collects and what that is worth."""

import numpy as np
from numpy.typing import ArrayLike

from trodden.arrays import Floats
from trodden.checks import distribution, whole_number
from trodden.errors import TroddenError
from trodden.mdp.chain import settled_chain
from trodden.mdp.model import MDP

MOST_TIMED_ENTRIES = 200_000_000
LONGEST_HORIZON = 1_000_000


def checked_horizon(mdp: MDP, horizon: int) -> int:
    most = min(LONGEST_HORIZON, MOST_TIMED_ENTRIES // (mdp.n_states * mdp.n_actions))
    return whole_number("horizon", horizon, 1, most)


def _start(mdp: MDP, start: ArrayLike | None) -> Floats:
    return mdp.start if start is None else distribution("start", start, mdp.n_states)


def _timed(mdp: MDP, policy: ArrayLike, horizon: int | None) -> Floats:
    """The checked policy: [H, S, A] if it has a time axis or there is a horizon, else [S, A]."""
    table = mdp.checked_policy(policy)
    if horizon is None:
        return table
    steps = checked_horizon(mdp, horizon)
    if table.ndim == 2:
        return np.broadcast_to(table, (steps, *table.shape))
    if len(table) < steps:
        raise TroddenError(f"the policy covers {len(table)} steps, fewer than horizon {steps}")
    return table[:steps]


def _push_forward(mdp: MDP, policies: Floats, start: Floats) -> Floats:
    where = np.empty(policies.shape[:2])
    where[0] = start
    for time in range(1, len(where)):
        where[time] = mdp.dynamics.push(policies[time - 1].T * where[time - 1])
    return where


def forward_pass(
    mdp: MDP, policy: ArrayLike, horizon: int, start: ArrayLike | None = None
) -> Floats:
    """[H, S]: the probability of being in each state at each time, without the discount.

    D₀ = start, and Dₜ₊₁(s′) = Σ_s,a Dₜ(s) π(a | s) P(s′ | s, a).
    """
    policies = _timed(mdp, policy, checked_horizon(mdp, horizon))
    return _push_forward(mdp, policies, _start(mdp, start))


def pair_occupancy(
    mdp: MDP, policy: ArrayLike, start: ArrayLike | None = None, horizon: int | None = None
) -> Floats:
    """[S, A]: Σₜ γᵗ Pr(sₜ = s, aₜ = a).

    A terminal state keeps being visited, so the total is Σₜ γᵗ. With discount 1 and no horizon
    only the arrival there counts.
    """
    table, first = _timed(mdp, policy, horizon), _start(mdp, start)
    if table.ndim == 3:
        discounts = mdp.discount ** np.arange(len(table))
        return np.einsum("ts,tsa->sa", discounts[:, None] * _push_forward(mdp, table, first), table)
    visits = settled_chain(mdp, table.T, ~mdp.terminal, first).visits(first)
    return np.maximum(visits, 0)[:, None] * table


def occupancy(
    mdp: MDP, policy: ArrayLike, start: ArrayLike | None = None, horizon: int | None = None
) -> Floats:
    """[S]: the discounted visits to each state, Σₜ γᵗ Pr(sₜ = s)."""
    return pair_occupancy(mdp, policy, start, horizon).sum(axis=1)


def count_features(mdp: MDP, visits: Floats) -> Floats:
    """[K]: Σ_s,a visits[s, a] features(s, a)."""
    table = mdp.features_by_action
    counted = visits.sum(axis=1) if len(table) == 1 else visits.T.ravel()
    return counted @ table.reshape(-1, mdp.n_features)


def feature_expectations(
    mdp: MDP, policy: ArrayLike, start: ArrayLike | None = None, horizon: int | None = None
) -> Floats:
    """[K]: μ = E[Σₜ γᵗ features(sₜ, aₜ)]."""
    return count_features(mdp, pair_occupancy(mdp, policy, start, horizon))


def _values(mdp: MDP, policy: Floats, rewards: Floats, start: Floats | None) -> Floats:
    paid = np.einsum("...sa,sa->...s", policy, rewards)
    if policy.ndim == 2:
        return settled_chain(mdp, policy.T, paid != 0, start).values(paid)
    for time in reversed(range(len(policy) - 1)):
        ahead = mdp.dynamics.expect(paid[time + 1])
        paid[time] += mdp.discount * np.einsum("sa,as->s", policy[time], ahead)
    return paid


def policy_values(
    mdp: MDP, policy: ArrayLike, weights: ArrayLike, horizon: int | None = None
) -> Floats:
    """[S]: the exact V = r_π + γ P_π V. With a horizon, or a timed policy, [H, S]."""
    return _values(mdp, _timed(mdp, policy, horizon), mdp.rewards(weights), None)


def evaluate(mdp: MDP, policy: ArrayLike, weights: ArrayLike, horizon: int | None = None) -> float:
    """The exact value of a policy from the start distribution."""
    values = _values(mdp, _timed(mdp, policy, horizon), mdp.rewards(weights), mdp.start)
    return float(mdp.start @ np.atleast_2d(values)[0])

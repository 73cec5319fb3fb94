"""Optimal values and policies: V(s) = max_a Q(s, a)."""

import math
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from trodden.arrays import Floats, Indices, Mask
from trodden.checks import finite_array, positive_number
from trodden.errors import NoFiniteAnswerError, TroddenError
from trodden.mdp.bellman import (
    ROUNDING,
    Plan,
    action_values,
    backward_pass,
    homeward_actions,
    one_hot,
)
from trodden.mdp.chain import settled_chain
from trodden.mdp.linear import DENSE_SIZE
from trodden.mdp.model import MDP

TOLERANCE = 1e-6
MOST_ROUNDS = 50_000


def plan(
    mdp: MDP,
    weights: ArrayLike,
    horizon: int | None = None,
    *,
    guess: ArrayLike | None = None,
    tolerance: float = TOLERANCE,
) -> Plan:
    """The best policy for the weights, and its values to `tolerance`. Ties go to the first action.

    `guess`, the values of a similar problem, only saves time.
    """
    return plan_rewards(mdp, mdp.rewards(weights), horizon, guess=guess, tolerance=tolerance)


def plan_rewards(
    mdp: MDP,
    rewards: ArrayLike,
    horizon: int | None = None,
    *,
    guess: ArrayLike | None = None,
    tolerance: float = TOLERANCE,
) -> Plan:
    """`plan` for a table of rewards [S, A]."""
    payoffs, tolerance = mdp.payoffs(rewards), positive_number("tolerance", tolerance)
    if horizon is not None:
        return backward_pass(mdp, payoffs, horizon, partial(_greedy, mdp))
    values = (
        np.zeros(mdp.n_states) if guess is None else finite_array("guess", guess, mdp.start.shape)
    )
    if mdp.discount < 1:
        # Sweeps carry news across a map far more cheaply than solves, but finish slowly.
        small = mdp.n_states <= DENSE_SIZE
        # Tiny rewards have the same best policy as larger ones, so they need finer values.
        tolerance *= min(np.abs(payoffs).max(where=mdp.allowed.T, initial=0), 1) or 1
        budget = 0 if small else 6 + math.isqrt(mdp.n_states) // 8
        values, error = _sweep(mdp, payoffs, values, tolerance, budget)
        if error <= tolerance and not small:
            return _plan_from(mdp, payoffs, values)
    return _improve(mdp, payoffs, values)


def value_iteration(mdp: MDP, weights: ArrayLike, tolerance: float = TOLERANCE) -> Plan:
    """Sweep until the values are provably within `tolerance`. Needs a discount below 1."""
    if mdp.discount == 1:
        raise TroddenError("value iteration has no error bound with discount 1; use plan")
    payoffs, tolerance = mdp.payoffs(mdp.rewards(weights)), positive_number("tolerance", tolerance)
    values, error = _sweep(mdp, payoffs, np.zeros(mdp.n_states), tolerance, MOST_ROUNDS)
    if error > tolerance:
        raise TroddenError(f"value iteration stopped with an error of up to {error:.3g}; use plan")
    return _plan_from(mdp, payoffs, values)


def policy_iteration(mdp: MDP, weights: ArrayLike) -> Plan:
    """Evaluate a policy exactly and improve it, until no action is better."""
    return _improve(mdp, mdp.payoffs(mdp.rewards(weights)), np.zeros(mdp.n_states))


def _best_actions(mdp: MDP, q: Floats) -> tuple[Floats, Indices]:
    """Ties within rounding go to the first action, so that every platform picks the same."""
    best = q.max(axis=0)
    good = q >= best - max(4 * ROUNDING, 1e-11 * (1 - mdp.discount)) * np.abs(best)
    actions = np.zeros(len(best), dtype=np.intp)
    for action in reversed(range(len(q))):
        np.putmask(actions, good[action], action)
    return best, actions


def _greedy(mdp: MDP, q: Floats) -> tuple[Floats, Floats]:
    best, actions = _best_actions(mdp, q)
    return best, one_hot(actions, len(q))


def _plan_from(mdp: MDP, payoffs: Floats, values: Floats) -> Plan:
    values = np.where(mdp.terminal, 0.0, values)
    return Plan(values, _greedy(mdp, action_values(mdp, payoffs, values))[1].T)


def _sweep(
    mdp: MDP, payoffs: Floats, values: Floats, tolerance: float, budget: int
) -> tuple[Floats, float]:
    """Values after at most `budget` rounds of sweeps, and a bound on their error.

    If one backup changes V by between `low` and `high`, the optimal values lie between
    γ / (1 − γ) times those above the backed-up ones (MacQueen's bounds).
    """
    reach = mdp.discount / (1 - mdp.discount)
    anchored = mdp.terminal.any()  # terminal values are known to be 0, so nothing may shift them
    values = np.where(mdp.terminal, 0.0, values)
    relax = mdp.dynamics.relaxation(payoffs, mdp.discount) if budget else None
    while True:
        backed_up = action_values(mdp, payoffs, values).max(axis=0)
        change = backed_up - values
        low, high = change.min(), change.max()
        middle = 0 if anchored else (high + low) / 2
        error = float(reach * max(high - middle, middle - low))
        if error <= tolerance:
            return backed_up + reach * middle, error
        if relax is None or budget <= 0 or high - low <= ROUNDING * np.abs(values).max():
            return backed_up, error
        values = relax(backed_up, tolerance / reach)
        budget -= 1


def _free_forever(mdp: MDP, payoffs: Floats) -> Mask:
    """[A, S]: the actions after which a walker can go on for ever at no reward or cost."""
    free = payoffs == 0
    while True:
        kept = free & (mdp.dynamics.expect(1.0 - free.any(axis=0)) == 0)
        if (kept == free).all():
            return kept
        free = kept


def _improve(mdp: MDP, payoffs: Floats, values: Floats) -> Plan:
    """Policy iteration. Without a discount it starts from a policy with finite values."""
    states = np.arange(mdp.n_states)
    if mdp.discount < 1:
        actions = _best_actions(mdp, action_values(mdp, payoffs, values))[1]
    else:
        free = _free_forever(mdp, payoffs)
        idle = free.max(axis=0)
        actions = np.where(idle, free.argmax(axis=0), homeward_actions(mdp, idle))
    total = -np.inf
    while True:
        policy, paid = one_hot(actions, mdp.n_actions), payoffs[actions, states]
        try:
            values = settled_chain(mdp, policy, paid != 0).values(paid)
        except NoFiniteAnswerError as error:
            raise NoFiniteAnswerError(
                "with discount 1 there is no finite value: a walker can gain reward for ever. "
                "Use a discount below 1, or a horizon"
            ) from error
        q = action_values(mdp, payoffs, values)
        best, greedy = _best_actions(mdp, q)
        better = q[greedy, states] > q[actions, states] + 4 * ROUNDING * np.abs(best).max()
        # Every true improvement raises the total, so rounding cannot keep this going.
        if not better.any() or values.sum() <= total:
            return _plan_from(mdp, payoffs, values) if mdp.discount < 1 else Plan(values, policy.T)
        actions, total = np.where(better, greedy, actions), values.sum()

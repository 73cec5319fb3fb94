"""Soft values and policies: V(s) = log Σ_a exp Q(s, a), and π(a | s) = exp(Q(s, a) − V(s))."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from trodden.arrays import Floats
from trodden.checks import finite_array
from trodden.errors import NoFiniteAnswerError
from trodden.mdp.anderson import Anderson
from trodden.mdp.bellman import (
    ROUNDING,
    Plan,
    action_values,
    backward_pass,
    homeward_actions,
    one_hot,
)
from trodden.mdp.chain import Chain
from trodden.mdp.model import MDP

TOLERANCE = 1e-9
MOST_SOLVES = 500
LONGEST_MEAN_WALK = 1e9  # beyond this, rounding cannot tell a finite sum from an infinite one
SWEPT_SIZE = 1000  # smaller models are always solved by Newton steps
BATCH = 8  # sweeps between extrapolations
NEWTON_RANGE = 0.01  # a residual from which Newton's method needs only two or three steps
DIVERGES = (
    "with discount 1 the sum over paths has no finite value: longer walks gain more in reward "
    "and number than they lose. Make steps cost more, or use a discount below 1 or a horizon"
)


@dataclass(frozen=True, eq=False)
class SoftSolution:
    """`values` [S]; `action_values` and `policy` [A, S]."""

    values: Floats
    action_values: Floats
    policy: Floats


def soft_plan(
    mdp: MDP, weights: ArrayLike, horizon: int | None = None, *, guess: ArrayLike | None = None
) -> Plan:
    """The maximum entropy policy for the weights, and its soft values.

    A terminal state keeps earning entropy under a discount or a horizon; otherwise its value is 0.
    `guess`, the values of a similar problem, only saves time.
    """
    return soft_plan_rewards(mdp, mdp.rewards(weights), horizon, guess=guess)


def soft_plan_rewards(
    mdp: MDP, rewards: ArrayLike, horizon: int | None = None, *, guess: ArrayLike | None = None
) -> Plan:
    """`soft_plan` for a table of rewards [S, A]."""
    payoffs = mdp.payoffs(rewards)
    if horizon is not None:
        return backward_pass(mdp, payoffs, horizon, soft_maximum)
    values = None if guess is None else finite_array("guess", guess, (mdp.n_states,))
    solution = solve_soft(mdp, payoffs, values)
    return Plan(solution.values, solution.policy.T)


def soft_maximum(q: Floats) -> tuple[Floats, Floats]:
    """log Σ exp and the softmax, over the first axis, without overflow."""
    top = q.max(axis=0)
    odds = np.exp(q - top)
    total = odds.sum(axis=0)
    return top + np.log(total), odds / total


def solve_soft(mdp: MDP, payoffs: Floats, guess: Floats | None) -> SoftSolution:
    """Newton's method on the soft Bellman equation, which is soft policy iteration."""
    if mdp.discount < 1:
        return _discounted(mdp, payoffs, np.zeros(mdp.n_states) if guess is None else guess)
    if guess is not None:
        try:
            return _undiscounted(mdp, payoffs, np.where(mdp.terminal, 0.0, guess))
        except NoFiniteAnswerError:
            pass  # a poor guess can look like divergence; only the start below is a proof
    actions = homeward_actions(mdp, mdp.terminal)
    paid = np.broadcast_to(payoffs, mdp.allowed.T.shape)[actions, np.arange(mdp.n_states)]
    return _undiscounted(mdp, payoffs, Chain(mdp, one_hot(actions, mdp.n_actions)).values(paid))


def _discounted(mdp: MDP, payoffs: Floats, values: Floats) -> SoftSolution:
    enough = TOLERANCE * (1 - mdp.discount)
    if mdp.n_states > SWEPT_SIZE and mdp.discount:
        values = _sweep(mdp, payoffs, values, enough)
    previous = math.inf
    for _ in range(MOST_SOLVES):
        q = action_values(mdp, payoffs, values)
        backed_up, policy = soft_maximum(q)
        change = backed_up - values
        residual = np.abs(change).max()
        # Once the steps stop helping, rounding in large values is all that is left.
        if residual <= enough or previous / 4 < residual <= ROUNDING * np.abs(values).max():
            return SoftSolution(backed_up, q, policy)
        values, previous = values + Chain(mdp, policy).values(change), residual
    raise NoFiniteAnswerError("soft planning did not settle: the rewards are too large")


def _sweep(mdp: MDP, payoffs: Floats, values: Floats, enough: float) -> Floats:
    """Extrapolated sweeps, for as long as they are cheaper than Newton steps.

    Measured on grids, one linear solve costs about √S sweeps.
    """
    anderson, side = Anderson(mdp.n_states), math.isqrt(mdp.n_states)
    for done in range(0, 6 * side, BATCH):
        before = values
        for _ in range(BATCH):
            q = action_values(mdp, payoffs, latest := values)
            values = q.max(axis=0)
            q -= values
            # Terms this small vanish in the sum, and exp is slow to underflow.
            values += np.log(np.exp(np.maximum(q, -40, out=q), out=q).sum(axis=0))
        residual = np.abs(values - latest).max()
        if residual <= max(enough, ROUNDING * np.abs(values).max()):
            break
        # Extrapolation about halves the sweeps that the discount alone would need.
        needed = math.log(enough / residual, mdp.discount) / 2
        if needed > 4 * side and (residual < NEWTON_RANGE or done > side):
            break
        values = anderson.mix(values, values - before)
    return values


def _undiscounted(mdp: MDP, payoffs: Floats, values: Floats) -> SoftSolution:
    walking = 1.0 - mdp.terminal
    for _ in range(MOST_SOLVES):
        q = action_values(mdp, payoffs, values)
        backed_up, policy = soft_maximum(q)
        backed_up *= walking
        change = backed_up - values
        step, length = Chain(mdp, policy).values(np.stack([change, walking], axis=1)).T
        # Where the sum diverges, each policy loiters longer than the last.
        if not (length.min() > -1e-6 and length.max() < LONGEST_MEAN_WALK):
            break
        noise = ROUNDING * np.abs(values).max()
        if np.abs(step).max() <= TOLERANCE or np.abs(change).max() <= noise:
            return SoftSolution(backed_up, q, policy)
        values = (values + step) * walking
    raise NoFiniteAnswerError(DIVERGES)

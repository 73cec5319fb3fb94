"""Behavioural cloning: the policy under which the expert's choices are most likely.

    by counting       π(a | s) = N(s, a) / N(s), and uniform where N(s) = 0
    over features     π(a | s) ∝ exp(θ · x(s, a)), with θ maximising Σ N(s, a) log π(a | s)

Counting knows only the states it has seen. Features carry a lesson over to similar states.
"""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from trodden.arrays import Floats
from trodden.checks import finite_array
from trodden.errors import TroddenError
from trodden.learners.ascent import Prior, ascend
from trodden.mdp.model import MDP
from trodden.mdp.soft import soft_maximum
from trodden.mdp.walks import Walks, checked_walks

PRIOR_SD = 10.0  # keeps θ finite for an expert who never errs

Cloner = Callable[[Floats], Floats]
"""From counts of choices [S, A] to a policy [S, A]."""


@dataclass(frozen=True, eq=False)
class CloneStep:
    """The clone of the first `walks_used` walks, whose choices are `counts` [S, A]."""

    iteration: int
    policy: Floats
    counts: Floats
    walks_used: int


def clone(mdp: MDP, walks: Walks, *, features: ArrayLike | None = None) -> Floats:
    """A policy [S, A], by counting, or as a softmax over `features`.

    features: [S, A, F], or [S, F] to give each action its own weights
    """
    return cloner(mdp, features)(checked_walks(mdp, walks, moves=False).counts(mdp))


def clone_steps(
    mdp: MDP, walks: Walks, *, features: ArrayLike | None = None
) -> Iterator[CloneStep]:
    """`clone` of no walks, of the first, of the first two, and so on to all of them."""
    walks, train = checked_walks(mdp, walks, moves=False), cloner(mdp, features)

    def steps() -> Iterator[CloneStep]:
        counts = np.zeros(mdp.allowed.shape)
        yield CloneStep(0, train(counts), counts, 0)
        for used in range(1, len(walks) + 1):
            counts = counts + walks[used - 1 : used].counts(mdp)
            yield CloneStep(used, train(counts), counts, used)

    return steps()


def clone_elsewhere(
    mdp: MDP, counts: Floats, features: ArrayLike, elsewhere: MDP, features_there: ArrayLike
) -> Floats:
    """The softmax clone of `counts` [S, A], as a policy for another model with like features."""
    table, sizes = _feature_table(mdp, features)
    theta = softmax_weights(mdp, table / sizes, counts) / sizes
    return soft_maximum(elsewhere.forbid(_feature_table(elsewhere, features_there)[0] @ theta))[1].T


def cloner(mdp: MDP, features: ArrayLike | None) -> Cloner:
    if features is None:
        return partial(by_counting, mdp.uniform_policy())
    table, sizes = _feature_table(mdp, features)
    return partial(by_softmax, mdp, table / sizes)


def _feature_table(mdp: MDP, features: ArrayLike) -> tuple[Floats, Floats]:
    """The checked features [A, S, F], and the size of each [F]."""
    table = finite_array("features", features)
    if table.shape[:-1] not in (mdp.allowed.shape, (mdp.n_states,)) or not table.size:
        raise TroddenError(
            f"a policy's features must have shape ({mdp.n_states}, F) or "
            f"({mdp.n_states}, {mdp.n_actions}, F), not {table.shape}"
        )
    if table.ndim == 2:
        table = np.einsum("ab,sf->sabf", np.eye(mdp.n_actions), table)
        table = table.reshape(*mdp.allowed.shape, -1)
    # Scaling makes the prior, and so the policy, the same in any units.
    sizes = np.abs(table[mdp.allowed]).max(axis=0)
    return table.swapaxes(0, 1), np.where(sizes > 0, sizes, 1)


def by_counting(unseen: Floats, counts: Floats) -> Floats:
    """Each state's shares of the counts [S, A], and the policy `unseen` where there are none."""
    totals = counts.sum(axis=1, keepdims=True)
    return np.divide(counts, totals, out=unseen.copy(), where=totals > 0)


@dataclass(frozen=True)
class _Point:
    log_likelihood: float
    gradient: Floats
    information: Floats


def by_softmax(mdp: MDP, features: Floats, counts: Floats) -> Floats:
    """The likeliest softmax policy [S, A] over features [A, S, F]."""
    return soft_maximum(mdp.forbid(features @ softmax_weights(mdp, features, counts)))[1].T


def softmax_weights(mdp: MDP, features: Floats, counts: Floats) -> Floats:
    """θ [F]: multinomial logistic regression, by Newton's method."""
    seen = counts.any(axis=1)
    x, chosen, allowed = features[:, seen], counts[seen].T, mdp.allowed[seen].T
    size = features.shape[2]

    def at(theta: Floats, _near: object = None) -> _Point:
        scores = x @ theta
        normaliser, policy = soft_maximum(np.where(allowed, scores, -np.inf))
        centred = (x - np.einsum("as,asf->sf", policy, x)).reshape(-1, size)
        expected = (policy * chosen.sum(axis=0)).ravel()
        return _Point(
            float((chosen * (scores - normaliser)).sum()),
            chosen.ravel() @ centred,
            (centred.T * expected) @ centred,
        )

    zero, prior = np.zeros(size), Prior(np.full(size, PRIOR_SD**-2), np.ones(size))
    return deque(ascend(at, zero, at(zero), prior), maxlen=1)[0].weights

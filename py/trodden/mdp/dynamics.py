"""How states follow one another: P(s′ | s, a), stored as a list of outcomes.

Arrays over actions and states are [A, S] here, since NumPy reduces a short leading axis much
faster than a short trailing one. A pair (s, a) has the flat index a · S + s.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from trodden.arrays import Floats, Indices
from trodden.mdp.graph import ranges
from trodden.mdp.linear import Pattern
from trodden.mdp.sparse import Matrix, matrix, sum_by

SWEEPS = 24  # under one policy

Relaxation = Callable[[Floats, float], Floats]
"""Brings values nearer the optimal ones. It may stop once a sweep changes them by `enough`."""


@dataclass(frozen=True)
class Outcomes:
    """Each pair leads to a successor with a probability."""

    pairs: Indices
    successors: Indices
    probabilities: Floats

    def merged(self, n_states: int) -> "Outcomes":
        """The same, sorted by pair and successor, with no repeats and no zeros."""
        possible = self.probabilities > 0
        keys = self.pairs[possible].astype(np.int64) * n_states + self.successors[possible]
        keys, slots = np.unique(keys, return_inverse=True)
        pairs, successors = np.divmod(keys, n_states)
        totals = sum_by(slots, self.probabilities[possible], len(keys))
        return Outcomes(pairs.astype(np.intp), successors.astype(np.intp), totals)


class Dynamics:
    """Every pair has at least one outcome, and its probabilities sum to 1."""

    def __init__(self, n_states: int, n_actions: int, listed: Outcomes) -> None:
        self.n_states, self.n_actions, self._listed = n_states, n_actions, listed

    @cached_property
    def outcomes(self) -> Outcomes:
        return self._listed.merged(self.n_states)

    def expect(self, values: Floats) -> Floats:
        """Σ_s′ P(s′ | s, a) values[s′]: from [S] to [A, S], or from [S, K] to [A, S, K]."""
        return (self._matrix @ values).reshape(self.n_actions, *values.shape)

    def push(self, flow: Floats) -> Floats:
        """Σ_s,a flow[a, s] P(s′ | s, a): from [A, S] to [S]."""
        return self._matrix.T @ flow.ravel()

    @cached_property
    def links(self) -> Pattern:
        """The state-to-state steps that some action can make."""
        outcomes = self.outcomes
        states = outcomes.pairs % self.n_states
        return Pattern(states, outcomes.successors, self.n_states, planar=False)

    def link_probabilities(self, policy: Floats) -> Floats:
        """The probability of each of `links` under a policy [A, S]."""
        return policy.ravel()[self.outcomes.pairs] * self.outcomes.probabilities

    def probability(self, states: Indices, actions: Indices, successors: Indices) -> Floats:
        """P(successor | state, action), element by element."""
        keys = (actions.astype(np.int64) * self.n_states + states) * self.n_states + successors
        found = np.minimum(np.searchsorted(self._keys, keys), len(self._keys) - 1)
        return np.where(self._keys[found] == keys, self.outcomes.probabilities[found], 0.0)

    def sample(self, states: Indices, actions: Indices, uniform: Floats) -> Indices:
        """One successor of each pair, chosen by a number drawn uniformly from [0, 1)."""
        pairs = actions * self.n_states + states
        found = self._thresholds.searchsorted(pairs + uniform, side="right")
        return self.outcomes.successors[np.minimum(found, self._offsets[pairs + 1] - 1)]

    def relaxation(self, rewards: Floats, discount: float) -> Relaxation:
        """Modified policy iteration: act greedily on the values, then follow that policy."""
        outcomes, states = self.outcomes, np.arange(self.n_states)

        def relax(values: Floats, enough: float) -> Floats:
            actions = (rewards + discount * self.expect(values)).argmax(axis=0)
            chosen, counts = ranges(self._offsets, actions * self.n_states + states)
            step = matrix(
                np.repeat(states, counts),
                outcomes.successors[chosen],
                discount * outcomes.probabilities[chosen],
                (self.n_states, self.n_states),
            )
            paid = rewards[actions, states]
            for _ in range(SWEEPS):
                values = paid + step @ values
            return values

        return relax

    @cached_property
    def _matrix(self) -> Matrix:
        outcomes, shape = self.outcomes, (self.n_actions * self.n_states, self.n_states)
        return matrix(outcomes.pairs, outcomes.successors, outcomes.probabilities, shape)

    @cached_property
    def _offsets(self) -> Indices:
        return np.searchsorted(self.outcomes.pairs, np.arange(self.n_actions * self.n_states + 1))

    @cached_property
    def _keys(self) -> NDArray[np.int64]:
        return self.outcomes.pairs.astype(np.int64) * self.n_states + self.outcomes.successors

    @cached_property
    def _thresholds(self) -> Floats:
        """Pair p's outcomes divide the interval from p to p + 1 by their probabilities."""
        pairs = self.outcomes.pairs
        running = np.append(0, np.cumsum(self.outcomes.probabilities))
        return pairs + np.minimum(running[1:] - running[self._offsets[pairs]], 1)

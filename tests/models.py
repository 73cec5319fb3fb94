"""Small models with known answers, and dense solvers that share no code with the library."""

from collections import deque
from dataclasses import dataclass

import numpy as np

import trodden

TRUE = np.array([-1.0, -2.0, -6.0, 10.0])


def last(steps):
    return deque(steps, maxlen=1)[0]


def moves(table):
    """Transitions [S, A, S] from the one successor of each state and action."""
    return np.eye(len(table))[np.array(table)]


def switch(discount, start=None):
    """Action a moves to state a, and the one feature marks state 1."""
    return trodden.MDP(moves([[0, 1], [0, 1]]), [[0], [1]], discount, start)


def one_choice(features, discount=1):
    """Every action ends the episode; `features` has a row for each."""
    table = np.array([features, np.zeros_like(features)])
    return trodden.MDP(moves([[1] * len(features)] * 2), table, discount, [1, 0], [1])


def expert_walks(mdp, count, seed, weights=TRUE):
    return trodden.rollouts(mdp, trodden.plan(mdp, weights).policy, count, seed=seed)


@dataclass
class Dense:
    transitions: np.ndarray
    features: np.ndarray
    discount: float
    start: np.ndarray
    terminal: list
    allowed: np.ndarray

    @classmethod
    def random(cls, seed, states=7, actions=3, features=3, discount=0.9, deterministic=False):
        """The last state is terminal, action 0 can lead towards it, and some others are barred."""
        random = np.random.default_rng(seed)
        shape = (states, actions)
        successors = random.integers(states, size=(*shape, 1 if deterministic else 3))
        successors[:, 0, 0] = np.minimum(np.arange(states) + 1, states - 1)
        successors[-1] = states - 1
        shares = random.random(successors.shape) + 0.1
        transitions = np.zeros((*shape, states))
        state, action, _ = np.indices(successors.shape)
        np.add.at(transitions, (state, action, successors), shares / shares.sum(2, keepdims=True))
        table = random.random((*shape, features)) + 0.2
        table[-1] = 0
        allowed = random.random(shape) < 0.8
        allowed[:, 0] = allowed[-1] = True
        start = np.append(random.dirichlet(np.ones(states - 1)), 0)
        return cls(transitions, table, discount, start, [states - 1], allowed)

    def mdp(self, **changes):
        return trodden.MDP(**{**vars(self), **changes})

    def values(self, weights, soft=False, sweeps=1500):
        """Plain sweeps, run long past convergence."""
        values = np.zeros(len(self.start))
        for _ in range(sweeps):
            q = self.features @ weights + self.discount * self.transitions @ values
            q[~self.allowed] = -np.inf
            values = np.logaddexp.reduce(q, axis=1) if soft else q.max(axis=1)
            if self.discount == 1:
                values[self.terminal] = 0
        return values

"""Two ways to learn where a policy goes and which of its actions pay: by solving, or by walking.

Policies, visits, rewards and advantages are [A, S]. Terminal states earn rewards like any other.
"""

from typing import Protocol

import numpy as np

from trodden.arrays import Floats
from trodden.mdp.chain import Chain
from trodden.mdp.model import MDP, walk_limit
from trodden.mdp.rollouts import rollouts
from trodden.mdp.sparse import sum_by
from trodden.mdp.walks import Walks

SWEEPS = 10  # over each batch of walks


class Critic(Protocol):
    walks: Walks | None

    def follow(self, policy: Floats, elsewhere: Floats) -> tuple[Floats, Floats]:
        """The discounted visits from the model's start, and from the weights `elsewhere` [S]."""

    def advantages(self, rewards: Floats) -> Floats:
        """Q − V for the policy last followed."""


class ExactCritic:
    """Linear solves on the model's transitions."""

    walks: Walks | None = None

    def __init__(self, mdp: MDP) -> None:
        self._mdp = mdp

    def follow(self, policy: Floats, elsewhere: Floats) -> tuple[Floats, Floats]:
        self._policy, self._chain = policy, Chain(self._mdp, policy)
        onward = self._chain.visits(elsewhere) if elsewhere.any() else elsewhere
        visits = self._chain.visits(self._mdp.start)
        return policy * np.maximum(visits, 0), policy * np.maximum(onward, 0)

    def advantages(self, rewards: Floats) -> Floats:
        values = self._chain.values((self._policy * rewards).sum(axis=0))
        return rewards + self._mdp.discount * self._mdp.dynamics.expect(values) - values


class SampledCritic:
    """Counts and temporal differences on sampled walks. It never reads a transition's chance."""

    walks: Walks | None = None

    def __init__(self, mdp: MDP, count: int, random: "np.random.Generator") -> None:
        # With no terminal states, walks go on to list the one that they rest in.
        blank = np.zeros((mdp.n_states, 1))
        self._endless = MDP(mdp.dynamics, blank, mdp.discount, mdp.start, allowed=mdp.allowed)
        self._terminal, self._count, self._random = mdp.terminal, count, random
        self._futures = np.zeros(mdp.allowed.size)  # E[V(s′)] for each pair, kept between batches
        self._tried = np.zeros(mdp.allowed.size, dtype=bool)

    def follow(self, policy: Floats, elsewhere: Floats) -> tuple[Floats, Floats]:
        self._policy = policy
        self._batch, visits = self._walk(self._endless.start)
        walking = ~self._terminal[self._batch.states]
        ends = np.append(0, np.cumsum(walking))[self._batch.offsets]
        self.walks = Walks(self._batch.states[walking], self._batch.actions[walking], ends)
        mass = elsewhere.sum()
        return visits, mass * self._walk(elsewhere / mass)[1] if mass else 0 * visits

    def _walk(self, start: Floats) -> tuple[Walks, Floats]:
        mdp, limit = self._endless, walk_limit(self._endless.discount)
        walks = rollouts(mdp, self._policy.T, self._count, self._random, start=start)
        visits = walks.mean_visits(mdp).sum(axis=1)
        lasts = np.bincount(walks.states[walks.offsets[1:] - 1], minlength=mdp.n_states)
        resting = lasts / self._count * mdp.discount**limit / (1 - mdp.discount)
        return walks, self._policy * (visits + resting * self._terminal)

    def advantages(self, rewards: Floats) -> Floats:
        mdp, walks, policy = self._endless, self._batch, self._policy
        moved = np.flatnonzero((walks.times[1:] > 0) & ~self._terminal[walks.states[:-1]])
        pairs = walks.actions[moved] * mdp.n_states + walks.states[moved]
        successors, tries = walks.states[moved + 1], np.bincount(pairs, minlength=rewards.size)
        self._tried |= tries > 0
        # A pair tried once moves half way to what followed it; one tried often, nearly all the way.
        kept = self._futures / (tries + 1)
        for _ in range(SWEEPS):
            values = self._values(rewards)[1]
            self._futures = kept + sum_by(pairs, values[successors], rewards.size) / (tries + 1)
        q, values = self._values(rewards)
        return (q - values) * self._tried.reshape(policy.shape)

    def _values(self, rewards: Floats) -> tuple[Floats, Floats]:
        discount = self._endless.discount
        q = rewards + discount * self._futures.reshape(rewards.shape)
        q[:, self._terminal] = rewards[:, self._terminal] / (1 - discount)
        return q, (self._policy * q).sum(axis=0)

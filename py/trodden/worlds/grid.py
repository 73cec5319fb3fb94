"""Slippery moves on a grid, with the shortcuts that its regular shape allows."""

from functools import cached_property

import numpy as np

from trodden.arrays import Floats, Indices, Mask
from trodden.mdp.blocks import product
from trodden.mdp.dynamics import Dynamics, Outcomes, Relaxation
from trodden.mdp.linear import Pattern
from trodden.mdp.sparse import sum_by
from trodden.worlds.checkerboard import Checkerboard

MOVES = ((-1, 0), (0, 1), (1, 0), (0, -1))  # north, east, south, west


def neighbours(walls: Mask, gates: Mask) -> Indices:
    """[4, S]: where each move leads. The last state is the end, to which the gates lead."""
    height, width = walls.shape
    cells = np.arange(walls.size).reshape(walls.shape)
    enterable = np.full((height + 2, width + 2), -1)
    enterable[1:-1, 1:-1] = np.where(walls, -1, cells)
    table = np.full((len(MOVES), walls.size + 1), walls.size, dtype=np.intp)
    for move, (down, right) in enumerate(MOVES):
        ahead = enterable[1 + down : 1 + down + height, 1 + right : 1 + right + width]
        ahead = np.where(walls | (ahead < 0), cells, ahead)
        table[move, :-1] = np.where(gates, walls.size, ahead).ravel()
    return table


class GridDynamics(Dynamics):
    """An action makes its own move with probability 1 − slip, and each other with slip / 3."""

    def __init__(self, walls: Mask, gates: Mask, slip: float) -> None:
        self.n_states, self.n_actions = walls.size + 1, len(MOVES)
        self._walls, self._gates, self._slip = walls, gates, slip
        self._neighbours = neighbours(walls, gates)
        self._mixing = np.where(np.eye(len(MOVES), dtype=bool), 1 - slip, slip / 3)

    @cached_property
    def outcomes(self) -> Outcomes:
        actions, moves = np.nonzero(self._mixing)
        return Outcomes(
            (actions[:, None] * self.n_states + np.arange(self.n_states)).ravel(),
            self._neighbours[moves].ravel(),
            np.repeat(self._mixing[actions, moves], self.n_states),
        ).merged(self.n_states)

    def expect(self, values: Floats) -> Floats:
        return self._mix(values.take(self._neighbours, axis=0))

    def push(self, flow: Floats) -> Floats:
        return sum_by(self._neighbours.ravel(), self.link_probabilities(flow), self.n_states)

    @cached_property
    def links(self) -> Pattern:
        states = np.tile(np.arange(self.n_states), len(MOVES))
        return Pattern(states, self._neighbours.ravel(), self.n_states)

    def link_probabilities(self, policy: Floats) -> Floats:
        return self._mix(policy).ravel()

    def probability(self, states: Indices, actions: Indices, successors: Indices) -> Floats:
        arrives = self._neighbours.take(states, axis=1) == successors
        return (self._mixing.take(actions, axis=1) * arrives).sum(axis=0)

    def sample(self, states: Indices, actions: Indices, uniform: Floats) -> Indices:
        # A draw below the slip turns the move by one, two or three quarters, equally often.
        turns = (self._slip * np.array([1 / 3, 2 / 3, 1])).searchsorted(uniform, side="right") + 1
        return self._neighbours[(actions + turns) % len(MOVES), states]

    def relaxation(self, rewards: Floats, discount: float) -> Relaxation:
        if self._slip >= 0.75 or (rewards != rewards[0]).any():
            return super().relaxation(rewards, discount)
        return Checkerboard(self._walls, self._gates, self._slip, rewards[0], discount).relax

    def _mix(self, by_move: Floats) -> Floats:
        """The mixing matrix, which is symmetric, applied along the first axis."""
        return product(self._mixing, by_move.reshape(len(MOVES), -1)).reshape(by_move.shape)

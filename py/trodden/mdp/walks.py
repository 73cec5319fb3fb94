"""Demonstrations: sequences of states and the actions taken in them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from trodden.arrays import Floats, Indices
from trodden.checks import index_array
from trodden.errors import TroddenError
from trodden.mdp.graph import ranges
from trodden.mdp.model import MDP
from trodden.mdp.occupancy import count_features
from trodden.mdp.sparse import sum_by


@dataclass(frozen=True, eq=False)
class Walks:
    """All the pairs end to end; walk i holds those from offsets[i] to offsets[i + 1].

    A walk lists the states it leaves, so the terminal state that it ends in is not listed. One
    that starts in a terminal state is empty.
    """

    states: Indices
    actions: Indices
    offsets: Indices

    @classmethod
    def from_pairs(cls, walks: Iterable[Iterable[Sequence[int]]]) -> "Walks":
        """From [[(state, action), ...], ...]."""
        try:
            listed = [[(state, action) for state, action in walk] for walk in walks]
        except (TypeError, ValueError) as error:
            raise TroddenError("each walk must be a list of (state, action) pairs") from error
        return cls(
            index_array("states", [state for walk in listed for state, _ in walk]),
            index_array("actions", [action for walk in listed for _, action in walk]),
            np.cumsum([0, *map(len, listed)], dtype=np.intp),
        )

    @classmethod
    def from_states(cls, mdp: MDP, walks: Iterable[ArrayLike]) -> "Walks":
        """From the states alone, where each move could have come from only one action.

        Actions with the same outcomes and features count as one, the first. A walk's last state
        is kept only if every action does the same there, as at a park's gate.
        """
        listed = [index_array("states", walk, mdp.n_states) for walk in walks]
        states = np.concatenate([np.zeros(0, dtype=np.intp), *listed])
        ids = np.repeat(np.arange(len(listed)), [len(walk) for walk in listed])
        last = np.diff(ids, append=-1) != 0
        possible = mdp.allowed[states]
        for action in range(mdp.n_actions):
            moves = mdp.dynamics.probability(
                states, np.full_like(states, action), np.roll(states, -1)
            )
            possible[:, action] &= last | (moves > 0)
        actions = possible.argmax(axis=1)
        # Pairs with the same outcomes have the same mean of an irregular function of the state.
        marks = mdp.dynamics.expect(np.sin(np.arange(1.0, mdp.n_states + 1))).T[states, :, None]
        marks = np.concatenate([marks, mdp.features[states]], axis=2)
        chosen = marks[np.arange(len(states)), actions, None]
        unclear = (possible & ~np.isclose(marks, chosen, rtol=1e-12, atol=0).all(axis=2)).any(
            axis=1
        )
        for wrong, fault in (
            (~possible.any(axis=1), "no action makes that move"),
            (unclear & ~last, "several actions can make that move, so give the actions too"),
        ):
            if wrong.any():
                at = int(wrong.argmax())
                raise TroddenError(
                    f"walk {ids[at]} goes from state {states[at]} to {states[at + 1]}, but {fault}"
                )
        kept = ~unclear & ~mdp.terminal[states]
        offsets = np.searchsorted(ids[kept], np.arange(len(listed) + 1))
        return cls(states[kept], actions[kept], offsets)

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __iter__(self) -> Iterator[list[tuple[int, int]]]:
        pairs = list(zip(self.states.tolist(), self.actions.tolist(), strict=True))
        return (pairs[first:last] for first, last in pairwise(self.offsets.tolist()))

    def __getitem__(self, which: int | slice | ArrayLike) -> "Walks":
        """The chosen walks, by position, slice or mask."""
        rows = np.atleast_1d(np.arange(len(self))[which])  # type: ignore[index]
        kept, lengths = ranges(self.offsets, rows)
        return Walks(self.states[kept], self.actions[kept], np.append(0, np.cumsum(lengths)))

    def __add__(self, other: "Walks") -> "Walks":
        return Walks(
            np.append(self.states, other.states),
            np.append(self.actions, other.actions),
            np.append(self.offsets, other.offsets[1:] + len(self.states)),
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Walks) and list(self) == list(other)

    def __repr__(self) -> str:
        return f"<Walks: {len(self)} walks, {len(self.states)} steps>"

    @cached_property
    def lengths(self) -> Indices:
        return self.offsets[1:] - self.offsets[:-1]

    @cached_property
    def walk_ids(self) -> Indices:
        """The walk that each pair belongs to."""
        return np.repeat(np.arange(len(self)), self.lengths)

    @cached_property
    def times(self) -> Indices:
        """Each pair's place in its walk, from 0."""
        return np.arange(len(self.states)) - self.offsets[self.walk_ids]

    def counts(self, mdp: MDP, discounted: bool = False) -> Floats:
        """[S, A]: how often each pair occurs, over all the walks; weighted by γᵗ if discounted."""
        self._check_ranges(mdp)
        amounts = np.float_power(mdp.discount if discounted else 1.0, self.times)
        pairs = self.actions * mdp.n_states + self.states
        return sum_by(pairs, amounts, mdp.allowed.size).reshape(mdp.n_actions, -1).T

    def mean_visits(self, mdp: MDP) -> Floats:
        """[S, A]: the discounted counts of an average walk. Empty walks are left out."""
        return self.counts(mdp, discounted=True) / len(self._firsts())

    def feature_counts(self, mdp: MDP) -> Floats:
        """[K]: the discounted feature counts of an average walk."""
        return count_features(mdp, self.mean_visits(mdp))

    def start_distribution(self, mdp: MDP) -> Floats:
        """[S]: the share of the walks that starts in each state."""
        self._check_ranges(mdp)
        firsts = self._firsts()
        return np.bincount(self.states[firsts], minlength=mdp.n_states) / len(firsts)

    def onward_distribution(self, mdp: MDP) -> Floats:
        """[S]: where an average walk is after its last step, discounted to that time.

        Any weight outside terminal states belongs to walks that were cut short.
        """
        lasts = self.offsets[1:][self.lengths > 0] - 1
        pairs = self.actions[lasts] * mdp.n_states + self.states[lasts]
        flow = sum_by(pairs, np.float_power(mdp.discount, self.times[lasts] + 1), mdp.allowed.size)
        flow = flow.reshape(mdp.n_actions, -1)
        # A last step that could have ended the walk is taken to have done so.
        ending = mdp.dynamics.expect(mdp.terminal.astype(np.float64))
        ended = mdp.dynamics.push(np.divide(flow, ending, out=0 * flow, where=ending > 0))
        cut = mdp.dynamics.push(np.where(ending > 0, 0.0, flow))
        return np.where(mdp.terminal, ended, cut) / len(self._firsts())

    def check(self, mdp: MDP, moves: bool = True) -> None:
        """Refuse walks that are empty, or that the model forbids.

        Without `moves`, the pairs of a walk need not follow one another.
        """
        self._firsts()
        self._check_ranges(mdp)
        states, actions = self.states, self.actions
        forbidden = ~mdp.allowed[states, actions]
        if forbidden.any():
            at = int(forbidden.argmax())
            raise TroddenError(f"{self._place(at)}, which the model does not allow")
        if not moves:
            return
        possible = mdp.dynamics.probability(states[:-1], actions[:-1], states[1:]) > 0
        impossible = ~possible & (self.times[1:] > 0)
        if impossible.any():
            at = int(impossible.argmax())
            raise TroddenError(f"{self._place(at)}, which cannot lead to state {states[at + 1]}")

    def _firsts(self) -> Indices:
        if not len(self.states):
            raise TroddenError("there are no walks to learn from: give at least one step")
        return self.offsets[:-1][self.lengths > 0]

    def _check_ranges(self, mdp: MDP) -> None:
        outside = (self.states >= mdp.n_states) | (self.actions >= mdp.n_actions)
        if outside.any():
            raise TroddenError(
                f"{self._place(int(outside.argmax()))}, but the model has {mdp.n_states} states "
                f"and {mdp.n_actions} actions, counted from 0"
            )

    def _place(self, at: int) -> str:
        return (
            f"walk {self.walk_ids[at]}, step {self.times[at]} takes action {self.actions[at]} "
            f"in state {self.states[at]}"
        )


def checked_walks(
    mdp: MDP, walks: "Walks | Iterable[Iterable[Sequence[int]]]", moves: bool = True
) -> Walks:
    """Walks that the model permits, from `Walks` or from plain lists of pairs."""
    checked = walks if isinstance(walks, Walks) else Walks.from_pairs(walks)
    checked.check(mdp, moves)
    return checked

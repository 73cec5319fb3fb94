"""An expert who can be asked what to do."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from trodden.arrays import Floats, Indices
from trodden.checks import distribution, finite_array, index_array
from trodden.errors import TroddenError
from trodden.learners.clone import by_counting
from trodden.mdp.model import MDP

ExpertLike = ArrayLike | Callable[[int], ArrayLike | None]
"""A policy, [S, A] or [S]; or a function from a state to an action, to probabilities [A], or to
None for no answer."""


class Expert:
    def __init__(self, mdp: MDP, expert: ExpertLike) -> None:
        self._mdp = mdp
        self._source = expert if callable(expert) else mdp.checked_policy(expert)
        if np.ndim(self._source) == 3:  # type: ignore[arg-type]
            raise TroddenError("the expert's policy must be [S, A], with no time axis")

    @cached_property
    def policy(self) -> Floats:
        """[S, A], for when the expert walks. A function is asked once about every state."""
        mdp = self._mdp
        answers = np.zeros(mdp.allowed.shape)
        answers[~mdp.terminal] = self._answers(np.flatnonzero(~mdp.terminal))
        return by_counting(mdp.uniform_policy(), answers)

    def label(self, states: Indices, random: "np.random.Generator") -> Floats:
        """[S, A]: counts of the actions chosen, asking once for each entry of `states`."""
        running = np.cumsum(self._answers(states), axis=1)
        totals = running[:, -1:]
        actions = (running[:, :-1] <= random.random(totals.shape) * totals).sum(axis=1)
        counts = np.zeros(self._mdp.allowed.shape)
        np.add.at(counts, (states, actions), totals[:, 0] > 0)
        return counts

    def _answers(self, states: Indices) -> Floats:
        """[N, A]: probabilities, or zeros where there is no answer."""
        if not callable(self._source):
            return self._source[states]
        size = self._mdp.n_actions
        answers = np.zeros((len(states), size))
        for row, state in enumerate(states.tolist()):
            answer = self._source(state)
            if isinstance(answer, int | np.integer) and 0 <= answer < size:
                answers[row, int(answer)] = 1
            elif answer is not None:
                name = f"the expert's answer in state {state}"
                if finite_array(name, answer).ndim:
                    answers[row] = distribution(name, answer, size)
                else:
                    answers[row, index_array(name, answer, size)] = 1
        forbidden = np.argwhere((answers > 0) & ~self._mdp.allowed[states])
        if len(forbidden):
            row, action = forbidden[0]
            raise TroddenError(
                f"the expert chose action {action} in state {states[row]}, where it is not allowed"
            )
        return answers

"""A finite Markov decision process whose reward is linear in features."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from trodden.arrays import Floats, Mask
from trodden.checks import (
    SUM_TOLERANCE,
    distribution,
    finite_array,
    fraction,
    index_array,
    whole_number,
)
from trodden.errors import TroddenError
from trodden.mdp.dynamics import Dynamics
from trodden.mdp.transitions import checked_dynamics, list_outcomes

SHORTEST_WALK_LIMIT = 60
LONGEST_WALK_LIMIT = 10_000


class MDP:
    """A model, validated once. Its arrays are read-only copies of what it was given.

    transitions: [S, A, S]; or sparse, as [S, A, S], [S * A, S] with row s * A + a, or a list
        of one [S, S] matrix for each action
    features: [S, K] or [S, A, K], paid for the state and action being left
    start: probabilities [S], uniform if not given
    terminal: the states that absorb and pay nothing, whatever their rows and features say
    allowed: boolean [S, A]; the rows of other actions are ignored
    max_steps: where rollouts stop a walk that has not ended, unless they are told otherwise
    """

    def __init__(
        self,
        transitions: Any,
        features: ArrayLike,
        discount: float = 0.9,
        start: ArrayLike | None = None,
        terminal: ArrayLike = (),
        allowed: ArrayLike | None = None,
        *,
        feature_names: Sequence[str] | None = None,
        max_steps: int | None = None,
    ) -> None:
        ready = isinstance(transitions, Dynamics)
        if ready:
            self.n_states, self.n_actions = transitions.n_states, transitions.n_actions
        else:
            self.n_states, self.n_actions, outcomes = list_outcomes(transitions)
        self.discount = fraction("discount", discount)
        self.terminal = self._checked_terminal(terminal)
        self.allowed = self._checked_allowed(allowed)
        self.dynamics: Dynamics = (
            transitions if ready else checked_dynamics(outcomes, self.allowed.T & ~self.terminal)
        )
        self.features_by_action = self._checked_features(features)
        """[A, S, K], or [1, S, K] where the features belong to states."""
        self.n_features: int = self.features_by_action.shape[2]
        numbered = (f"feature {index}" for index in range(self.n_features))
        self.feature_names = tuple(numbered if feature_names is None else feature_names)
        if len(self.feature_names) != self.n_features:
            raise TroddenError(f"feature_names must name {self.n_features} features")
        uniform = np.full(self.n_states, 1 / self.n_states)
        self.start = uniform if start is None else distribution("start", start, self.n_states)
        self._max_steps = None if max_steps is None else whole_number("max_steps", max_steps, 1)
        for array in (self.terminal, self.allowed, self.features_by_action, self.start):
            array.flags.writeable = False

    def __repr__(self) -> str:
        sizes = f"{self.n_states} states, {self.n_actions} actions, {self.n_features} features"
        return f"<MDP: {sizes}, discount {self.discount:g}>"

    @property
    def features(self) -> Floats:
        """[S, A, K], zero in terminal states."""
        shape = (self.n_states, self.n_actions, self.n_features)
        return np.broadcast_to(self.features_by_action.swapaxes(0, 1), shape)

    @cached_property
    def feature_scales(self) -> Floats:
        """[K]: the root mean square of each feature where it is not zero; 1 for an indicator."""
        uses = self.allowed.T.reshape(len(self.features_by_action), -1, self.n_states).any(axis=1)
        live = self.features_by_action[uses]
        scales = np.sqrt((live**2).sum(axis=0) / np.maximum(np.count_nonzero(live, axis=0), 1))
        return np.where(scales > 0, scales, 1.0)

    @property
    def max_steps(self) -> int:
        return self._max_steps or walk_limit(self.discount)

    def replace(
        self,
        *,
        start: ArrayLike | None = None,
        discount: float | None = None,
        features: ArrayLike | None = None,
        feature_names: Sequence[str] | None = None,
    ) -> "MDP":
        """The same transitions with another start, discount or features."""
        if features is None:
            by_state = len(self.features_by_action) == 1
            features = self.features_by_action[0] if by_state else self.features
            feature_names = feature_names or self.feature_names
        return MDP(
            self.dynamics,
            features,
            self.discount if discount is None else discount,
            self.start if start is None else start,
            self.terminal,
            self.allowed,
            feature_names=feature_names,
            max_steps=self._max_steps,
        )

    def checked_weights(self, weights: ArrayLike) -> Floats:
        return finite_array("weights", weights, (self.n_features,))

    def rewards(self, weights: ArrayLike) -> Floats:
        """[S, A]: r(s, a) = weights · features(s, a)."""
        paid = self.features_by_action @ self.checked_weights(weights)
        return np.broadcast_to(paid, (self.n_actions, self.n_states)).T

    def payoffs(self, rewards: ArrayLike) -> Floats:
        """[A, S] for the solvers, from rewards [S, A]: 0 when terminal, −∞ when not allowed."""
        paid = finite_array("rewards", rewards, (self.n_states, self.n_actions))
        paid[self.terminal] = 0
        return self.forbid(np.ascontiguousarray(paid.T))

    def forbid(self, paid: Floats) -> Floats:
        """[A, S] with −∞ for the actions that are not allowed."""
        return paid if self._all_allowed else np.where(self.allowed.T, paid, -np.inf)

    def uniform_policy(self) -> Floats:
        """[S, A]: the random walker."""
        return self.allowed / self.allowed.sum(axis=1, keepdims=True)

    def checked_policy(self, policy: ArrayLike) -> Floats:
        """Probabilities [S, A] or [H, S, A], from those or from one action a state [S]."""
        table = finite_array("policy", policy)
        shape = (self.n_states, self.n_actions)
        if table.shape == shape[:1]:
            actions = index_array("a policy's actions", table, self.n_actions)
            table = (actions[:, None] == np.arange(self.n_actions)).astype(np.float64)
        if table.shape[-2:] != shape or table.ndim > 3 or not table.size:
            raise TroddenError(f"policy must have shape {shape}, not {table.shape}")
        unset = self.terminal & (np.abs(np.einsum("...a->...", table) - 1) > SUM_TOLERANCE)
        if unset.any() or not self._all_allowed:
            table[..., self.terminal, :] = self.uniform_policy()[self.terminal]
        totals = np.einsum("...a->...", table)
        for wrong, fault in (
            (table < 0, "has a negative probability"),
            (np.abs(totals[..., None] - 1) > SUM_TOLERANCE, "does not sum to 1"),
            ((table > 0) & ~self.allowed, "takes an action that is not allowed"),
        ):
            if wrong.any():
                raise TroddenError(f"policy {fault} in state {np.argwhere(wrong)[0][-2]}")
        return table / totals[..., None]

    @cached_property
    def _all_allowed(self) -> bool:
        return bool(self.allowed.all())

    def _checked_terminal(self, terminal: ArrayLike) -> Mask:
        if isinstance(terminal, np.ndarray) and terminal.dtype == bool:
            return finite_array("terminal as a mask", terminal, (self.n_states,)) == 1
        states = index_array("terminal states", terminal, self.n_states)
        if np.asarray(terminal).dtype == bool:
            return self._checked_terminal(np.asarray(terminal))
        mask = np.zeros(self.n_states, dtype=bool)
        mask[states] = True
        return mask

    def _checked_allowed(self, allowed: ArrayLike | None) -> Mask:
        shape = (self.n_states, self.n_actions)
        if allowed is None:
            return np.ones(shape, dtype=bool, order="F")
        table = finite_array("allowed", allowed, shape)
        if ((table != 0) & (table != 1)).any():
            raise TroddenError("allowed must hold only True and False")
        mask = np.asfortranarray(table == 1)
        stuck = ~mask.any(axis=1)
        if (stuck & ~self.terminal).any():
            state = (stuck & ~self.terminal).argmax()
            raise TroddenError(f"state {state} allows no action, and is not terminal")
        mask[stuck] = True
        return mask

    def _checked_features(self, features: ArrayLike) -> Floats:
        table = finite_array("features", features)
        leading = table.shape[:-1]
        if leading not in ((self.n_states,), (self.n_states, self.n_actions)) or not table.size:
            raise TroddenError(
                f"features must have shape ({self.n_states}, K) or "
                f"({self.n_states}, {self.n_actions}, K), not {table.shape}"
            )
        table[self.terminal] = 0
        return table[None] if table.ndim == 2 else np.ascontiguousarray(table.swapaxes(0, 1))


def walk_limit(discount: float) -> int:
    """The steps after which the discount leaves about 5% of a reward: 60 at 0.95."""
    steps = 3 / max(1 - discount, 3 / LONGEST_WALK_LIMIT)
    return max(SHORTEST_WALK_LIMIT, round(steps))

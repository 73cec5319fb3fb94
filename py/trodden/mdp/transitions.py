"""Reading and checking the transitions that a model is given."""

from typing import Any

import numpy as np

from trodden.arrays import Mask
from trodden.checks import SUM_TOLERANCE, finite_array
from trodden.errors import TroddenError
from trodden.mdp.dynamics import Dynamics, Outcomes
from trodden.mdp.sparse import sum_by

MOST_PAIRS = 50_000_000
SHAPES = (
    "transitions must be an array [S, A, S], a sparse array [S, A, S] or [S * A, S], "
    "or one sparse matrix [S, S] for each action"
)


def _is_sparse(value: object) -> bool:
    return hasattr(value, "tocoo")


def list_outcomes(transitions: Any) -> tuple[int, int, Outcomes]:
    """The numbers of states and actions, and the outcomes, of transitions in any accepted form."""
    if isinstance(transitions, list | tuple) and transitions and _is_sparse(transitions[0]):
        n_states, n_actions = transitions[0].shape[0], len(transitions)
        if any(not _is_sparse(part) or part.shape != (n_states,) * 2 for part in transitions):
            raise TroddenError(f"{SHAPES}; these matrices are not all sparse, square and alike")
        parts = [part.tocoo() for part in transitions]
        states, successors = np.concatenate([part.coords for part in parts], axis=1)
        actions = np.repeat(np.arange(n_actions), [len(part.data) for part in parts])
        entries = finite_array("transitions", np.concatenate([part.data for part in parts]))
    elif _is_sparse(transitions):
        shape, listed = transitions.shape, transitions.tocoo()
        n_states = shape[-1]
        if len(shape) == 3 and shape[0] == n_states:
            n_actions = shape[1]
            states, actions, successors = listed.coords
        elif len(shape) == 2 and n_states and shape[0] % n_states == 0:
            n_actions = shape[0] // n_states
            (states, actions), successors = np.divmod(listed.row, max(n_actions, 1)), listed.col
        else:
            raise TroddenError(f"{SHAPES}, not {shape}")
        entries = finite_array("transitions", listed.data)
    else:
        table = finite_array("transitions", transitions)
        if table.ndim != 3 or table.shape[0] != table.shape[2]:
            raise TroddenError(f"{SHAPES}, not {table.shape}")
        n_states, n_actions = table.shape[:2]
        states, actions, successors = np.nonzero(table)
        entries = table[states, actions, successors]
    if not 0 < n_states * n_actions <= MOST_PAIRS:
        raise TroddenError(
            f"a model needs from 1 to {MOST_PAIRS:,} state-action pairs, "
            f"not {n_states:,} states with {n_actions:,} actions"
        )
    pairs = actions.astype(np.intp) * n_states + states
    return n_states, n_actions, Outcomes(pairs, successors.astype(np.intp), entries)


def checked_dynamics(listed: Outcomes, used: Mask) -> Dynamics:
    """Dynamics from the rows marked in `used` [A, S]. Every other row stays where it is."""
    n_actions, n_states = used.shape
    kept = used.ravel()[listed.pairs]
    pairs, probabilities = listed.pairs[kept], listed.probabilities[kept]
    if (probabilities < 0).any():
        action, state = divmod(int(pairs[probabilities.argmin()]), n_states)
        raise TroddenError(
            f"state {state}, action {action} has a negative transition probability "
            f"({probabilities.min():g})"
        )
    totals = sum_by(pairs, probabilities, used.size)
    wrong = used & (np.abs(totals.reshape(used.shape) - 1) > SUM_TOLERANCE)
    if wrong.any():
        state, action = np.argwhere(wrong.T)[0]
        raise TroddenError(
            f"the transition probabilities of state {state}, action {action} sum to "
            f"{totals[action * n_states + state]:.7g}, not 1"
        )
    unused = np.flatnonzero(~used)
    outcomes = Outcomes(
        np.append(pairs, unused),
        np.append(listed.successors[kept], unused % n_states),
        np.append(probabilities / totals[pairs], np.ones(len(unused))),
    )
    return Dynamics(n_states, n_actions, outcomes)

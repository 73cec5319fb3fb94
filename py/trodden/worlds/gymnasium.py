"""Models from the transition tables of Gymnasium's tabular environments."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from trodden.checks import finite_array, index_array
from trodden.errors import TroddenError
from trodden.mdp.dynamics import Outcomes
from trodden.mdp.model import MDP
from trodden.mdp.sparse import sum_by
from trodden.mdp.transitions import checked_dynamics


def from_gymnasium(env: Any, features: ArrayLike | None = None, discount: float = 0.99) -> MDP:
    """The model in `env.unwrapped.P`, with one more state, the last, where episodes end.

    features: [S, K] or [S, A, K] over the environment's own states. By default the one feature is
        the environment's expected reward, so that the weights [1] give its task.
    """
    inner = getattr(env, "unwrapped", env)
    try:
        table = inner.P
        end, n_actions = len(table), len(table[0])
        rows = [
            (action * (end + 1) + state, end if ended else successor, probability, reward)
            for state in range(end)
            for action in range(n_actions)
            for probability, successor, reward, ended in table[state][action]
        ]
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise TroddenError(
            "the environment needs a table P[state][action] of "
            "(probability, next state, reward, terminated), as FrozenLake and Taxi have"
        ) from error
    pairs, successors, probabilities, rewards = finite_array("P", rows).reshape(-1, 4).T
    outcomes = Outcomes(
        pairs.astype(np.intp), index_array("next states", successors, end + 1), probabilities
    )
    used = np.tile(np.arange(end + 1) < end, (n_actions, 1))

    names = None
    if features is None:
        expected = sum_by(outcomes.pairs, probabilities * rewards, used.size).reshape(used.shape)
        features, names = expected.T[:end, :, None], ["reward"]
    given = finite_array("features", features)
    if given.shape[:1] != (end,):
        raise TroddenError(f"features must have one row for each of the {end} states")
    start = getattr(inner, "initial_state_distrib", np.full(end, 1 / end))
    return MDP(
        checked_dynamics(outcomes, used),
        np.concatenate([given, np.zeros_like(given[:1])]),
        discount,
        np.append(start, 0),
        [end],
        feature_names=names,
    )

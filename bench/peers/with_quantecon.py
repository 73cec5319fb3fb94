"""QuantEcon's DiscreteDP in sparse form, by its fastest method, compiled beforehand."""

from functools import partial

import numpy as np
from quantecon.markov import DiscreteDP
from scipy.sparse import csr_matrix

from bench.rows import timed


def measure(rewards, states, actions, successors, probabilities, discount):
    n_states, n_actions = rewards.shape
    transitions = csr_matrix((probabilities, (states * n_actions + actions, successors)))
    pairs = np.divmod(np.arange(n_states * n_actions), n_actions)
    model = DiscreteDP(rewards.ravel(), transitions, discount, *pairs)
    # Its values are within epsilon / 2 of the optimal ones.
    solve = partial(model.solve, "modified_policy_iteration", epsilon=2e-6, max_iter=10_000)
    solve()
    seconds, result = timed(solve, patience=3)
    return seconds, result.v

"""The Markov chain that a policy makes of a model, and its two linear solves."""

import numpy as np

from trodden.arrays import Floats, Mask
from trodden.errors import NoFiniteAnswerError
from trodden.mdp.graph import Graph
from trodden.mdp.model import MDP


class Chain:
    """I − γ P_π for a policy [A, S], factored once.

    Without a discount a walk stops on reaching an `ended` state, by default a terminal one.
    """

    def __init__(self, mdp: MDP, policy: Floats, ended: Mask | None = None) -> None:
        links = mdp.dynamics.links
        entries = mdp.discount * mdp.dynamics.link_probabilities(policy)
        if mdp.discount == 1:
            entries[(mdp.terminal if ended is None else ended)[links.rows]] = 0
        self._factors = links.factor(entries)

    def values(self, paid: Floats) -> Floats:
        """V = paid + γ P_π V, for `paid` [S] or [S, K]."""
        return self._factors.solve(paid)

    def visits(self, start: Floats) -> Floats:
        """D = start + γ P_πᵀ D."""
        return self._factors.solve_transposed(start)


def settled_chain(mdp: MDP, policy: Floats, paying: Mask, start: Floats | None = None) -> Chain:
    """The chain of any policy [A, S], with a check that totals over `paying` states are finite.

    Without a discount, a walk has ended once it can reach no paying state. Only the states that
    can be reached from `start` have to end.
    """
    if mdp.discount < 1:
        return Chain(mdp, policy)
    links, taken = mdp.dynamics.links, mdp.dynamics.link_probabilities(policy) > 0
    tails, heads = links.rows[taken], links.columns[taken]
    backward = Graph(heads, tails, mdp.n_states)
    ended = ~backward.reached(paying)
    if start is not None:
        ended |= ~Graph(tails, heads, mdp.n_states).reached(start != 0)
    endless = ~backward.reached(ended)
    if endless.any():
        raise NoFiniteAnswerError(
            f"with discount 1 there is no finite total: from state {np.argmax(endless)} this "
            "policy never reaches a terminal state. Use a discount below 1, or a horizon"
        )
    return Chain(mdp, policy, ended)

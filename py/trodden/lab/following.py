"""What the steps of a run are worth in a park, each worked out from the step before."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from trodden.arrays import Floats
from trodden.mdp.anderson import Anderson
from trodden.mdp.chain import Chain
from trodden.mdp.linear import DENSE_SIZE
from trodden.mdp.planning import TOLERANCE, plan
from trodden.worlds.site import Site

# Beyond this size, and up to this discount, sweeps from the last answer beat a linear solve.
SWEPT_SIZE, SWEPT_DISCOUNT = 1024, 0.99
BATCH = 8


class Follower:
    """Follows one run in one park. Every answer is right to `TOLERANCE`, whatever came before."""

    def __init__(self, here: Site) -> None:
        self._here, self._mdp = here, here.mdp
        self._paid = here.mdp.rewards(here.true_weights)[:, 0]  # a park pays by the cell
        self._planned: Floats | None = None
        self._values = self._visits = np.zeros(here.mdp.n_states)

    def plan(self, weights: Floats, start: int) -> tuple[float, dict[str, Any]]:
        """What the best plan for a reward truly earns; and that plan, with a route from `start`."""
        planned = plan(self._mdp, weights, guess=self._planned)
        # In a large park a guess could tip ties another way than an exported script's plan does.
        self._planned = planned.values if self._mdp.n_states <= DENSE_SIZE else None
        route = self._here.park.route(planned.policy, start)
        return self.value(planned.policy), {
            "policy": planned.policy.astype(np.float32),
            "values": planned.values.astype(np.float32),
            "route": np.array(route.states),
            "arrives": route.reaches_gate,
        }

    def value(self, policy: Floats) -> float:
        """The true value of a policy from the park's starts."""
        mdp, ahead = self._mdp, self._here.park.neighbours
        moves = mdp.discount * mdp.dynamics.link_probabilities(policy.T).reshape(ahead.shape)
        swept = self._settle(
            lambda values: self._paid + np.einsum("ms,ms->s", moves, values.take(ahead)),
            self._values,
            np.max,
        )
        self._values = Chain(mdp, policy.T).values(self._paid) if swept is None else swept
        return float(mdp.start @ self._values)

    def visits(self, policy: Floats, source: Floats) -> Floats:
        """The discounted visits of walkers who set out from `source`."""
        mdp = self._mdp
        flow = mdp.discount * policy.T
        swept = self._settle(
            lambda visits: source + mdp.dynamics.push(flow * visits), self._visits, np.sum
        )
        self._visits = Chain(mdp, policy.T).visits(source) if swept is None else swept
        return np.maximum(self._visits, 0)

    def _settle(
        self, sweep: Callable[[Floats], Floats], guess: Floats, norm: Callable[[Floats], float]
    ) -> Floats | None:
        """The fixed point of a sweep that contracts in `norm`, unless a solve would be cheaper."""
        size, discount = len(guess), self._mdp.discount
        if size <= SWEPT_SIZE or discount > SWEPT_DISCOUNT:
            return None
        anderson = Anderson(size)
        for _ in range(0, 6 * math.isqrt(size), BATCH):
            before = guess
            for _ in range(BATCH):
                guess = sweep(latest := guess)
            if norm(np.abs(guess - latest)) <= TOLERANCE * (1 - discount):
                return guess
            guess = anderson.mix(guess, guess - before)
        return None

"""Planning to 1e-6."""

from collections.abc import Iterator
from functools import partial
from itertools import product

import numpy as np

import trodden
from bench.peers import run_peer
from bench.rows import Row, timed
from models import TRUE


def rows() -> Iterator[Row]:
    for side, discount in product((64, 256), (0.95, 0.99)):
        mdp = trodden.Park.random(side, side, seed=7).mdp(discount=discount)
        ours, planned = timed(partial(trodden.plan, mdp, TRUE), patience=3)
        outcomes = mdp.dynamics.outcomes
        actions, states = np.divmod(outcomes.pairs, mdp.n_states)
        theirs, values = run_peer(
            "quantecon",
            rewards=np.array(mdp.rewards(TRUE)),
            states=states,
            actions=actions,
            successors=outcomes.successors,
            probabilities=outcomes.probabilities,
            discount=discount,
        )
        exact = trodden.value_iteration(mdp, TRUE, tolerance=1e-9).values
        errors = [f"{np.abs(found - exact).max():.0e}" for found in (planned.values, values)]
        yield Row(
            f"`plan`, {side}² park, discount {discount}",
            ours,
            "QuantEcon 0.11.4, modified policy iteration",
            theirs,
            2,
            f"largest error {' against '.join(errors)}",
        )

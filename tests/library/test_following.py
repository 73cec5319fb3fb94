"""The page's step-by-step values on large parks, against the library's linear solves."""

import numpy as np
import pytest

import trodden
from trodden.lab.following import Follower
from trodden.worlds.park import TRUE_WEIGHTS
from trodden.worlds.site import Site


@pytest.mark.parametrize("discount", [0, 0.95, 0.99, 0.9999])
def test_each_answer_is_exact_whatever_came_before(discount):
    rows = trodden.Park.random(30, 40, 1).text.split("\n")
    rows[10] = rows[10][:5] + "#" * 20 + rows[10][25:]
    park = trodden.Park.from_text("\n".join(rows))
    mdp = park.mdp(discount=discount)
    follower = Follower(Site(park, mdp, np.array(TRUE_WEIGHTS, dtype=float)))
    for weights in ([-1, -3, -2, 50], [-1, -3.1, -2, 50], [4, -1, -9, 0]):
        value, planned = follower.plan(np.array(weights, dtype=float), 0)
        exact = trodden.evaluate(mdp, planned["policy"].astype(float), TRUE_WEIGHTS)
        assert value == pytest.approx(exact, abs=1e-6)
        assert planned["values"] == pytest.approx(trodden.plan(mdp, weights).values, rel=1e-5)
        soft = trodden.soft_plan(mdp, weights).policy
        error = follower.visits(soft, mdp.start) - trodden.occupancy(mdp, soft)
        assert np.abs(error).sum() <= 1e-6

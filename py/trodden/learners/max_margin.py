"""Maximum margin IRL: find the reward that best sets the expert apart, plan for it, and repeat.

    maximise t  subject to  w · (μ_expert − μ_i) ≥ t for every policy i so far,  ‖w‖ ≤ 1

The best w points to μ_expert from the nearest point of the hull of the μ_i, and t is that
distance. The same point gives the mixture of the policies that is most like the expert.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from trodden.arrays import Floats
from trodden.checks import positive_number, whole_number
from trodden.learners.clone import by_counting
from trodden.learners.hull import nearest_mixture
from trodden.learners.matching import Target, discount_spanning, target_of
from trodden.mdp.chain import Chain
from trodden.mdp.model import MDP
from trodden.mdp.occupancy import count_features
from trodden.mdp.planning import plan
from trodden.mdp.walks import Walks, checked_walks

TOLERANCE = 1e-3  # of the margin, for features of size 1


@dataclass(frozen=True, eq=False)
class MaxMarginStep:
    """`policy` is the stationary policy with the mixture's `visits` [S].

    demonstrated: the expert's feature expectations [K]
    found: those of the N policies so far [N, K]; the first is the random walker
    shares: the mixture [N], whose feature expectations are `expected` [K]
    weights: the separating reward, which need not resemble the true one
    margin: the distance from `expected` to `demonstrated`, each feature in units of its scale
    newest_policy: the last one found, which is the best for the previous step's `weights`
    converged: the margin is within the tolerance, or no policy can shrink it further
    """

    iteration: int
    weights: Floats
    policy: Floats
    margin: float
    demonstrated: Floats
    expected: Floats
    found: Floats
    shares: Floats
    newest_policy: Floats
    demonstrated_visits: Floats
    visits: Floats
    converged: bool


def max_margin(
    mdp: MDP, walks: Walks, *, steps: int = 100, tolerance: float = TOLERANCE
) -> Iterator[MaxMarginStep]:
    """Yields the random walker, then one step for each of up to `steps` new policies.

    Some rewards have no best policy under discount 1, so there a slight discount is used.
    """
    walks = checked_walks(mdp, walks)
    discount = mdp.discount if mdp.discount < 1 else discount_spanning(walks, 1e5)
    target = target_of(mdp, walks, discount)
    steps, tolerance = whole_number("steps", steps), positive_number("tolerance", tolerance)
    return _separate(
        target, steps, tolerance, must_end=mdp.discount == 1 and bool(mdp.terminal.any())
    )


def _separate(
    target: Target, steps: int, tolerance: float, must_end: bool
) -> Iterator[MaxMarginStep]:
    mdp, scales = target.mdp, target.mdp.feature_scales
    demonstrated = count_features(mdp, target.visits)

    def follow(policy: Floats) -> tuple[Floats, Floats]:
        """Its visits [S], and its feature expectations over the steps that the walks cover."""
        chain = Chain(mdp, policy.T)
        visits = np.maximum(chain.visits(mdp.start), 0)
        covered = visits - chain.visits(target.cut) if target.cut.any() else visits
        return visits, count_features(mdp, covered[:, None] * policy)

    policies = [mdp.uniform_policy()]
    visits, counts = follow(policies[0])
    occupancies, found, shares, values = [visits], counts[None], np.ones(1), None
    weights = np.zeros(mdp.n_features)
    for iteration in range(steps + 1):
        shares = nearest_mixture((found - demonstrated) / scales, shares)
        expected = shares @ found
        gap = (demonstrated - expected) / scales
        margin = float(np.linalg.norm(gap))
        if margin > 1e-9:  # once the expert is inside the hull, no direction sets it apart
            weights = gap / margin / scales

        best = plan(mdp, weights, guess=values)
        visits, counts = follow(best.policy)
        converged = min(margin, float(weights @ (counts - expected))) <= tolerance

        members = np.flatnonzero(shares)
        flow = np.sum([shares[i] * occupancies[i][:, None] * policies[i] for i in members], axis=0)
        unvisited = np.sum([shares[i] * policies[i] for i in members], axis=0)
        flow = _with_way_out(mdp, flow) if must_end else flow
        yield MaxMarginStep(
            iteration=iteration,
            weights=weights,
            policy=by_counting(unvisited, flow),
            margin=margin,
            demonstrated=demonstrated,
            expected=expected,
            found=found,
            shares=shares,
            newest_policy=policies[-1],
            demonstrated_visits=target.visits.sum(axis=1),
            visits=flow.sum(axis=1),
            converged=converged,
        )
        if converged:
            return
        policies.append(best.policy)
        occupancies.append(visits)
        found, shares, values = np.vstack([found, counts]), np.append(shares, 0), best.values


def _with_way_out(mdp: MDP, flow: Floats) -> Floats:
    """Let those whom the slight discount stops go on at random, so that nobody loiters for ever."""
    stopped, walker = (1 - mdp.discount) * mdp.dynamics.push(flow.T), mdp.uniform_policy()
    flow = flow + np.maximum(Chain(mdp, walker.T).visits(stopped), 0)[:, None] * walker
    return flow * ~mdp.terminal[:, None]

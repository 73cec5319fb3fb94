"""Where a learner of weights begins."""

import numpy as np
from numpy.typing import ArrayLike

from trodden.arrays import Floats
from trodden.errors import NoFiniteAnswerError
from trodden.mdp.model import MDP
from trodden.mdp.soft import SoftSolution, solve_soft


def soft_solution(mdp: MDP, weights: Floats, guess: Floats | None = None) -> SoftSolution:
    """The soft plan for weights that are already checked, in the solvers' [A, S] layout."""
    return solve_soft(mdp, mdp.forbid(mdp.features_by_action @ weights), guess)


def starting_point(mdp: MDP, weights: ArrayLike | None = None) -> tuple[Floats, SoftSolution]:
    """The given weights, or else zero, with their soft plan.

    Without a discount, zero weights have no finite plan if a walker can loiter. Then the start is
    weights that make every step cost.
    """
    if weights is not None:
        given = mdp.checked_weights(weights)
        return given, soft_solution(mdp, given)
    zero = np.zeros(mdp.n_features)
    # With no reward, every state is worth the entropy of a random walker.
    entropy = np.log(mdp.allowed.sum(axis=1)) / (1 - mdp.discount) if mdp.discount < 1 else None
    try:
        return zero, soft_solution(mdp, zero, entropy)
    except NoFiniteAnswerError as error:
        refusal = error
    paying = mdp.features[mdp.allowed & ~mdp.terminal[:, None]] / mdp.feature_scales
    costly = np.linalg.lstsq(paying, -np.ones(len(paying)), rcond=None)[0] / mdp.feature_scales
    for doublings in range(8):
        guessed = costly * (np.log(mdp.n_actions) + 0.5) * 2**doublings
        try:
            return guessed, soft_solution(mdp, guessed)
        except NoFiniteAnswerError:
            continue
    raise NoFiniteAnswerError(f"found no weights to start from: {refusal}")

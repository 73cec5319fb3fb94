"""A fitted reward, and how sure it is."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from trodden.arrays import Floats
from trodden.errors import TroddenError
from trodden.learners.ascent import Ascent, Prior, unidentified
from trodden.learners.likelihood import Choices, Likelihood, second_moment


@dataclass(frozen=True, eq=False)
class Fit:
    """One step of `fit_reward`. Its soft `policy` is [S, A], and `log_likelihood` is summed.

    `gradient` and `information` (Fisher's) belong to the likelihood alone, without the prior.
    Each covariance [K, K] is finite, and right for the combinations of weights that are
    orthogonal to `unidentified`.
    """

    iteration: int
    weights: Floats
    log_likelihood: float
    converged: bool
    next_weights: Floats = field(repr=False)
    policy: Floats = field(repr=False)
    values: Floats = field(repr=False)
    gradient: Floats = field(repr=False)
    information: Floats = field(repr=False)
    prior: Prior = field(repr=False)
    _choices: Choices = field(repr=False)
    _scores: Floats = field(repr=False)

    @classmethod
    def of(cls, ascent: Ascent[Likelihood], prior: Prior) -> "Fit":
        point = ascent.point
        return cls(
            ascent.iteration,
            ascent.weights,
            point.log_likelihood,
            ascent.converged,
            ascent.next_weights,
            point.solution.policy.T,
            point.solution.values,
            point.gradient,
            point.information,
            prior,
            point.choices,
            point.scores,
        )

    @cached_property
    def unidentified(self) -> Floats:
        """[n, K]: orthonormal directions of the weights that the walks say nothing about."""
        return unidentified(self.information, self.prior.scales)

    @cached_property
    def covariance(self) -> Floats:
        """From Fisher's information: the best choice when the model is right."""
        return self.prior.covariance(self.information)

    @cached_property
    def outer_covariance(self) -> Floats:
        """From the outer product of each step's score, as in Rust's paper."""
        return self.prior.covariance(second_moment(self._scores, self._choices.counts))

    @cached_property
    def robust_covariance(self) -> Floats:
        """The sandwich over whole walks, which lets the steps of one walk depend on each other."""
        choices = self._choices
        walks = choices.walks
        walked = walks.lengths > 0
        if walked.sum() <= len(self.weights) - len(self.unidentified):
            raise TroddenError("robust errors need more walks than there are identified weights")
        counted = ~choices.mdp.terminal[walks.states]
        places = np.searchsorted(choices.states, walks.states[counted])
        totals = np.zeros((len(walks), len(self.weights)))
        np.add.at(totals, walks.walk_ids[counted], self._scores[walks.actions[counted], places])
        return self.prior.robust_covariance(self.information, totals[walked])

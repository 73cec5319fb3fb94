"""The likelihood of the actions taken under the soft policy, with its derivatives."""

from functools import cached_property

import numpy as np

from trodden.arrays import Floats
from trodden.learners.start import soft_solution
from trodden.mdp.blocks import product
from trodden.mdp.chain import Chain
from trodden.mdp.model import MDP
from trodden.mdp.soft import SoftSolution
from trodden.mdp.walks import Walks


class Choices:
    """The walks reduced to what the likelihood needs: `counts` [A, V] in the V `states` visited."""

    def __init__(self, mdp: MDP, walks: Walks) -> None:
        self.mdp, self.walks = mdp, walks
        counts = walks.counts(mdp).T * ~mdp.terminal
        self.states = np.flatnonzero(counts.any(axis=0))
        self.counts = counts[:, self.states]
        self.visits = self.counts.sum(axis=0)
        self._taken = np.flatnonzero(counts)
        self._taken_states = self._taken % mdp.n_states
        self._taken_counts = counts.ravel()[self._taken]
        self.surplus = mdp.discount * mdp.dynamics.push(counts) - counts.sum(axis=0)
        """[S]: the log-likelihood is the walks' reward plus surplus · V."""

    def log_likelihood(self, solution: SoftSolution) -> float:
        """Σ log π(a | s) = Σ Q(s, a) − V(s), over every step of every walk."""
        taken = solution.action_values.take(self._taken) - solution.values[self._taken_states]
        return float(self._taken_counts @ taken)


class Likelihood:
    """The likelihood at some weights. Derivatives are worked out when first read."""

    def __init__(self, choices: Choices, weights: Floats, solution: SoftSolution) -> None:
        self.choices, self.weights, self.solution = choices, weights, solution
        self.log_likelihood = choices.log_likelihood(solution)

    def moved_to(self, weights: Floats) -> "Likelihood":
        """The likelihood at other weights, solved from the first-order change in the values."""
        guess = self.solution.values + self.value_slopes @ (weights - self.weights)
        return Likelihood(self.choices, weights, soft_solution(self.choices.mdp, weights, guess))

    @cached_property
    def _chain(self) -> Chain:
        return Chain(self.choices.mdp, self.solution.policy)

    @cached_property
    def value_slopes(self) -> Floats:
        """[S, K]: ∂V/∂w, which is the features that the policy collects from each state on."""
        features = self.choices.mdp.features_by_action
        if len(features) == 1:
            return self._chain.values(features[0])
        return self._chain.values(np.einsum("as,ask->sk", self.solution.policy, features))

    @cached_property
    def all_scores(self) -> Floats:
        """[A, S, K]: ∂ log π(a | s) / ∂w = ∂Q/∂w − ∂V/∂w."""
        mdp, slopes = self.choices.mdp, self.value_slopes
        return mdp.dynamics.expect(mdp.discount * slopes) + (mdp.features_by_action - slopes)

    @cached_property
    def scores(self) -> Floats:
        """[A, V, K]: the scores in the visited states."""
        return self.all_scores.take(self.choices.states, axis=1)

    @cached_property
    def gradient(self) -> Floats:
        return self.choices.counts.ravel() @ self.scores.reshape(-1, len(self.weights))

    @cached_property
    def information(self) -> Floats:
        """Fisher's: the spread of the scores under the policy, summed over the visits."""
        policy = self.solution.policy.take(self.choices.states, axis=1)
        return second_moment(self.scores, policy * self.choices.visits)

    @cached_property
    def curvature(self) -> Floats:
        """Minus the exact Hessian, by one transposed solve. It can have negative eigenvalues."""
        mdp = self.choices.mdp
        pull = -self._chain.visits(self.choices.surplus) * ~mdp.terminal
        return second_moment(self.all_scores, self.solution.policy * pull)


def second_moment(scores: Floats, amounts: Floats) -> Floats:
    """[K, K]: Σ amount · score scoreᵀ, over all but the last axis."""
    flat = scores.reshape(-1, scores.shape[-1])
    return product(flat.T * amounts.ravel(), flat)

"""A park with its rules and its true reward, against which any policy can be judged."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from trodden.arrays import Floats
from trodden.mdp.bellman import Plan
from trodden.mdp.linear import DENSE_SIZE
from trodden.mdp.model import MDP
from trodden.mdp.occupancy import evaluate
from trodden.mdp.planning import plan
from trodden.worlds.park import Park


@dataclass(frozen=True, eq=False)
class Site:
    """Its `mdp` starts on the park's own starts."""

    park: Park
    mdp: MDP
    true_weights: Floats

    @cached_property
    def expert(self) -> Plan:
        return plan(self.mdp, self.true_weights)

    @cached_property
    def expert_value(self) -> float:
        return float(self.mdp.start @ self.expert.values)

    @cached_property
    def random_value(self) -> float:
        return self.value(self.mdp.uniform_policy())

    def only(self, cell: int) -> Floats:
        """The start distribution of walkers who all set out from one cell."""
        return (np.arange(self.mdp.n_states) == cell).astype(np.float64)

    def value(self, policy: ArrayLike) -> float:
        """What a policy earns under the true reward, averaged over the park's starts."""
        return evaluate(self.mdp, policy, self.true_weights)

    def follow(self, weights: ArrayLike) -> tuple[Plan, float]:
        """The best plan for some other reward, and what it earns under the true one."""
        # Small parks are solved exactly, so a guess leaves no trace.
        guess = self.expert.values if self.mdp.n_states <= DENSE_SIZE else None
        planned = plan(self.mdp, weights, guess=guess)
        return planned, self.value(planned.policy)

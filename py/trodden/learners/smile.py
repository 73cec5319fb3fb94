"""SMILe: start as the expert, and hand over a little each round to a new clone.

    π_k = (1 − β)ᵏ expert + Σ_i β (1 − β)ⁱ⁻¹ clone_i

Clone i learns only from the states that π_i−1 visits in its round. The mixture draws a member
afresh at every step. What is left in the end is the mixture without the expert.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from trodden.arrays import Floats
from trodden.checks import Seed, fraction, generator, positive_number, whole_number
from trodden.learners.clone import cloner
from trodden.learners.expert import Expert, ExpertLike
from trodden.mdp.model import MDP
from trodden.mdp.rollouts import LONGEST_WALK, MOST_WALKS, rollouts
from trodden.mdp.walks import Walks


@dataclass(frozen=True, eq=False)
class SmileStep:
    """`policy` is the mixture without the expert: at step 0, a random walker.

    mixed_policy: the mixture with the expert, which walks in the next round
    expert_share, shares [iteration]: its weights on the expert and on each clone; they sum to 1
    component: this round's clone, of the expert's `labels` [S, A] on this round's `walks`
    labels_asked: the questions put to the expert so far
    """

    iteration: int
    policy: Floats
    mixed_policy: Floats
    expert_share: float
    shares: Floats
    component: Floats
    walks: Walks
    labels: Floats
    labels_asked: int


def smile(
    mdp: MDP,
    expert: ExpertLike,
    seed: "Seed | np.random.Generator" = 0,
    *,
    rounds: int = 10,
    walks_per_round: int = 30,
    beta: float = 0.2,
    features: ArrayLike | None = None,
    max_steps: int | None = None,
) -> Iterator[SmileStep]:
    """Yields the start, where the expert does everything, then each round.

    expert: a policy, or a function of the state
    features: clone as a softmax over these, as in `clone`, and not by counting
    """
    teacher, train, random = Expert(mdp, expert), cloner(mdp, features), generator(seed)
    rounds, beta = whole_number("rounds", rounds), fraction("beta", positive_number("beta", beta))
    whole_number("walks_per_round", walks_per_round, 1, MOST_WALKS)
    limit = whole_number(
        "max_steps", mdp.max_steps if max_steps is None else max_steps, 1, LONGEST_WALK
    )
    mixed = teacher.policy

    def steps(mixed: Floats) -> Iterator[SmileStep]:
        alone = component = mdp.uniform_policy()
        walks, labels, shares, asked = Walks.from_pairs([]), np.zeros_like(alone), np.zeros(0), 0
        yield SmileStep(0, alone, mixed, 1.0, shares, component, walks, labels, asked)

        for k in range(1, rounds + 1):
            walks = rollouts(mdp, mixed, walks_per_round, random, max_steps=limit)
            labels, asked = teacher.label(walks.states, random), asked + len(walks.states)
            component = train(labels)

            shares, kept = beta * (1 - beta) ** np.arange(k), (1 - beta) ** k
            alone = alone + shares[-1] / shares.sum() * (component - alone)
            mixed = kept * teacher.policy + (1 - kept) * alone
            yield SmileStep(k, alone, mixed, kept, shares, component, walks, labels, asked)

    return steps(mixed)

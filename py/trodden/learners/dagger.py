"""DAgger: let the learner walk, ask the expert about every state it meets, and clone it all.

    D ← D ∪ {(s, expert(s)) : s on the learner's walks},    π ← clone(D)

The data then cover the states that the learner's own mistakes lead to.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from trodden.arrays import Floats, Indices
from trodden.checks import Seed, fraction, generator, whole_number
from trodden.learners.clone import cloner
from trodden.learners.expert import Expert, ExpertLike
from trodden.mdp.model import MDP
from trodden.mdp.rollouts import LONGEST_WALK, MOST_WALKS, rollouts
from trodden.mdp.walks import Walks, checked_walks


@dataclass(frozen=True, eq=False)
class DaggerStep:
    """The clone of `counts` [S, A], which hold the demonstrations and every label so far.

    walks: this round's walks, with the actions that were taken; at step 0, the demonstrations
    labels: [S, A], the expert's answers in the states of `walks`
    newly_labelled: the states that had no data before
    labels_asked: the questions put to the expert so far, demonstrations apart
    expert_share: the chance that the expert took each step of `walks`
    next_walks: what the next round will ask about, so that a person can answer first
    """

    iteration: int
    policy: Floats
    counts: Floats
    walks: Walks
    labels: Floats
    newly_labelled: Indices
    labels_asked: int
    expert_share: float
    next_walks: Walks


def dagger(
    mdp: MDP,
    walks: Walks | None,
    expert: ExpertLike,
    seed: "Seed | np.random.Generator" = 0,
    *,
    rounds: int = 10,
    walks_per_round: int = 10,
    features: ArrayLike | None = None,
    mixing: float | Callable[[int], float] = 0.0,
    max_steps: int | None = None,
) -> Iterator[DaggerStep]:
    """Yields the clone of `walks` (None starts from a random walker), then each round.

    expert: a policy, or a function of the state, which may return None for no answer
    features: clone as a softmax over these, as in `clone`, and not by counting
    mixing: in round k = 1, 2, ... the expert takes each step with chance mixingᵏ, or mixing(k)
    """
    nothing = Walks.from_pairs([])
    shown = nothing if walks is None else checked_walks(mdp, walks)
    teacher, train, random = Expert(mdp, expert), cloner(mdp, features), generator(seed)
    rounds = whole_number("rounds", rounds)
    whole_number("walks_per_round", walks_per_round, 1, MOST_WALKS)
    limit = whole_number(
        "max_steps", mdp.max_steps if max_steps is None else max_steps, 1, LONGEST_WALK
    )
    schedule = mixing if callable(mixing) else fraction("mixing", mixing).__pow__
    fraction("mixing", schedule(1))

    def steps() -> Iterator[DaggerStep]:
        walked, labels, share, asked = shown, shown.counts(mdp), 1.0, 0
        counts = np.zeros_like(labels)
        for iteration in range(rounds + 1):
            new = np.flatnonzero(labels.any(axis=1) & ~counts.any(axis=1))
            counts = counts + labels
            policy = train(counts)

            ahead, next_share = nothing, 0.0
            if iteration < rounds:
                next_share = fraction("mixing", schedule(iteration + 1))
                acting = policy + next_share * (teacher.policy - policy) if next_share else policy
                ahead = rollouts(mdp, acting, walks_per_round, random, max_steps=limit)
            yield DaggerStep(iteration, policy, counts, walked, labels, new, asked, share, ahead)

            walked, share, asked = ahead, next_share, asked + len(ahead.states)
            labels = teacher.label(walked.states, random)

    return steps()

"""GAIL: a discriminator learns to tell learner from expert, and the learner learns to fool it.

    min_π max_C   E_π[log C(s, a)] + E_expert[log(1 − C(s, a))]

C is the chance that a pair is the learner's, and the policy's reward is −log C. Against the best
C the game's value is, up to constants, the Jensen-Shannon divergence of the two occupancies.
That reward is never negative, so terminal states are scored too: else loitering would pay.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from trodden.arrays import Floats
from trodden.checks import Seed, generator, positive_number, whole_number
from trodden.learners.critics import Critic, ExactCritic, SampledCritic
from trodden.learners.matching import Target, discount_spanning, target_of
from trodden.mdp.model import MDP
from trodden.mdp.rollouts import MOST_WALKS
from trodden.mdp.soft import soft_maximum
from trodden.mdp.walks import Walks, checked_walks

DISCRIMINATOR_STEPS = 3  # for each step of the policy


@dataclass(frozen=True, eq=False)
class GailStep:
    """A policy, and the discriminator after training against it.

    discriminator: C [S, A], the chance that a pair is the learner's; `rewards` is −log C
    state_discriminator: [S], C averaged over the pairs that either takes in the state
    visits, demonstrated_visits: [S], discounted
    divergence: Jensen-Shannon, in nats from 0 to ln 2, between the occupancies that C was shown
    walks: the learner's walks in this step, if it learns from samples
    """

    iteration: int
    policy: Floats
    discriminator: Floats
    state_discriminator: Floats
    rewards: Floats
    visits: Floats
    demonstrated_visits: Floats
    divergence: float
    walks: Walks | None


def gail(
    mdp: MDP,
    walks: Walks,
    seed: "Seed | np.random.Generator" = 0,
    *,
    steps: int = 50,
    samples: int | None = None,
    step_size: float = 1.0,
) -> Iterator[GailStep]:
    """Yields the random walker, then each of `steps` turns of the game.

    samples: learn from this many walks of its own a step, and not from exact occupancies
    step_size: of the first policy step; later ones shrink, so that the game settles
    """
    walks, random = checked_walks(mdp, walks), generator(seed)
    target = target_of(mdp, walks, min(mdp.discount, discount_spanning(walks, 2)))
    critic = (
        ExactCritic(target.mdp)
        if samples is None
        else SampledCritic(target.mdp, whole_number("samples", samples, 1, MOST_WALKS), random)
    )
    return _play(
        target, critic, whole_number("steps", steps), positive_number("step_size", step_size)
    )


def _play(target: Target, critic: Critic, steps: int, step_size: float) -> Iterator[GailStep]:
    mdp = target.mdp
    logits = mdp.forbid(np.zeros((mdp.n_actions, mdp.n_states)))  # the policy's; all are [A, S]
    scores = np.zeros_like(logits)  # the discriminator's log odds
    for iteration in range(steps + 1):
        policy = soft_maximum(logits)[1]
        learner, onward = critic.follow(policy, target.cut)
        expert = target.visits.T + onward  # the learner finishes the walks that were cut short

        # The discriminator climbs its log-likelihood, each pair in proportion to its own data.
        both = learner + expert
        share = _ratio(learner, both)
        for _ in range(DISCRIMINATOR_STEPS):
            scores += 4 * (share - _sigmoid(scores)) * (both > 0)
        rewards = np.logaddexp(0, -scores)

        chance = _sigmoid(scores)
        yield GailStep(
            iteration=iteration,
            policy=policy.T,
            discriminator=chance.T,
            state_discriminator=_ratio((chance * both).sum(axis=0), both.sum(axis=0)),
            rewards=rewards.T,
            visits=learner.sum(axis=0),
            demonstrated_visits=expert.sum(axis=0),
            divergence=jensen_shannon(learner, expert),
            walks=critic.walks,
        )

        # The policy takes a natural gradient step on that reward, bounded in each state.
        advantages = critic.advantages(rewards) * (mdp.allowed.T & ~mdp.terminal)
        advantages /= np.maximum(np.abs(advantages).max(axis=0), 1)
        logits = logits + step_size / np.sqrt(1 + iteration / 10) * advantages


def jensen_shannon(first: Floats, second: Floats) -> float:
    """The divergence, in nats, between two tables of visits, each scaled to sum to 1."""
    p, q = first / first.sum(), second / second.sum()
    halves = (x[x > 0] @ np.log(2 * x[x > 0] / (p + q)[x > 0]) for x in (p, q))
    return max(float(sum(halves)) / 2, 0.0)


def _ratio(part: Floats, whole: Floats) -> Floats:
    return np.divide(part, whole, out=np.full_like(whole, 0.5), where=whole > 0)


def _sigmoid(scores: Floats) -> Floats:
    return (1 + np.tanh(scores / 2)) / 2

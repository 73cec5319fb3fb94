"""Sampling walks from a policy."""

import numpy as np
from numpy.typing import ArrayLike

from trodden.arrays import Indices
from trodden.checks import Seed, distribution, generator, whole_number
from trodden.errors import TroddenError
from trodden.mdp.model import MDP
from trodden.mdp.walks import Walks

MOST_WALKS = 10_000_000
MOST_STEPS = 50_000_000  # over all the walks
LONGEST_WALK = 1_000_000


def rollouts(
    mdp: MDP,
    policy: ArrayLike,
    count: int,
    seed: "Seed | np.random.Generator" = 0,
    *,
    max_steps: int | None = None,
    start: ArrayLike | None = None,
) -> Walks:
    """`count` walks, all stepped together, each until a terminal state or `max_steps`.

    `max_steps` defaults to the length of a policy with a time axis, or else to `mdp.max_steps`.
    """
    count, random = whole_number("count", count, 0, MOST_WALKS), generator(seed)
    table = mdp.checked_policy(policy)
    timed = table.ndim == 3
    if max_steps is None:
        max_steps = len(table) if timed else mdp.max_steps
    max_steps = whole_number("max_steps", max_steps, 1, len(table) if timed else LONGEST_WALK)
    too_many = TroddenError(f"{count:,} walks like these pass the limit of {MOST_STEPS:,} steps")
    if not mdp.terminal.any() and count * max_steps > MOST_STEPS:
        raise too_many

    # Dividing by the total makes it exactly 1, so no impossible choice is ever drawn.
    running = np.cumsum(table, axis=-1)
    thresholds = (running[..., :-1] / running[..., -1:]).swapaxes(-1, -2).copy()
    starts = np.cumsum(mdp.start if start is None else distribution("start", start, mdp.n_states))
    states = np.searchsorted(starts / starts[-1], random.random(count), side="right")

    walkers, going = np.arange(count), ~mdp.terminal
    steps: list[tuple[Indices, Indices, Indices]] = []
    taken = 0
    for time in range(max_steps):
        still = going[states]
        walkers, states = walkers[still], states[still]
        if not len(walkers):
            break
        if (taken := taken + len(walkers)) > MOST_STEPS:
            raise too_many
        choice, luck = random.random((2, len(walkers)))
        now = thresholds[time] if timed else thresholds
        actions = (now.take(states, axis=1) <= choice).sum(axis=0)
        steps.append((walkers, states, actions))
        states = mdp.dynamics.sample(states, actions, luck)
    return _by_walk(steps, count)


def _by_walk(steps: list[tuple[Indices, Indices, Indices]], count: int) -> Walks:
    nothing = np.zeros(0, dtype=np.intp)
    walkers, states, actions = (
        np.concatenate([nothing, *(step[part] for step in steps)]) for part in range(3)
    )
    offsets = np.append(0, np.cumsum(np.bincount(walkers, minlength=count)))
    times = np.repeat(np.arange(len(steps)), [len(step[0]) for step in steps])
    order = np.empty_like(walkers)
    order[offsets[walkers] + times] = np.arange(len(walkers))
    return Walks(states[order], actions[order], offsets)

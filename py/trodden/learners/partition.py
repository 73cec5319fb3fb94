"""The partition function Z(s) = Σ_τ P(τ's moves) exp(return of τ), over the paths from a state."""

from dataclasses import dataclass
from functools import reduce
from operator import add

import numpy as np

from trodden.arrays import Floats, Indices
from trodden.mdp.model import MDP, SHORTEST_WALK_LIMIT
from trodden.mdp.rollouts import rollouts
from trodden.mdp.soft import soft_maximum
from trodden.mdp.sparse import sum_by
from trodden.mdp.walks import Walks, checked_walks

SAMPLES_PER_GROUP = 16  # at least, on average


@dataclass(frozen=True, eq=False)
class Estimate:
    """Importance sampling, for groups of samples that each have a Z of their own.

    log_partition: log Z, averaged over the groups
    importance: [M], each sample's weight; they sum to 1
    effective_size: the number of equally weighted samples that these are worth, at most M
    """

    log_partition: float
    importance: Floats
    effective_size: float


def estimate_partition(
    returns: Floats, log_chances: Floats, groups: Indices, shares: Floats
) -> Estimate:
    """Z ≈ the mean of exp(return) / q(τ), for M paths drawn with chances q, in groups 0 to G − 1.

    `shares` [G] say how much each group counts.
    """
    logs, tops = returns - log_chances, np.full(len(shares), -np.inf)
    np.maximum.at(tops, groups, logs)
    ratios = np.exp(logs - tops[groups])
    totals = sum_by(groups, ratios, len(shares))
    within, shares = ratios / totals[groups], shares / shares.sum()
    return Estimate(
        log_partition=float(shares @ (tops + np.log(totals / np.bincount(groups)))),
        importance=within * shares[groups],
        effective_size=float((1 / sum_by(groups, within**2, len(shares))).sum()),
    )


@dataclass(frozen=True, eq=False)
class Samples:
    """M walks with their discounted feature `counts` [M, K], grouped by start and step limit."""

    walks: Walks
    counts: Floats
    groups: Indices
    shares: Floats

    def log_chances(self, policy: Floats) -> Floats:
        """[M]: of the actions alone, undiscounted, since the chances of the moves cancel."""
        with np.errstate(divide="ignore"):
            logs = np.log(policy[self.walks.states, self.walks.actions])
        return np.add.reduceat(np.maximum(logs, -700), self.walks.offsets[:-1])

    def estimate(self, returns: Floats, sampler: Floats) -> Estimate:
        return estimate_partition(returns, self.log_chances(sampler), self.groups, self.shares)

    def spread(self, importance: Floats) -> Floats:
        """[K, K]: the weighted covariance of the counts within a group."""
        means = np.zeros((len(self.shares), self.counts.shape[1]))
        np.add.at(means, self.groups, importance[:, None] * self.counts)
        centred = (
            self.counts
            - (means / sum_by(self.groups, importance, len(means))[:, None])[self.groups]
        )
        return (centred.T * importance) @ centred


class Paths:
    """The paths that the walks might have taken: from their starts, and cut short as they were."""

    def __init__(self, mdp: MDP, walks: Walks) -> None:
        walked = np.bincount(walks.walk_ids[~mdp.terminal[walks.states]], minlength=len(walks))
        self.mdp, self.walks = mdp, checked_walks(mdp, walks[walked > 0])
        firsts, lasts = self.walks.offsets[:-1], self.walks.offsets[1:] - 1
        lengths, longest = self.walks.lengths, int(walks.lengths.max())
        ending = mdp.dynamics.expect(mdp.terminal.astype(np.float64))
        cut = ending[self.walks.actions[lasts], self.walks.states[lasts]] == 0
        usual = longest if cut[lengths == longest].any() else max(2 * longest, SHORTEST_WALK_LIMIT)
        limits, starts = np.where(cut, lengths, usual), self.walks.states[firsts]
        self._starts = {
            limit: np.bincount(starts[limits == limit], minlength=mdp.n_states) / len(starts)
            for limit in sorted(set(limits.tolist()))
        }

    def draw(self, policy: Floats, count: int, random: "np.random.Generator") -> Samples:
        """About `count` walks; more where there are many starts."""
        mdp, batches, keys = self.mdp, [], []
        for place, (limit, start) in enumerate(self._starts.items()):
            size = max(round(count * start.sum()), SAMPLES_PER_GROUP * int((start > 0).sum()))
            even = (start / start.sum() + (start > 0) / np.count_nonzero(start)) / 2
            batches.append(rollouts(mdp, policy, size, random, max_steps=limit, start=even))
            keys.append(place * mdp.n_states + batches[-1].states[batches[-1].offsets[:-1]])
        walks = reduce(add, batches)
        drawn, groups = np.unique(np.concatenate(keys), return_inverse=True)
        discounts = np.float_power(mdp.discount, np.arange(walks.lengths.max()))[walks.times]
        paid = mdp.features[walks.states, walks.actions] * discounts[:, None]
        shares = np.concatenate(list(self._starts.values()))[drawn]
        return Samples(walks, np.add.reduceat(paid, walks.offsets[:-1]), groups, shares)

    def log_partition(self, weights: Floats) -> float:
        """The exact log Z, averaged over the walks."""
        return sum(
            float(start @ log_partitions(self.mdp, weights, limit))
            for limit, start in self._starts.items()
        )


def log_partitions(mdp: MDP, weights: Floats, max_steps: int) -> Floats:
    """[S]: log Z over every path, each stopping at a terminal state or after `max_steps`."""
    outcomes = mdp.dynamics.outcomes
    firsts = np.searchsorted(outcomes.pairs, np.arange(mdp.allowed.size))
    rewards, logs = mdp.rewards(weights).T, np.zeros(mdp.n_states)
    for time in reversed(range(max_steps)):
        ahead = logs[outcomes.successors]
        top = np.maximum.reduceat(ahead, firsts)
        rest = np.add.reduceat(outcomes.probabilities * np.exp(ahead - top[outcomes.pairs]), firsts)
        q = mdp.discount**time * rewards + (top + np.log(rest)).reshape(rewards.shape)
        logs = soft_maximum(mdp.forbid(q))[0] * ~mdp.terminal
    return logs

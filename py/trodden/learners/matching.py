"""What the learners that match the expert's visits take from the walks."""

from dataclasses import dataclass

from trodden.arrays import Floats
from trodden.mdp.model import MDP
from trodden.mdp.walks import Walks


@dataclass(frozen=True, eq=False)
class Target:
    """An average walk.

    mdp: the model, starting where the walks start, with a discount below 1
    visits: [S, A], discounted, with those that a finished walk goes on paying its terminal state
    cut: [S], discounted: where the walks that were cut short would have gone on from
    """

    mdp: MDP
    visits: Floats
    cut: Floats


def target_of(mdp: MDP, walks: Walks, discount: float) -> Target:
    mdp = mdp.replace(start=walks.start_distribution(mdp), discount=discount)
    onward = walks.onward_distribution(mdp)
    visits = walks.mean_visits(mdp)
    resting = (visits.sum(axis=1) + onward / (1 - discount))[:, None] * mdp.uniform_policy()
    visits[mdp.terminal] = resting[mdp.terminal]
    return Target(mdp, visits, onward * ~mdp.terminal)


def discount_spanning(walks: Walks, times: float) -> float:
    """A discount that looks `times` as far ahead as the longest walk, and 20 steps at least."""
    return 1 - 1 / max(times * int(walks.lengths.max()), 20)

"""Where the experiments take place: by default, the chapter's two parks."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from trodden.arrays import Floats
from trodden.mdp.model import MDP
from trodden.mdp.rollouts import rollouts
from trodden.mdp.walks import Walks
from trodden.studies.study import Series
from trodden.studies.trials import Measurements
from trodden.worlds.park import TRUE_WEIGHTS, Park
from trodden.worlds.site import Site
from trodden.worlds.surroundings import surroundings

EXPERT_A, RANDOM_A = Series("Expert", "expert in A"), Series("Random", "random walker in A")
EXPERT_B, RANDOM_B = Series("Expert", "expert in B"), Series("Random", "random walker in B")


def _chapters(name: str) -> Site:
    park = Park.named(name)
    return Site(park, park.mdp(), np.array(TRUE_WEIGHTS))


@dataclass(frozen=True, eq=False)
class Setting:
    """The walks are taken at `home`, park A. What they teach is also tried `away`, in park B."""

    home: Site = field(default_factory=lambda: _chapters("A"))
    away: Site = field(default_factory=lambda: _chapters("B"))

    @cached_property
    def is_the_chapters(self) -> bool:
        def facts(site: Site) -> object:
            slipping = site.mdp.dynamics.outcomes.probabilities.tolist()
            rules = (site.mdp.discount, site.true_weights.tolist(), slipping)
            return site.park.text, site.park.starts.tolist(), rules

        return [facts(self.home), facts(self.away)] == [facts(_chapters(name)) for name in "AB"]

    @cached_property
    def features(self) -> Floats:
        """For the policy class that generalises."""
        return surroundings(self.home.park)

    @property
    def same_shape(self) -> bool:
        """Whether a table of actions for one park can be tried in the other."""
        return self.home.park.cells.shape == self.away.park.cells.shape

    @cached_property
    def everywhere(self) -> MDP:
        """Park A with walkers starting in every cell."""
        return self.home.mdp.replace(start=self.home.park.mdp(start="all").start)

    def walks(self, count: int, random: "np.random.Generator", every_cell: bool = False) -> Walks:
        mdp = self.everywhere if every_cell else self.home.mdp
        return rollouts(mdp, self.home.expert.policy, count, random)

    def ranks_right(self, weights: Floats) -> bool:
        """Whether every terrain that is truly better than another has the higher weight."""
        true, learned = self.home.true_weights[:-1], weights[:-1]
        return bool((learned[:, None] > learned)[true[:, None] > true].all())

    def baselines(self) -> Measurements:
        for site, expert, walker in (
            (self.home, EXPERT_A, RANDOM_A),
            (self.away, EXPERT_B, RANDOM_B),
        ):
            yield expert.measure, site.expert_value
            yield walker.measure, site.random_value

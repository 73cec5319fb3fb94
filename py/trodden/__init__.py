"""Trodden learns what walkers want from where they walk."""

from importlib import import_module
from typing import TYPE_CHECKING

from trodden.errors import NoFiniteAnswerError, TroddenError
from trodden.mdp.bellman import Plan
from trodden.mdp.model import MDP
from trodden.mdp.occupancy import (
    evaluate,
    feature_expectations,
    forward_pass,
    occupancy,
    pair_occupancy,
    policy_values,
)
from trodden.mdp.planning import plan, plan_rewards, policy_iteration, value_iteration
from trodden.mdp.rollouts import rollouts
from trodden.mdp.soft import soft_plan, soft_plan_rewards
from trodden.mdp.walks import Walks
from trodden.worlds.gymnasium import from_gymnasium
from trodden.worlds.park import Park
from trodden.worlds.surroundings import surroundings

if TYPE_CHECKING:
    from trodden.formats.files import (
        load_model,
        read_map,
        read_tracks,
        save_footfall,
        save_model,
        save_picture,
        save_routes,
    )
    from trodden.learners.clone import clone, clone_elsewhere, clone_steps
    from trodden.learners.dagger import dagger
    from trodden.learners.fit import Fit
    from trodden.learners.fit_reward import fit_reward, fit_reward_steps
    from trodden.learners.gail import gail
    from trodden.learners.guided_cost import guided_cost
    from trodden.learners.max_entropy import max_entropy
    from trodden.learners.max_entropy_listed import max_entropy_listed
    from trodden.learners.max_margin import max_margin
    from trodden.learners.smile import smile
    from trodden.routes import (
        Predictor,
        RouteModel,
        TerrainMap,
        Tracks,
        example_scene,
        fit_routes,
        fit_routes_steps,
        prepare_scenes,
        score_routes,
    )
else:
    _LATER = (
        "learners.clone",
        "learners.dagger",
        "learners.fit",
        "learners.fit_reward",
        "learners.gail",
        "learners.guided_cost",
        "learners.max_entropy",
        "learners.max_entropy_listed",
        "learners.max_margin",
        "learners.smile",
        "routes",
        "formats.files",
    )

    def __getattr__(name):
        """Learners, routes and files are imported on first use, to keep the start quick."""
        for home in _LATER if name in __all__ else ():
            if found := getattr(import_module(f"trodden.{home}"), name, None):
                return globals().setdefault(name, found)
        raise AttributeError(f"module 'trodden' has no attribute {name!r}")

    def __dir__():
        return __all__


__all__ = [
    "MDP",
    "Fit",
    "NoFiniteAnswerError",
    "Park",
    "Plan",
    "Predictor",
    "RouteModel",
    "TerrainMap",
    "Tracks",
    "TroddenError",
    "Walks",
    "clone",
    "clone_elsewhere",
    "clone_steps",
    "dagger",
    "evaluate",
    "example_scene",
    "feature_expectations",
    "fit_reward",
    "fit_reward_steps",
    "fit_routes",
    "fit_routes_steps",
    "forward_pass",
    "from_gymnasium",
    "gail",
    "guided_cost",
    "load_model",
    "max_entropy",
    "max_entropy_listed",
    "max_margin",
    "occupancy",
    "pair_occupancy",
    "plan",
    "plan_rewards",
    "policy_iteration",
    "policy_values",
    "prepare_scenes",
    "read_map",
    "read_tracks",
    "rollouts",
    "save_footfall",
    "save_model",
    "save_picture",
    "save_routes",
    "score_routes",
    "smile",
    "soft_plan",
    "soft_plan_rewards",
    "surroundings",
    "value_iteration",
]

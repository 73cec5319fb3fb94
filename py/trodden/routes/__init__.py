"""Routes over real ground: learn them from recorded tracks, predict them and score them."""

from trodden.routes.example import blank_map, example_scene
from trodden.routes.fitting import RouteFit, fit_routes, fit_routes_steps
from trodden.routes.model import ClassCost, RouteModel, RouteStyle
from trodden.routes.prediction import Prediction, Predictor
from trodden.routes.scenes import Scene, Tally, prepare_scenes
from trodden.routes.scoring import Score, score_routes
from trodden.worlds.terrain_map import TerrainMap
from trodden.worlds.tracks import Tracks

__all__ = [
    "ClassCost",
    "Prediction",
    "Predictor",
    "RouteFit",
    "RouteModel",
    "RouteStyle",
    "Scene",
    "Score",
    "Tally",
    "TerrainMap",
    "Tracks",
    "blank_map",
    "example_scene",
    "fit_routes",
    "fit_routes_steps",
    "prepare_scenes",
    "score_routes",
]

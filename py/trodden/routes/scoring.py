"""How well a model foresees walks that it was not fitted to."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from trodden.arrays import Floats
from trodden.routes.expected_route import expected_routes
from trodden.routes.grids import in_frame
from trodden.routes.lines import modified_hausdorff
from trodden.routes.model import RouteModel
from trodden.routes.path_sums import PathSums
from trodden.routes.scenes import Scene, Tally, prepare_scenes
from trodden.worlds.terrain_map import TerrainMap
from trodden.worlds.tracks import Tracks


@dataclass(frozen=True)
class Score:
    """Lower is better throughout.

    `nll` is the negative log-likelihood per step. `distance` is the mean modified Hausdorff
    distance from each recorded walk to the expected route between its ends, in `unit`s. "Blind" is
    the same model with one cost for all open ground. A straight line has no likelihood. `ratio` is
    `distance` over `distance_straight`, and None if the walks are all dead straight.
    """

    walks: int
    steps: int
    unit: str
    nll: float
    nll_blind: float
    distance: float
    distance_blind: float
    distance_straight: float
    ratio: float | None
    tallies: list[Tally]


def score_routes(model: RouteModel, pairs: Sequence[tuple[TerrainMap, Tracks]]) -> Score:
    """Score a model on maps with their tracks, beside both baselines."""
    for terrain, tracks in pairs:
        model.check_map(in_frame(terrain, tracks.frame))
    scenes = prepare_scenes(pairs, model.cell_size)
    walks = sum(len(scene.walks) for scene in scenes)
    steps = sum(len(walk) - 1 for scene in scenes for walk in scene.walks)
    totals = np.sum([_totals(model, scene) for scene in scenes if scene.walks], axis=0)
    nll, nll_blind = (totals[:2] / steps).tolist()
    distance, blind, straight = (totals[2:] * model.cell_size / walks).tolist()
    ratio = distance / straight if straight > 1e-6 * model.cell_size else None
    tallies = [scene.tally for scene in scenes]
    return Score(
        walks, steps, model.unit, nll, nll_blind, distance, blind, straight, ratio, tallies
    )


def _totals(model: RouteModel, scene: Scene) -> list[float]:
    """Summed over walks: the two negative log-likelihoods, then the three distances in cells."""
    costs = model.cell_costs(scene.grid.names)
    flat = np.full_like(costs, -model.blind_weight * model.cell_size)
    points = np.array([line[[0, -1]] for line in scene.recorded])

    def surprise(sums: PathSums) -> float:
        return float(scene.lengths.sum(axis=0) @ sums.costs + sums.log_totals(scene.ends).sum())

    def distance(lines: Sequence[Floats | None]) -> float:
        pairs = zip(scene.recorded, lines, strict=True)
        return sum(modified_hausdorff(walk, line) for walk, line in pairs if line is not None)

    blind = PathSums.finite(scene.lattice, flat)
    styled = PathSums.finite(scene.lattice, costs, model.style)
    return [
        surprise(PathSums.finite(scene.lattice, costs)),
        surprise(blind),
        distance(expected_routes(styled, scene.ends, points)),
        distance(expected_routes(blind, scene.ends, points)),
        distance(list(points)),
    ]

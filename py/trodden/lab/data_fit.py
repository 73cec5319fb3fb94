"""The data view's fit, for all tracks or by group, and its score on tracks that it has not seen."""

from collections.abc import Iterator
from functools import reduce
from operator import or_

from trodden.errors import TroddenError
from trodden.formats.model_file import SavedModel, parse_model, write_model
from trodden.lab.data_scenes import SceneSpec, Upload, legend_of, pairs_of, remembered, scenes_of
from trodden.lab.data_sheet import MOST_GROUPS
from trodden.routes import (
    RouteFit,
    RouteModel,
    Score,
    fit_routes,
    fit_routes_steps,
    prepare_scenes,
    score_routes,
)

__all__ = ["describe", "fit", "groups", "score"]

_HELD_OUT_OF = 5


def _described(model: RouteModel) -> dict[str, object]:
    return {
        "costs": model.costs(),
        "walks": model.walks_used,
        "cell_size": model.cell_size,
        "unit": model.unit,
        "converged": model.converged,
        "assumption": model.assumption,
    }


def describe(model: Upload) -> dict[str, object]:
    return _described(parse_model(model["data"], model["name"]).model)


def fit(scenes: list[SceneSpec], cell_size: float | None) -> Iterator[dict[str, object]]:
    """Each step of the fit. The last carries the model as the file that would be saved."""
    legend = reduce(or_, map(legend_of, scenes))
    steps = fit_routes_steps(scenes_of(scenes, cell_size))
    step: RouteFit | None = next(steps)
    while step:
        following = next(steps, None)
        file = None if following else write_model(SavedModel(step.model, legend))
        extra = {"log_likelihood": step.log_likelihood, "last": not following, "file": file}
        yield _described(step.model) | extra
        step = following


def groups(model: Upload, scenes: list[SceneSpec], column: str) -> Iterator[dict[str, object]]:
    """One fit for each value of a column, on the cells of the model that was fitted to them all."""
    cell_size = parse_model(model["data"], model["name"]).model.cell_size
    pairs = [pair for pair in pairs_of(scenes) if column in pair[1].columns]
    values = sorted({value for _, tracks in pairs for value in tracks.values(column)})[:MOST_GROUPS]
    results: list[dict[str, object]] = []
    for value in values:
        yield {"progress": len(results) / len(values)}
        chosen = [SceneSpec({**scene, "where": (column, value)}) for scene in scenes]
        results.append({"value": value} | _group(chosen, cell_size))
    yield {"result": results}


@remembered(MOST_GROUPS)
def _group(scenes: list[SceneSpec], cell_size: float) -> dict[str, object]:
    try:
        return _described(fit_routes(prepare_scenes(pairs_of(scenes), cell_size)).model)
    except TroddenError as error:
        return {"problem": str(error), "costs": [], "walks": 0}


def score(model: Upload, scenes: list[SceneSpec], split: bool) -> Iterator[dict[str, object]]:
    """The model on the scenes. With `split` it has seen them, so another is fitted to most of
    their tracks and scored on the rest."""
    yield {"progress": 0.0}
    yield {"result": _score(model, scenes, split)}


@remembered(1)
def _score(model: Upload, scenes: list[SceneSpec], split: bool) -> Score:
    fitted = parse_model(model["data"], model["name"]).model
    pairs = pairs_of(scenes)
    if split:
        held = [tracks.owners % _HELD_OUT_OF == _HELD_OUT_OF - 1 for _, tracks in pairs]
        if not any(mask.any() for mask in held):
            raise TroddenError(f"Holding tracks out needs at least {_HELD_OUT_OF} of them.")
        marked = list(zip(pairs, held, strict=True))
        seen = [(terrain, tracks.select(~mask)) for (terrain, tracks), mask in marked]
        pairs = [(terrain, tracks.select(mask)) for (terrain, tracks), mask in marked if mask.any()]
        fitted = fit_routes(prepare_scenes(seen, fitted.cell_size)).model
    return score_routes(fitted, pairs)

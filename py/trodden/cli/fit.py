"""Learn what each kind of ground costs to cross, from recorded tracks.

Repeat --map and --walks to pool several scenes.
"""

import argparse
from collections import deque
from dataclasses import asdict, replace

from trodden.cli import inputs
from trodden.cli.inputs import Site, naming
from trodden.cli.terminal import progress, say, say_json, say_table, tell, working
from trodden.errors import TroddenError
from trodden.formats.disk import check_outputs, write_files
from trodden.formats.model_file import SavedModel, write_model
from trodden.routes import RouteFit, Scene, fit_routes_steps, prepare_scenes
from trodden.routes.scenes import GPS_ACCURACY

EXAMPLES = """\
  trodden fit --map map.asc --walks walks.csv --legend legend.csv --out model.json
  trodden fit --map map.png --walks walks.csv --scale 0.03 --where label=Biker
  trodden fit --map map.asc --walks walks.csv --group-by label
  trodden fit --map north.asc --walks north.gpx --map south.asc --walks south.gpx --json"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    inputs.add_arguments(parser)
    option = parser.add_argument_group("fit")
    option.add_argument(
        "--cell-size",
        type=inputs.positive,
        metavar="SIZE",
        help="in metres, or pixels for a map with no scale (default: chosen from the map)",
    )
    option.add_argument(
        "--accuracy",
        type=float,
        metavar="ERROR",
        help="the usual error of a position, in the same unit "
        f"(default: {GPS_ACCURACY:g} m for longitude and latitude, otherwise 0)",
    )
    either = option.add_mutually_exclusive_group()
    either.add_argument("--group-by", metavar="COLUMN", help="fit each of its values apart")
    either.add_argument("--out", metavar="MODEL", help="save the model as JSON")
    option.add_argument("--json", action="store_true", help="print the result as JSON")


def run(arguments: argparse.Namespace) -> None:
    check_outputs([arguments.out], inputs.input_paths(arguments))
    terrains, legend = inputs.read_maps(arguments)
    sites = [
        replace(site, tracks=site.tracks.with_accuracy(arguments.accuracy))
        for site in inputs.read_sites(arguments, terrains)
    ]
    if arguments.group_by:
        _run_groups(sites, arguments)
        return
    fit, scenes = _fit(sites, arguments.cell_size)
    if arguments.out:
        write_files({arguments.out: write_model(SavedModel(fit.model, legend))})
    if arguments.json:
        say_json(_summary(fit, scenes))
    else:
        _report(fit)


def _run_groups(sites: list[Site], arguments: argparse.Namespace) -> None:
    groups: dict[str, list[Site]] = {}
    for site in sites:
        with naming(site.name):
            for value, tracks in site.tracks.groups(arguments.group_by).items():
                name = f"{site.name}, {arguments.group_by} = {value}"
                groups.setdefault(value, []).append(replace(site, name=name, tracks=tracks))
    fits = {}
    for value, members in groups.items():
        try:
            fits[value] = _fit(members, arguments.cell_size)
        except TroddenError as error:
            tell(f"{error} The group is left out.")
    if not fits:
        raise TroddenError(f"no value of {arguments.group_by} has walks that can be fitted")
    if arguments.json:
        say_json({"groups": {value: _summary(*result) for value, result in fits.items()}})
        return
    for value, (fit, _) in fits.items():
        say(f"== {arguments.group_by} = {value}")
        _report(fit)
        say()


def _fit(sites: list[Site], cell_size: float | None) -> tuple[RouteFit, list[Scene]]:
    with naming("; ".join(site.name for site in sites)):
        with working("turning tracks into walks"):
            scenes = prepare_scenes([(site.terrain, site.tracks) for site in sites], cell_size)
        (fit,) = deque(progress(fit_routes_steps(scenes), "fitting"), maxlen=1)
        with working("finding intervals and bounds"):
            converged = fit.model.converged
    for site, scene in zip(sites, scenes, strict=True):
        tell(f"{site.name}: {scene.tally}")
    if not converged:
        tell("The fit did not converge, so its figures are provisional.")
    return fit, scenes


def _summary(fit: RouteFit, scenes: list[Scene]) -> dict[str, object]:
    model = fit.model
    return {
        "weights": dict(model.weights),
        "converged": fit.converged,
        "walks_used": model.walks_used,
        "cell_size": model.cell_size,
        "unit": model.unit,
        "accuracy": model.accuracy,
        "log_likelihood": fit.log_likelihood,
        "costs": [asdict(cost) for cost in model.costs()],
        "scenes": [asdict(scene.tally) for scene in scenes],
    }


def _report(fit: RouteFit) -> None:
    model = fit.model
    walks = f"{model.walks_used:,} walk{'s' * (model.walks_used != 1)}"
    say(f"Fitted to {walks}, on {model.cell_size:.4g}-{model.unit} cells.")
    say()
    for cost in model.costs():
        say(cost.sentence)
    say()
    rows = [["class", "relative cost", "95% interval", f"reward per {model.unit}"]]
    for cost in model.costs():
        if cost.kind in ("cheapest", "estimate"):
            interval = f"{cost.low:.2f} to {cost.high:.2f}" if cost.kind == "estimate" else ""
            rows.append(
                [cost.name, f"{cost.ratio:.2f}", interval, f"{model.weights[cost.name]:.4g}"]
            )
        else:
            rows.append([cost.name, cost.kind + (f" {cost.low:.2f}" if cost.low else ""), "", ""])
    say_table(rows)
    say()
    say(model.assumption)

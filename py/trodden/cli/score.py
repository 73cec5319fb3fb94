"""Test a fitted model on walks that it has not seen, beside two baselines.

The baselines are the same model blind to terrain, and a straight line between each walk's ends.
"""

import argparse
from dataclasses import asdict

from trodden.cli import inputs
from trodden.cli.terminal import say, say_json, say_table, tell, working
from trodden.routes import score_routes

EXAMPLES = """\
  trodden score --model model.json --map other.asc --walks other.csv
  trodden score --model model.json --map map.png --walks walks.csv --where day=Sunday --json"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", required=True, help="saved by trodden fit --out")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    inputs.add_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    saved = inputs.read_model(arguments)
    terrains, _ = inputs.read_maps(arguments, saved.legend)
    sites = inputs.read_sites(arguments, terrains)
    with inputs.naming("; ".join(site.name for site in sites)), working("scoring"):
        score = score_routes(saved.model, [(site.terrain, site.tracks) for site in sites])
    for site, tally in zip(sites, score.tallies, strict=True):
        tell(f"{site.name}: {tally}")
    if arguments.json:
        say_json(asdict(score))
        return
    say(f"Scored on {score.walks:,} walks of {score.steps:,} steps in all. Lower is better.")
    say()
    say_table(
        [
            [
                "",
                "negative log-likelihood per step",
                f"modified Hausdorff distance ({score.unit}s)",
            ],
            ["this model", f"{score.nll:.3f}", f"{score.distance:.3f}"],
            ["blind to terrain", f"{score.nll_blind:.3f}", f"{score.distance_blind:.3f}"],
            ["straight line", "-", f"{score.distance_straight:.3f}"],
        ]
    )
    if score.ratio is not None:
        say()
        say(f"The model's error is {score.ratio:.2f} times a straight line's.")

"""Scores the route model on each campus site, fitted and tuned on the other three.

Run it from the checkout: .venv/bin/python -m bench.held_out
"""

import statistics
import sys
from dataclasses import replace
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from bench.campus import CAMPUS, read_scene
from trodden.routes import RouteStyle, fit_routes, prepare_scenes, score_routes

TITLES = (
    "Held-out site | Walks | NLL | NLL, blind | Distance | Blind | Straight | Ratio "
    "| Ratio, untuned | Sharpness, edge cost"
)


def main() -> None:
    if not CAMPUS.is_dir():
        raise SystemExit("The campus scenes are not in ../shared/data/campus.")
    sites: dict[str, list] = {}
    for folder in sorted(CAMPUS.glob("*_*")):
        sites.setdefault(folder.name.split("_")[0], []).append(read_scene(folder.name))
    print(f"| {TITLES} |\n|{'---|' * (TITLES.count('|') + 1)}")
    ratios = []
    for site, held_out in sites.items():
        others = [pair for name, pairs in sites.items() if name != site for pair in pairs]
        model = fit_routes(prepare_scenes(others)).model
        score = score_routes(model, held_out)
        untuned = score_routes(replace(model, style=RouteStyle()), held_out)
        ratios.append((score.ratio, untuned.ratio))
        print(
            f"| {site} | {score.walks} | {score.nll:.3f} | {score.nll_blind:.3f} "
            f"| {score.distance:.2f} m | {score.distance_blind:.2f} m "
            f"| {score.distance_straight:.2f} m | {score.ratio:.2f} | {untuned.ratio:.2f} "
            f"| {model.style.sharpness:g}, {model.style.edge_cost:g} |"
        )
    tuned, plain = (statistics.mean(column) for column in zip(*ratios, strict=True))
    print(f"| Mean of sites | | | | | | | **{tuned:.2f}** | {plain:.2f} | |")


if __name__ == "__main__":
    main()

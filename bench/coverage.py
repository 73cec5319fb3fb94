"""How often the route model's 95% intervals hold the truth, as simulated tracks get rougher.

Run it from the checkout: .venv/bin/python -m bench.coverage
"""

import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from grounds import drifted, patches, simulated, through
from trodden.arrays import Floats
from trodden.routes import Tracks, fit_routes, prepare_scenes

TRUTH = {"path": -4.0, "grass": -5.0, "mud": -6.5}
TRIALS = 400

Recorder = Callable[[Floats, np.random.Generator], Floats]


def exact(line: Floats, _: np.random.Generator) -> Floats:
    return line


def drifting(metres: float) -> Recorder:
    return lambda line, rng: drifted(line, metres, rng)


# The last number is the accuracy that the fit is told.
CASES: list[tuple[str, int, Recorder, float]] = [
    ("Exact", 40, exact, 0),
    ("Exact", 10, exact, 0),
    ("Exact", 1, exact, 0),
    ("A point every 0.5 m", 40, lambda line, _: through(line, 0.5), 0),
    ("There and back", 40, lambda line, _: through([*line, *line[-2::-1]], 0.5), 0),
    ("A point every 5 m", 40, lambda line, _: through(line, 5), 0),
    ("Drifting by 0.3 m", 40, drifting(0.3), 0.3),
    ("Drifting by 1 m", 40, drifting(1), 1),
    ("Drifting by 3 m", 40, drifting(3), 3),
    ("Drifting by 1 m, taken as 3 m", 40, drifting(1), 3),
    ("Drifting by 1 m, taken as exact", 40, drifting(1), 0),
]


def row(count: int, record: Recorder, accuracy: float) -> str:
    """Each claim is judged against the class that its own fit found cheapest."""
    terrain = patches(40, 40, patch=8)
    held, below, ratios = [], [], []
    for seed in range(TRIALS):
        rng = np.random.default_rng([seed, 1])
        lines = [line for line in simulated(terrain, 2 * count + 4, TRUTH, seed) if len(line) > 4]
        tracks = Tracks.from_lines([record(line, rng) for line in lines[:count]])
        costs = {
            cost.name: cost
            for cost in fit_routes(
                prepare_scenes([(terrain, tracks.with_accuracy(accuracy))])
            ).classes
        }
        (cheapest,) = (name for name, cost in costs.items() if cost.kind == "cheapest")
        for name, cost in costs.items():
            truth = TRUTH[name] / TRUTH[cheapest]
            if cost.low is not None:
                below.append(cost.low <= truth)
            if cost.kind == "estimate":
                held.append(cost.low <= truth <= cost.high)
        if cheapest == "path" and costs["mud"].kind == "estimate":
            ratios.append([getattr(costs["mud"], part) for part in ("ratio", "low", "high")])
    mud = "{:.2f} ({:.2f} to {:.2f})".format(*np.median(ratios, axis=0))
    return f"{mud} | {np.mean(held):.0%} | {np.mean(below):.0%}"


def main() -> None:
    print("| Record | Tracks | Cost of mud | Interval holds | Lower limit holds |")
    print("| --- " * 5 + "|")
    for title, count, record, accuracy in CASES:
        print(f"| {title} | {count} | {row(count, record, accuracy)} |", flush=True)


if __name__ == "__main__":
    main()

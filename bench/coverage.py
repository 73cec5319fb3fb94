"""How often the route model's 95% intervals hold the truth, as simulated tracks get rougher.

Run it from the checkout: .venv/bin/python -m bench.coverage
"""

import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np
from scipy.signal import lfilter

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from grounds import patches, simulated, through
from trodden.arrays import Floats
from trodden.routes import Tracks, fit_routes, prepare_scenes

TRUTH = {"path": -4.0, "grass": -5.0, "mud": -6.5}
TRIALS = 400
STRIDE = 1.4  # metres a second
MEMORY = 0.95  # the share of a receiver's error that is left a second later

Recorder = Callable[[Floats, np.random.Generator], Floats]


def exact(line: Floats, _: np.random.Generator) -> Floats:
    return line


def drifting(metres: float) -> Recorder:
    def record(line: Floats, rng: np.random.Generator) -> Floats:
        points = through(line, STRIDE)
        shocks = rng.normal(0, metres * np.sqrt(1 - MEMORY**2), (len(points) + 100, 2))
        return points + lfilter([1], [1, -MEMORY], shocks, axis=0)[100:]

    return record


CASES: list[tuple[str, int, Recorder]] = [
    ("Exact", 40, exact),
    ("Exact", 10, exact),
    ("Exact", 1, exact),
    ("A point every 0.5 m", 40, lambda line, _: through(line, 0.5)),
    ("There and back", 40, lambda line, _: through([*line, *line[-2::-1]], 0.5)),
    ("A point every 5 m", 40, lambda line, _: through(line, 5)),
    ("Drifting by 0.3 m", 40, drifting(0.3)),
    ("Drifting by 1 m", 40, drifting(1)),
    ("Drifting by 3 m", 40, drifting(3)),
]


def row(count: int, record: Recorder) -> str:
    """Each claim is judged against the class that its own fit found cheapest."""
    terrain = patches(40, 40, patch=8)
    held, below, ratios = [], [], []
    for seed in range(TRIALS):
        rng = np.random.default_rng([seed, 1])
        lines = [line for line in simulated(terrain, 2 * count + 4, TRUTH, seed) if len(line) > 4]
        tracks = Tracks.from_lines([record(line, rng) for line in lines[:count]])
        costs = {
            cost.name: cost for cost in fit_routes(prepare_scenes([(terrain, tracks)])).classes
        }
        (cheapest,) = (name for name, cost in costs.items() if cost.kind == "cheapest")
        for name, cost in costs.items():
            truth = TRUTH[name] / TRUTH[cheapest]
            if cost.low is not None:
                below.append(cost.low <= truth)
            if cost.kind == "estimate":
                held.append(cost.low <= truth <= cost.high)
        if cheapest == "path" and costs["mud"].kind == "estimate":
            ratios.append(costs["mud"].ratio)
    return f"{np.median(ratios):.2f} | {np.mean(held):.0%} | {np.mean(below):.0%}"


def main() -> None:
    print("| Record | Tracks | Cost of mud | Interval holds | Lower limit holds |")
    print("| --- " * 5 + "|")
    for title, count, record in CASES:
        print(f"| {title} | {count} | {row(count, record)} |", flush=True)


if __name__ == "__main__":
    main()

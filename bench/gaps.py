"""Prints how much of the gap from a random walker to the expert each learner closes."""

import sys
from collections import defaultdict
from itertools import cycle
from pathlib import Path

import numpy as np

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from bench.library import gap_closed, learners, random_site

SHAPES = ((6, 11), (12, 7), (10, 10), (5, 14))


def main() -> None:
    closed = defaultdict(list)
    for seed, shape in zip(range(1000, 1024), cycle(SHAPES)):
        site = random_site(shape, 0.95, seed)
        for name, learn in learners(site, seed).items():
            closed[name].append(gap_closed(site, learn()))
    print("| Learner | Mean | Worst |\n| --- | --- | --- |")
    for name, shares in closed.items():
        print(f"| {name} | {np.mean(shares):.0%} | {min(shares):.0%} |")


if __name__ == "__main__":
    main()

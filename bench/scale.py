"""Growth of `fit_reward`, each size in a fresh process."""

import multiprocessing
import resource
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor

import numpy as np

import trodden
from bench.rows import Row, timed


def measure(side: int, count: int, terrains: int) -> tuple[float, float, str]:
    """Seconds, the process's peak megabytes, and how near the fit is to the walkers' weights."""
    random = np.random.default_rng(0)
    letters = [chr(ord("α") + index) for index in range(terrains)]
    cells = random.choice(letters, (side, side))
    cells[0, -1] = "X"
    mdp = trodden.Park(cells, [(letter, letter) for letter in letters]).mdp(start="all")
    true = np.append(np.linspace(-1, -6, terrains), 10)
    walks = trodden.rollouts(mdp, trodden.soft_plan(mdp, true).policy, count, max_steps=60)
    seconds, fit = timed(lambda: trodden.fit_reward(mdp, walks), patience=2)
    error = np.ptp((fit.weights - true)[:-1])
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (1e6 if sys.platform == "darwin" else 1e3)
    state = "converged" if fit.converged else "NOT converged"
    return seconds, megabytes, f"{state}; terrain differences within {error:.2f}"


def in_fresh_process(side: int, count: int, terrains: int) -> tuple[float, float, str]:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(measure, side, count, terrains).result()


def rows() -> Iterator[Row]:
    sizes = {
        "64² park, 1,000 walks, 4 features": (64, 1000, 3),
        "Ten times the states": (202, 1000, 3),
        "Ten times the walks": (64, 10_000, 3),
        "Ten times the features": (64, 1000, 39),
        "512² park, 1,000 walks": (512, 1000, 3),
    }
    for work, size in sizes.items():
        seconds, megabytes, quality = in_fresh_process(*size)
        yield Row(work, seconds, quality=f"{megabytes:,.0f} MB; {quality}")
    yield Row("512² park, peak memory", megabytes, "2 GB", 2000, 1, unit="MB")

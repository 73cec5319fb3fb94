"""Repeating a random experiment, here or on any executor, and summing up what it measured."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from trodden.arrays import Floats
from trodden.checks import whole_number
from trodden.errors import TroddenError

if TYPE_CHECKING:
    from concurrent.futures import Executor

MOST_TRIALS = 100_000

Measurements = Iterator[tuple[str, ArrayLike]]
Trial = Callable[["np.random.Generator"], Measurements | Mapping[str, ArrayLike]]
"""Returns numbers or arrays by name, or yields the pairs as it goes; a name's last value counts."""
Outcome = dict[str, Floats]


def measure(trial: Trial, seed: int, index: int) -> Iterator[tuple[str, Floats]]:
    """Trial number `index`. Its randomness depends on that and the seed, not on where it runs."""
    measured = trial(np.random.default_rng([seed, index]))
    for name, value in measured.items() if isinstance(measured, Mapping) else measured:
        yield name, np.asarray(value, dtype=np.float64)


def _outcome(trial: Trial, seed: int, index: int) -> Outcome:
    return dict(measure(trial, seed, index))


def run_trials(
    trial: Trial, count: int, seed: int = 0, executor: "Executor | None" = None
) -> Iterator[Outcome]:
    """The outcomes of `count` trials, in order. They are the same with any `executor` or none."""
    indices = range(whole_number("trials", count, 1, MOST_TRIALS))
    work = partial(_outcome, trial, whole_number("seed", seed))
    return map(work, indices) if executor is None else executor.map(work, indices)


@dataclass(frozen=True, eq=False)
class Summary:
    """One measurement over `count` trials. `spread` is its standard deviation: NaN from one."""

    mean: Floats
    spread: Floats
    count: int

    @property
    def error(self) -> Floats:
        """The standard error of the mean."""
        return self.spread / np.sqrt(self.count)


def summarise(outcomes: Iterable[Outcome]) -> dict[str, Summary]:
    listed = list(outcomes)
    summaries = {}
    for name in listed[0] if listed else ():
        if any(name not in each or each[name].shape != listed[0][name].shape for each in listed):
            raise TroddenError(f"every trial must measure {name!r}, with the same shape")
        table = np.array([outcome[name] for outcome in listed])
        spread = table.std(axis=0, ddof=1) if len(table) > 1 else table[0] * np.nan
        summaries[name] = Summary(table.mean(axis=0), spread, len(table))
    return summaries

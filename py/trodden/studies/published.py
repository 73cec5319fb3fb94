"""The chapter's sampled figures, and whether ours agree with them."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from trodden.studies.copying import WALK_COUNTS
from trodden.studies.trials import Summary

FEWEST_TRIALS = 10  # below this the spread, and so every verdict, is too rough
TOLERANCE = 3  # standard errors; at 2, one of twenty sound figures would fail by chance


@dataclass(frozen=True)
class Figure:
    """The mean of the chapter's `trials`, given to the nearest `precision`."""

    label: str
    value: float
    trials: int
    measure: str
    index: int = 0
    precision: float = 0.01
    share: bool = False


@dataclass(frozen=True)
class Verdict:
    """`error` is the standard error of the difference, from the spread of our own trials.

    They agree if they differ by no more than `allowed`.
    """

    label: str
    published: float
    ours: float
    error: float
    allowed: float
    agrees: bool


_at = WALK_COUNTS.index
PUBLISHED = {
    "cloning": (
        Figure("Clone of 1 walk", -28, 20, "counting", _at(1), 1),
        Figure("Clone of 3 walks", -19.11, 20, "counting", _at(3)),
        Figure("Clone of 100 walks", -9.48, 20, "counting", _at(100)),
        Figure("Cells covered by 1 walk", 13, 20, "covered", _at(1), 1),
        Figure("Cells covered by 3 walks", 20, 20, "covered", _at(3), 1),
        Figure("Cells covered by 100 walks", 44, 20, "covered", _at(100), 1),
    ),
    "asking": (
        Figure("DAgger after 7 rounds", -9.84, 20, "dagger", 7),
        Figure("SMILe alone, 3 walks a round", -17.62, 10, "smile 3", -1),
        Figure("SMILe alone, 10 walks a round", -11.88, 10, "smile 10", -1),
        Figure("SMILe alone, 30 walks a round", -9.93, 10, "smile 30", -1),
    ),
    "recovering": (
        Figure("Maximum margin, first margin", 7.02, 1, "margin"),
        Figure("Maximum margin, last margin", 0.2, 1, "last margin"),
        Figure("Maximum margin, mixture", -10.36, 1, "mixture"),
        Figure(
            "MaxEnt, every cell, % ranked right", 100, 10, "ascent, every cell: ranked", share=True
        ),
        Figure(
            "MaxEnt, left edge, % ranked right", 70, 10, "ascent, left edge: ranked", share=True
        ),
    ),
    "transferring": (
        Figure("MaxEnt, every cell, in park A", -9.51, 10, "ascent, every cell: A"),
        Figure("MaxEnt, left edge, in park A", -9.65, 10, "ascent, left edge: A"),
        Figure("MaxEnt, every cell, in park B", -12.82, 10, "ascent, every cell: B"),
        Figure("MaxEnt, left edge, in park B", -13.94, 10, "ascent, left edge: B"),
        Figure("Clone of park A in park B", -22.27, 1, "clone: B"),
    ),
}


def judge(figure: Figure, summaries: Mapping[str, Summary]) -> Verdict:
    summary = summaries[figure.measure]
    ours, spread = (float(np.ravel(part)[figure.index]) for part in (summary.mean, summary.spread))
    if figure.share:  # a percentage near 100 shows too little spread, so pool the two
        pooled = float(np.average([figure.value, ours], weights=[figure.trials, summary.count]))
        spread = math.sqrt(pooled * (100 - pooled))
    error = spread * math.sqrt(1 / figure.trials + 1 / summary.count)
    # Student's correction, since the spread is itself an estimate.
    reach = TOLERANCE + (TOLERANCE**3 + TOLERANCE) / (4 * (summary.count - 1))
    precision = 100 / figure.trials if figure.share else figure.precision
    allowed = reach * error + precision / 2
    agrees = abs(ours - figure.value) <= allowed
    return Verdict(figure.label, figure.value, ours, error, allowed, agrees)

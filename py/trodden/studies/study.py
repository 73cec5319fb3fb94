"""A study: a trial to repeat, and how to chart its measurements on the page or in a file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from trodden.arrays import Floats
from trodden.studies.trials import Summary, Trial

BAND = 2  # standard errors either side of a mean


@dataclass(frozen=True)
class Series:
    """Shows the measurement named `measure`, against the mean of `against` if there is one."""

    label: str
    measure: str
    hue: int = 0
    dashed: bool = False
    against: str | None = None


@dataclass(frozen=True)
class Chart:
    """`lines` over the numbers `x`, `bars` over the names `x`, or `rows` of one number a series.

    levels: measurements that are the same in every trial, drawn as rules under their own names
    limits: what the measurement cannot pass, so its band does not either
    """

    kind: Literal["lines", "bars", "rows"]
    title: str
    x_label: str
    y_label: str
    series: Sequence[Series]
    x: Sequence[float] | Sequence[str] = ()
    levels: Sequence[Series] = ()
    log_x: bool = False
    log_y: bool = False
    limits: tuple[float, float] = (-np.inf, np.inf)


@dataclass(frozen=True)
class Study:
    trial: Trial
    charts: Sequence[Chart]


@dataclass(frozen=True, eq=False)
class Curve:
    series: Series
    x: Floats
    mean: Floats
    low: Floats
    high: Floats


def curves(chart: Chart, summaries: Mapping[str, Summary]) -> list[Curve]:
    """Each series' mean and band. One that has not been measured is empty."""
    drawn = []
    for series in chart.series:
        nothing = Summary(np.zeros(0), np.zeros(0), 1)
        summary = summaries.get(series.measure, nothing)
        mean, reach = np.atleast_1d(summary.mean, BAND * summary.error)
        if series.against:
            x = summaries.get(series.against, nothing).mean
        else:
            x = np.array(chart.x if chart.kind == "lines" else range(len(mean)), dtype=np.float64)
        low, high = np.clip([mean - reach, mean + reach], *chart.limits)
        drawn.append(Curve(series, x[: len(mean)], mean, low, high))
    return drawn

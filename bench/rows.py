"""What every benchmark returns, and how it times its work."""

import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Row:
    """One measurement. `ours` and `theirs` are in `unit`, and lower is better.

    `reach` is the least theirs / ours that meets the goal; without it the row only informs.
    `browser` is the same work inside Pyodide.
    """

    work: str
    ours: float
    beside: str = ""
    theirs: float | None = None
    reach: float | None = None
    quality: str = ""
    unit: str = "s"
    browser: float | None = None


def timed(work: Callable[[], T], patience: float = 1.0) -> tuple[float, T]:
    """The median seconds of repeated calls, and the last result. The first call only warms up,
    unless it alone uses up the `patience`."""
    seconds: list[float] = []
    while sum(seconds) < patience and len(seconds) < 300:
        began = time.perf_counter()
        result = work()
        seconds.append(time.perf_counter() - began)
    return statistics.median(seconds[1:] or seconds), result

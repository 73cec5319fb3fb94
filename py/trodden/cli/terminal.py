"""What commands say: results on standard output, messages and progress on standard error."""

import json
import math
import sys
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")


def printable(text: str) -> str:
    """Spell out control characters, so that a name from a file cannot steer the terminal."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


def say(line: str = "") -> None:
    """Print one line of the result."""
    print(printable(line))


def tell(line: str) -> None:
    """Print a message, always as one line."""
    print(printable(line), file=sys.stderr)


def say_table(rows: Sequence[Sequence[str]]) -> None:
    """Print aligned columns, the first to the left and the others to the right."""
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for first, *rest in cells:
        right = (cell.rjust(width) for cell, width in zip(rest, widths[1:], strict=True))
        print("  ".join([first.ljust(widths[0]), *right]).rstrip())


def say_json(result: object) -> None:
    """Print strict JSON, in which a number that is not finite is null."""
    print(json.dumps(_finite(result), indent=2, allow_nan=False))


def _finite(value: object) -> object:
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_finite(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _pause() -> float:
    return 0.2 if sys.stderr.isatty() else 2.0  # a log file keeps every redraw


def progress(
    items: Iterable[T], label: str, total: int | None = None, unit: str = "step"
) -> Iterable[T]:
    """Pass `items` through, with a bar once the work has lasted long enough to need one."""
    from tqdm import tqdm

    pause = _pause()
    return tqdm(items, label, total, leave=False, unit=unit, delay=2 * pause, mininterval=pause)


@contextmanager
def working(label: str) -> Iterator[None]:
    """Count the seconds of work that has no steps to count."""
    finished = threading.Event()

    def tick() -> None:
        if finished.wait(2 * _pause()):
            return
        from tqdm import tqdm

        with tqdm(desc=label, bar_format="{desc}: {elapsed}", leave=False) as clock:
            while not finished.wait(_pause()):
                clock.refresh()

    ticker = threading.Thread(target=tick, daemon=True)
    ticker.start()
    try:
        yield
    finally:
        finished.set()
        ticker.join()

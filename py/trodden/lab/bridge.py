"""Answers the page's requests: finds a lab function by name, calls it, and flattens the result."""

import dataclasses
import importlib
import sys
import time
import traceback
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from trodden.errors import TroddenError

# Pyodide turns None into undefined, and keeps a separate object for null.
if sys.platform == "emscripten":
    from pyodide.ffi import jsnull as NULL
else:
    NULL = None

# The worker reads no messages while Python runs, so a run's steps are made in short slices.
SLICE_SECONDS = 0.012

_runs: dict[int, Iterator[object]] = {}


def handle(request: Mapping[str, Any]) -> dict[str, object]:
    """The reply to a request of app/engine/protocol.ts: a value, or an error and its kind."""
    try:
        return {"value": to_page(_answer(from_page(request)))}
    except TroddenError as error:
        return {"error": "refused", "message": str(error)}
    except MemoryError:
        message = "Python ran out of memory. Try a smaller map or fewer walks."
        return {"error": "memory", "message": message}
    except Exception as error:
        message = f"Trodden met a fault of its own: {error!r}"
        return {"error": "fault", "message": message, "trace": traceback.format_exc()}


def _answer(request: Mapping[str, Any]) -> object:
    if request["kind"] == "call":
        return _call(request["name"], request["args"])
    # A run that ends or raises is not put back.
    run = _runs.pop(request["run"], None)
    if request["kind"] == "close":
        return None
    if run is None:
        run = iter(_call(request["name"], request["args"]))
        for _ in range(request["made"]):
            next(run)
    steps, done = _slice(run, request["count"])
    if not done:
        _runs[request["run"]] = run
    return {"steps": steps, "done": done}


def _call(name: str, args: Mapping[str, object]) -> Any:
    module_name, _, function = name.rpartition(".")
    module = importlib.import_module(f"trodden.lab.{module_name}")
    if function not in getattr(module, "__all__", ()):
        raise LookupError(f"{name} is not in its module's __all__")
    return getattr(module, function)(**args)


def _slice(run: Iterator[object], count: float) -> tuple[list[object], bool]:
    deadline = time.perf_counter() + SLICE_SECONDS
    steps = []
    for step in run:
        steps.append(to_page(step))
        if len(steps) >= count or time.perf_counter() > deadline:
            return steps, False
    return steps, True


def from_page(value: Any) -> Any:
    """A Uint8Array becomes bytes, and any other typed array a NumPy array."""
    if isinstance(value, dict):
        return {key: from_page(item) for key, item in value.items()}
    if isinstance(value, list):
        return [from_page(item) for item in value]
    if isinstance(value, memoryview):
        return value.tobytes() if value.format == "B" else np.array(value)
    return None if value is NULL else value


def to_page(value: Any) -> object:
    """Only dicts, lists, plain values and flat buffers, which JavaScript copies with no proxy."""
    if value is None or value is NULL:
        return NULL
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, (str, int, float, bytes)):
        return value
    if isinstance(value, np.ndarray):
        return _flat(value)
    if isinstance(value, (list, tuple)):
        return [to_page(item) for item in value]
    if isinstance(value, Mapping):
        return {str(key): to_page(item) for key, item in value.items()}
    if dataclasses.is_dataclass(value):
        return {f.name: to_page(getattr(value, f.name)) for f in dataclasses.fields(value)}
    raise TypeError(f"A {type(value).__name__} cannot be sent to the page")


def _flat(array: np.ndarray[Any, Any]) -> object:
    if array.ndim == 0 or array.dtype.kind not in "biuf":
        return to_page(array.ravel().tolist() if array.ndim else array.item())
    if array.dtype.kind != "f":
        return array.astype(np.int32, copy=False).ravel()
    return (array if array.dtype == np.float32 else array.astype(np.float64, copy=False)).ravel()

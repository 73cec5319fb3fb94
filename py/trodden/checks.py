"""Turning arguments into checked numbers and arrays."""

import math
import numbers

import numpy as np
from numpy.typing import ArrayLike

from trodden.arrays import Floats, Indices
from trodden.errors import TroddenError

SUM_TOLERANCE = 1e-6  # lets through probabilities that were stored in single precision
LARGEST_NUMBER = 1e100  # squares and long sums of these stay finite

Seed = int | np.integer


def finite_array(name: str, value: ArrayLike, shape: tuple[int, ...] | None = None) -> Floats:
    """A new array of finite floats, of the given shape if there is one."""
    try:
        array = np.array(value, dtype=np.float64)
    except (TypeError, ValueError, OverflowError) as error:
        kind = (
            "" if isinstance(value, list | tuple | np.ndarray) else f", not {type(value).__name__}"
        )
        raise TroddenError(f"{name} must be a rectangular array of numbers{kind}") from error
    if shape is not None and array.shape != shape:
        raise TroddenError(f"{name} must have shape {shape}, not {array.shape}")
    sound = np.abs(array) <= LARGEST_NUMBER
    if not sound.all():
        place = tuple(np.argwhere(~sound)[0].tolist())
        raise TroddenError(
            f"{name} must be finite and at most {LARGEST_NUMBER:g} in size, "
            f"but {name}{list(place) or ''} is {array[place]}"
        )
    return array


def index_array(name: str, value: object, size: int = 2**31 - 1) -> Indices:
    """A flat array of whole numbers from 0 to `size` − 1."""
    listed = list(value) if isinstance(value, set | frozenset) else value
    array = finite_array(name, listed).ravel()  # type: ignore[arg-type]
    wrong = (array < 0) | (array >= size) | (array != np.floor(array))
    if wrong.any():
        raise TroddenError(
            f"{name} must be whole numbers from 0 to {size - 1}, not {array[wrong][0]:g}"
        )
    return array.astype(np.intp)


def whole_number(name: str, value: object, least: int = 0, most: float = math.inf) -> int:
    if not isinstance(value, numbers.Integral) or not least <= int(value) <= most:
        bounds = f"of at least {least}" if most == math.inf else f"from {least} to {most:,.0f}"
        raise TroddenError(f"{name} must be a whole number {bounds}, not {value!r}")
    return int(value)


def fraction(name: str, value: object) -> float:
    if not isinstance(value, numbers.Real) or not 0 <= float(value) <= 1:
        raise TroddenError(f"{name} must be a number from 0 to 1, not {value!r}")
    return float(value)


def positive_number(name: str, value: object) -> float:
    if not isinstance(value, numbers.Real) or not 0 < float(value) < math.inf:
        raise TroddenError(f"{name} must be a positive number, not {value!r}")
    return float(value)


def distribution(name: str, value: ArrayLike, size: int) -> Floats:
    array = finite_array(name, value, (size,))
    if array.min() < 0:
        raise TroddenError(f"{name} has a negative probability at state {array.argmin()}")
    if abs(array.sum() - 1) > SUM_TOLERANCE:
        raise TroddenError(f"{name} must be probabilities that sum to 1, not to {array.sum():.7g}")
    return array / array.sum()


def generator(seed: "Seed | np.random.Generator") -> "np.random.Generator":
    """The only source of randomness: a seed that was passed in, or a generator made from one."""
    if isinstance(seed, np.random.Generator):
        return seed
    return np.random.default_rng(whole_number("seed", seed))

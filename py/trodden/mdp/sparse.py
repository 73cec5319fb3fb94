"""Sparse matrix products, by SciPy where it is installed and by NumPy elsewhere."""

from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from typing import Protocol, cast

import numpy as np

from trodden.arrays import Floats, Indices

SMALL_MATRIX = 40_000  # cells up to which a dense product is the quickest
FULL_SHARE = 0.2  # filled beyond this, a dense matrix is about as small as a sparse one


@cache
def has_scipy() -> bool:
    try:
        return find_spec("scipy") is not None
    except ImportError:
        return False


class Matrix(Protocol):
    @property
    def T(self) -> "Matrix": ...

    def __matmul__(self, other: Floats, /) -> Floats: ...


@dataclass(frozen=True)
class Triplets:
    rows: Indices
    columns: Indices
    entries: Floats
    shape: tuple[int, int]

    @property
    def T(self) -> "Triplets":
        return Triplets(self.columns, self.rows, self.entries, self.shape[::-1])

    def __matmul__(self, other: Floats, /) -> Floats:
        if other.ndim == 2:
            return np.stack([self @ column for column in other.T], axis=1)
        return sum_by(self.rows, self.entries * other[self.columns], self.shape[0])


def sum_by(groups: Indices, amounts: Floats, size: int) -> Floats:
    """The total of `amounts` in each group from 0 to `size` − 1."""
    return np.bincount(groups, amounts, size).astype(np.float64, copy=False)


def matrix(rows: Indices, columns: Indices, entries: Floats, shape: tuple[int, int]) -> Matrix:
    """The matrix with the given entries; repeated places add up."""
    cells = shape[0] * shape[1]
    if cells <= SMALL_MATRIX or len(entries) >= FULL_SHARE * cells:
        return sum_by(rows * shape[1] + columns, entries, cells).reshape(shape)
    if has_scipy():
        from scipy.sparse import csr_array

        return cast("Matrix", csr_array((entries, (rows, columns)), shape=shape))
    return Triplets(rows, columns, entries, shape)

"""The one linear solve: (I − M) x = b and its transpose, for a sparse M ≥ 0.

A `Pattern` is studied once, and then factored for any entries. A singular system raises
`NoFiniteAnswerError`; a nearly singular one gives huge numbers, which callers must check.
"""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, Protocol

import numpy as np

from trodden.arrays import Floats, Indices
from trodden.errors import NoFiniteAnswerError
from trodden.mdp.blocks import BlockFactors, BlockLayout
from trodden.mdp.sparse import FULL_SHARE, has_scipy, sum_by

if TYPE_CHECKING:
    from scipy.sparse import csc_array

DENSE_SIZE = 150  # up to here one dense solve beats any sparse method
ITERATED_SIZE = 1000  # below here even a factorisation that fills in completely is quick
SINGULAR = "the walks never end, so their total has no finite value"


class Factors(Protocol):
    def solve(self, right: Floats) -> Floats:
        """x with (I − M) x = right, which is [n] or [n, k]."""

    def solve_transposed(self, right: Floats) -> Floats:
        """x with (I − M)ᵀ x = right."""


class Pattern:
    """The places (rows, columns) where M may be non-zero. Repeated places add up.

    `planar` says that the places link neighbours on a map, so that factors stay sparse.
    """

    def __init__(self, rows: Indices, columns: Indices, size: int, planar: bool = True) -> None:
        self.rows, self.columns, self.size, self.planar = rows, columns, size, planar

    def factor(self, entries: Floats) -> Factors:
        if self.size <= DENSE_SIZE or len(entries) >= FULL_SHARE * self.size**2:
            flat = sum_by(self._flat_places, -entries, self.size**2)
            flat[:: self.size + 1] += 1
            return DenseSystem(flat.reshape(self.size, self.size))
        if not has_scipy():
            try:
                return BlockFactors(self._blocks, entries)
            except np.linalg.LinAlgError as error:
                raise NoFiniteAnswerError(SINGULAR) from error
        system = self._sparse_system(entries)
        if self.planar or self.size < ITERATED_SIZE:
            return SparseFactors(system, self.planar)
        return SparseFactors(system, planar=True) if self._narrow else IteratedSystem(system)

    @cached_property
    def _narrow(self) -> bool:
        """Whether the states can be listed so that links stay as short as they do on a map."""
        from scipy.sparse import csr_array
        from scipy.sparse.csgraph import reverse_cuthill_mckee

        # A terminal state is linked from afar, but leads nowhere and so causes no fill.
        onward = np.isin(self.columns, self.rows[self.rows != self.columns])
        rows, columns = self.rows[onward], self.columns[onward]
        graph = csr_array((np.ones(len(rows)), (rows, columns)), shape=(self.size, self.size))
        place = np.argsort(reverse_cuthill_mckee(graph))
        return bool(np.abs(place[rows] - place[columns]).max(initial=0) <= 2.5 * self.size**0.5)

    @cached_property
    def _flat_places(self) -> Indices:
        return self.rows * self.size + self.columns

    @cached_property
    def _blocks(self) -> BlockLayout:
        return BlockLayout(self.rows, self.columns, self.size)

    @cached_property
    def _compressed(self) -> tuple[Indices, Any, Any]:
        """Where each entry, and then each 1 of I, goes in compressed-column storage."""
        diagonal = np.arange(self.size, dtype=np.int64)
        keys = np.append(self.columns, diagonal) * self.size + np.append(self.rows, diagonal)
        keys, slots = np.unique(keys, return_inverse=True)
        offsets = np.searchsorted(keys, np.arange(self.size + 1) * self.size)
        return slots, (keys % self.size).astype(np.int32), offsets.astype(np.int32)

    def _sparse_system(self, entries: Floats) -> "csc_array[np.float64]":
        from scipy.sparse import csc_array

        slots, rows, offsets = self._compressed
        stored = sum_by(slots, np.append(-entries, np.ones(self.size)), len(rows))
        system = csc_array((stored, rows, offsets), shape=(self.size, self.size), copy=True)
        system.eliminate_zeros()  # the links of actions never taken would cause fill
        return system


class DenseSystem:
    def __init__(self, system: Floats) -> None:
        self._system = system

    def solve(self, right: Floats) -> Floats:
        try:
            return np.linalg.solve(self._system, right).astype(np.float64, copy=False)
        except np.linalg.LinAlgError as error:
            raise NoFiniteAnswerError(SINGULAR) from error

    def solve_transposed(self, right: Floats) -> Floats:
        return DenseSystem(self._system.T).solve(right)


class SparseFactors:
    """SuperLU. An M-matrix needs no pivoting, and without it tiny answers keep their digits."""

    def __init__(self, system: "csc_array[np.float64]", planar: bool) -> None:
        from scipy.sparse.linalg import splu

        try:
            self._factors: Any = splu(
                system,
                permc_spec="MMD_AT_PLUS_A" if planar else "COLAMD",
                diag_pivot_thresh=0,
                panel_size=1 if planar else None,
                options={"SymmetricMode": planar},
            )
        except RuntimeError as error:
            raise NoFiniteAnswerError(SINGULAR) from error

    def solve(self, right: Floats) -> Floats:
        return self._factors.solve(right)

    def solve_transposed(self, right: Floats) -> Floats:
        return self._factors.solve(right, "T")


class IteratedSystem:
    """For graphs whose factors may fill in completely. GMRES comes first, then GMRES helped by
    incomplete factors, which nearly certain moves need, and only then a full factorisation."""

    def __init__(self, system: "csc_array[np.float64]") -> None:
        self._system = system
        self._rough: Any = None
        self._full: SparseFactors | None = None

    def solve(self, right: Floats) -> Floats:
        answer = self._iterate(right, "N")
        return self._factored().solve(right) if answer is None else answer

    def solve_transposed(self, right: Floats) -> Floats:
        answer = self._iterate(right, "T")
        return self._factored().solve_transposed(right) if answer is None else answer

    def _factored(self) -> SparseFactors:
        self._full = self._full or SparseFactors(self._system, planar=False)
        return self._full

    def _iterate(self, right: Floats, side: Literal["N", "T"]) -> Floats | None:
        from scipy.sparse.linalg import spilu

        if self._full:
            return None
        system = self._system.T if side == "T" else self._system
        if self._rough is None:
            if (answer := _refine(system, right, lambda left: left, gain=100)) is not None:
                return answer
            try:
                self._rough = spilu(self._system, 0.02, diag_pivot_thresh=0)
            except RuntimeError:
                return None
        return _refine(system, right, lambda left: self._rough.solve(left, side), gain=2)


def _refine(
    system: Any, right: Floats, roughly: Callable[[Floats], Floats], gain: float
) -> Floats | None:
    """Rounds of GMRES to rounding; None if one shrinks the residual less than `gain`-fold."""
    from scipy.sparse.linalg import LinearOperator, gmres

    helped = LinearOperator(system.shape, lambda left: system @ roughly(left), dtype=np.float64)
    answers = []
    for column in right.reshape(len(right), -1).T:
        answer, left = np.zeros(len(column)), column
        while (before := np.abs(left).sum()) > 1e-14 * np.abs(answer).sum():
            found = gmres(helped, left / before, rtol=1e-15, restart=30, maxiter=1)[0]
            answer += roughly(found) * before
            left = column - system @ answer
            if not np.abs(left).sum() < max(before / gain, 1e-14 * np.abs(answer).sum()):
                return None
        answers.append(answer)
    return np.stack(answers, axis=1).reshape(right.shape)

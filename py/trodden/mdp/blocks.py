"""Block-tridiagonal elimination of I − M on NumPy alone, for where SciPy is absent.

Any graph is block tridiagonal when its nodes are listed level by level of a breadth-first search.
On a grid the levels are the diagonals, so the blocks are no wider than its shorter side.
"""

import sys
from itertools import pairwise

import numpy as np

from trodden.arrays import Floats, Indices, Mask
from trodden.errors import TroddenError
from trodden.mdp.graph import Graph
from trodden.mdp.sparse import Triplets, sum_by

SMALLEST_BLOCK = 16  # thinner levels are merged, since each block costs several NumPy calls
MOST_STORED = 100_000_000


def product(left: Floats, right: Floats) -> Floats:
    """left @ right. The browser's NumPy has no BLAS, and there einsum is four times as fast."""
    if sys.platform == "emscripten" and right.ndim == 2:
        return np.einsum("ij,jk->ik", left, right)
    return left @ right


def _blocks_of(graph: Graph, placed: Mask) -> list[Indices]:
    blocks: list[Indices] = []
    for node in np.flatnonzero(~placed):
        if placed[node]:
            continue
        for level in graph.levels(np.array([node]), placed):
            if blocks and len(blocks[-1]) < SMALLEST_BLOCK:
                blocks[-1] = np.append(blocks[-1], level)
            else:
                blocks.append(level)
    return blocks


class BlockLayout:
    """Where each entry goes. Row-block i is stored as one strip: [left | diagonal | right].

    Sinks, which lead only to themselves, are solved apart: a terminal state would otherwise
    join every gate and widen the levels.
    """

    def __init__(self, rows: Indices, columns: Indices, size: int) -> None:
        self.rows, self.columns, self.size = rows, columns, size
        self.sinks = np.bincount(rows[rows != columns], minlength=size) == 0
        self.loops = np.flatnonzero(self.sinks[rows])
        self.exits = np.flatnonzero(self.sinks[columns] & ~self.sinks[rows])
        self.inner = np.flatnonzero(~self.sinks[columns])
        tails, heads = rows[self.inner], columns[self.inner]
        graph = Graph(np.append(tails, heads), np.append(heads, tails), size)
        blocks = _blocks_of(graph, self.sinks.copy())

        self.order = np.concatenate([np.zeros(0, dtype=np.intp), *blocks])
        sizes = np.array([len(block) for block in blocks], dtype=np.int64)
        bounds = np.concatenate([[0, 0], np.cumsum(sizes), [sizes.sum()]]).astype(np.int64)
        firsts, widths = bounds[:-3], bounds[3:] - bounds[:-3]
        strips = np.append(0, np.cumsum(sizes * widths))
        if strips[-1] > MOST_STORED:
            raise TroddenError(
                f"a model of {size:,} states linked like this is too large to solve without SciPy"
            )
        position = np.zeros(size, dtype=np.int64)
        position[self.order] = np.arange(len(self.order))
        block = np.repeat(np.arange(len(blocks)), sizes.astype(np.intp))[position[tails]]
        row, column = position[tails] - bounds[block + 1], position[heads] - firsts[block]
        self.slots = (strips[block] + row * widths[block] + column).astype(np.intp)
        self.strips: list[int] = strips.tolist()
        self.spans = [slice(*pair) for pair in pairwise(bounds[1:-1].tolist())]


class BlockFactors:
    def __init__(self, layout: BlockLayout, entries: Floats) -> None:
        self._layout = layout
        rows, columns, exits = layout.rows, layout.columns, layout.exits
        self._kept = 1 - sum_by(rows[layout.loops], entries[layout.loops], layout.size)
        if not self._kept.all():
            raise np.linalg.LinAlgError
        self._exits = Triplets(rows[exits], columns[exits], entries[exits], (layout.size,) * 2)

        stored = sum_by(layout.slots, entries[layout.inner], layout.strips[-1])
        self._lefts: list[Floats] = []
        self._inverses: list[Floats] = []
        self._rights: list[Floats] = []
        before = 0
        for span, (first, last) in zip(layout.spans, pairwise(layout.strips), strict=True):
            size = span.stop - span.start
            strip = stored[first:last].reshape(size, -1)
            left, pivot = strip[:, :before], strip[:, before : before + size]
            if before:
                pivot += product(left, product(self._inverses[-1], self._rights[-1]))
            pivot[:] = np.linalg.inv(np.eye(size) - pivot)
            self._lefts.append(left)
            self._inverses.append(pivot)
            self._rights.append(strip[:, before + size :])
            before = size

    def solve(self, right: Floats) -> Floats:
        answer = (right.T / self._kept).T
        answer += self._exits @ answer
        return self._substitute(answer, self._lefts[1:], self._inverses, self._rights[:-1])

    def solve_transposed(self, right: Floats) -> Floats:
        answer = self._substitute(
            right.astype(np.float64),
            [block.T for block in self._rights[:-1]],
            [block.T for block in self._inverses],
            [block.T for block in self._lefts[1:]],
        )
        return ((answer + self._exits.T @ answer).T / self._kept).T

    def _substitute(
        self, answer: Floats, below: list[Floats], inverses: list[Floats], above: list[Floats]
    ) -> Floats:
        ordered = answer[self._layout.order]
        parts = [ordered[span] for span in self._layout.spans]
        for index, part in enumerate(parts):
            if index:
                part += product(below[index - 1], parts[index - 1])
            part[:] = product(inverses[index], part)
        for index in reversed(range(len(parts) - 1)):
            parts[index] += product(inverses[index], product(above[index], parts[index + 1]))
        answer[self._layout.order] = ordered
        return answer

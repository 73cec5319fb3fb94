"""Solve (I − M) x = b on a grid by nested dissection, with NumPy alone.

A line of cells cuts the map in two, and each half is cut again until the pieces are small.
Eliminating pieces before the lines around them takes n^1.5 operations and n log n memory, all in
small dense products that serve many right-hand sides at once. M is symmetric and not negative,
so nothing cancels, and the tiniest entries of x are as accurate as the largest. Pieces that
lie on identical ground, as most of a lawn does, share their factors.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from trodden.arrays import Floats, Indices, Mask
from trodden.errors import NoFiniteAnswerError

_LEAF_CELLS = 48
# Arithmetic on subnormal numbers is many times slower, so smaller entries are dropped.
_NEGLIGIBLE = 1e-300


class _Piece(NamedTuple):
    own: slice  # the cells that this piece eliminates
    window: tuple[slice, slice]  # its box on the map, and one cell more all round
    children: list[int]
    original: int  # the first piece on the very same ground, whose factors serve for this one


class Dissection:
    """An order of elimination for a grid whose `classes` [H, W] are negative where it is blocked.

    `numbers` [H, W] gives each open cell's place in that order, and −1 elsewhere.
    """

    def __init__(self, classes: NDArray[np.int16]) -> None:
        self._classes = np.pad(classes, 1, constant_values=-1)
        self._originals: dict[tuple[int, bytes], int] = {}
        self.padded_numbers = np.full(self._classes.shape, -1, dtype=np.intp)
        self.numbers = self.padded_numbers[1:-1, 1:-1]
        self.size = 0
        self.pieces: list[_Piece] = []
        self._cut(classes >= 0, 0, 0)
        windows = (self.padded_numbers[piece.window] for piece in self.pieces)
        self.borders = [
            window[window >= piece.own.stop]
            for piece, window in zip(self.pieces, windows, strict=True)
        ]

    def _cut(self, box: Mask, top: int, left: int) -> list[int]:
        rows, columns = np.flatnonzero(box.any(axis=1)), np.flatnonzero(box.any(axis=0))
        if not len(rows):
            return []
        box = box[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
        top, left = top + rows[0], left + columns[0]
        height, width = box.shape
        numbers = self.numbers[top : top + height, left : left + width]
        if np.count_nonzero(box) <= _LEAF_CELLS:
            children = []
        elif height >= width:
            cut = height // 2
            children = self._cut(box[:cut], top, left)
            children += self._cut(box[cut + 1 :], top + cut + 1, left)
            box, numbers = box[cut], numbers[cut]
        else:
            cut = width // 2
            children = self._cut(box[:, :cut], top, left)
            children += self._cut(box[:, cut + 1 :], top, left + cut + 1)
            box, numbers = box[:, cut], numbers[:, cut]
        own = slice(self.size, self.size + int(np.count_nonzero(box)))
        numbers[box] = np.arange(own.start, own.stop)
        self.size = own.stop
        window, index = np.s_[top : top + height + 2, left : left + width + 2], len(self.pieces)
        original = self._originals.setdefault((width, self._classes[window].tobytes()), index)
        self.pieces.append(_Piece(own, window, children, original))
        return [index]


class _Block(NamedTuple):
    """The dense block of a piece's own cells and its border."""

    piece: int
    own: slice
    side: int
    entry_places: Indices
    children: list[tuple[int, Indices]]  # whose update goes in which rows and columns


class Elimination:
    """Where M's entries, whose columns are `neighbours` [n, 8], go in each piece's block.

    An entry must depend only on the direction of its move and the classes around it.
    """

    def __init__(self, dissection: Dissection, neighbours: Indices) -> None:
        self._dissection = dissection
        self._blocks: list[_Block] = []
        pieces, borders = dissection.pieces, dissection.borders
        place = np.empty(dissection.size, dtype=np.intp)
        for index, (own, _, children, original) in enumerate(pieces):
            if original == index:
                count = own.stop - own.start
                side = count + len(borders[index])
                place[own] = np.arange(count)
                place[borders[index]] = np.arange(count, side)
                flat = np.arange(count)[:, None] * side + place[neighbours[own]]
                # Entries that a child has dealt with go to a spare place past the end.
                flat[neighbours[own] < own.start] = side * side
                updates = [(pieces[child].original, place[borders[child]]) for child in children]
                self._blocks.append(_Block(index, own, side, flat, updates))
        self._last_use = {child: b.piece for b in self._blocks for child, _ in b.children}

    def factor(self, entries: Floats) -> "Factor":
        """Factor I − M, given M's `entries` [n, 8]. Refuses unless the powers of M have a sum."""
        factors: dict[int, tuple[Floats, Floats]] = {}
        updates: dict[int, Floats] = {}
        for piece, own, side, entry_places, children in self._blocks:
            count = own.stop - own.start
            flat = np.zeros(side * side + 1)
            flat[entry_places] = entries[own]
            for child, places in children:
                np.add.at(flat, (places[:, None] * side + places).ravel(), updates[child])
            for child, _ in children:
                if self._last_use[child] == piece:
                    updates.pop(child, None)
            block = flat[:-1].reshape(side, side)
            inverse = _sum_of_powers(block[:count, :count])
            coupling = block[:count, count:]
            transfer = inverse @ coupling
            update = coupling.T @ transfer
            if children:
                update += block[count:, count:]
                for part in (inverse, transfer, update):
                    part[part < _NEGLIGIBLE] = 0
            factors[piece], updates[piece] = (inverse, transfer), update.ravel()
        return Factor(self._dissection, factors)


def _sum_of_powers(matrix: Floats) -> Floats:
    try:
        inverse = np.linalg.inv(np.eye(len(matrix)) - matrix)
        if (inverse.sum(axis=1) > 0).all():
            return np.asarray(inverse, dtype=float)
    except np.linalg.LinAlgError:
        pass
    raise NoFiniteAnswerError("The ground is so cheap that a walker would wander for ever.")


class Factor:
    """I − M, factored."""

    def __init__(self, dissection: Dissection, factors: dict[int, tuple[Floats, Floats]]) -> None:
        pieces = dissection.pieces
        self._starts = np.array([piece.own.start for piece in pieces])
        self._parents = {child: i for i, piece in enumerate(pieces) for child in piece.children}
        self._steps = [
            (piece.own, border, *factors[piece.original])
            for piece, border in zip(pieces, dissection.borders, strict=True)
        ]

    def solve(self, x: Floats, rows: Indices) -> Floats:
        """Overwrite the right-hand sides `x` [n, k], zero outside `rows`, with the solutions."""
        # On the way up, a source reaches only its own piece and those that enclose it.
        live: set[int] = set()
        for index in set((self._starts.searchsorted(rows, side="right") - 1).tolist()):
            while index not in live:
                live.add(index)
                index = self._parents.get(index, index)
        for index in sorted(live):
            own, border, inverse, transfer = self._steps[index]
            block = x[own]
            (columns,) = np.nonzero(block.any(axis=0))
            sources = block.take(columns, axis=1)
            x[border[:, None], columns] += transfer.T @ sources
            block[:, columns] = inverse @ sources
        for index, (own, border, _, transfer) in reversed(list(enumerate(self._steps))):
            if index in live:
                x[own] += transfer @ x.take(border, axis=0)
            else:
                np.dot(transfer, x.take(border, axis=0), out=x[own])
        return x

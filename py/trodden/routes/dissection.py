"""Solve (I − M) x = b on a grid by nested dissection, with NumPy alone.

A line of cells cuts the map in two, and each half is cut again until the pieces are small.
Eliminating pieces before the lines around them takes n^1.5 operations and n log n memory, all in
small dense products that serve many right-hand sides at once. M is symmetric and not negative,
so nothing cancels, and the tiniest entries of x are as accurate as the largest.
"""

from dataclasses import dataclass

import numpy as np

from trodden.arrays import Floats, Indices, Mask
from trodden.errors import NoFiniteAnswerError

_LEAF_CELLS = 48
# Arithmetic on subnormal numbers is many times slower, so smaller entries are dropped.
_NEGLIGIBLE = 1e-300


@dataclass(frozen=True)
class _Piece:
    own: slice  # the cells that this piece eliminates
    window: tuple[slice, slice]  # its box on the map, and one cell more all round
    children: list[int]


class Dissection:
    """An order of elimination for the open cells of a grid.

    `numbers` [H, W] gives each open cell's place in that order, and −1 elsewhere.
    """

    def __init__(self, is_open: Mask) -> None:
        self.numbers = np.full(is_open.shape, -1, dtype=np.intp)
        self.size = 0
        self.pieces: list[_Piece] = []
        self._cut(is_open, 0, 0)
        windows = (self.numbers[piece.window] for piece in self.pieces)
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
        window = np.s_[max(top - 1, 0) : top + height + 1, max(left - 1, 0) : left + width + 1]
        self.pieces.append(_Piece(own, window, children))
        return [len(self.pieces) - 1]


class Elimination:
    """Where M's entries, whose columns are `neighbours` [n, 8], go in each piece's block."""

    def __init__(self, dissection: Dissection, neighbours: Indices) -> None:
        self.dissection = dissection
        self.entry_places: list[Indices] = []
        self.child_places: list[list[Indices]] = []
        place = np.empty(dissection.size, dtype=np.intp)
        for piece, border in zip(dissection.pieces, dissection.borders, strict=True):
            count = piece.own.stop - piece.own.start
            side = count + len(border)
            place[piece.own] = np.arange(count)
            place[border] = np.arange(count, side)
            columns = neighbours[piece.own]
            flat = np.arange(count)[:, None] * side + place[columns]
            # Entries that a child has dealt with go to a spare place past the end.
            self.entry_places.append(np.where(columns < piece.own.start, side * side, flat))
            self.child_places.append([place[dissection.borders[c]] for c in piece.children])

    def factor(self, entries: Floats) -> "Factor":
        """Factor I − M, given M's `entries` [n, 8]. Refuses unless the powers of M have a sum."""
        pieces, borders = self.dissection.pieces, self.dissection.borders
        inverses, transfers = [], []
        passed_up: dict[int, Floats] = {}
        for index, (piece, border) in enumerate(zip(pieces, borders, strict=True)):
            count = piece.own.stop - piece.own.start
            side = count + len(border)
            flat = np.zeros(side * side + 1)
            flat[self.entry_places[index]] = entries[piece.own]
            for child, places in zip(piece.children, self.child_places[index], strict=True):
                np.add.at(flat, (places[:, None] * side + places).ravel(), passed_up.pop(child))
            block = flat[:-1].reshape(side, side)
            inverse = _sum_of_powers(block[:count, :count])
            coupling = block[:count, count:]
            transfer = inverse @ coupling
            update = coupling.T @ transfer
            if piece.children:
                update += block[count:, count:]
                for part in (inverse, transfer, update):
                    part[part < _NEGLIGIBLE] = 0
            passed_up[index] = update.ravel()
            inverses.append(inverse)
            transfers.append(transfer)
        return Factor(self.dissection, inverses, transfers)


def _sum_of_powers(matrix: Floats) -> Floats:
    try:
        inverse = np.linalg.inv(np.eye(len(matrix)) - matrix)
        if (inverse.sum(axis=1) > 0).all():
            return np.asarray(inverse, dtype=float)
    except np.linalg.LinAlgError:
        pass
    raise NoFiniteAnswerError("The ground is so cheap that a walker would wander for ever.")


@dataclass(frozen=True)
class Factor:
    """I − M, factored."""

    dissection: Dissection
    inverses: list[Floats]
    transfers: list[Floats]

    def solve(self, x: Floats, rows: Indices) -> Floats:
        """Overwrite the right-hand sides `x` [n, k], zero outside `rows`, with the solutions."""
        pieces, borders = self.dissection.pieces, self.dissection.borders
        steps = list(zip(pieces, borders, self.inverses, self.transfers, strict=True))
        starts = [piece.own.start for piece in pieces]
        live = np.zeros(len(pieces), dtype=bool)
        live[np.searchsorted(starts, rows, side="right") - 1] = True
        is_live = live.tolist()
        for index, (piece, border, inverse, transfer) in enumerate(steps):
            if is_live[index] or any(is_live[child] for child in piece.children):
                is_live[index] = True
                columns = np.flatnonzero(x[piece.own].any(axis=0))
                sources = x[piece.own, columns]
                x[border[:, None], columns] += transfer.T @ sources
                x[piece.own, columns] = inverse @ sources
        for (piece, border, _, transfer), has_source in zip(
            reversed(steps), reversed(is_live), strict=True
        ):
            if has_source:
                x[piece.own] += transfer @ x.take(border, axis=0)
            else:
                np.matmul(transfer, x.take(border, axis=0), out=x[piece.own])
        return x

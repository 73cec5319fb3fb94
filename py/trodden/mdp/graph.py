"""Breadth-first search over edge lists."""

from collections.abc import Iterator

import numpy as np

from trodden.arrays import Indices, Mask


def ranges(offsets: Indices, rows: Indices) -> tuple[Indices, Indices]:
    """Every position in offsets[r]:offsets[r + 1] for the given rows, and each row's count."""
    counts = offsets[rows + 1] - offsets[rows]
    ends = np.cumsum(counts)
    return np.arange(counts.sum()) + np.repeat(offsets[rows] - ends + counts, counts), counts


class Graph:
    """Directed edges from `tails` to `heads`, among `size` nodes."""

    def __init__(self, tails: Indices, heads: Indices, size: int) -> None:
        self.size = size
        self._heads = heads[np.argsort(tails, kind="stable")]
        self._offsets = np.append(0, np.cumsum(np.bincount(tails, minlength=size)))

    def levels(self, frontier: Indices, seen: Mask) -> Iterator[Indices]:
        """The nodes 0, 1, 2, ... edges from `frontier`, passing over and marking `seen` ones."""
        while frontier.size:
            seen[frontier] = True
            yield frontier
            reached = self._heads[ranges(self._offsets, frontier)[0]]
            reached = np.sort(reached[~seen[reached]])
            frontier = np.append(reached[:1], reached[1:][reached[1:] != reached[:-1]])

    def distances(self, sources: Mask) -> Indices:
        """The fewest edges from any source to each node; `size` where there is no way."""
        distance = np.full(self.size, self.size, dtype=np.intp)
        seen = np.zeros(self.size, dtype=bool)
        for depth, level in enumerate(self.levels(np.flatnonzero(sources), seen)):
            distance[level] = depth
        return distance

    def reached(self, sources: Mask) -> Mask:
        return self.distances(sources) < self.size

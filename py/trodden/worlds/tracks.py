"""Recorded tracks: who was where, and when."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from trodden.arrays import Floats, Indices, Mask
from trodden.errors import TroddenError
from trodden.worlds.terrain_map import Extent

Frame = Literal["map", "degrees"]


@dataclass(frozen=True, eq=False)
class Tracks:
    """Tracks laid end to end. Track i is `points[offsets[i]:offsets[i + 1]]`, in order.

    `points` [N, 2] are (x, y) in the map's coordinates, or (longitude, latitude) where `frame`
    is "degrees". `times` [N] are seconds, NaN where missing. Each of `columns` holds one string
    per point. `accuracy` is the usual error of a position along each axis, in metres, or in pixels
    on a map with no scale; None leaves it to be assumed. Build with `from_rows` or `from_lines`.
    """

    ids: tuple[str, ...]
    points: Floats
    offsets: Indices
    times: Floats | None = None
    columns: Mapping[str, NDArray[np.object_]] = field(default_factory=dict)
    frame: Frame = "map"
    accuracy: float | None = None

    def with_accuracy(self, accuracy: float | None) -> Self:
        if accuracy is not None and not 0 <= accuracy <= 1e6:
            raise TroddenError(
                f"The accuracy must be a length from 0 to a million, not {accuracy}."
            )
        return replace(self, accuracy=accuracy)

    @classmethod
    def from_rows(
        cls,
        ids: Sequence[str],
        points: ArrayLike,
        times: ArrayLike | None = None,
        columns: Mapping[str, Sequence[str]] | None = None,
        frame: Frame = "map",
    ) -> Self:
        """Gather rows by id, in order of first appearance.

        A track's points are sorted by time if each has one, and otherwise keep their order.
        """
        xy = _checked_points(points, frame)
        seconds = None if times is None else np.asarray(times, dtype=float)
        text = {name: np.array(values, dtype=object) for name, values in (columns or {}).items()}
        lengths = {len(ids), *map(len, text.values()), len(xy if seconds is None else seconds)}
        if lengths != {len(xy)}:
            raise TroddenError("Tracks need one id, time and column value for each point.")
        numbers: dict[str, int] = {}
        owner = np.array([numbers.setdefault(name, len(numbers)) for name in ids], dtype=np.intp)
        if seconds is None:
            order = np.argsort(owner, kind="stable")
        else:
            untimed = np.bincount(owner, ~np.isfinite(seconds)) > 0
            order = np.lexsort((np.where(untimed[owner], 0, seconds), owner))
        return cls(
            tuple(map(str, numbers)),
            xy[order],
            _offsets(np.bincount(owner)),
            None if seconds is None else seconds[order],
            {name: values[order] for name, values in text.items()},
            frame,
        )

    @classmethod
    def from_lines(
        cls, lines: Sequence[ArrayLike], ids: Sequence[str] | None = None, frame: Frame = "map"
    ) -> Self:
        """One track for each array of points [n, 2]. Ids count from 1 unless given."""
        arrays = [_checked_points(line, frame) for line in lines]
        if not all(map(len, arrays)):
            raise TroddenError("A track needs at least one point.")
        names = tuple(map(str, range(1, len(arrays) + 1) if ids is None else ids))
        if len(names) != len(arrays):
            raise TroddenError("Tracks need one id each.")
        points = np.concatenate([np.empty((0, 2)), *arrays])
        return cls(names, points, _offsets([len(line) for line in arrays]), frame=frame)

    def __len__(self) -> int:
        return len(self.ids)

    def __iter__(self) -> Iterator[Floats]:
        return (self.points[first:stop] for first, stop in pairwise(self.offsets))

    @property
    def owners(self) -> Indices:
        """The track that each point belongs to, [N]."""
        return np.repeat(np.arange(len(self)), np.diff(self.offsets))

    @property
    def ends(self) -> Floats:
        """Each track's first and last point, [n, 2, 2]."""
        return np.stack([self.points[self.offsets[:-1]], self.points[self.offsets[1:] - 1]], axis=1)

    @property
    def extent(self) -> Extent:
        if not len(self.points):
            raise TroddenError("There are no tracks.")
        return Extent(*self.points.min(axis=0).tolist(), *self.points.max(axis=0).tolist())

    def values(self, column: str) -> list[str]:
        """The distinct values of a column, sorted."""
        return sorted(set(self._column(column)))

    def where(self, column: str, value: str) -> Self:
        """The points at which a column has a value. Case matters only where it tells two apart."""
        values = self.values(column)
        wanted = _spelling(value, values)
        if wanted is None:
            shown = ", ".join(values[:12]) + (", …" if len(values) > 12 else "")
            raise TroddenError(f"No track has {column} = {value!r}. Its values are {shown}.")
        return self.select(self._column(column) == wanted)

    def groups(self, column: str) -> dict[str, Self]:
        """The tracks for each value of a column."""
        return {value: self.select(self._column(column) == value) for value in self.values(column)}

    def select(self, keep: Mask) -> Self:
        """The points marked in `keep` [N]. Tracks left with none are dropped."""
        sizes = np.bincount(self.owners[keep], minlength=len(self))
        return type(self)(
            tuple(name for name, size in zip(self.ids, sizes, strict=True) if size),
            self.points[keep],
            _offsets(sizes[sizes > 0]),
            None if self.times is None else self.times[keep],
            {name: values[keep] for name, values in self.columns.items()},
            self.frame,
            self.accuracy,
        )

    def _column(self, column: str) -> NDArray[np.object_]:
        name = _spelling(column, list(self.columns))
        if name is None:
            others = ", ".join(self.columns)
            hint = f"They can be chosen by {others}." if others else "They have none to choose by."
            raise TroddenError(f"The tracks have no column {column!r}. {hint}")
        return self.columns[name]


def _spelling(word: str, choices: list[str]) -> str | None:
    if word in choices:
        return word
    alike = [choice for choice in choices if choice.strip().casefold() == word.strip().casefold()]
    return alike[0] if len(alike) == 1 else None


def _offsets(sizes: ArrayLike) -> Indices:
    return np.concatenate([[0], np.cumsum(sizes)]).astype(np.intp)


def _checked_points(points: ArrayLike, frame: Frame) -> Floats:
    xy = np.asarray(points, dtype=float)
    if xy.size == 0:
        return np.empty((0, 2))
    if xy.ndim != 2 or xy.shape[1] != 2:
        raise TroddenError("A track's points must be pairs of x and y.")
    if not (np.abs(xy) < 1e15).all():
        raise TroddenError("A track has a coordinate that is not a number, or is beyond ±1e15.")
    if frame == "degrees" and (np.abs(xy) > (360, 90)).any():
        raise TroddenError(
            "A track has a latitude beyond ±90 or a longitude beyond ±360. Are the two swapped?"
        )
    return xy

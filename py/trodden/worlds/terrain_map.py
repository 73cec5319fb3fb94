"""A raster of terrain classes, and where it lies."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Self, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from trodden.arrays import Floats
from trodden.errors import TroddenError

Units = Literal["pixels", "metres", "degrees"]

BLOCKED = -1
MAX_CLASSES = 256

# The WGS 84 ellipsoid.
_EQUATORIAL_RADIUS = 6_378_137.0
_ECCENTRICITY_SQUARED = 6.69437999014e-3


def metres_per_degree(latitude: ArrayLike) -> tuple[Floats, Floats]:
    """The true lengths of a degree of longitude and of latitude."""
    angle = np.radians(np.asarray(latitude, dtype=float))
    flattening = 1 - _ECCENTRICITY_SQUARED * np.sin(angle) ** 2
    radius = _EQUATORIAL_RADIUS / np.sqrt(flattening) * math.pi / 180
    return radius * np.cos(angle), radius * (1 - _ECCENTRICITY_SQUARED) / flattening


class Extent(NamedTuple):
    """A bounding box."""

    x_min: float
    y_min: float
    x_max: float
    y_max: float

    def __str__(self) -> str:
        return f"x {self.x_min:.8g} to {self.x_max:.8g}, y {self.y_min:.8g} to {self.y_max:.8g}"


@dataclass(frozen=True, eq=False)
class TerrainMap:
    """Terrain classes on a grid whose row 0 is drawn at the top.

    `classes` [H, W] holds indices into `names`, or BLOCKED where nobody can walk or there is no
    data. `origin` is the (x, y) of the outer top-left corner, and `step` the change in x per
    column and in y per row: (1, 1) for an image, (size, −size) for a map with north up.
    `scale` is the metres in a pixel, where the units are pixels and that is known.
    """

    classes: NDArray[np.int16]
    names: tuple[str, ...]
    origin: tuple[float, float] = (0.0, 0.0)
    step: tuple[float, float] = (1.0, 1.0)
    units: Units = "pixels"
    scale: float | None = None

    def __post_init__(self) -> None:
        classes = np.asarray(self.classes)
        if classes.ndim != 2 or classes.size == 0 or classes.dtype.kind not in "iu":
            raise TroddenError("A map's classes must be a table of whole numbers.")
        if len(self.names) > MAX_CLASSES:
            raise TroddenError(
                f"The map has {len(self.names):,} classes, and the limit is {MAX_CLASSES}. "
                "A map holds one code or flat colour for each kind of ground."
            )
        if len(set(self.names)) != len(self.names):
            raise TroddenError("Two of the map's classes have the same name.")
        if classes.min() < BLOCKED or classes.max() >= len(self.names):
            raise TroddenError("The map has a class with no name.")
        object.__setattr__(self, "classes", classes.astype(np.int16, copy=False))
        object.__setattr__(self, "names", tuple(self.names))
        if self.units not in get_args(Units):
            raise TroddenError(f"A map's units are pixels, metres or degrees, not {self.units!r}.")
        if not all(abs(x) < 1e15 for x in self.extent) or min(map(abs, self.step)) < 1e-12:
            raise TroddenError("The map's corner and cell size must be finite, the size not zero.")
        if self.scale is not None and not 1e-9 < self.scale < 1e9:
            raise TroddenError("The map's scale must be a positive number of metres per pixel.")
        if self.units == "degrees" and not self.could_be_degrees:
            raise TroddenError(f"The map is not in longitude and latitude: it spans {self.extent}.")

    @property
    def height(self) -> int:
        return self.classes.shape[0]

    @property
    def width(self) -> int:
        return self.classes.shape[1]

    @property
    def extent(self) -> Extent:
        (x, y), (dx, dy) = self.origin, self.step
        xs, ys = sorted((x, x + dx * self.width)), sorted((y, y + dy * self.height))
        return Extent(xs[0], ys[0], xs[1], ys[1])

    @property
    def could_be_degrees(self) -> bool:
        x_min, y_min, x_max, y_max = self.extent
        return x_min >= -360 and x_max <= 360 and y_min >= -90.001 and y_max <= 90.001

    @property
    def length_unit(self) -> Literal["metre", "pixel"]:
        """What lengths on this map are measured in."""
        return "pixel" if self.units == "pixels" and self.scale is None else "metre"

    @property
    def cell_lengths(self) -> tuple[float, float]:
        """A cell's width and height in `length_unit`, at the middle of the map."""
        dx, dy = abs(self.step[0]), abs(self.step[1])
        if self.units == "degrees":
            east, north = metres_per_degree((self.extent.y_min + self.extent.y_max) / 2)
            return dx * float(east), dy * float(north)
        scale = self.scale if self.units == "pixels" and self.scale else 1.0
        return dx * scale, dy * scale

    def to_cells(self, points: ArrayLike) -> Floats:
        """(x, y) [..., 2] as fractional (column, row); cell (0, 0) spans 0 to 1 in both."""
        return (np.asarray(points, dtype=float) - self.origin) / self.step

    def to_points(self, cells: ArrayLike) -> Floats:
        """The inverse of `to_cells`."""
        return np.asarray(cells, dtype=float) * self.step + self.origin

    def renamed(self, names: Mapping[str, str]) -> Self:
        """The map with some classes renamed. Classes given one name become one class."""
        wanted = [names.get(name, name) for name in self.names]
        return self._recoded(wanted)

    def blocking(self, names: Collection[str]) -> Self:
        """The map with the named classes made impassable."""
        for name in names:
            if name not in self.names:
                raise TroddenError(
                    f"The map has no class {name!r}. Its classes are {', '.join(self.names)}."
                )
        return self._recoded([None if name in names else name for name in self.names])

    def _recoded(self, wanted: "list[str] | list[str | None]") -> Self:
        names = tuple(dict.fromkeys(name for name in wanted if name is not None))
        codes = [BLOCKED if name is None else names.index(name) for name in wanted]
        table = np.array([*codes, BLOCKED], dtype=np.int16)
        return replace(self, classes=table[self.classes], names=names)

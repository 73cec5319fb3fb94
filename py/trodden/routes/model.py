"""What a fit has learned about each class of ground."""

import math
from dataclasses import dataclass, replace
from typing import Any, Literal, Self, get_args

import numpy as np

from trodden.arrays import Floats
from trodden.errors import TroddenError
from trodden.worlds.terrain_map import MAX_CLASSES, TerrainMap

Kind = Literal["cheapest", "estimate", "at least", "unknown"]


@dataclass(frozen=True)
class ClassCost:
    """One class's cost as a multiple of the cheapest class's.

    An "estimate" has a `ratio` within the 95% interval from `low` to `high`. For "at least", the
    walks avoid the class and give only `low`. `weight` is the reward per unit length that
    predictions use, which for "at least" is a choice above the bound and no measurement.
    """

    name: str
    kind: Kind
    weight: float | None = None
    ratio: float | None = None
    low: float | None = None
    high: float | None = None
    sentence: str = ""


@dataclass(frozen=True)
class RouteStyle:
    """How the expected route departs from the fitted walker's mean.

    Every cost is multiplied by `sharpness`, and a step from one class onto another costs
    `edge_cost` cells of the cheapest ground.
    """

    sharpness: float = 1.0
    edge_cost: float = 0.0


_NUMBERS: dict[str, tuple[str, ...]] = {
    "cheapest": ("weight", "ratio"),
    "estimate": ("weight", "ratio", "low", "high"),
    "at least": ("weight", "low"),
    "unknown": (),
}


@dataclass(frozen=True)
class RouteModel:
    """Rewards per unit length on cells of `cell_size`, where `unit` is "metre" or "pixel".

    `blind_weight` is the best single reward for all ground, which scoring uses as a baseline.
    `accuracy` is the largest error of position that the intervals allow for.
    """

    classes: tuple[ClassCost, ...]
    cell_size: float
    unit: str
    blind_weight: float
    walks_used: int = 0
    converged: bool = True
    style: RouteStyle = RouteStyle()
    accuracy: float = 0.0

    @classmethod
    def from_weights(cls, weights: dict[str, float], cell_size: float, unit: str = "metre") -> Self:
        """A model with known rewards per unit length, to simulate from or to try an idea."""
        if not weights or not all(-math.inf < weight < 0 for weight in weights.values()):
            raise TroddenError("Give each class a negative reward per unit length.")
        cheapest = max(weights, key=weights.__getitem__)
        classes = [ClassCost(cheapest, "cheapest", weights[cheapest], 1.0)]
        for name, weight in weights.items():
            if name != cheapest:
                ratio = weight / weights[cheapest]
                classes.append(ClassCost(name, "estimate", weight, ratio, ratio, ratio))
        return cls(tuple(classes), cell_size, unit, weights[cheapest])

    @property
    def weights(self) -> dict[str, float]:
        """Reward per unit length by class name. Unknown classes are left out."""
        return {cost.name: cost.weight for cost in self.classes if cost.weight is not None}

    @property
    def assumption(self) -> str:
        """What the intervals assume of the tracks, in plain words."""
        if not self.accuracy:
            return "The intervals take positions as exact. If they are not, give their accuracy."
        return (
            f"Positions are taken to be off by about {self.accuracy:g} "
            f"{'m' if self.unit == 'metre' else 'px'}. That pulls each figure towards 1, "
            "and the intervals allow for it."
        )

    def check_map(self, terrain: TerrainMap) -> None:
        """Refuse a map whose lengths or classes cannot be matched with the model's."""
        if len(terrain.names) > 1 and not self.weights.keys() & terrain.names:
            raise TroddenError(
                f"The model knows none of the map's classes. It knows {', '.join(self.weights)}; "
                f"the map has {', '.join(terrain.names)}. Give both maps the same legend."
            )
        if (self.unit, terrain.length_unit) == ("metre", "pixel"):
            raise TroddenError(
                "The model is in metres and the map is in pixels. "
                "Give the map's scale, in metres per pixel."
            )
        if (self.unit, terrain.length_unit) == ("pixel", "metre"):
            raise TroddenError(
                "The model is in pixels and the map is in metres. "
                "Fit the model again with its map's scale, in metres per pixel."
            )

    def cell_costs(self, names: tuple[str, ...]) -> Floats:
        """The cost of one cell's length of each named class. Unknown ground costs the most."""
        weights = self.weights
        dearest = min(weights.values())
        return -self.cell_size * np.array([weights.get(name, dearest) for name in names])

    def costs(self) -> list[ClassCost]:
        """The classes from the cheapest up, then bounds, then unknowns, each in plain words."""
        kinds = get_args(Kind)
        ranked = sorted(self.classes, key=lambda c: (kinds.index(c.kind), c.ratio or c.low or 0))
        return [replace(cost, sentence=self._sentence(cost, ranked)) for cost in ranked]

    def _sentence(self, cost: ClassCost, ranked: list[ClassCost]) -> str:
        cheapest = ranked[0].name
        unit = "m" if self.unit == "metre" else "pixels"
        subject = f"A {self.unit} of {cost.name} counts as"
        if cost.kind == "estimate":
            return (
                f"{subject} {cost.ratio:.2f} {unit} of {cheapest} "
                f"(95% interval {cost.low:.2f} to {cost.high:.2f})."
            )
        if cost.kind == "at least":
            return (
                f"{subject} at least {cost.low:.2f} {unit} of {cheapest}. "
                "The walks avoid it, so they cannot say how much more."
            )
        if cost.kind == "unknown":
            return f"The cost of {cost.name} is unknown: the walks say too little about it."
        rivals = [c.name for c in ranked if c.kind == "estimate" and (c.low or 1) < 1]
        named = " or ".join(rivals) if len(rivals) < 4 else f"{len(rivals)} other classes"
        doubt = f", though {named} may be as cheap" if rivals else ""
        return f"Of the ground that the walks measure, {cheapest} is the cheapest{doubt}."

    def to_dict(self) -> dict[str, Any]:
        """The model as plain JSON values."""
        classes = [
            {key: getattr(cost, key) for key in ("name", "kind", *_NUMBERS[cost.kind])}
            for cost in self.classes
        ]
        return {**vars(self), "classes": classes, "style": dict(vars(self.style))}

    @classmethod
    def from_dict(cls, data: Any) -> Self:
        """The inverse of `to_dict`. Refuses anything that it could not have written."""
        entries = _field(data, "classes", list)
        if len(entries) > 16 * MAX_CLASSES:
            raise TroddenError(f"The model has more than {16 * MAX_CLASSES:,} classes.")
        classes = []
        for entry in entries:
            kind = _field(entry, "kind", str)
            if kind not in _NUMBERS:
                raise TroddenError(f"The model's kinds of class are {', '.join(_NUMBERS)}.")
            numbers: Any = {key: _number(entry, key) for key in _NUMBERS[kind]}
            classes.append(ClassCost(_field(entry, "name", str), kind, **numbers))
        if [cost.kind for cost in classes].count("cheapest") != 1:
            raise TroddenError("The model must name one class as the cheapest.")
        if len({cost.name for cost in classes}) != len(classes):
            raise TroddenError("Two of the model's classes have the same name.")
        if _field(data, "unit", str) not in ("metre", "pixel"):
            raise TroddenError("The model's unit must be 'metre' or 'pixel'.")
        if not 0 <= _field(data, "walks_used", int) < 1e15:
            raise TroddenError("The model's 'walks_used' must be a count.")
        style = [_field(data.get("style"), key, float, int) for key in ("sharpness", "edge_cost")]
        if not (1 <= style[0] <= 100 and 0 <= style[1] <= 100):
            raise TroddenError("The model's sharpness must be 1 to 100, its edge cost 0 to 100.")
        return cls(
            tuple(classes),
            _number(data, "cell_size"),
            data["unit"],
            _number(data, "blind_weight"),
            data["walks_used"],
            _field(data, "converged", bool),
            RouteStyle(*map(float, style)),
            _field(data, "accuracy", float, int) and _number(data, "accuracy"),
        )


def _field(data: Any, key: str, *types: type) -> Any:
    if not isinstance(data, dict) or type(data.get(key)) not in types:
        raise TroddenError(f"The model's {key!r} is missing or of the wrong type.")
    return data[key]


def _number(data: Any, key: str) -> float:
    sign, word = (-1, "negative") if key.endswith("weight") else (1, "positive")
    value = _field(data, key, float, int)
    if not 1e-30 < sign * value < 1e30:
        raise TroddenError(f"The model's {key!r} must be a {word} number of ordinary size.")
    return float(value)

"""Parks: grids of terrain with walls and gates."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from trodden.arrays import Indices, Mask
from trodden.checks import Seed, fraction, generator, index_array, whole_number
from trodden.errors import TroddenError
from trodden.mdp.model import MDP, walk_limit
from trodden.worlds.grid import GridDynamics, neighbours


class Terrain(NamedTuple):
    letter: str
    name: str


GATE, WALL = "X", "#"
TERRAINS = (Terrain("P", "path"), Terrain("G", "grass"), Terrain("M", "mud"))
TRUE_WEIGHTS = (-1.0, -2.0, -6.0, 10.0)
MOST_CELLS = 2048 * 2048
NAMED = {
    "A": "GGGGPPPX GMMGPGGG GMMGPGMG PPPPPGMG PGGGGGMG PGMMMGGG PGMMMGPP PPPPPPPG",
    "B": "PPPGGGGX GGPGMMGP GMPGMMGP GMPPPPPP GMMGGGMG GGGGMGMG PPPPMGGG PGGGMMMG",
}


@dataclass(frozen=True)
class Route:
    """The cells that a policy means to cross. One that loops ends on the first cell repeated."""

    states: tuple[int, ...]
    reaches_gate: bool


class Park:
    """Cell (row, column) is state row * width + column; one more state, the last, is the end.

    cells: letters [H, W]: a terrain's, X for a gate or # for a wall
    starts: the states where walkers enter; by default the left edge
    """

    def __init__(
        self,
        cells: ArrayLike,
        terrains: Sequence[tuple[str, str]] = TERRAINS,
        starts: ArrayLike | None = None,
    ) -> None:
        self.terrains = tuple(Terrain(*terrain) for terrain in terrains)
        letters = [terrain.letter for terrain in self.terrains] + [GATE, WALL]
        if len(set(letters)) < len(letters) or any(len(letter) != 1 for letter in letters):
            raise TroddenError(f"each terrain needs one letter of its own, not {GATE} or {WALL}")
        try:
            self.cells = np.array(cells, dtype=str)
            height, width = self.cells.shape
        except ValueError as error:
            raise TroddenError(
                "a park's cells must be rows of letters, all of one length"
            ) from error
        self.cells.flags.writeable = False
        self.height, self.width = _checked_size(height, width)
        self._kinds = np.stack([self.cells == letter for letter in letters], axis=2)
        if not self._kinds.any(axis=2).all():
            row, column = np.argwhere(~self._kinds.any(axis=2))[0]
            raise TroddenError(
                f"row {row + 1}, column {column + 1} of the park is "
                f"{str(self.cells[row, column])!r}; the letters are {' '.join(letters)}"
            )
        self.gates: Mask = self._kinds[:, :, -2]
        self.walls: Mask = self._kinds[:, :, -1]
        if self.walls.all():
            raise TroddenError("the park is all wall, so there is nowhere to walk")
        self.starts = self._start_states("left" if starts is None else starts)

    @classmethod
    def from_text(
        cls,
        text: str,
        terrains: Sequence[tuple[str, str]] = TERRAINS,
        starts: ArrayLike | None = None,
    ) -> "Park":
        """One row a line. Spaces and empty lines are ignored, and so is the letters' case."""
        if not isinstance(text, str):
            raise TroddenError(f"a park's text must be a string, not {type(text).__name__}")
        if len(text) > 4 * MOST_CELLS:
            raise TroddenError(f"the text is too long for a park of at most {MOST_CELLS:,} cells")
        known = {letter for letter, _ in terrains} | {GATE}
        other_case = {
            ord(c.swapcase()): c
            for c in known
            if len(c.swapcase()) == 1 and c.swapcase() not in known
        }
        lines = text.removeprefix("\ufeff").translate(other_case).splitlines()
        rows = [row for line in lines if (row := "".join(line.split()))]
        height, width = _checked_size(len(rows), len(rows[0]) if rows else 0)
        for number, row in enumerate(rows, 1):
            if len(row) != width:
                raise TroddenError(
                    f"row {number} of the park has {len(row)} cells, but row 1 has {width}"
                )
        return cls(np.array(rows).view("U1").reshape(height, width), terrains, starts)

    @classmethod
    def named(cls, name: str) -> "Park":
        """Park "A", which gives the demonstrations, or "B", which tests transfer."""
        if str(name).upper() not in NAMED:
            raise TroddenError(f"there is no park {name!r}; the parks are {' and '.join(NAMED)}")
        return cls.from_text(NAMED[name.upper()].replace(" ", "\n"))

    @classmethod
    def random(cls, height: int, width: int, seed: Seed = 0) -> "Park":
        """Patches of path, grass and mud, with a gate on the right edge."""
        shape = _checked_size(whole_number("height", height), whole_number("width", width))
        random = generator(seed)
        wetness = random.random((height + 1, width + 1))
        wetness = wetness[1:, 1:] + wetness[1:, :-1] + wetness[:-1, 1:] + wetness[:-1, :-1]
        kinds = np.digitize(wetness, [1.75, 2.4])  # about a third path, and a quarter mud
        cells = np.array([terrain.letter for terrain in TERRAINS])[kinds].reshape(shape)
        cells[int(random.random() * height), -1] = GATE
        return cls(cells)

    def __repr__(self) -> str:
        return f"<Park: {self.height} × {self.width}>"

    @property
    def text(self) -> str:
        return "\n".join("".join(row) for row in self.cells.tolist())

    @property
    def feature_names(self) -> tuple[str, ...]:
        return (*(terrain.name for terrain in self.terrains), "gate")

    @cached_property
    def neighbours(self) -> Indices:
        """[4, S]: where north, east, south and west lead when there is no slip."""
        return neighbours(self.walls, self.gates)

    def mdp(
        self,
        slip: float = 0.2,
        discount: float = 0.95,
        start: Literal["left", "all"] | ArrayLike | None = None,
    ) -> MDP:
        """The model. Walkers start evenly on the park's starts, or on the cells named by `start`.

        Any action at a gate ends the walk. Walls are terminal states that no move enters.
        """
        starts = self.starts if start is None else self._start_states(start)
        features = np.zeros((self.cells.size + 1, len(self.feature_names)))
        features[:-1] = self._kinds[:, :, :-1].reshape(self.cells.size, -1)
        crossings = 4 * (self.height + self.width - 1)
        return MDP(
            GridDynamics(self.walls, self.gates, fraction("slip", slip)),
            features,
            discount,
            np.bincount(starts, minlength=len(features)) / len(starts),
            np.append(self.walls, True),
            feature_names=self.feature_names,
            max_steps=max(walk_limit(fraction("discount", discount)), crossings),
        )

    def route(self, policy: ArrayLike, start: int) -> Route:
        """Follow a policy's likeliest action from a state, with every move going as intended."""
        table = np.asarray(policy)
        if table.shape != self.neighbours.shape[::-1]:
            raise TroddenError(f"policy must have shape {self.neighbours.shape[::-1]}")
        state, gates = int(self._start_states([start])[0]), self.gates.ravel()
        visited: dict[int, None] = {}
        while state not in visited and not gates[state]:
            visited[state] = None
            state = int(self.neighbours[table[state].argmax(), state])
        return Route((*visited, state), bool(gates[state]))

    def _start_states(self, start: ArrayLike) -> Indices:
        if not isinstance(start, str):
            if np.ndim(start) > 1:
                raise TroddenError("starts must be states, each row * width + column")
            states = index_array("starts", start, self.cells.size)
            if not len(states) or self.walls.ravel()[states].any():
                raise TroddenError("starts must name at least one cell, and no wall")
            return states
        if start not in ("left", "all"):
            raise TroddenError(f"start must be 'left', 'all' or a list of states, not {start!r}")
        ground = ~self.walls & ~self.gates
        ground = ground if ground.any() else self.gates
        if (
            start == "left"
        ):  # the first column with any ground, should the park have a wall round it
            ground = ground & (np.arange(self.width) == ground.any(axis=0).argmax())
        return np.flatnonzero(ground)


def _checked_size(height: int, width: int) -> tuple[int, int]:
    if not 0 < height * width <= MOST_CELLS:
        raise TroddenError(f"a park needs from 1 to {MOST_CELLS:,} cells, not {height} × {width}")
    return height, width

"""The walks that a reader drew or steered (app/state/ownWalks.ts), as demonstrations."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from trodden.errors import TroddenError
from trodden.mdp.walks import Walks
from trodden.worlds.grid import MOVES
from trodden.worlds.park import GATE
from trodden.worlds.site import Site

COMPASS = "NESW"


class Drawn(NamedTuple):
    """`ground` has the letter that each cell on the way had when the walk was made."""

    row: int
    column: int
    moves: str
    ground: str


def own_walks(home: Site, drawn: Iterable[Drawn]) -> Walks:
    """Those that still cross the ground they were made on. No move of theirs slipped."""
    found = [_pairs(home, walk) for walk in drawn]
    if not found:
        raise TroddenError("You have made no walk yet. Draw one in the Walk view.")
    if not any(found):
        raise TroddenError(
            "Park A has changed under all your walks. They are kept: see the Walk view."
        )
    walks = Walks.from_pairs(filter(None, found))
    first, move = walks.states[:1], walks.actions[:1]
    if not home.mdp.dynamics.probability(first, move, home.park.neighbours[move, first]).all():
        raise TroddenError(
            "With a slip of 1 no move goes as meant, so your walks could not have happened. "
            "Lower the slip in the Design view."
        )
    return walks


def _pairs(home: Site, walk: Drawn) -> list[tuple[int, int]]:
    cells = home.park.cells
    actions = [COMPASS.index(move) for move in walk.moves]
    places = np.cumsum([(walk.row, walk.column), *(MOVES[action] for action in actions)], axis=0)
    if (places < 0).any() or (places >= cells.shape).any():
        return []
    states = places[:, 0] * home.park.width + places[:, 1]
    if "".join(cells.ravel()[states]) != walk.ground:
        return []
    # Any action leaves a gate. The last cell of a walk that stops short was never left.
    leaving = [0] if walk.ground.endswith(GATE) else []
    return list(zip(states.tolist(), actions + leaving, strict=False))

"""What a walker sees around it: features for a policy that generalises across a park."""

import numpy as np

from trodden.arrays import Floats
from trodden.mdp.graph import Graph
from trodden.worlds.grid import MOVES
from trodden.worlds.park import Park


def surroundings(park: Park) -> Floats:
    """[S, 4, F], for `clone`, `dagger` and `smile`. `surroundings_names` names the F columns.

    They describe a move and not a place, so they mean the same in every cell and direction.
    """
    ahead = park.neighbours
    size = ahead.shape[1]
    terrain = park.mdp().features[:, 0]
    around = terrain[ahead].mean(axis=0)
    states = np.arange(size)

    gates = np.append(park.gates, False)
    distance = Graph(ahead.ravel(), np.tile(states, len(MOVES)), size).distances(gates)
    nearer = np.sign(distance - distance[ahead])

    # The bearing of the gate that those shortest ways lead to, found by doubling the steps taken.
    goal = np.where(nearer.max(axis=0) > 0, ahead[nearer.argmax(axis=0), states], states)
    for _ in range(size.bit_length()):
        goal = goal[goal]
    offset = np.subtract(np.divmod(goal, park.width), np.divmod(states, park.width))
    bearing = np.array(MOVES) @ offset / np.maximum(np.hypot(*offset), 1)

    columns = np.dstack([terrain[ahead], around[ahead], ahead == states, nearer, bearing])
    columns[:, gates] = 0  # every action ends the walk
    return columns.swapaxes(0, 1)


def surroundings_names(park: Park) -> tuple[str, ...]:
    return (
        *(f"{name} ahead" for name in park.feature_names),
        *(f"{name} beyond" for name in park.feature_names),
        "blocked",
        "nearer the gate",
        "facing the gate",
    )

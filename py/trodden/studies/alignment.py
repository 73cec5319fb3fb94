"""Learned weights brought into line with the true ones, so that the two can be compared."""

import numpy as np

from trodden.arrays import Floats


def align(weights: Floats, truth: Floats, discount: float) -> tuple[Floats, float]:
    """A park's weights (terrains, then gate) without their shift and scale, and the scale removed.

    Adding c to each terrain and c / (1 − discount) to the gate changes no policy, and a positive
    scale changes no best one. The first terrain is put at its true weight, and the terrains'
    differences from it are given the true ones' length.
    """
    shift = np.append(np.ones(len(weights) - 1), 1 / (1 - discount))
    learned, true = weights - weights[0] * shift, truth - truth[0] * shift
    sizes = np.linalg.norm(learned[:-1]), np.linalg.norm(true[:-1])
    scale = float(sizes[0] / sizes[1]) if all(sizes) else 1.0
    return learned / scale + truth[0] * shift, scale

"""Anderson's acceleration of a fixed-point iteration."""

import numpy as np

from trodden.arrays import Floats

MEMORY = 3


class Anderson:
    """Mixes the latest results so that their changes cancel as nearly as they can."""

    def __init__(self, size: int) -> None:
        self._results, self._changes = np.zeros((2, MEMORY + 1, size))
        self._overlaps = np.zeros((MEMORY + 1, MEMORY + 1))
        self._count = 0

    def mix(self, result: Floats, change: Floats) -> Floats:
        """The next guess, given that the last one moved by `change` to `result`."""
        slot = self._count % (MEMORY + 1)
        self._count += 1
        known = min(self._count, MEMORY + 1)
        self._results[slot], self._changes[slot] = result, change
        self._overlaps[slot, :known] = self._overlaps[:known, slot] = self._changes[:known] @ change
        overlaps = self._overlaps[:known, :known]
        ridge = np.diag(1e-7 * overlaps.diagonal() + 1e-300)
        shares = np.linalg.solve(overlaps + ridge, np.full(known, overlaps[slot, slot] + 1e-300))
        # Rounded, so that platforms whose sums differ in the last digit take the same path.
        shares = np.round(shares / shares.sum() * 1024) / 1024
        shares[slot] += 1 - shares.sum()
        return shares @ self._results[:known]

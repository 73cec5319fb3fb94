"""The route model's likelihood and prior under SciPy's L-BFGS, with a sparse LU.

It is written to be quick: one factorisation per evaluation, the ordering that suits a symmetric
matrix, one solve for each distinct end, an exact gradient, and the same start as `fit_routes`.
It has no guard against underflow, which this scene does not need.
"""

import numpy as np
from scipy import optimize, sparse
from scipy.sparse.linalg import splu

from trodden.routes import Scene
from trodden.routes.lattice import MAX_COST, MOVE_LENGTHS, SAFE_COST
from trodden.routes.likelihood import TYPICAL_COST, log_prior


def fit_with_lbfgs(scene: Scene) -> tuple[dict[str, float], int]:
    """Rewards per unit length by class, and the number of evaluations."""
    lattice, size = scene.lattice, scene.lattice.size
    present, classes = np.unique(lattice.classes, return_inverse=True)
    here, move = np.nonzero(lattice.allowed)
    there, member = lattice.neighbours[here, move], np.eye(len(present))[classes]
    features = (member[here] + member[there]) * MOVE_LENGTHS[move, None] / 2
    observed = scene.lengths.sum(axis=0)[present]
    distinct, columns = np.unique(scene.ends, return_inverse=True)
    starts, goals = columns.reshape(-1, 2).T
    sources = np.zeros((size, len(distinct)), order="F")
    sources[distinct, np.arange(len(distinct))] = 1

    def loss(costs: np.ndarray) -> tuple[float, np.ndarray]:
        entries = np.exp(-features @ costs)
        matrix = sparse.eye(size, format="csc") - sparse.csc_matrix((entries, (here, there)))
        factor = splu(matrix, permc_spec="MMD_AT_PLUS_A", options={"SymmetricMode": True})
        fields = np.ascontiguousarray(factor.solve(sources))
        totals = fields[scene.ends[:, 0], goals]
        behind, ahead = fields.take(starts, axis=1) / totals, fields.take(goals, axis=1)
        halves = sparse.csr_matrix((entries * MOVE_LENGTHS[move] / 2, (here, there)))
        lengths = np.einsum("ij,ij->i", behind, halves @ ahead)
        lengths += np.einsum("ij,ij->i", ahead, halves @ behind)
        height, slopes, _ = log_prior(costs)
        return observed @ costs + np.log(
            totals
        ).sum() - height, observed - lengths @ member - slopes

    start = np.full(len(present), TYPICAL_COST)
    bounds = [(SAFE_COST, MAX_COST - 1)] * len(present)
    result = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds)
    names = [scene.grid.names[code] for code in present]
    return dict(zip(names, (-result.x / scene.cell_size).tolist(), strict=True)), result.nfev

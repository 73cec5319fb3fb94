import numpy as np
import pytest

import trodden
from trodden import NoFiniteAnswerError, Park
from trodden.mdp import linear, sparse


@pytest.fixture(params=["as installed", "NumPy alone"])
def _backend(request, monkeypatch):
    if request.param == "NumPy alone":
        for module in (linear, sparse):
            monkeypatch.setattr(module, "has_scipy", lambda: False)


def links(shape, random):
    if shape == "grid":
        return Park(random.choice(list("P#X"), (19, 23), p=[0.7, 0.27, 0.03])).mdp().dynamics.links
    size = 1100
    rows = np.repeat(np.arange(size), 3)
    ahead = random.integers(size, size=len(rows)) if shape == "tangle" else rows + rows % 2 + 1
    return linear.Pattern(rows, ahead % size, size, planar=False)


@pytest.mark.usefixtures("_backend")
@pytest.mark.parametrize("shape", ["grid", "tangle", "ring"])
def test_solves_and_products_match_dense_ones(shape):
    random = np.random.default_rng(0)
    pattern = links(shape, random)
    rows, columns, size = pattern.rows, pattern.columns, pattern.size
    entries = random.random(len(rows))
    entries *= 0.999 / np.bincount(rows, entries)[rows]
    dense = np.zeros((size, size))
    np.add.at(dense, (rows, columns), entries)
    factors, system = pattern.factor(entries), np.eye(size) - dense
    stored = sparse.matrix(rows, columns, entries, (size, size))
    for right in (random.normal(size=size), random.normal(size=(size, 3)), np.zeros(size)):
        assert np.abs(system @ factors.solve(right) - right).max() < 1e-10
        assert np.abs(system.T @ factors.solve_transposed(right) - right).max() < 1e-10
        assert np.abs(stored.T @ right - dense.T @ right).max() < 1e-12


@pytest.mark.usefixtures("_backend")
@pytest.mark.parametrize("size", [2, 400])
def test_a_singular_system_is_refused(size):
    swaps = linear.Pattern(np.arange(size), np.arange(size) ^ 1, size)
    with pytest.raises(NoFiniteAnswerError):
        swaps.factor(np.ones(size)).solve(np.ones(size))


def test_a_tangle_of_certain_moves_is_never_factored_in_full(monkeypatch):
    csr_array = pytest.importorskip("scipy.sparse").csr_array
    random, size = np.random.default_rng(0), 3000
    successors = random.integers(size, size=(size, 4))
    moves = (np.ones(4 * size), successors.ravel(), np.arange(4 * size + 1))
    rewards = random.normal(size=(size, 1))
    mdp = trodden.MDP(csr_array(moves, shape=(4 * size, size)), rewards, discount=0.999)
    monkeypatch.delattr(linear, "SparseFactors")
    for planner, best in ((trodden.plan, np.maximum), (trodden.soft_plan, np.logaddexp)):
        values = planner(mdp, [3]).values
        backed_up = best.reduce(3 * rewards + 0.999 * values[successors], axis=1)
        assert values == pytest.approx(backed_up, abs=1e-9, rel=0)

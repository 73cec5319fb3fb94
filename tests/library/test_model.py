import numpy as np
import pytest

import trodden
from models import TRUE, Dense, moves, switch
from trodden import MDP, TroddenError

STAY = moves([[0, 1], [0, 1]])


def test_a_row_that_does_not_sum_to_one_is_named():
    transitions = STAY.copy()
    transitions[1, 0, 1] = 0.075
    with pytest.raises(TroddenError, match=r"state 1, action 0 sum to 1\.075"):
        MDP(transitions, [[0], [1]])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"transitions": np.ones((2, 2))}, "must be an array"),
        ({"transitions": [[[1, 0], [1]], [[1, 0], [0, 1]]]}, "rectangular"),
        ({"transitions": STAY * 3 - 1}, "negative"),
        ({"transitions": STAY * np.nan}, "finite"),
        ({"transitions": np.zeros((0, 2, 0))}, "state-action pairs"),
        ({"features": [0, 1]}, "features must have shape"),
        ({"features": [[np.inf], [1]]}, r"features\[0, 0\] is inf"),
        ({"discount": 1.01}, "discount"),
        ({"discount": "0.9"}, "discount"),
        ({"discount": np.nan}, "discount"),
        ({"start": [0.5, 0.6]}, "sum to 1"),
        ({"start": [1.5, -0.5]}, "negative"),
        ({"terminal": [2]}, "terminal"),
        ({"terminal": [-1]}, "terminal"),
        ({"terminal": [[0], [0, 1]]}, "terminal"),
        ({"terminal": [True]}, "terminal as a mask"),
        ({"allowed": [[True, True], [False, False]]}, "state 1 allows no action"),
        ({"allowed": [True, True]}, "allowed must have shape"),
        ({"feature_names": ["a", "b"]}, "feature_names"),
    ],
)
def test_bad_models_are_refused_by_cause(change, cause):
    with pytest.raises(TroddenError, match=cause):
        MDP(**{"transitions": STAY, "features": [[0], [1]], **change})


def test_unused_rows_may_hold_anything():
    transitions = STAY.copy()
    transitions[1] = transitions[0, 0] = 0
    mdp = MDP(transitions, [[3], [7]], 0.5, terminal=[1], allowed=[[0, 1], [0, 0]])
    assert trodden.plan(mdp, [1]).values.tolist() == [3, 0]


def test_a_model_keeps_its_own_copy():
    features = np.array([[0.0], [1.0]])
    mdp = MDP(STAY, features, 0.5)
    features[1] = 100
    assert trodden.plan(mdp, [1]).values.tolist() == pytest.approx([1, 2])
    with pytest.raises(ValueError, match="read-only"):
        mdp.start[0] = 1


def test_every_sparse_form_gives_the_dense_model():
    sparse = pytest.importorskip("scipy.sparse")
    dense = Dense.random(0)
    table, weights = dense.transitions, [1, -2, 0.5]
    for form in (
        sparse.csr_matrix(table.reshape(-1, 7)),
        sparse.coo_array(table),
        [sparse.csc_array(table[:, action]) for action in range(3)],
    ):
        values = trodden.plan(dense.mdp(transitions=form), weights).values
        assert values == pytest.approx(dense.values(weights))


@pytest.mark.parametrize(
    ("policy", "cause"),
    [
        ([[0.5, 0.6], [1, 0]], "does not sum to 1 in state 0"),
        ([[1, 0], [2, -1]], "negative probability in state 1"),
        ([[1, 0, 0], [1, 0, 0]], "shape"),
        ([0, 2], "actions"),
    ],
)
def test_bad_policies_are_refused(policy, cause):
    with pytest.raises(TroddenError, match=cause):
        trodden.evaluate(switch(0.9), policy, [1])


def test_a_policy_may_not_take_a_barred_action():
    mdp = MDP(STAY, [[0], [1]], allowed=[[1, 1], [0, 1]])
    with pytest.raises(TroddenError, match="not allowed in state 1"):
        trodden.evaluate(mdp, [1, 0], [1])


@pytest.mark.parametrize("weights", [TRUE[:3], [1, 2, 3, np.nan], "path", None])
def test_bad_weights_are_refused(weights):
    with pytest.raises(TroddenError, match="weights"):
        trodden.plan(trodden.Park.named("A").mdp(), weights)

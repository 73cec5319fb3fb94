import numpy as np
import pytest

import trodden
from bus import bus_problem, read_bus
from public_data import public_file


def test_rusts_table_for_bus_group_4():
    table = read_bus(public_file("bus/group4.csv"))
    assert np.bincount(table["usage"].astype(int)).tolist() == [1682, 2555, 55]
    fit = trodden.fit_reward(*bus_problem(table), prior_sd=None)
    assert fit.converged
    assert not len(fit.unidentified)
    assert fit.weights == pytest.approx([10.0750, 2.2930], abs=1e-4)
    assert fit.log_likelihood == pytest.approx(-163.584, abs=1e-3)
    assert np.sqrt(np.diag(fit.outer_covariance)) == pytest.approx([1.582, 0.639], abs=1e-3)
    assert np.sqrt(np.diag(fit.covariance)) == pytest.approx([1.341, 0.547], abs=1e-3)

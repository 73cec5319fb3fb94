"""The library gives the same answers in Pyodide as natively."""

import json

import numpy as np
import pytest

from sample_results import sample_results

RUN_LIBRARY_TESTS = """
import pytest, trodden
assert "site-packages" in trodden.__file__
options = ["-q", "--capture=sys", "-p", "no:cacheprovider", "-p", "no:faulthandler"]
assert pytest.main(["/project/tests/library", "--durations=5", *options]) == 0
"""
PRINT_RESULTS = "import json, sample_results; print(json.dumps(sample_results.sample_results()))"


def test_library_tests_pass_on_the_wheel(in_pyodide, wheel):
    report = in_pyodide(RUN_LIBRARY_TESTS, wheel)
    print(report)
    assert " passed" in report


@pytest.fixture(scope="module")
def native():
    return sample_results()


@pytest.mark.parametrize("runtime", ["wheel", "page"])
def test_results_agree_with_native_ones(in_pyodide, wheel, native, runtime):
    found = json.loads(in_pyodide(PRINT_RESULTS, *[wheel] * (runtime == "wheel")))
    assert found.keys() == native.keys()
    assert all(native.values())
    differing = {
        name: np.abs(np.subtract(found[name], ours)).max()
        if len(found[name]) == len(ours)
        else "size"
        for name, ours in native.items()
        if found[name] != pytest.approx(ours, rel=1e-9, abs=1e-9)
    }
    assert not differing

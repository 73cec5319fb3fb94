import subprocess
import sys

import pytest

from site_server import ROOT


@pytest.fixture(scope="session")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    command = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "-w", folder, ROOT]
    subprocess.run(command, check=True)
    (built,) = folder.glob("*.whl")
    return built


@pytest.fixture(scope="session")
def in_pyodide():
    """Runs code on the page's runtime or, given the wheel, on stock Pyodide. Gives its output."""

    def run(code, *wheel):
        command = ["node", ROOT / "tests/in_pyodide.js", *wheel]
        done = subprocess.run(command, input=code, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stdout[-20_000:] + done.stderr[-5_000:]
        return done.stdout

    return run

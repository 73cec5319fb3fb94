"""Runs each peer's script in an environment of its own, which is installed on first use."""

import os
import pickle
import subprocess
import sys
import tempfile
import venv
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[2]
REQUIREMENTS = {
    "quantecon": ["quantecon==0.11.4"],
    "econirl": ["econirl==0.1.1"],
    "imitation": ["imitation==1.0.1", "torch==2.13.0"],
}
RUN = """
import pickle, runpy, sys
measure = runpy.run_path(sys.argv[1])["measure"]
with open(sys.argv[2], "rb") as file:
    result = measure(**pickle.load(file))
with open(sys.argv[2], "wb") as file:
    pickle.dump(result, file)
"""


def run_peer(name: str, **problem: Any) -> Any:
    """What `measure(**problem)` in the peer's script returns."""
    home = Path(os.environ.get("TRODDEN_CACHE", ROOT / ".cache")) / "peers" / name
    python = home / ("Scripts" if os.name == "nt" else "bin") / "python"
    if not (home / "installed").exists():
        print(f"Installing {name}", file=sys.stderr)
        venv.create(home, with_pip=True)
        install = [python, "-m", "pip", "install", "--quiet", *REQUIREMENTS[name]]
        subprocess.run(install, check=True, stdout=sys.stderr)
        (home / "installed").touch()
    with tempfile.TemporaryDirectory() as folder:
        exchange = Path(folder) / "exchange.pickle"
        exchange.write_bytes(pickle.dumps(problem))
        script = Path(__file__).with_name(f"with_{name}.py")
        command = [python, "-c", RUN, script, exchange]
        subprocess.run(command, check=True, cwd=ROOT, stdout=sys.stderr)
        return pickle.loads(exchange.read_bytes())

"""Runs Python in Chromium, on the Pyodide and the wheels that the page uses."""

import base64
import pickle
import shutil
import subprocess
import tempfile
import zipfile
from pathlib import Path
from typing import Any

from playwright.sync_api import sync_playwright

from site_server import ROOT, launch_browser, serving

SOURCES = {"py": "trodden/**/*.py", ".": "bench/*.py", "tests": "*.py"}

RUN = """async ([wheels, code]) => {
  const { loadPyodide } = await import("./pyodide.mjs");
  const packages = wheels.map((name) => new URL(name, location).href);
  const pyodide = await loadPyodide({ packages });
  pyodide.unpackArchive(await (await fetch("sources.zip")).arrayBuffer(), "zip");
  return pyodide.runPython(`
import base64, pickle
names = pickle.load(open("given.pickle", "rb"))
exec(${JSON.stringify(code)}, names)
base64.b64encode(pickle.dumps(names["result"])).decode()`);
}"""


def copy_runtime(folder: Path) -> list[str]:
    """Puts stock Pyodide and the wheels in a folder, and gives the wheels' names."""
    script = "console.log(await (await import('./tools/runtime/pack.js')).fetchWheels())"
    wheels = subprocess.check_output(["node", "--input-type=module", "-e", script], cwd=ROOT)
    shutil.copytree(ROOT / "node_modules/pyodide", folder, dirs_exist_ok=True)
    shutil.copytree(wheels.decode().strip(), folder, dirs_exist_ok=True)
    return [wheel.name for wheel in folder.glob("*.whl")]


def in_browser(code: str, **given: Any) -> Any:
    """The `result` that the code assigns. It sees the names given, and can import `bench`."""
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        site = Path(scratch)
        wheels = copy_runtime(site)
        (site / "index.html").write_text("<!doctype html>")
        with zipfile.ZipFile(site / "sources.zip", "w") as archive:
            archive.writestr("given.pickle", pickle.dumps(given))
            for folder, pattern in SOURCES.items():
                for path in (ROOT / folder).glob(pattern):
                    archive.write(path, path.relative_to(ROOT / folder))
        with serving(site) as address, launch_browser(playwright) as browser:
            page = browser.new_page()
            page.goto(address)
            return pickle.loads(base64.b64decode(page.evaluate(RUN, [wheels, code])))

"""The page's cold start and first download.

The peer is stock Pyodide importing stock NumPy.
Each start is in a new browser, from loopback, and is timed from the navigation until the worker
says that Python can answer. The download is all that was requested by then, gzipped.
"""

import gzip
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from bench.browser import copy_runtime
from bench.rows import Row
from site_server import built_site, launch_browser, serving

STOCK_PAGE = """<!doctype html><link rel="icon" href="data:,"><script>
new Worker("worker.js", { type: "module" }).onmessage = () => {
  document.documentElement.dataset.engine = "ready";
};
</script>"""

# `packages` fetches the wheel while Python starts, which is the quickest stock way.
STOCK_WORKER = """import { loadPyodide } from "./pyodide.mjs";
const pyodide = await loadPyodide({ packages: [new URL("WHEEL", location).href] });
postMessage(pyodide.runPython("import numpy; int(numpy.arange(3).sum())"));"""

STOPWATCH = """window.ready = new Promise((resolve) => {
  const check = () => document.documentElement.dataset.engine === "ready"
    && resolve(performance.now());
  const options = { subtree: true, attributeFilter: ["data-engine"] };
  new MutationObserver(check).observe(document, options);
});"""


def write_stock_site(folder):
    (wheel,) = (name for name in copy_runtime(folder) if name.startswith("numpy-"))
    (folder / "index.html").write_text(STOCK_PAGE)
    (folder / "worker.js").write_text(STOCK_WORKER.replace("WHEEL", wheel))
    return folder


def start_once(playwright, address):
    """The seconds until Python could answer, and the files requested before that."""
    with launch_browser(playwright) as browser:
        page = browser.new_page()
        requests = []
        page.context.on("request", lambda request: requests.append(request.url))
        page.add_init_script(STOPWATCH)
        page.wait_for_timeout(1000)  # the browser's own start is no part of either side
        page.goto(address, wait_until="commit")
        seconds = page.evaluate("window.ready") / 1000
    paths = {url.removeprefix(address) or "index.html" for url in requests if address in url}
    # These two are first asked for once Python is ready.
    return seconds, [path for path in paths if not path.startswith(("runtime/rest", "service-"))]


def megabytes(files):
    sizes = (min(len(data), len(gzip.compress(data))) for data in map(Path.read_bytes, files))
    return sum(sizes) / 1e6


def measure_start(repeats=5):
    """Median seconds and megabytes of both sides, taken in turns."""
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        sites = {"trodden": built_site(), "stock": write_stock_site(Path(scratch))}
        times = {name: [] for name in sites}
        requested = {}
        for _ in range(repeats):
            for name, folder in sites.items():
                with serving(folder) as address:
                    seconds, requested[name] = start_once(playwright, address)
                times[name].append(seconds)
        figures = {}
        for name, folder in sites.items():
            figures[f"{name}_seconds"] = statistics.median(times[name])
            figures[f"{name}_megabytes"] = megabytes(folder / path for path in requested[name])
    everything = (path for path in sites["trodden"].rglob("*") if path.is_file())
    figures["offline_megabytes"] = megabytes(everything)
    figures["speedup"] = figures["stock_seconds"] / figures["trodden_seconds"]
    return figures


def rows():
    figures = measure_start()
    stock = "Stock Pyodide importing stock NumPy"
    seconds = figures["trodden_seconds"], stock, figures["stock_seconds"]
    yield Row("Cold start until Python answers", *seconds, reach=2.5)
    size = figures["trodden_megabytes"], stock, figures["stock_megabytes"]
    verdict = "within" if size[0] <= 8 else "OVER"
    yield Row("Compressed download until then", *size, quality=f"{verdict} 8 MB", unit="MB")
    yield Row(
        "The whole site, stored afterwards for offline use", figures["offline_megabytes"], unit="MB"
    )

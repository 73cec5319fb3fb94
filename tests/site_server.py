"""Builds the site, serves it as a plain static host would, and finds a browser for it."""

import contextlib
import functools
import os
import shutil
import subprocess
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

ROOT = Path(__file__).parent.parent
DIST = ROOT / "dist"
SUB_PATH = "/some/course/"
SOURCES = ["app", "py", "static", "tools", "index.html", "package.json", "vite.config.js"]
BROWSERS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "msedge"]
USUAL_PLACES = [
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
]


def built_site():
    """dist/, rebuilt first if any source is newer."""
    paths = [path for name in SOURCES for path in [ROOT / name, *(ROOT / name).rglob("*")]]
    files = [path for path in paths if path.is_file() and "__pycache__" not in path.parts]
    index = DIST / "index.html"
    if not index.exists() or max(path.stat().st_mtime for path in files) > index.stat().st_mtime:
        subprocess.run(["node", "tools/build.js", "--logLevel=warn"], cwd=ROOT, check=True)
    return DIST


def find_browser():
    chosen = os.environ.get("TRODDEN_BROWSER")
    names = [chosen] if chosen else BROWSERS + USUAL_PLACES
    for path in filter(None, map(shutil.which, names)):
        return path
    raise SystemExit(
        f"The page's tests need Chromium or Chrome, and found none (tried {', '.join(names)}).\n"
        "Install one (on Debian: apt install chromium), or set TRODDEN_BROWSER to its path."
    )


def launch_browser(playwright):
    return playwright.chromium.launch(executable_path=find_browser(), args=["--disable-gpu"])


class _Handler(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        inside = path.removeprefix(SUB_PATH) if path.startswith(SUB_PATH) else "outside-the-site"
        return super().translate_path("/" + inside)

    def handle(self):
        with contextlib.suppress(ConnectionError):
            super().handle()

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def serving(folder):
    """Serves a folder on loopback under a sub-path, with no special headers. Gives its address."""
    handler = functools.partial(_Handler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        finally:
            server.shutdown()

"""Runs inside stock Pyodide: trims the standard library and the wheels, and compiles the rest."""

import re
import sys
import zipfile
from pathlib import Path

STANDARD = "lib/python{}.{}/".format(*sys.version_info)
PACKAGES = STANDARD + "site-packages/"

UNUSED = re.compile(
    r"""
    (__hello__|__phello__|_pyio|_pyrepl|antigravity|bdb|cProfile|cmd|compileall|configparser
      |doctest|email|ftplib|http|imaplib|mailbox|mimetypes|modulefinder|multiprocessing
      |netrc|optparse|pdb|pickletools|plistlib|poplib|profile|pstats|pty|pyclbr|pydoc|rlcompleter
      |shelve|smtplib|socketserver|sqlite3|ssl|symtable|tabnanny|tarfile|this|timeit|tomllib|trace
      |unittest|wave|webbrowser|wsgiref|xmlrpc|zipapp)[./]
    | asyncio/(?!__init__) | importlib/metadata/ | logging/(config|handlers)
    | urllib/(request|robotparser) | xml/(dom|sax)/
    | concurrent/(interpreters|futures/(interpreter|process)) | encodings/(mbcs|oem)\.
    | dateutil/(tz/win|tzwin|zoneinfo) | numpy/(_core/cversions|ma/testutils|matlib)
    | pyodide/(_nodesock_transport|console|http|webloop)[./]
    | numpy/(_pyinstaller|conftest|core|distutils|f2py|fft|testing|typing/mypy_plugin)[./]
    | numpy/.*(_tests|_simd|lapack_lite)\.cpython | .*/(tests|_examples)/
    | chardet/(.*\.so|cli|__main__) | [^/]*__mypyc
    """,
    re.VERBOSE,
)

# Pyodide's event loop and package installer would pull asyncio and much else into the snapshot.
# Its snapshots expect the two imports from JavaScript.
# NumPy's two modules only attach documentation.
REPLACED = {
    "asyncio/__init__.py": "get_event_loop = None",
    "pyodide/__init__.py": "from pyodide_js._api import scheduleCallback",
    "pyodide/_package_loader.py": (
        f"SITE_PACKAGES = DSO_DIR = __import__('pathlib').PurePath('/{PACKAGES}')\n"
        "from pyodide_js import loadedPackages\n"
        "def init_loaded_packages(): pass"
    ),
    "numpy/_core/_add_newdocs.py": "",
    "numpy/_core/_add_newdocs_scalars.py": "",
}


def precompile(wheels, target, bytecode):
    """Writes a zip of all that is kept, as bytecode with no docstrings."""
    sources = [(Path("/lib/python{}{}.zip".format(*sys.version_info)), STANDARD)]
    sources += [(wheel, PACKAGES) for wheel in sorted(Path(wheels).glob("*.whl"))]
    with zipfile.ZipFile(target, "w") as out:
        for source, folder in sources:
            with zipfile.ZipFile(source) as archive:
                for name in archive.namelist():
                    if UNUSED.match(name):
                        continue
                    if name.endswith(".py"):
                        text = REPLACED.get(name, archive.read(name))
                        out.writestr(f"{folder}{name}c", bytecode(text, folder + name, optimize=2))
                    elif name.endswith((".so", ".bin")):
                        out.writestr(folder + name, archive.read(name))

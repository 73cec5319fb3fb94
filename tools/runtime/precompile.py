"""Runs inside stock Pyodide: trims the standard library and the wheels, and compiles the rest."""

import marshal
import re
import sys
import zipfile
from importlib.util import MAGIC_NUMBER
from pathlib import Path

STANDARD = "lib/python{}.{}/".format(*sys.version_info)
PACKAGES = STANDARD + "site-packages/"

UNUSED = re.compile(
    r"""
    (_pyrepl|_pydecimal|_pydatetime|_pyio|antigravity|curses|dbm|ftplib|imaplib|mailbox
      |multiprocessing|poplib|pydoc|pydoc_data|smtplib|sqlite3|this|venv|wave|wsgiref|xmlrpc)[./]
    | numpy/(_pyinstaller|conftest|distutils|f2py|fft|typing/mypy_plugin)[./]
    | .*/tests/
    | numpy/.*(_tests|_simd|lapack_lite)\.cpython
    | numpy/random/_examples/
    | charset_normalizer/.*\.so | [^/]*__mypyc
    """,
    re.VERBOSE,
)


def bytecode(source: bytes, path: str) -> bytes:
    """A .pyc file that needs no source. Docstrings are left out."""
    code = compile(source, "/" + path, "exec", dont_inherit=True, optimize=2)
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def precompile(wheels: str, target: str) -> None:
    sources = [(Path("/lib/python{}{}.zip".format(*sys.version_info)), STANDARD)]
    sources += [(wheel, PACKAGES) for wheel in sorted(Path(wheels).glob("*.whl"))]
    with zipfile.ZipFile(target, "w") as out:
        for source, folder in sources:
            with zipfile.ZipFile(source) as archive:
                for name in archive.namelist():
                    if UNUSED.match(name):
                        continue
                    if name.endswith(".py"):
                        out.writestr(
                            f"{folder}{name}c", bytecode(archive.read(name), folder + name)
                        )
                    elif name.endswith(".so"):
                        out.writestr(folder + name, archive.read(name))

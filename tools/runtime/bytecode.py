"""Runs inside Pyodide, so that the bytecode suits its Python."""

import marshal
from importlib.util import MAGIC_NUMBER


def bytecode(source, path, optimize=0):
    """A .pyc file that needs no source beside it."""
    code = compile(source, "/" + path, "exec", dont_inherit=True, optimize=optimize)
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(code)

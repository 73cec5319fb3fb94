"""The page's runtime is trimmed. Nothing that the library or the lab needs may be missing."""

import ast
import json

from site_server import ROOT

SHIPPED = [path for path in (ROOT / "py/trodden").rglob("*.py") if "cli" not in path.parts]
# The library does without these in the browser, or never asks for them there.
NATIVE_ONLY = {"gymnasium", "matplotlib", "scipy", "tqdm"}


def names_used(path):
    """Each module that a file imports, at any depth, and each `np.name` that it mentions."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        match node:
            case ast.Import(names):
                yield from (alias.name for alias in names)
            case ast.ImportFrom(module, names, 0):
                yield from (f"{module}.{alias.name}" for alias in names)
            case ast.Attribute(ast.Name("np"), name):
                yield f"numpy.{name}"


def test_every_name_that_the_source_uses_is_there(in_pyodide):
    names = {name for path in SHIPPED if path.stem != "__main__" for name in names_used(path)}
    needed = sorted(name for name in names if name.split(".")[0] not in NATIVE_ONLY)
    assert "numpy.linalg" in needed
    in_pyodide(f"import pkgutil\nfor name in {needed}: pkgutil.resolve_name(name)")


def test_every_shipped_module_imports(in_pyodide):
    code = """
import importlib, json, warnings
warnings.simplefilter("ignore")
lacking = {}
for name in sorted(rest.names):
    try:
        importlib.import_module(name)
    except Exception as error:
        lacking[name] = repr(error)
print(json.dumps(lacking))
"""
    assert json.loads(in_pyodide(code)) == {}


def test_the_readers_packages_work(in_pyodide):
    code = """
import chardet, dateutil.parser, io, png
text = "Straße, Grünfläche und Fußgängerübergänge für Radfahrer".encode("cp1252")
print(text.decode(chardet.detect(text)["encoding"])[:6], b"\\x8e\\xc5".decode("shift_jis"))
print(dateutil.parser.parse("3 May 2021 4:05 pm +02:00").timestamp())
image = io.BytesIO()
png.from_array([[0, 7]], "L").write(image)
print(*next(png.Reader(bytes=image.getvalue()).read()[2]))
"""
    assert in_pyodide(code).split() == ["Straße", "芝", "1620050700.0", "0", "7"]


def test_the_first_view_needs_none_of_the_later_download(in_pyodide):
    code = """
def refuse():
    raise AssertionError("Add this module to tools/runtime/prelude.py, or import it later.")
rest.unpack = refuse
import trodden, trodden.lab.bridge, trodden.lab.design
for park in [trodden.Park.named("A"), trodden.Park.from_text("\\n".join(["P" * 39 + "X"] * 40))]:
    mdp = park.mdp(slip=0.2, discount=0.95)
    policy = trodden.plan(mdp, [-1, -2, -6, 10]).policy
    trodden.evaluate(mdp, policy, [-1, -2, -6, 10])
    print(park.route(policy, 0).reaches_gate)
"""
    assert in_pyodide(code).split() == ["True", "True"]

"""Runs once at build time. The page starts from a snapshot of the memory that this leaves."""

import gc
import importlib
import sys
from importlib.machinery import PathFinder

# What the library imports on the way to its first answer.
for name in ["numpy", "numpy.typing", "dataclasses", "fractions", "json", "traceback"]:
    importlib.import_module(name)


class RestFinder:
    """Has the rest of the runtime unpacked when one of its modules is first imported."""

    def __init__(self):
        self.names = frozenset()
        self.unpack = None

    def find_spec(self, name, path=None, target=None):
        if self.unpack is None or name not in self.names:
            return None
        self.unpack()
        self.unpack = None
        sys.path_importer_cache.clear()
        return PathFinder.find_spec(name, path, target)


rest = RestFinder()


def seal(paths):
    """Readies the memory for its snapshot, and returns those of the files not yet loaded."""
    loaded = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    left = [path for path in paths if "/" + path not in loaded]
    rest.names = frozenset(module_name(path) for path in left if not path.endswith(".bin"))
    sys.meta_path.insert(sys.meta_path.index(PathFinder), rest)
    sys.path_importer_cache.clear()
    gc.collect()
    gc.freeze()
    return "\n".join(left)


def module_name(path):
    inside = path.split("/", 2)[2].removeprefix("site-packages/")
    return inside.partition(".")[0].removesuffix("/__init__").replace("/", ".")

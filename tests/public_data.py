"""Other people's data, which lies beside the checkout and is no part of it."""

from pathlib import Path

import pytest

FOLDER = Path(__file__).resolve().parents[2] / "shared" / "data"


def public_file(name):
    """The path of a public data file, or a skipped test where the folder is absent."""
    if not FOLDER.is_dir():
        pytest.skip("the public data is not in ../shared/data")
    return FOLDER / name

from dataclasses import dataclass

import pytest

from trodden.cli import main


@dataclass
class Outcome:
    status: int
    out: str
    err: str


@pytest.fixture
def trodden(capsys):
    """Runs the command in this process. Words in the first argument are split at spaces."""

    def run(words, *more):
        try:
            status = main([*words.split(), *map(str, more)])
        except SystemExit as stop:
            status = stop.code
        return Outcome(status, *capsys.readouterr())

    return run

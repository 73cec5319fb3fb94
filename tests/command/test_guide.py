"""The commands in the manual run as written, each page in an empty folder."""

import re
import shlex
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("page", ["your-data.md", "commands.md"])
def test_the_manuals_commands_run(trodden, page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```sh\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.S)
    lines = "".join(blocks).replace("\\\n", " ").splitlines()
    assert lines
    for line in lines:
        program, *words = shlex.split(line, comments=True)
        assert program == "trodden"
        outcome = trodden("", *words)
        assert outcome.status == 0, (line, outcome.err)


@pytest.mark.parametrize("command", ["fit", "predict", "score", "example", "reproduce"])
def test_every_option_is_in_the_manual(trodden, command):
    options = set(re.findall(r"--[a-z-]+", trodden(f"{command} --help").out))
    text = (DOCS / "commands.md").read_text(encoding="utf-8")
    assert options <= set(re.findall(r"--[a-z-]+", text))

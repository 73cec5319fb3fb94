"""Write a generated map, its legend and simulated tracks into a folder."""

import argparse
from pathlib import Path

from trodden.cli.inputs import count
from trodden.cli.terminal import say
from trodden.errors import TroddenError
from trodden.formats.disk import write_files
from trodden.formats.map_files import example_files

EXAMPLES = """\
  trodden example park
  trodden example other --seed 1      # other walks, to score a model on"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, help="made if it does not exist")
    parser.add_argument("--seed", type=count, default=0, help="of the simulated walks (default: 0)")


def run(arguments: argparse.Namespace) -> None:
    files = {arguments.folder / name: data for name, data in example_files(arguments.seed).items()}
    for path, data in files.items():
        if path.exists() and path.read_bytes() != data:
            raise TroddenError(f"{path}: already exists; choose another folder")
    arguments.folder.mkdir(parents=True, exist_ok=True)
    write_files({str(path): data for path, data in files.items()})
    for path in files:
        say(str(path))

"""The `trodden` command.

Each command is a module of this package with `EXAMPLES`, `add_arguments(parser)` and
`run(arguments)`, which may return an exit status. Its docstring is its help.
"""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from trodden.cli.terminal import tell
from trodden.errors import TroddenError

COMMANDS = {
    "fit": "learn what each kind of ground costs, from a map and tracks",
    "predict": "predict routes and footfall with a fitted model",
    "score": "test a fitted model on other walks, beside two baselines",
    "example": "write a generated map and tracks to try the commands on",
    "reproduce": "run the published experiments, and compare the figures",
}

EXAMPLES = """\
  trodden example park
  trodden fit --map park/map.asc --legend park/legend.csv --walks park/walks.csv --out model.json
  trodden predict --model model.json --map park/map.asc --walks park/walks.csv --out routes.csv
  trodden fit --help"""


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        tell(f"{self.prog}: {message} (see {self.prog} --help)")
        raise SystemExit(2)


class ShowVersion(argparse.Action):
    """Looks the version up only when asked, because that is slow."""

    def __call__(self, *_: object, **__: object) -> NoReturn:
        from importlib.metadata import version

        print(f"trodden {version('trodden')}")
        raise SystemExit(0)


def build_parser(chosen: str | None) -> Parser:
    """Only the chosen command is imported, to keep the start quick."""
    parser = Parser(
        prog="trodden",
        description="Learn what walkers want from where they walk.",
        epilog=f"examples:\n{EXAMPLES}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action=ShowVersion, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(
            name, help=summary, formatter_class=parser.formatter_class, allow_abbrev=False
        )
        if name == chosen:
            module = import_module(f"{__name__}.{name}")
            command.description = module.__doc__
            command.epilog = f"examples:\n{module.EXAMPLES}"
            command.set_defaults(run=module.run)
            module.add_arguments(command)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv) or ["--help"]
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        arguments = build_parser(words[0]).parse_args(words)
        status = arguments.run(arguments) or 0
        sys.stdout.flush()
        return status
    except BrokenPipeError:
        # The reader has gone, as `head` does. Python would complain again on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except TroddenError as error:
        tell(f"trodden: {error}")
    except OSError as error:
        tell(f"trodden: {error.filename or 'output'}: {error.strerror or error}")
    except MemoryError:
        tell("trodden: out of memory; a larger --cell-size or fewer walks need less")
    except KeyboardInterrupt:
        tell("trodden: interrupted")
        return 130
    return 1

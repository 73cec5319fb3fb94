"""Run the chapter's experiments, and print each published figure beside ours.

The error is the standard error of their difference. A figure agrees when it is within three of
those, and the exit status is 1 if any does not. docs/methods.md says what the chapter is.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext
from dataclasses import asdict
from importlib.util import find_spec
from pathlib import Path

from trodden.checks import whole_number
from trodden.cli.terminal import progress, say, say_json, say_table, tell
from trodden.errors import TroddenError
from trodden.formats.disk import write_files
from trodden.studies.plots import picture
from trodden.studies.published import Verdict
from trodden.studies.reproduction import Result, reproduce

EXAMPLES = """\
  trodden reproduce
  trodden reproduce --trials 200 --jobs 4 --plots figures
  trodden reproduce --json"""
MOST_JOBS = 61  # the most that Windows allows

# What the chapter argues or leaves open: a label, the preset, its measurement and the place in it.
FURTHER = (
    ("fit_reward, left edge, % ranked right", "gaining", "fit: ranked", -1),
    ("fit_reward, left edge, in park B", "gaining", "fit: B", -1),
    ("MaxEnt after 400 steps, % ranked right", "gaining", "ascent: ranked", -1),
    ("MaxEnt after 400 steps, in park B", "gaining", "ascent: B", -1),
    ("SMILe by counting, 3 walks a round", "generalising", "counting by round", -1),
    ("SMILe with a softmax, 3 walks a round", "generalising", "softmax by round", -1),
    ("Clone, steps off the ridge in 100", "compounding", "clone", -1),
    ("DAgger, steps off the ridge in 100", "compounding", "dagger", -1),
    ("Clone that sees the traffic", "hiding", "sighted", -1),
    ("Clone that does not", "hiding", "blind", -1),
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--trials", type=int, default=50, metavar="N", help="of each experiment (default: 50)")
    add("--seed", type=int, default=0, metavar="N", help="for all the trials (default: 0)")
    add("--jobs", type=int, default=1, metavar="N", help="processes; the results are the same")
    add("--plots", type=Path, metavar="FOLDER", help="save a PNG of each experiment there")
    add("--json", action="store_true", help="print the figures and all measurements as JSON")


def run(arguments: argparse.Namespace) -> int:
    jobs = whole_number("--jobs", arguments.jobs, 1, MOST_JOBS)
    if arguments.plots:
        if not find_spec("matplotlib"):
            raise TroddenError("--plots needs Matplotlib: pip install matplotlib")
        arguments.plots.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(jobs) if jobs > 1 else nullcontext() as executor:
        results = reproduce(
            arguments.trials,
            arguments.seed,
            executor,
            lambda outcomes, name: progress(outcomes, name, arguments.trials, "trial"),
        )
    if arguments.plots:
        write_files(
            {
                str(arguments.plots / f"{name}.png"): picture(result.study, result.summaries)
                for name, result in results.items()
            }
        )
    verdicts = [verdict for result in results.values() for verdict in result.verdicts]
    differing = [verdict.label for verdict in verdicts if not verdict.agrees]
    if arguments.json:
        say_json(
            {
                "trials": arguments.trials,
                "seed": arguments.seed,
                "agrees": not differing,
                "figures": [asdict(verdict) for verdict in verdicts],
                "measurements": {name: _measurements(result) for name, result in results.items()},
            }
        )
    else:
        _say_tables(verdicts, results)
    if differing:
        tell(f"trodden: these differ from the published figures: {'; '.join(differing)}")
    return 1 if differing else 0


def _measurements(result: Result) -> dict[str, object]:
    return {
        name: {"mean": summary.mean.tolist(), "error": summary.error.tolist()}
        for name, summary in result.summaries.items()
    }


def _say_tables(verdicts: list[Verdict], results: dict[str, Result]) -> None:
    rows = [("Figure", "Published", "Ours", "Error", "Agrees")]
    for each in verdicts:
        numbers = f"{each.published:g}", f"{each.ours:.2f}", f"{each.error:.2f}"
        rows.append((each.label, *numbers, "yes" if each.agrees else "NO"))
    say_table(rows)
    say()
    further = [("Not in the chapter", "Ours", "Error")]
    for label, name, measure, index in FURTHER:
        summary = results[name].summaries[measure]
        further.append((label, f"{summary.mean[index]:.2f}", f"{summary.error[index]:.2f}"))
    say_table(further)

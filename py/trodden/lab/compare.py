"""The compare view: a study's charts, filled in as its trials finish."""

import time
from collections.abc import Iterator, Sequence
from typing import Any

from trodden.checks import whole_number
from trodden.lab.world import Settings, site
from trodden.studies.comparison import comparing
from trodden.studies.presets import presets
from trodden.studies.published import FEWEST_TRIALS, PUBLISHED, judge
from trodden.studies.setting import Setting
from trodden.studies.study import Chart, curves
from trodden.studies.trials import MOST_TRIALS, Outcome, Summary, measure, summarise

__all__ = ["run"]

REDRAW_SECONDS = 0.08


def run(
    world: Settings,
    study: str,
    trials: int,
    seed: int,
    methods: Sequence[str] = (),
    walks: int = 30,
    start: str = "left",
) -> Iterator[dict[str, Any]]:
    """Yields a `partial` report now and then, and last the `result`."""
    trials = whole_number("trials", trials, 1, MOST_TRIALS)
    setting = Setting(site(world, "A"), site(world, "B"))
    chosen = (
        comparing(setting, methods, walks, start == "all")
        if study == "methods"
        else presets(setting)[study]
    )
    figures = PUBLISHED.get(study, ())
    outcomes: list[Outcome] = []

    def report(unfinished: Outcome) -> dict[str, Any]:
        # The first trial is drawn piece by piece, since on a large park it takes a while.
        summaries = summarise(outcomes or [unfinished])
        judged = setting.is_the_chapters and len(outcomes) >= FEWEST_TRIALS
        return {
            "finished": len(outcomes),
            "charts": [_drawn(chart, summaries) for chart in chosen.charts],
            "figures": figures if setting.is_the_chapters else (),
            "verdicts": [judge(figure, summaries) for figure in figures if judged],
            "fewest_trials": FEWEST_TRIALS,
            "other_parks": bool(figures) and not setting.is_the_chapters,
        }

    yield {"partial": report({})}
    due = time.perf_counter() + REDRAW_SECONDS
    for index in range(trials):
        outcome: Outcome = {}
        for name, value in measure(chosen.trial, seed, index):
            outcome[name] = value
            if time.perf_counter() >= due:
                yield {"partial": report(outcome)}
                due = time.perf_counter() + REDRAW_SECONDS
        outcomes.append(outcome)
    yield {"result": report({})}


def _drawn(chart: Chart, summaries: dict[str, Summary]) -> dict[str, Any]:
    levels = [
        {"label": level.label, "value": float(summaries[level.measure].mean)}
        for level in chart.levels
        if level.measure in summaries
    ]
    return {**vars(chart), "x": list(chart.x), "levels": levels, "curves": curves(chart, summaries)}

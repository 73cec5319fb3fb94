"""The compare view: a study's charts, filled in as its trials finish."""

import time
from collections.abc import Iterator, Sequence
from typing import Any

from trodden.checks import whole_number
from trodden.lab.world import Settings, site
from trodden.studies.comparison import comparing
from trodden.studies.presets import presets
from trodden.studies.published import PUBLISHED, judge
from trodden.studies.reproduction import FEWEST_TRIALS
from trodden.studies.setting import Setting
from trodden.studies.study import Study, curves
from trodden.studies.trials import MOST_TRIALS, Outcome, Summary, measure, summarise
from trodden.worlds.site import Site

__all__ = ["run"]

REDRAW_SECONDS = 0.1


def run(
    world: Settings,
    study: str,
    trials: int,
    seed: int,
    methods: Sequence[str] = (),
    walks: int = 30,
    start: str = "left",
) -> Iterator[dict[str, Any] | None]:
    """Yields a report whenever a redraw is due, and last of all."""
    sites = (site(world, name) for name in "AB")
    setting = Setting(*(Site(each.park, each.mdp, each.true_weights) for each in sites))
    chosen = (
        comparing(setting, methods, walks, start == "all")
        if study == "methods"
        else presets(setting)[study]
    )
    outcomes: list[Outcome] = []

    def report(shown: list[Outcome]) -> dict[str, Any]:
        summaries = summarise(shown)
        judged = setting.is_the_chapters and len(outcomes) >= FEWEST_TRIALS
        verdicts = [judge(figure, summaries) for figure in PUBLISHED.get(study, ()) if judged]
        return {
            "finished": len(outcomes),
            "charts": _charts(chosen, summaries),
            "verdicts": verdicts,
            "published": setting.is_the_chapters and study in PUBLISHED,
        }

    yield report([])
    trials, due = whole_number("trials", trials, 1, MOST_TRIALS), 0.0
    for index in range(trials):
        outcome: Outcome = {}
        for name, value in measure(chosen.trial, seed, index):
            outcome[name] = value
            if time.perf_counter() < due:
                yield None  # lets the worker answer other requests
                continue
            # The first trial is drawn piece by piece, since on a large park it takes a while.
            yield report(outcomes or [outcome])
            due = time.perf_counter() + REDRAW_SECONDS
        outcomes.append(outcome)
    yield report(outcomes)


def _charts(study: Study, summaries: dict[str, Summary]) -> list[dict[str, Any]]:
    return [
        {
            **{
                key: getattr(chart, key)
                for key in ("kind", "title", "x_label", "y_label", "log_x", "log_y")
            },
            "x": list(chart.x),
            "curves": curves(chart, summaries),
            "levels": [
                {"label": level.label, "value": float(summaries[level.measure].mean)}
                for level in chart.levels
                if level.measure in summaries
            ],
        }
        for chart in study.charts
    ]

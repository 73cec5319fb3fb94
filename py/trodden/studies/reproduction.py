"""Every preset run in the chapter's parks, with its figures judged against the chapter's."""

from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from dataclasses import dataclass

from trodden.checks import whole_number
from trodden.studies.presets import presets
from trodden.studies.published import FEWEST_TRIALS, PUBLISHED, Verdict, judge
from trodden.studies.setting import Setting
from trodden.studies.study import Study
from trodden.studies.trials import Outcome, Summary, run_trials, summarise


@dataclass(frozen=True, eq=False)
class Result:
    study: Study
    summaries: dict[str, Summary]
    verdicts: list[Verdict]


def reproduce(
    trials: int = 50,
    seed: int = 0,
    executor: Executor | None = None,
    watch: Callable[[Iterable[Outcome], str], Iterable[Outcome]] = lambda outcomes, _: outcomes,
) -> dict[str, Result]:
    """The results by preset. `watch(outcomes, name)` may pass the trials through a progress bar."""
    trials = whole_number("trials", trials, FEWEST_TRIALS)
    results: dict[str, Result] = {}
    for name, study in presets(Setting()).items():
        if name == "transferring":  # other charts of the same trials
            summaries = results["recovering"].summaries
        else:
            summaries = summarise(watch(run_trials(study.trial, trials, seed, executor), name))
        verdicts = [judge(figure, summaries) for figure in PUBLISHED.get(name, ())]
        results[name] = Result(study, summaries, verdicts)
    return results

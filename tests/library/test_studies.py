"""Trials, their summaries, and what the studies find."""

import numpy as np
import pytest

from trodden import Park, TroddenError
from trodden.studies.comparison import METHODS, comparing
from trodden.studies.presets import presets
from trodden.studies.published import Figure, judge
from trodden.studies.setting import Setting
from trodden.studies.study import curves
from trodden.studies.trials import Summary, run_trials, summarise
from trodden.worlds.site import Site

STUDIES = presets(Setting())


def means(study, trials):
    return {name: each.mean for name, each in summarise(run_trials(study.trial, trials)).items()}


def test_a_summary_by_hand():
    summary = summarise({"x": np.array([value, 0.0])} for value in (1, 2, 6))["x"]
    assert summary.mean.tolist() == [3, 0]
    assert summary.error == pytest.approx([np.sqrt(7 / 3), 0])


def test_no_two_trials_share_their_randomness():
    runs = [run_trials(lambda random: {"x": random.random()}, 5, seed) for seed in (0, 1)]
    assert len({float(outcome["x"]) for run in runs for outcome in run}) == 10


@pytest.mark.parametrize(("published", "agrees"), [(11.69, True), (11.72, False), (8.28, False)])
def test_a_verdict_allows_for_both_sampling_errors(published, agrees):
    # Three standard errors are about 3.4 in Student's distribution with 19 degrees of freedom.
    summaries = {"x": Summary(np.array(10.0), np.array(1.0), 20)}
    verdict = judge(Figure("A figure", published, 5, "x"), summaries)
    assert verdict.error == pytest.approx(0.5)
    assert verdict.agrees == agrees


def test_a_clones_cost_is_quadratic_and_daggers_linear():
    study = STUDIES["compounding"]
    found, horizons = means(study, 5), list(study.charts[0].x)
    short, long = horizons.index(10), horizons.index(40)
    power = {name: np.log(cost[long] / cost[short]) / np.log(4) for name, cost in found.items()}
    assert power["clone"] == pytest.approx(2, abs=0.2)
    assert power["dagger"] == pytest.approx(1, abs=0.05)


def test_a_blind_clone_crosses_at_the_experts_rate_whatever_is_coming():
    found = means(STUDIES["hiding"], 5)
    assert found["sighted"][-1] == pytest.approx(found["expert"], abs=0.1)
    assert found["blind crosses"] == pytest.approx([60, 60], abs=3)
    assert found["blind dagger"][-1] < found["expert"] - 15


def test_smile_needs_to_generalise_only_when_its_rounds_are_small():
    found = means(STUDIES["generalising"], 3)
    gain = found["softmax"] - found["counting"]
    assert gain[1] > 5
    assert abs(gain[-1]) < 0.5


def test_a_methods_result_does_not_depend_on_the_others_chosen():
    alone = means(comparing(Setting(), ["dagger"], 3), 2)
    together = means(comparing(Setting(), ["smile", "clone", "dagger"], 3), 2)
    assert alone["dagger"].tolist() == together["dagger"].tolist()


def test_every_chart_can_be_drawn_for_parks_of_different_shapes():
    parks = Park.from_text("PG#\nMPX"), Park.from_text("PMX")
    setting = Setting(*(Site(park, park.mdp(), np.array([-1, -2, -6, 10.0])) for park in parks))
    assert Setting().is_the_chapters
    assert not setting.is_the_chapters
    missing = set()
    for study in [*presets(setting).values(), comparing(setting, list(METHODS), 1)]:
        summaries = summarise(run_trials(study.trial, 1))
        for curve in (curve for chart in study.charts for curve in curves(chart, summaries)):
            assert len(curve.x) == np.isfinite(curve.mean).sum()
            missing |= set() if len(curve.x) else {curve.series.measure}
    assert missing == {f"{name}: B" for name in ("clone", "dagger", "smile", "max_margin", "gail")}


@pytest.mark.parametrize("methods", [[], ["clone", "magic"]])
def test_unknown_methods_are_refused(methods):
    with pytest.raises(TroddenError, match="max_margin"):
        comparing(Setting(), methods)

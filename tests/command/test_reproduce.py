"""`trodden reproduce`, and trials on executors."""

import json
import multiprocessing
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from trodden.cli import main
from trodden.studies import published
from trodden.studies.comparison import comparing
from trodden.studies.presets import presets
from trodden.studies.setting import Setting
from trodden.studies.trials import run_trials


def test_the_defaults_reproduce_every_published_figure(tmp_path, capsys):
    assert main(["reproduce", "--json", "--plots", str(tmp_path / "new")]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert len(printed["figures"]) == 20
    assert all(figure["agrees"] for figure in printed["figures"])
    gains = printed["measurements"]["gaining"]
    assert gains["fit: B"]["mean"][-1] > gains["ascent: B"]["mean"][-1] + 0.3
    pictures = {path.stem: path.read_bytes()[:4] for path in (tmp_path / "new").iterdir()}
    assert pictures == dict.fromkeys(presets(Setting()), b"\x89PNG")


def test_a_disagreement_is_named_and_fails(monkeypatch, capsys):
    wrong = replace(published.PUBLISHED["asking"][0], value=-5)
    monkeypatch.setitem(published.PUBLISHED, "asking", (wrong,))
    assert main(["reproduce", "--trials", "10", "--jobs", "2"]) == 1
    out, err = capsys.readouterr()
    assert next(line for line in out.splitlines() if wrong.label in line).endswith("NO")
    assert wrong.label in err


@pytest.mark.parametrize("option", ["trials", "seed", "jobs"])
def test_bad_numbers_are_refused(option, capsys):
    assert main(["reproduce", f"--{option}=-1"]) == 1
    assert f"{option} must be a whole number" in capsys.readouterr().err


@contextmanager
def dask_cluster():
    from distributed import Client, LocalCluster

    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    scheduler = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=2, scheduler_kwargs=scheduler, **options) as cluster,
        Client(cluster) as client,
    ):
        yield client.get_executor()


@pytest.mark.parametrize(
    "start",
    [
        partial(ThreadPoolExecutor, 3),
        partial(ProcessPoolExecutor, 2, multiprocessing.get_context("spawn")),
        dask_cluster,
    ],
    ids=["threads", "processes", "dask"],
)
def test_any_executor_gives_the_same_results(start):
    trial = comparing(Setting(), ["dagger", "gail", "fit_reward"], walks=3).trial
    alone = list(run_trials(trial, 4, seed=3))
    with start() as executor:
        np.testing.assert_equal(list(run_trials(trial, 4, 3, executor)), alone)

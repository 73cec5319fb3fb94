"""Fitting a reward."""

from collections.abc import Iterator

import numpy as np

import trodden
from bench.peers import run_peer
from bench.rows import Row, timed
from bus import bus_problem, read_bus
from models import TRUE, expert_walks
from public_data import FOLDER


def dense_transitions(mdp: trodden.MDP) -> np.ndarray:
    return mdp.dynamics.expect(np.eye(mdp.n_states)).swapaxes(0, 1).copy()


def textbook_loop(mdp: trodden.MDP, walks: trodden.Walks) -> np.ndarray:
    """400 steps of 0.05, each with soft value iteration from zero on dense arrays."""
    table, features = dense_transitions(mdp), np.array(mdp.features)
    demonstrated, weights = walks.feature_counts(mdp), np.zeros(mdp.n_features)
    for _ in range(400):
        rewards, values, change = features @ weights, np.zeros(mdp.n_states), np.inf
        while change >= 1e-10:
            q = rewards + mdp.discount * (table @ values)
            top = q.max(axis=1)
            backed_up = top + np.log(np.exp(q - top[:, None]).sum(axis=1))
            values, change = backed_up, np.abs(backed_up - values).max()
        policy = np.exp(q - values[:, None])
        step, where, visits = np.einsum("sa,sat->st", policy, table), mdp.start, 0
        for time in range(60):
            visits, where = visits + mdp.discount**time * where, where @ step
        weights += 0.05 * (demonstrated - np.einsum("s,sa,sak->k", visits, policy, features))
    return weights


def worth_in_b(weights: np.ndarray) -> str:
    mdp = trodden.Park.named("B").mdp()
    return f"{trodden.evaluate(mdp, trodden.plan(mdp, weights).policy, TRUE):.2f}"


def rows() -> Iterator[Row]:
    mdp = trodden.Park.named("A").mdp()
    walks = expert_walks(mdp, 30, seed=0)
    ours, fit = timed(lambda: trodden.fit_reward(mdp, walks))
    peers = {
        "The chapter's loop": timed(lambda: textbook_loop(mdp, walks)),
        "imitation 1.0.1 `MCEIRL`": run_peer(
            "imitation",
            transitions=dense_transitions(mdp),
            features=mdp.features[:, 0].copy(),
            start=mdp.start,
            discount=mdp.discount,
            horizon=60,
            walks=list(walks),
        ),
    }
    for peer, (theirs, weights) in peers.items():
        quality = f"worth {worth_in_b(fit.weights)} in park B against {worth_in_b(weights)}"
        yield Row("`fit_reward`, park A, 30 walks", ours, peer, theirs, 1000, quality)

    if FOLDER.is_dir():
        bus, buses = bus_problem(read_bus(FOLDER / "bus" / "group4.csv"))
        ours, fit = timed(lambda: trodden.fit_reward(bus, buses, prior_sd=None))
        theirs, weights, likelihood = run_peer(
            "econirl",
            transitions=dense_transitions(bus),
            features=np.array(bus.features),
            discount=bus.discount,
            walks=list(buses),
        )
        quality = (
            f"log-likelihood {fit.log_likelihood:.3f} against {likelihood:.3f}; "
            f"RC {fit.weights[0]:.3f} against {weights[0]:.3f}"
        )
        yield Row("Rust's bus model", ours, "econirl 0.1.1 `NFXPEstimator`", theirs, 1000, quality)

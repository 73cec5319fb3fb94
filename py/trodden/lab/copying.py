"""The Copy view: cloning, DAgger and SMILe one step at a time."""

from collections.abc import Iterator

import numpy as np

from trodden.arrays import Floats, Mask
from trodden.lab.watching import Step, drawable, judged, single
from trodden.lab.world import Settings, demonstrate, site, teacher
from trodden.learners.clone import clone_elsewhere, clone_steps
from trodden.learners.dagger import dagger
from trodden.learners.smile import smile
from trodden.mdp.rollouts import rollouts
from trodden.mdp.walks import Walks
from trodden.worlds.park import Park
from trodden.worlds.site import Site
from trodden.worlds.surroundings import surroundings

__all__ = ["cloning_run", "dagger_run", "smile_run"]

WALKERS = 6  # who try out a clone
MOST_WALKERS = 10  # of a round, that are animated


def cloning_run(world: Settings, demonstrations: Settings, policy: str) -> Iterator[Step]:
    """The clone of no walks, of one, of two and so on, let loose in both parks."""
    home, away = site(world, "A"), site(world, "B")
    mdp, walks = demonstrate(world, demonstrations)
    features, features_away = _features(home, policy), _features(away, policy)
    same_shape = home.park.cells.shape == away.park.cells.shape
    for step in clone_steps(mdp, walks, features=features):
        record = _cloned(home, step.policy, step.counts)
        tried = rollouts(home.mdp, step.policy, WALKERS, demonstrations["seed"])
        record["maps"]["walks"] = _walkers(home.park, tried, _unseen(home.park, step.counts))
        record["maps"]["newest"] = walks[max(step.walks_used - 1, 0) : step.walks_used].states

        carried = step.policy if same_shape else None
        if features is not None and features_away is not None:
            carried = clone_elsewhere(mdp, step.counts, features, away.mdp, features_away)
        record["value_away"] = record["maps"]["away"] = None
        if carried is not None:
            record["value_away"], record["maps"]["away"] = judged(away, carried)
        yield record | {"last": step.walks_used == len(walks)}


def dagger_run(
    world: Settings,
    demonstrations: Settings,
    policy: str,
    first_walks: int,
    per_round: int,
    rounds: int,
    mixing: float,
    labels: list[list[int]] | None,
) -> Iterator[Step]:
    """Each round. Any `labels` stand in for the expert: each is [first round, cell, action]."""
    home = site(world, "A")
    mdp, walks = demonstrate(world, demonstrations)
    answers: dict[int, int] = {}
    used: set[tuple[int, int]] = set()
    steps = dagger(
        mdp,
        walks[:first_walks] if first_walks else None,
        teacher(world, demonstrations) if labels is None else answers.get,
        demonstrations["seed"],
        rounds=rounds,
        walks_per_round=per_round,
        features=_features(home, policy),
        mixing=mixing if labels is None else 0,
    )
    unseen = np.zeros(mdp.n_states, dtype=bool)
    for step in steps:
        record = _cloned(home, step.policy, step.counts, mdp.start)
        walked, unseen = _walkers(home.park, step.walks, unseen), _unseen(home.park, step.counts)
        ahead = np.array(list(dict.fromkeys(step.next_walks.states.tolist())), dtype=np.intp)
        ahead = ahead[~home.park.gates.ravel()[ahead]]
        record["maps"] |= {
            "walks": walked,
            "labelled": step.newly_labelled[~home.park.gates.ravel()[step.newly_labelled]],
            "next": drawable(step.next_walks),
            "ahead": ahead,
            "questions": ahead[unseen[ahead]],
        }
        used |= {(cell, move) for cell, move in answers.items() if step.labels[cell].any()}
        yield record | {
            "asked": step.labels_asked if labels is None else len(used),
            "expert_share": step.expert_share,
            "last": step.iteration == rounds,
        }
        answers |= {cell: move for when, cell, move in labels or () if when == step.iteration + 1}


def smile_run(
    world: Settings, demonstrations: Settings, policy: str, per_round: int, rounds: int, beta: float
) -> Iterator[Step]:
    """Each round's mixture, with and without the expert."""
    home = site(world, "A")
    steps = smile(
        home.mdp,
        teacher(world, demonstrations),
        demonstrations["seed"],
        rounds=rounds,
        walks_per_round=per_round,
        beta=beta,
        features=_features(home, policy),
    )
    counts = np.zeros(home.mdp.allowed.shape)
    for step in steps:
        counts = counts + step.labels
        value, maps = judged(home, step.policy)
        mixed_value, mixed = judged(home, step.mixed_policy)
        unseen = _unseen(home.park, step.labels)
        yield {
            "value": value,
            "mixed_value": mixed_value,
            "expert_share": step.expert_share,
            "shares": step.shares,
            "asked": step.labels_asked,
            "last": step.iteration == rounds,
            "maps": maps
            | single(counts=counts.sum(axis=1))
            | {"unseen": _unseen(home.park, counts)}
            | {"mixed": mixed, "walks": _walkers(home.park, step.walks, unseen)},
        }


def _features(here: Site, policy: str) -> Floats | None:
    return surroundings(here.park) if policy == "features" else None


def _choosing(park: Park) -> Mask:
    """The states in which there is a choice to copy."""
    return np.append(~park.walls & ~park.gates, False)


def _unseen(park: Park, counts: Floats) -> Mask:
    return _choosing(park) & ~counts.any(axis=1)


def _cloned(home: Site, policy: Floats, counts: Floats, start: Floats | None = None) -> Step:
    """A clone's worth, and how much of the park and of its own time its data cover."""
    value, maps = judged(home, policy, start)
    choosing, unseen = _choosing(home.park), _unseen(home.park, counts)
    time = maps["visits"][choosing].sum()
    return {
        "value": value,
        "cells": choosing.sum(),
        "covered": choosing.sum() - unseen.sum(),
        "astray": maps["visits"][unseen].sum() / time if time else 0.0,
        "maps": maps | single(counts=counts.sum(axis=1)) | {"unseen": unseen},
    }


def _walkers(park: Park, walks: Walks, unseen: Mask) -> Step:
    """Walks to animate, with the moves made in unseen cells and the slips that led into those."""
    walks = drawable(walks, MOST_WALKERS)
    states, astray = walks.states, unseen[walks.states]
    slipped = park.neighbours[walks.actions, states][:-1] != states[1:]
    fell = slipped & ~astray[:-1] & astray[1:] & (walks.times[1:] > 0)
    return {
        "states": states,
        "offsets": walks.offsets,
        "unseen": unseen,
        "astray": astray,
        "slips": np.flatnonzero(fell) + 1,
        "strayed": len(set(walks.walk_ids[astray].tolist())),
        "arrived": park.gates.ravel()[states].sum(),
    }

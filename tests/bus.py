"""Rust's (1987) model of bus engine replacement, with the weights RC and θ."""

import numpy as np

import trodden

STATES = 90


def read_bus(path):
    """The table of bus group 4, without each bus's first period."""
    table = np.genfromtxt(path, delimiter=",", names=True)
    return table[table["period"] > 0]


def bus_problem(table):
    frequencies = np.bincount(table["usage"].astype(int)) / len(table)
    states = np.arange(STATES)
    keep = np.zeros((STATES, STATES))
    for usage, frequency in enumerate(frequencies):
        keep[states, np.minimum(states + usage, STATES - 1)] += frequency
    features = np.zeros((STATES, 2, 2))
    features[:, 1, 0], features[:, 0, 1] = -1, -0.001 * states
    mdp = trodden.MDP(np.stack([keep, np.tile(keep[0], (STATES, 1))], axis=1), features, 0.9999)
    buses = [table[table["bus_id"] == bus] for bus in np.unique(table["bus_id"])]
    pairs = [zip(bus["state"], bus["decision"], strict=True) for bus in buses]
    return mdp, trodden.Walks.from_pairs(pairs)

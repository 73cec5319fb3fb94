"""Terrain maps and tracks for tests of the route model, with a slow, plain model as oracle."""

import itertools
import math

import numpy as np

from trodden.routes import Predictor, RouteModel, TerrainMap, Tracks, fit_routes, prepare_scenes

NAMES = ("path", "grass", "mud")
TRUTH = {"path": -2.6, "grass": -3.2, "mud": -4.0}


def metre_map(classes, names=NAMES, size=1.0):
    """Row 0 is at y = 0 and y grows with the row, so a point's cell is easy to see."""
    return TerrainMap(np.array(classes), names, (0, 0), (size, size), "metres")


def patches(height, width, seed=0, patch=4):
    coarse = np.random.default_rng(seed).integers(3, size=(height // patch + 1, width // patch + 1))
    return metre_map(coarse.repeat(patch, axis=0).repeat(patch, axis=1)[:height, :width])


def random_trips(terrain, count, rng):
    rows, columns = np.nonzero(terrain.classes >= 0)
    centres = terrain.to_points(np.column_stack([columns, rows]) + 0.5)
    return Tracks.from_lines(list(rng.choice(centres, (count, 2))))


def simulated(terrain, count, weights=TRUTH, seed=0):
    model = RouteModel.from_weights(weights, terrain.cell_lengths[0])
    trips = random_trips(terrain, count, np.random.default_rng(seed))
    return Predictor(model, terrain).simulate(trips, seed)


def through(corners, step=0.7, noise=0.0, seed=0):
    """Points at a steady pace along straight legs."""
    corners = np.array(corners, dtype=float)
    along = np.concatenate([[0], np.hypot(*np.diff(corners, axis=0).T).cumsum()])
    stops = np.append(np.arange(0, along[-1], step), along[-1])
    line = np.column_stack([np.interp(stops, along, corners[:, k]) for k in (0, 1)])
    return line + np.random.default_rng(seed).normal(0, noise, line.shape)


def drifted(line, metres, rng):
    """As a receiver records a walk once a second: 95% of its error is left a second later."""
    points, error = through(line, 1.4), rng.normal(0, metres, 2)
    for point in points:
        point += error
        error = 0.95 * error + rng.normal(0, metres * math.sqrt(1 - 0.95**2), 2)
    return points


def scene_of(terrain, lines, **options):
    return prepare_scenes([(terrain, Tracks.from_lines(lines))], **options)[0]


def fitted(terrain, tracks):
    return fit_routes(prepare_scenes([(terrain, tracks)])).model


def plain_moves(classes, costs):
    """(from, to, reward) for every move, with cells numbered row by row."""
    height, width = classes.shape
    for row, column in np.argwhere(classes >= 0).tolist():
        for down, across in itertools.product((-1, 0, 1), repeat=2):
            r, c = row + down, column + across
            if not ((down or across) and 0 <= r < height and 0 <= c < width):
                continue
            if classes[r, c] >= 0 and max(classes[r, column], classes[row, c]) >= 0:
                cost = (costs[classes[row, column]] + costs[classes[r, c]]) / 2
                yield row * width + column, r * width + c, -math.hypot(down, across) * cost


def plain_sums(classes, costs):
    """The sum over routes between every two cells, by one dense inverse."""
    matrix = np.zeros((classes.size, classes.size))
    for here, there, reward in plain_moves(classes, costs):
        matrix[here, there] = math.exp(reward)
    return np.linalg.inv(np.eye(classes.size) - matrix)


def plain_log_sums(classes, costs, goal):
    """The log of the sum over routes to one cell, by sweeps that never leave logarithms."""
    here, there, rewards = map(np.array, zip(*plain_moves(classes, costs), strict=True))
    firsts = np.flatnonzero(np.diff(here, prepend=-1))
    logs = np.full(classes.size, -np.inf)
    while True:
        new = np.full(classes.size, -np.inf)
        new[here[firsts]] = np.logaddexp.reduceat(rewards + logs[there], firsts)
        new[goal] = np.logaddexp(new[goal], 0)
        if np.allclose(new, logs, rtol=0, atol=1e-11):
            return new
        logs = new

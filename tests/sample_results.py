"""A broad sample of the library's results, to compare between Pythons."""

import dataclasses
import itertools

import numpy as np

import trodden
from models import TRUE, Dense, expert_walks
from trodden import routes


def numbers(value):
    """Every number in a result, in order."""
    if isinstance(value, trodden.Walks):
        return numbers([value.states, value.actions, value.offsets])
    if dataclasses.is_dataclass(value):
        return numbers([getattr(value, field.name) for field in dataclasses.fields(value)])
    if isinstance(value, dict):
        return numbers(list(value.values()))
    if isinstance(value, (list, tuple)):
        return [number for item in value for number in numbers(item)]
    if isinstance(value, (int, float, np.ndarray, np.generic)):
        return np.ravel(value).astype(float).tolist()
    return []


def answer(plan):
    return plan.values, plan.policy


def planning(name, mdp, weights):
    soft = trodden.soft_plan(mdp, weights)
    yield f"{name}: plan", answer(trodden.plan(mdp, weights))
    yield f"{name}: soft plan", answer(soft)
    yield f"{name}: horizon", answer(trodden.soft_plan(mdp, weights, horizon=5))
    yield f"{name}: value", trodden.evaluate(mdp, soft.policy, weights)
    yield f"{name}: occupancy", trodden.occupancy(mdp, soft.policy)
    walks = trodden.rollouts(mdp, soft.policy, 40, seed=1)
    yield f"{name}: rollouts", walks
    fit = trodden.fit_reward(mdp, walks)
    yield f"{name}: fit", (fit.weights, fit.covariance, fit.log_likelihood, fit.policy)


def learning():
    mdp = trodden.Park.named("A").mdp(slip=0.2, discount=0.95)
    walks, expert = expert_walks(mdp, 30, seed=0), trodden.plan(mdp, TRUE).policy
    yield "clone", trodden.clone(mdp, walks)
    runs = {
        "max_entropy": trodden.max_entropy(mdp, walks),
        "max_margin": trodden.max_margin(mdp, walks),
        "dagger": trodden.dagger(mdp, walks, expert, seed=0),
        "smile": trodden.smile(mdp, expert, seed=0),
        "gail": trodden.gail(mdp, walks, seed=0),
        "gail from samples": trodden.gail(mdp, walks, seed=0, samples=50),
        "guided_cost": trodden.guided_cost(mdp, walks, seed=0),
    }
    for name, run in runs.items():
        steps = itertools.islice(run, 20)
        yield name, [(step.policy, getattr(step, "weights", ())) for step in steps]


def routing():
    ground, tracks = routes.example_scene(seed=0)
    yield "example tracks", tracks.points
    fit = routes.fit_routes(routes.prepare_scenes([(ground, tracks)]))
    yield "route fit", (fit.model.weights, fit.log_likelihood)
    yield "route costs", fit.model.costs()
    yield "route prediction", routes.Predictor(fit.model, ground).predict(*tracks.ends[0])


def sample_results():
    parts = itertools.chain(
        planning("park B", trodden.Park.named("B").mdp(slip=0.2, discount=0.95), TRUE),
        planning("wide park", trodden.Park.random(20, 33, seed=3).mdp(discount=0.99), TRUE),
        planning("random model", Dense.random(0).mdp(), [0.5, -1.0, 0.25]),
        planning("undiscounted", Dense.random(1, discount=1).mdp(), [-2.0, -1.0, -3.0]),
        learning(),
        routing(),
    )
    return {name: numbers(result) for name, result in parts}

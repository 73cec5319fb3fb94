import numpy as np
import pytest

import trodden

gymnasium = pytest.importorskip("gymnasium")


def make(name):
    return gymnasium.make(max(key for key in gymnasium.registry if key.startswith(f"{name}-v")))


@pytest.mark.parametrize("name", ["FrozenLake", "CliffWalking", "Taxi"])
def test_the_planned_value_is_what_the_environment_pays(name):
    env = make(name).unwrapped
    mdp = trodden.from_gymnasium(env, discount=0.95)
    planned = trodden.plan(mdp, [1])
    surprises = []
    for seed in range(300):
        state, _ = env.reset(seed=seed)
        assert mdp.start[state] > 0
        surprise, worth, ended = -planned.values[state], 1.0, False
        while not ended:
            state, reward, ended, _, _ = env.step(int(planned.policy[state].argmax()))
            surprise, worth = surprise + worth * reward, worth * 0.95
        surprises.append(surprise)
    assert abs(np.mean(surprises)) <= 1e-6 + 4 * np.std(surprises) / np.sqrt(300)


def test_known_undiscounted_optima():
    for name, value in (("CliffWalking", -13), ("FrozenLake", 14 / 17)):
        mdp = trodden.from_gymnasium(make(name), discount=1)
        assert mdp.start @ trodden.plan(mdp, [1]).values == pytest.approx(value)


def test_features_of_ones_own_can_be_fitted():
    env = make("FrozenLake")
    features = np.stack([env.unwrapped.desc.ravel() == kind for kind in (b"F", b"S")], axis=1)
    mdp = trodden.from_gymnasium(env, features, discount=0.9)
    walks = trodden.rollouts(mdp, trodden.soft_plan(mdp, [1, -1]).policy, 500, seed=0)
    fit = trodden.fit_reward(mdp, walks)
    assert (np.abs(fit.weights - [1, -1]) < 4 * np.sqrt(np.diag(fit.covariance))).all()


def test_an_environment_with_no_table_is_refused():
    with pytest.raises(trodden.TroddenError, match="needs a table"):
        trodden.from_gymnasium(make("CartPole"))

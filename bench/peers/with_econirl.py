"""econirl's nested fixed point estimator with its default settings, compiled beforehand."""

import jax
import jax.numpy as jnp
import numpy as np
from econirl.core.types import DDCProblem, Panel, Trajectory
from econirl.estimation.nfxp import NFXPEstimator
from econirl.preferences.action_reward import ActionDependentReward

from bench.rows import timed


def measure(transitions, features, discount, walks):
    jax.config.update("jax_enable_x64", True)
    columns = [jnp.array(walk).T for walk in walks]
    panel = Panel(
        [Trajectory(states, actions, jnp.roll(states, -1)) for states, actions in columns]
    )
    utility = ActionDependentReward(jnp.array(features), ["RC", "theta"])
    problem = DDCProblem(*features.shape[:2], discount)
    by_action = jnp.array(transitions.swapaxes(0, 1))

    def estimate():
        return NFXPEstimator().estimate(panel, utility, problem, by_action)

    estimate()
    seconds, result = timed(estimate)
    return seconds, np.asarray(result.parameters), float(result.log_likelihood)

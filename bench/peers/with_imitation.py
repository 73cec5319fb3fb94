"""imitation's MCEIRL with its default settings and a linear reward."""

import numpy as np
import torch
from imitation.algorithms.mce_irl import MCEIRL
from imitation.data.types import Trajectory
from imitation.rewards.reward_nets import BasicRewardNet
from imitation.util import logger
from seals.base_envs import TabularModelPOMDP

from bench.rows import timed


def measure(transitions, features, start, discount, horizon, walks):
    torch.set_num_threads(1)
    end = len(start) - 1
    env = TabularModelPOMDP(
        transition_matrix=transitions,
        observation_matrix=features.astype(np.float32),
        reward_matrix=np.zeros(len(start)),
        horizon=horizon,
        initial_state_dist=start,
    )
    # It needs walks of one length, so each waits in the terminal state until the horizon.
    padded = [np.array(walk + [(end, 0)] * (horizon + 1 - len(walk))).T for walk in walks]
    demonstrations = [Trajectory(states, actions[:-1], None, True) for states, actions in padded]

    def train():
        torch.manual_seed(0)
        net = BasicRewardNet(
            env.observation_space, env.action_space, use_action=False, hid_sizes=[]
        )
        quiet = logger.configure(format_strs=[])
        random = np.random.default_rng(0)
        MCEIRL(demonstrations, env, net, random, discount=discount, custom_logger=quiet).train()
        return net

    train()
    seconds, net = timed(train)
    return seconds, next(net.parameters()).detach().numpy().ravel()

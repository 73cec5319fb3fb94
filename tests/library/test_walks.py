import numpy as np
import pytest

import trodden
from models import TRUE, Dense, expert_walks, switch
from trodden import Park, TroddenError, Walks


def test_feature_counts_by_hand():
    mdp = Park.from_text("PGPX").mdp()
    counts = Walks.from_pairs([[(0, 1), (1, 1), (2, 1), (3, 1)]]).feature_counts(mdp)
    assert counts == pytest.approx([1.9025, 0.95, 0, 0.857375])
    assert counts @ TRUE == pytest.approx(4.77, abs=0.005)


@pytest.mark.parametrize("mdp", [Dense.random(2).mdp(), Park.from_text("PG#\nMPX").mdp(0.4, 0.9)])
def test_rollouts_follow_the_exact_occupancy(mdp):
    policy = trodden.soft_plan(mdp, np.ones(mdp.n_features) / -3).policy
    walks = trodden.rollouts(mdp, policy, 20_000, seed=1, max_steps=150)
    walks.check(mdp)
    live = ~mdp.terminal
    exact = trodden.pair_occupancy(mdp, policy)[live]
    assert walks.mean_visits(mdp)[live] == pytest.approx(exact, abs=0.03)


def test_a_seed_gives_the_same_walks():
    mdp = Park.named("A").mdp()
    assert expert_walks(mdp, 5, seed=3) == expert_walks(mdp, 5, seed=3)
    assert expert_walks(mdp, 5, seed=3) != expert_walks(mdp, 5, seed=4)


def test_where_rollouts_stop():
    mdp = Park.named("A").mdp()
    assert trodden.rollouts(mdp, mdp.uniform_policy(), 20).lengths.max() == 60
    corridor = Park.from_text("P" * 99 + "X").mdp(0)
    assert trodden.rollouts(corridor, np.ones(101), 1).states[-1] == 99
    timed = trodden.soft_plan(switch(1), [1], horizon=3).policy
    assert trodden.rollouts(switch(1), timed, 2).lengths.tolist() == [3, 3]
    with pytest.raises(TroddenError, match="limit"):
        trodden.rollouts(switch(1), [0, 1], 10**6)


def test_walks_are_a_sequence():
    pairs = [[(0, 1), (1, 0)], [], [(1, 1)]]
    walks = Walks.from_pairs(pairs)
    assert list(walks) == pairs
    assert list(walks[2:] + walks[0]) == [pairs[2], pairs[0]]
    assert walks.start_distribution(switch(0.5)).tolist() == [0.5, 0.5]
    assert walks.onward_distribution(switch(0.5)).tolist() == [0.125, 0.25]


def test_states_alone_reveal_the_actions():
    mdp = Park.named("A").mdp(slip=0)
    walks = expert_walks(mdp, 10, seed=0)
    assert Walks.from_states(mdp, [[state for state, _ in walk] for walk in walks]) == walks
    # Bumping north or west into the corner is the same action; the last state shows none.
    assert list(Walks.from_states(mdp, [[0, 0, 1], []])) == [[(0, 0), (0, 1)], []]
    with pytest.raises(TroddenError, match="state 0 to 2, but no action"):
        Walks.from_states(mdp, [[0, 2]])
    with pytest.raises(TroddenError, match="several actions"):
        Walks.from_states(Park.named("A").mdp(), [[9, 10]])


@pytest.mark.parametrize("learner", [trodden.fit_reward, trodden.max_entropy])
@pytest.mark.parametrize(
    ("pairs", "cause"),
    [
        ([], "no walks"),
        ([[]], "no walks"),
        ([[(0, 1), (5, 1)]], "walk 0, step 0 .* cannot lead to state 5"),
        ([[(0, 1)], [(99, 0)]], "walk 1, step 0 .* 65 states"),
        ([[(0, 4)]], "4 actions"),
        ([[(-1, 0)]], "whole numbers"),
        ([[(0.5, 0)]], "whole numbers"),
        ([(0, 1)], "pairs"),
    ],
)
def test_bad_walks_are_refused_by_cause(learner, pairs, cause):
    with pytest.raises(TroddenError, match=cause):
        learner(Park.named("A").mdp(), pairs)


def test_a_barred_action_is_refused():
    mdp = trodden.MDP(np.ones((1, 2, 1)), [[1]], allowed=[[True, False]])
    with pytest.raises(TroddenError, match="does not allow"):
        trodden.fit_reward(mdp, [[(0, 1)]])

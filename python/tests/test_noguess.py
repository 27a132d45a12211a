import gymnasium as gym
import numpy as np
import pytest

import sweeplab

NAME = "sweeplab/Minesweeper-v0"
RECOMMENDED = [("safe", 0), ("opening", 2 * 9 + 2)]


@pytest.mark.parametrize(("start", "recommended"), RECOMMENDED)
def test_any_first_action_opens_the_recommended_cell(start, recommended):
    with gym.make(NAME, board="noguess:beginner", start=start) as env:
        for action in range(81):
            env.reset(seed=action + 1)
            wanted = env.step(recommended)[0]
            env.reset(seed=action + 1)
            view, _, _, _, info = env.step(action)
            assert info.get("outcome") != "mine"
            assert np.array_equal(view, wanted)


@pytest.mark.parametrize(("start", "recommended"), RECOMMENDED)
def test_no_game_of_a_vector_is_lost_on_its_first_action(start, recommended):
    envs = gym.make_vec(NAME, 81, board="noguess:beginner", start=start)
    envs.reset(seed=1)
    views = envs.step(np.arange(81))[0]
    envs.close()
    assert (views.reshape(81, -1)[:, recommended] >= 0).all()


@pytest.mark.parametrize("start", ["safe", "opening"])
def test_a_policy_loses_no_game_on_its_first_action(start, tmp_path):
    def last_closed(views):
        return 80 - (views.reshape(len(views), -1)[:, ::-1] == -1).argmax(axis=1)

    result = sweeplab.evaluate(last_closed, board="noguess:beginner", start=start, games=200, out=tmp_path / "run")
    assert min(result.games["opened"]) > 0

import copy
import itertools
import pickle
import tracemalloc

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode

import sweeplab

NAME = "sweeplab/Minesweeper-v0"
SETTINGS = [
    {},
    {"board": "5x4x3", "start": "opening", "reward": "win", "probabilities": True},
    {"board": "3x3_2", "start": "none", "reopen": "ignore"},
    {"board": "8x8_14", "start": "contest", "guesses": True, "probabilities": True},
    {"board": "noguess:6x6_5", "start": "opening"},
    {"board": "7x7_6", "start": "safe", "guesses": True},
]


def mines_of(text):
    return np.array([[symbol == "+" for symbol in row] for row in text.split()])


def numbers_of(mines):
    padded, (height, width) = np.pad(mines, 1).astype(int), mines.shape
    return sum(padded[row : row + height, col : col + width] for row in range(3) for col in range(3))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("settings", SETTINGS)
def test_gymnasiums_checker_passes(settings):
    with gym.make(NAME, **settings) as env:
        check_env(env.unwrapped)


@pytest.mark.filterwarnings("ignore::UserWarning")  # its advice on pictures
def test_stable_baselines_checker_passes(need):
    need("stable_baselines3")
    from stable_baselines3.common.env_checker import check_env

    with gym.make(NAME) as env:
        check_env(env)
        check_env(sweeplab.OneHot(env))


@pytest.mark.parametrize(("start", "first"), [("safe", 0), ("safe", 37), ("opening", 59), ("contest", 35)])
@pytest.mark.parametrize("seed", [0, 7, 2**63 - 1])
def test_a_seed_has_the_layout_that_generate_prints(command, start, first, seed):
    with gym.make(NAME, board="6x10_12", start=start) as env:
        env.reset(seed=seed)
        env.step(first)
        shown = env.step(first)[4]["seed"]
        assert shown == seed or seed == 0
        rule = start if start == "contest" else f"{start}@{first // 10},{first % 10}"
        mines = mines_of(command("generate", "6x10_12", "-s", shown, "--start", rule))

        view, _ = env.reset(seed=seed)
        total = 0
        for cell in [first, *np.flatnonzero(~mines)]:
            if view.flat[cell] == -1:
                view, reward, ended, truncated, info = env.step(cell)
                total += reward
                assert np.array_equal(info["action_mask"], view.ravel() == -1)
                assert np.array_equal(env.unwrapped.action_masks(), view.ravel() == -1)
        assert (ended, truncated, info["outcome"], info["opened"]) == (True, False, "win", 48)
        assert total == pytest.approx(1)
        assert np.array_equal(view, np.where(mines, -1, numbers_of(mines)))


def assert_same(ours, theirs):
    """Compare what reset or step returned, down to the types of arrays."""
    if isinstance(theirs, dict):
        assert ours.keys() == theirs.keys()
        assert_same([ours[key] for key in theirs], list(theirs.values()))
    elif isinstance(theirs, list | tuple) or getattr(theirs, "dtype", None) == np.dtype(object):
        for mine, other in zip(ours, theirs, strict=True):
            assert_same(mine, other)
    else:
        np.testing.assert_array_equal(ours, theirs, strict=True)


def vector_pair(count, mode=AutoresetMode.NEXT_STEP, wrappers=(), **settings):
    """Return our vector environment, and Gymnasium's over single ones."""
    theirs = {"vectorization_mode": "sync", "vector_kwargs": {"autoreset_mode": mode}, "wrappers": wrappers}
    return gym.make_vec(NAME, count, autoreset_mode=mode, **settings), gym.make_vec(NAME, count, **theirs, **settings)


def assert_play_alike(ours, theirs, steps):
    ours.action_space.seed(1)
    for _ in range(steps):
        actions = ours.action_space.sample()
        step = ours.step(actions)
        assert_same(step, theirs.step(actions))
        ended = step[2] | step[3]
        if ended.any() and ours.metadata["autoreset_mode"] == AutoresetMode.DISABLED:
            with pytest.raises(gym.error.ResetNeeded, match="reset_mask"):
                ours.step(actions)
            assert_same(ours.reset(options={"reset_mask": ended}), theirs.reset(options={"reset_mask": ended}))


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("settings", SETTINGS)
def test_the_vector_environment_equals_gymnasiums_over_single_ones(settings, mode):
    ours, theirs = vector_pair(5, mode, **settings)
    assert isinstance(ours.unwrapped, sweeplab.MinesweeperVectorEnv)
    assert ours.metadata["autoreset_mode"] == theirs.metadata["autoreset_mode"] == mode
    assert "autoreset_mode" not in sweeplab.MinesweeperEnv.metadata
    assert (ours.observation_space, ours.action_space) == (theirs.observation_space, theirs.action_space)
    for seed, mask in [(0, None), (None, None), ([9, None, 9, 4, 2], None), (3, np.arange(5) % 2 == 0)]:
        assert_same(
            *(env.reset(seed=seed, options=None if mask is None else {"reset_mask": mask}) for env in (ours, theirs))
        )
        assert_play_alike(ours, theirs, 60)


@pytest.mark.parametrize("mode", AutoresetMode)
def test_a_vectors_planes_equal_those_of_single_environments(mode):
    ours, theirs = vector_pair(3, mode.value, [sweeplab.OneHot])
    with pytest.raises(TypeError, match="VectorOneHot"):
        sweeplab.OneHot(ours)
    ours = sweeplab.VectorOneHot(ours)
    assert ours.observation_space == theirs.observation_space
    assert ours.single_observation_space == theirs.single_observation_space
    assert_same(ours.reset(seed=1), theirs.reset(seed=1))
    assert_play_alike(ours, theirs, 30)


def test_a_spec_rebuilds_the_environment():
    env = sweeplab.OneHot(gym.make(NAME, board="4x5_3"))
    for spec in env.spec, env.spec.from_json(env.spec.to_json()):
        assert_same(gym.make(spec).reset(seed=1), env.reset(seed=1))
    envs = gym.make_vec(NAME, 3, autoreset_mode="SameStep")
    assert gym.make_vec(envs.spec).metadata == envs.metadata


def test_a_vectors_games_have_attributes_as_in_gymnasiums():
    ours, theirs = vector_pair(3, render_mode="ansi")
    for envs in ours, theirs:
        envs.reset(seed=1)
        envs.step([0, 1, 2])
        envs.set_attr("level", [1, 2, 3])
        envs.set_attr("np_random", [np.random.default_rng(seed) for seed in range(3)])
        with pytest.raises(AttributeError, match="nothing"):
            envs.call("nothing")
    for name in "action_masks", "render", "render_mode", "action_space", "observation_space", "level":
        assert data_equivalence(ours.call(name), theirs.call(name), exact=True)
        assert data_equivalence(ours.get_attr(name), theirs.get_attr(name), exact=True)
    assert_play_alike(ours, theirs, 30)
    with pytest.raises(AttributeError, match="made with"):
        ours.set_attr("render_mode", "rgb_array")


def test_threads_change_nothing():
    one, three = (gym.make_vec(NAME, 70, board="8x8_12", guesses=True, threads=n) for n in (1, 3))
    assert_same(one.reset(seed=1), three.reset(seed=1))
    for action in range(64):
        assert_same(one.step([action] * 70), three.step([action] * 70))


def test_observations_are_the_callers_to_keep():
    for env in gym.make(NAME, board="expert"), gym.make_vec(NAME, 2, board="expert"):
        before, _ = env.reset(seed=1)
        after = env.step(np.zeros(before.shape[:-2], int))[0]
        assert (before == -1).all()
        after[...] = -1
        assert not env.unwrapped.action_masks().all()


def test_an_open_cell_loses_or_is_ignored_until_truncation():
    env = gym.make(NAME, board="3x3_7", start="safe")
    env.reset(seed=1)
    env.step(4)
    _, reward, ended, _, info = env.step(4)
    assert (reward, ended, info["outcome"]) == (0, True, "reopened")

    env = gym.make(NAME, board="3x3_7", start="safe", reopen="ignore")
    env.reset(seed=1)
    assert [env.step(4)[2:4] for _ in range(9)] == [(False, False)] * 8 + [(False, True)]


def test_with_guesses_every_step_is_one():
    envs = gym.make_vec(NAME, 50, board="beginner", guesses=True, probabilities=True, reward="win")
    views, info = envs.reset(seed=1)
    playing, wins = np.ones(50, bool), 0
    for _ in range(20):
        np.testing.assert_allclose(info["probability"][playing], sweeplab.probabilities(views[playing], 10), atol=1e-6)
        risks = np.where(views == -1, info["probability"], 2).reshape(50, -1)
        assert (risks[playing] > 0).all()
        views, rewards, ended, _, info = envs.step(risks.argmin(1))
        assert np.array_equal(rewards == 1, ended & (info.get("outcome") == "win"))
        playing, wins = ~ended, wins + rewards.sum()
    assert wins > 100


def test_files_are_played_in_their_order(tmp_path):
    for name, text in {"a": "+--\n", "b": "-+-\n", "c": "--+\n"}.items():
        (tmp_path / name).write_text(text)
    env = gym.make(NAME, board=f"file:{tmp_path}")
    for seed, mine in [(2, 1), (None, 2), (None, 0)]:
        env.reset(seed=seed)
        assert env.step(mine)[4]["outcome"] == "mine"
    (tmp_path / "d").write_text("+-\n")
    with pytest.raises(ValueError, match="same height and width"):
        gym.make(NAME, board=f"file:{tmp_path}")


def test_rendering_and_planes():
    for mode in "ansi", "rgb_array":
        env = sweeplab.OneHot(gym.make(NAME, board="2x3_4", start="safe", render_mode=mode))
        env.reset(seed=1)
        planes = env.step(1)[0]
        assert planes in env.observation_space
        assert planes.argmax(0).tolist() == [[0, 5, 0], [0, 0, 0]]
        picture = env.render()
        assert picture == "? 4 ?\n? ? ?\n" if mode == "ansi" else picture.shape == (32, 48, 3)


def play(env, steps):
    """Return all that some fixed actions bring, over several games of a single or a vector environment."""
    space, seen = copy.deepcopy(env.action_space), []
    space.seed(steps)
    for _ in range(steps):
        seen.append(env.step(space.sample()))
        if seen[-1][2] is True or seen[-1][3] is True:
            seen.append(env.reset())
    return seen


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("settings", SETTINGS)
def test_a_copy_goes_on_alike(settings, duplicate):
    for make in lambda: gym.make(NAME, **settings), lambda: gym.make_vec(NAME, 4, **settings):
        env, uncopied = make(), make()
        assert_same(env.reset(seed=1), uncopied.reset(seed=1))
        for steps in range(1, 8):
            other, expected = duplicate(env), play(uncopied, steps)
            assert_same(play(other, steps), expected)
            play(other, 5)
            other.close()
            assert_same(play(env, steps), expected)


def test_a_copy_refuses_layouts_that_have_changed(tmp_path):
    (tmp_path / "a").write_text("+---\n-+--\n")
    env = gym.make(NAME, board=f"file:{tmp_path}")
    env.reset()
    env.step(1)
    (tmp_path / "a").write_text("+---\n---+\n")
    with pytest.raises(ValueError, match="have changed"):
        pickle.loads(pickle.dumps(env)).step(2)


def test_copies_of_an_unseeded_environment_have_games_of_their_own():
    env = gym.make(NAME, board="expert")
    copies = [copy.deepcopy(env) for _ in range(2)]
    for other in copies:
        other.reset()
    assert not data_equivalence(*(play(other, 30) for other in copies))


def test_setting_np_random_restarts_the_stream_of_seeds():
    for make in lambda: gym.make(NAME), lambda: gym.make_vec(NAME, 3):
        used, fresh, other = make(), make(), make()
        used.reset(seed=1)
        play(used, 20)
        for env, seed in (used, 5), (fresh, 5), (other, 6):
            env.np_random = np.random.default_rng(seed)
            env.reset()
        expected = play(fresh, 30)
        assert_same(play(used, 30), expected)
        assert not data_equivalence(play(other, 30), expected)


def test_a_new_generator_leaves_the_game_in_progress_alone():
    env, other = gym.make(NAME, board="expert"), gym.make(NAME, board="expert")
    for one in env, other:
        one.reset(seed=1)
        one.step(100)
    env.np_random = np.random.default_rng(5)
    assert_same(env.step(300), other.step(300))


def test_an_unknown_option_is_refused():
    for env in gym.make(NAME), gym.make_vec(NAME, 2):
        env.reset(options={})
        with pytest.raises(ValueError, match="unknown option 'layout'"):
            env.reset(options={"layout": [[0, 1]]})


def test_too_many_environments_are_refused_before_they_take_memory():
    tracemalloc.start()
    with pytest.raises(ValueError, match="^num_envs: .* to 65536"):
        gym.make_vec(NAME, 10**9)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10**7


@pytest.mark.parametrize(("board", "exact"), [("beginner", True), ("noguess:beginner", False)])
def test_probabilities_say_whether_they_are_exact(board, exact):
    env = gym.make(NAME, board=board, probabilities=True)
    env.reset(seed=1)
    assert env.step(0)[4]["exact"] is exact


@pytest.mark.parametrize(("board", "seed"), [("beginner", 1), ("beginner", None), (1, None)])
def test_training_does_not_meet_the_games_of_a_test(tmp_path, board, seed):
    envs = gym.make_vec(NAME, 64, board=board, autoreset_mode="SameStep")
    envs.reset(seed=seed)
    steps = (envs.step(np.zeros(64, int))[4] for _ in range(100))
    trained = {seed for info in steps if "final_info" in info for seed in info["final_info"]["seed"]}
    tested = set(sweeplab.run("random", board, games=10_000, out=tmp_path).games["seed"])
    assert len(trained) > 2000
    assert not trained & tested


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"board": "huge"}, 'unknown board "huge"'),
        ({"board": "file:missing"}, "missing"),
        ({"start": "early"}, "^start: unknown start rule"),
        ({"max_episode_steps": 0}, "^max_episode_steps: "),
        ({"autoreset_mode": "never"}, "autoreset_mode.*SameStep"),
        ({"reward": "points"}, "opened"),
        ({"reopen": "pass"}, "ignore"),
        ({"board": "noguess:beginner", "guesses": True}, "never needs a guess"),
        ({"board": "256x256_9", "start": "safe", "num_envs": 10_000}, "at most 512"),
        ({"num_envs": 0}, "num_envs"),
    ],
)
def test_bad_settings_are_named(settings, message):
    with pytest.raises(ValueError, match=message):
        sweeplab.MinesweeperVectorEnv(**settings)


def test_a_board_without_guesses_is_refused_at_reset():
    with pytest.raises(ValueError, match="needs a guess"):
        gym.make(NAME, board="30x30_0", start="safe", guesses=True).reset()


def test_bad_actions_are_named_and_change_nothing():
    single, vector = gym.make(NAME).unwrapped, gym.make_vec(NAME, 2)
    bad = [(TypeError, "integer", 1.0), (TypeError, "integer", True), (TypeError, "integer", None)]
    bad += [(ValueError, "range 0 to 80", 81), (ValueError, "range", -1), (ValueError, "shape", (1, 2))]
    for env, spread in (single, lambda action: action), (vector, lambda action: [action] * 2):
        with pytest.raises(gym.error.ResetNeeded):
            env.step(spread(0))
        env.reset(seed=1)
        for kind, message, action in bad:
            with pytest.raises(kind, match=message):
                env.step(spread(action))
        assert env.unwrapped.action_masks().all()
        env.close()
        with pytest.raises(gym.error.ClosedEnvironmentError):
            env.step(spread(0))


def test_probabilities_equal_a_count_of_all_layouts():
    view = np.array([[1, -1, -1, -1], [-1, -1, 2, -1], [-1, -1, -1, -1]])
    fitting = []
    for cells in itertools.combinations(np.flatnonzero(view == -1), 3):
        mines = np.isin(np.arange(12), cells).reshape(3, 4)
        if np.array_equal(numbers_of(mines)[view >= 0], view[view >= 0]):
            fitting.append(mines)
    np.testing.assert_allclose(sweeplab.probabilities(view, 3), np.mean(fitting, axis=0))
    assert sweeplab.probabilities([view, view], [3, 4]).sum(axis=(1, 2)) == pytest.approx([3, 4])
    with pytest.raises(ValueError, match="position 1"):
        sweeplab.probabilities([view, view], [3, 1])
    with pytest.raises(ValueError, match=r"shape \(2, 2, 1\)"):
        sweeplab.probabilities([[[-1], [-1]], [[-1], [1]]], 1)
    assert sweeplab.probabilities([[-1], [1], [-1]], 1).tolist() == [[0.5], [0], [0.5]]
    for wrong, mines in (view[0], 3), (view + 8, 3), (view, [3, 3]), (view, 12), (np.zeros((300, 1), int), 0):
        with pytest.raises(ValueError):
            sweeplab.probabilities(wrong, mines)


def test_a_large_batch_has_each_positions_own_probabilities():
    envs, random = gym.make_vec(NAME, 200, board="expert", start="opening"), np.random.default_rng(1)
    envs.reset(seed=1)
    for _ in range(3):
        views = envs.step(random.integers(480, size=200))[0]
        assert np.array_equal(sweeplab.probabilities(views, 99), [sweeplab.probabilities(view, 99) for view in views])
    views[[90, 110], 0, 0] = 8
    with pytest.raises(ValueError, match="position 90"):
        sweeplab.probabilities(views, 99)


def test_a_size_is_no_tuple():
    with pytest.raises(TypeError, match="one value"):
        sweeplab.MinesweeperEnv((4, 4, 3))


def test_a_vector_takes_gymnasiums_limit_on_steps():
    envs = gym.make_vec(NAME, 2, board="expert", reopen="ignore", max_episode_steps=3)
    envs.reset(seed=1)
    assert [envs.step([0, 0])[3].all() for _ in range(7)] == [False, False, True, False, False, False, True]

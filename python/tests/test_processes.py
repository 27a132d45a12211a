import copy
import itertools
import multiprocessing
import os
import shlex
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from test_runs import BOT

import sweeplab
from sweeplab import _polling

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="finds processes in /proc")

NAME = "sweeplab:sweeplab/Minesweeper-v0"


def children(pid):
    return {
        int(child) for task in Path(f"/proc/{pid}/task").iterdir() for child in (task / "children").read_text().split()
    }


def is_running(pid):
    try:
        return "zombie" not in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return False


def test_an_environment_goes_on_after_its_child_is_killed():
    spared = gym.make_vec(NAME, 2)
    before = children(os.getpid())
    env = gym.make_vec(NAME, 2)
    for call in [lambda env: env.reset(seed=1), lambda env: env.step([0, 5]), lambda env: env.reset()] * 2:
        (child,) = children(os.getpid()) - before
        os.kill(child, signal.SIGKILL)
        assert data_equivalence(call(env), call(spared), exact=True)
        assert data_equivalence(env.step([9, 9]), spared.step([9, 9]), exact=True)


def test_copies_share_one_child_even_in_threads():
    def play(env):
        return [env.step([action] * 2) for action in range(81)]

    before = children(os.getpid())
    env = gym.make_vec(NAME, 2)
    env.reset(seed=1)
    copies = [copy.deepcopy(env) for _ in range(20)]
    expected = play(env)
    with ThreadPoolExecutor(4) as pool:
        assert all(data_equivalence(seen, expected, exact=True) for seen in pool.map(play, copies))
    assert len(children(os.getpid()) - before) == 1
    for one in env, *copies:
        one.close()
    assert children(os.getpid()) <= before


def test_polling_stops_for_slow_answers_and_resumes_for_quick_ones(monkeypatch):
    ticks = itertools.count()
    monkeypatch.setattr(_polling, "perf_counter", lambda: next(ticks) * 10e-6)
    reading, writing = os.pipe()
    poller = _polling.Poller(reading)

    def polls():
        before = next(ticks)
        poller.wait()
        return next(ticks) > before + 1

    assert 0 < sum(polls() for _ in range(10_000)) < 20
    os.write(writing, b"answer")
    assert sum(polls() for _ in range(10_000)) > 8500
    os.close(reading)
    os.close(writing)


def test_a_fork_goes_on_alike():
    env = gym.make(NAME, board="expert")
    env.reset(seed=1)
    env.step(100)
    context = multiprocessing.get_context("fork")
    results = context.SimpleQueue()
    fork = context.Process(target=lambda: results.put(env.step(300)))
    fork.start()
    fork.join()
    assert fork.exitcode == 0
    assert data_equivalence(results.get(), env.step(300), exact=True)


def test_a_run_whose_child_is_killed_raises(tmp_path):
    before = children(os.getpid())

    def killer(views):
        for child in children(os.getpid()) - before:
            os.kill(child, signal.SIGKILL)
        return np.zeros(len(views), int)

    with pytest.raises(sweeplab.Error, match="status -9"):
        sweeplab.evaluate(killer, out=tmp_path)


def test_nothing_outlives_a_killed_python(tmp_path):
    script = """
import os, time, sweeplab
env = sweeplab.MinesweeperEnv()
sweeplab.probabilities([[-1, -1]], 1)
def policy(views):
    if (fork := os.fork()) > 0:
        print(fork, flush=True)
    time.sleep(60)
sweeplab.evaluate(policy)
"""
    environment = {**os.environ, "TMPDIR": str(tmp_path)}
    with subprocess.Popen(
        [sys.executable, "-c", script], stdout=subprocess.PIPE, cwd=tmp_path, env=environment
    ) as python:
        fork = int(python.stdout.readline())
        programs = children(python.pid) - {fork}
        python.kill()
    deadline = time.monotonic() + 30
    while any(map(is_running, programs)) and time.monotonic() < deadline:
        time.sleep(0.01)
    os.kill(fork, signal.SIGKILL)
    assert len(programs) == 3
    assert not any(map(is_running, programs))
    assert not list(tmp_path.iterdir())


@pytest.fixture
def interrupt_soon():
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    yield lambda seconds: signal.setitimer(signal.ITIMER_REAL, seconds)
    signal.setitimer(signal.ITIMER_REAL, 0)
    signal.signal(signal.SIGALRM, previous)


@pytest.mark.parametrize("count", [3, 20_000])
def test_an_environment_works_on_after_ctrl_c(interrupt_soon, count):
    env, actions = gym.make_vec(NAME, count), np.zeros(count, int)
    env.reset(seed=1)
    expected = env.step(actions)[0]
    for tenths in range(1, 30):
        with pytest.raises(KeyboardInterrupt):
            interrupt_soon(tenths / 10_000)
            while True:
                env.step(actions)
        env.reset(seed=1)
        assert np.array_equal(env.step(actions)[0], expected)


def test_ctrl_c_stops_a_run_and_keeps_its_games(interrupt_soon, tmp_path):
    before = children(os.getpid())
    with pytest.raises(KeyboardInterrupt):
        interrupt_soon(1)
        sweeplab.run("prob", games=10**9, out=tmp_path)
    assert children(os.getpid()) <= before
    assert len(sweeplab.load(tmp_path).games["seed"]) > 0


def slow_review(tmp_path):
    result = sweeplab.run("csp", "expert", games=2000, moves=True)
    return lambda: sweeplab.review(result, games=2000)


def slow_replay(tmp_path):
    bot = tmp_path / "bot.py"
    bot.write_text(BOT)
    sweeplab.run("exec:" + shlex.join([sys.executable, str(bot)]), games=3, out=tmp_path / "run", moves=False)
    bot.write_text(BOT.replace('answer = "open', 'input(); answer = "open'))  # it never moves again
    return lambda: sweeplab.replay(tmp_path / "run", allow_programs=True)


@pytest.mark.parametrize("prepare", [slow_review, slow_replay])
def test_ctrl_c_stops_a_review_or_a_replay(interrupt_soon, monkeypatch, tmp_path, prepare):
    look = prepare(tmp_path)
    before = children(os.getpid())
    monkeypatch.delattr(subprocess.Popen, "kill")  # the child has to end by itself
    with pytest.raises(KeyboardInterrupt):
        interrupt_soon(1)
        look()
    assert children(os.getpid()) <= before


@pytest.mark.parametrize("context", multiprocessing.get_all_start_methods())
def test_environments_work_in_other_processes(context):
    here = gym.make_vec(NAME, 2)
    there = gym.make_vec(NAME, 2, vectorization_mode="async", vector_kwargs={"context": context})
    for env in here, there:
        env.reset(seed=4)
    assert np.array_equal(here.step([3, 4])[0], there.step([3, 4])[0])
    there.close()

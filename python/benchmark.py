"""Measure steps a second under random actions, in turns with another Gymnasium environment.

python python/benchmark.py --board 8x8_10 --peer MODULE:ID

Or measure the processor time that the program takes while an agent thinks, on Linux or macOS:

python python/benchmark.py --think 0.001

Or measure how much keeping moves slows an evaluation, and fail at 10%:

python python/benchmark.py --moves
"""

import argparse
import itertools
import os
import statistics
import tempfile
import time
from collections.abc import Callable

import gymnasium as gym
import numpy as np
from numpy.typing import NDArray

import sweeplab

NAME = "sweeplab:sweeplab/Minesweeper-v0"
SECONDS = 1
GAMES, MOST_SLOWDOWN = 100_000, 1.1


def single(env: gym.Env[object, object]) -> Callable[[], int]:
    env.reset(seed=1)
    actions = itertools.cycle([env.action_space.sample() for _ in range(10_007)])

    def play() -> int:
        for action in itertools.islice(actions, 100):
            _, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                env.reset()
        return 100

    return play


def vector(envs: gym.vector.VectorEnv[object, object, object]) -> Callable[[], int]:
    envs.reset(seed=1)
    actions = itertools.cycle([envs.action_space.sample() for _ in range(101)])

    def play() -> int:
        """A step that only replaces a finished game does not count."""
        *_, info = envs.step(next(actions))
        return envs.num_envs - int(info["_outcome"].sum() if "_outcome" in info else 0)

    return play


def rate(play: Callable[[], int]) -> float:
    steps, began = 0, time.perf_counter()
    while (elapsed := time.perf_counter() - began) < SECONDS:
        steps += play()
    return steps / elapsed


def spread(values: list[float], style: str) -> str:
    return f"{statistics.median(values):{style}} ({min(values):{style}}–{max(values):{style}})"


def busy_share(env: gym.Env[object, object], thought: float) -> float:
    """Return the share of a core that the program takes, while an agent thinks so long before each step."""
    before = os.times()
    with env:
        env.reset(seed=1)
        while os.times().elapsed < before.elapsed + 3 * SECONDS:
            done = time.perf_counter() + thought
            while time.perf_counter() < done:
                pass
            _, _, terminated, truncated, _ = env.step(env.action_space.sample())
            if terminated or truncated:
                env.reset()
    after = os.times()  # which counts a child once it has ended
    seconds = after.children_user + after.children_system - before.children_user - before.children_system
    return seconds / (after.elapsed - before.elapsed)


def first_closed(views: NDArray[np.int8]) -> NDArray[np.intp]:
    """The fastest policy, with the shortest games, beside which keeping moves costs the most."""
    cells: NDArray[np.intp] = views.reshape(len(views), -1).argmin(axis=1)
    return cells


def evaluation_time(board: str, start: str, moves: bool, saved: bool) -> float:
    with tempfile.TemporaryDirectory() as folder:
        began = time.perf_counter()
        sweeplab.evaluate(first_closed, board, start, games=GAMES, out=folder if saved else None, moves=moves)
        return time.perf_counter() - began


def compare_moves(board: str, start: str, turns: int) -> None:
    medians = []
    for name, saved in ("with out", True), ("without out", False):
        ratios = []
        for turn in range(turns):
            order = (True, False) if turn % 2 else (False, True)
            seconds = {moves: evaluation_time(board, start, moves, saved) for moves in order}
            ratios.append(seconds[True] / seconds[False])
        print(f"{name}: keeping moves takes {spread(ratios, '.3f')} times as long")
        medians.append(statistics.median(ratios))
    if max(medians) >= MOST_SLOWDOWN:
        raise SystemExit(f"that is not under {MOST_SLOWDOWN}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--board", default="8x8_10")
    parser.add_argument("--start", default="safe")
    parser.add_argument("--reopen", default="ignore")
    parser.add_argument("--peer", help="as gymnasium.make takes it")
    parser.add_argument("--turns", type=int, default=9)
    parser.add_argument("--moves", action="store_true", help="time evaluate with and without moves")
    parser.add_argument("--think", type=float, metavar="SECONDS", help="before each step")
    args = parser.parse_args()
    if args.moves:
        compare_moves(args.board, args.start, args.turns)
        return

    settings = {"board": args.board, "start": args.start, "reopen": args.reopen}
    if args.think:
        shares = [busy_share(gym.make(NAME, **settings), args.think) for _ in range(args.turns)]
        print(f"the program takes {spread(shares, '.1%')} of a core")
        return

    players = {"single": single(gym.make(NAME, **settings))}
    players |= {f"{count:,}": vector(gym.make_vec(NAME, count, **settings)) for count in (16, 1024)}
    if args.peer:
        players["peer"] = single(gym.make(args.peer))
    turns = [{name: rate(play) for name, play in players.items()} for _ in range(args.turns)]
    for name in players:
        ratios = f", {spread([turn[name] / turn['peer'] for turn in turns], '.2f')} of the peer's" if args.peer else ""
        print(f"{name}: {spread([turn[name] for turn in turns], ',.0f')} steps a second{ratios}")


if __name__ == "__main__":
    main()

"""Minesweeper for learned agents: environments, exact labels and fair comparisons.

Importing the package registers the Gymnasium environment ``sweeplab/Minesweeper-v0``.
The rules and the solvers are those of the sweeplab program, which runs as a child process.
"""

import gymnasium

from sweeplab._child import Error
from sweeplab._env import MinesweeperEnv
from sweeplab._odds import probabilities
from sweeplab._result import Estimate, Replay, Result, Review, Scorecard
from sweeplab._runs import bench, evaluate, load, replay, review, run
from sweeplab._vector import MinesweeperVectorEnv
from sweeplab._wrapper import OneHot, VectorOneHot

__all__ = [
    "Error",
    "Estimate",
    "MinesweeperEnv",
    "MinesweeperVectorEnv",
    "OneHot",
    "Replay",
    "Result",
    "Review",
    "Scorecard",
    "VectorOneHot",
    "bench",
    "evaluate",
    "load",
    "probabilities",
    "replay",
    "review",
    "run",
]

gymnasium.register(
    "sweeplab/Minesweeper-v0",
    entry_point="sweeplab:MinesweeperEnv",
    vector_entry_point="sweeplab:MinesweeperVectorEnv",
)

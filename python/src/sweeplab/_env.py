"""The single environment."""

import struct
from typing import TypeAlias

import gymnasium
import numpy as np
from numpy.typing import NDArray

from sweeplab import _checks, _render
from sweeplab._games import CLOSED, NEXT_GAME, Games, Observation, Reopen, Reward

Info: TypeAlias = dict[str, object]

_ACTION = struct.Struct("<i")
_FIGURES = struct.Struct("<dq8xi")  # the reward, the seed and the open cells


class MinesweeperEnv(gymnasium.Env[Observation, int | np.int64]):
    """One game of Minesweeper at a time.

    An observation is height × width, with -1 for a closed cell and 0 to 8 for an open
    one. An action is row * width + column. ``info`` has ``action_mask`` and, when a
    game ends, its ``outcome``, ``opened`` and ``seed``.

    Args:
        board: as ``--board``: "expert", "8x8_10", "noguess:beginner", "file:PATH" and so on.
        start: as ``--start``: "safe", "opening", "safe@0,0", "none". By default the board's own.
        reward: "opened" for the share of the safe cells that a step opens, or "win" for 1 on a win.
        reopen: choosing an open cell can "lose" the game, or do nothing ("ignore"). A game
            is then truncated after height * width steps.
        guesses: open every certainly safe cell, so that each step is a guess.
        probabilities: give each cell's chance of a mine as ``info["probability"]``, and whether
            those are exact as ``info["exact"]``.
        render_mode: "ansi" or "rgb_array".
    """

    metadata = {"render_modes": _render.MODES, "render_fps": 4}  # noqa: RUF012 - Gymnasium's own attribute

    def __init__(
        self,
        board: str | int = "beginner",
        start: str | None = None,
        *,
        reward: Reward = "opened",
        reopen: Reopen = "lose",
        guesses: bool = False,
        probabilities: bool = False,
        render_mode: str | None = None,
    ) -> None:
        self.metadata = dict(self.metadata)  # a SyncVectorEnv writes its autoreset mode there
        self.render_mode = _render.check(render_mode)
        self._games = Games(
            1, board=board, start=start, reward=reward, reopen=reopen, guesses=guesses, probabilities=probabilities
        )
        self._shape = self._games.height, self._games.width
        self.observation_space, self.action_space = self._games.spaces()

    @property
    def np_random(self) -> np.random.Generator:
        """Setting it restarts the stream of seeds."""
        return super().np_random

    @np_random.setter
    def np_random(self, value: np.random.Generator) -> None:
        self._games.generators = [_checks.generator(value)]
        self._np_random, self._np_random_seed = value, -1

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        """Begin the game of ``sweeplab generate BOARD -s SEED``, or without a seed the next that follows from it."""
        _checks.options(options)
        seed = None if seed is None else _checks.whole(seed, "seed", 0)
        super().reset(seed=seed)
        return self._observe(self._games.reset([NEXT_GAME if seed is None else seed], self.np_random))

    def step(self, action: int | np.int64) -> tuple[Observation, float, bool, bool, Info]:
        games = self._games
        if (type(action) is int or type(action) is np.int64) and 0 <= action < games.cells:
            sent = _ACTION.pack(action)
        else:
            sent = _checks.actions(action, (), games.cells, "an action")
        if games.answer[games.states_at] and not games.closed:
            raise gymnasium.error.ResetNeeded("no game is in progress: call reset before step")
        answer = games.step(sent)
        observation, info = self._observe(answer)
        reward, seed, opened = _FIGURES.unpack_from(answer)
        if not (state := answer[games.states_at]):
            return observation, reward, False, False, info
        info.update(outcome=games.states[state], opened=opened, seed=seed)
        return observation, reward, state != games.truncated, state == games.truncated, info

    def _observe(self, answer: bytearray) -> tuple[Observation, Info]:
        games = self._games
        view = answer[games.views_at :]
        info: Info = {"action_mask": np.frombuffer(view.translate(_MASK), np.int8)}
        if games.has_odds:
            info["probability"] = np.ndarray(self._shape, "<f4", answer, games.odds_at)
            info["exact"] = bool(answer[games.exact_at])
        return np.ndarray(self._shape, np.int8, view), info

    def action_masks(self) -> NDArray[np.bool_]:
        """Return True for each closed cell, as masked PPO expects."""
        return np.equal(self._games.views().ravel(), CLOSED)

    def render(self) -> str | NDArray[np.uint8] | None:  # type: ignore[override]
        return None if self.render_mode is None else _render.render(self._games.views()[0], self.render_mode)

    def close(self) -> None:
        self._games.close()


# Turns a view's bytes into its mask, several times as fast as NumPy compares so few.
_MASK = bytes(255) + b"\1"

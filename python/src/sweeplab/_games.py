"""The games behind an environment, single or vector."""

import json
from typing import Literal, TypeAlias

import gymnasium
import numpy as np
from numpy.typing import NDArray

from sweeplab import _flags
from sweeplab._child import Child

Observation: TypeAlias = NDArray[np.int8]
Reward: TypeAlias = Literal["opened", "win"]
Reopen: TypeAlias = Literal["lose", "ignore"]

CLOSED = -1
# A reset's seed may also be one of these.
NEXT_GAME, SAME_GAME = -1, -2


class Games:
    """Games that the program plays in step.

    An answer holds, for all games in turn: rewards as float64, seeds as int64, counts
    of open cells as int32, probabilities if wanted as float32, states as bytes, and views.
    """

    def __init__(self, count: int, **settings: object) -> None:
        self.count, self._args = count, _flags.spell(num_envs=count, lists=(), **settings)
        self._child: Child | None = None
        self.closed = False
        self.seeded = np.zeros(count, dtype=bool)
        facts = json.loads(self._start())
        self.height: int = facts["height"]
        self.width: int = facts["width"]
        self.states: list[str] = facts["states"]
        self.truncated = self.states.index("truncated")
        self.cells = self.height * self.width
        self.has_odds = bool(settings["probabilities"])
        self.odds_at = 20 * count
        self.states_at = self.odds_at + 4 * count * self.cells * self.has_odds
        self.views_at = self.states_at + count

    def _start(self) -> bytearray:
        self.seeded[:] = False
        self._child = Child("env", *self._args)
        return self._child.receive()[1]

    def __getstate__(self) -> dict[str, object]:
        """A copy gets a process of its own when it is first reset."""
        return {**self.__dict__, "_child": None}

    def _check_open(self) -> None:
        if self.closed:
            raise gymnasium.error.ClosedEnvironmentError("the environment is closed: make a new one")

    def reset(self, seeds: list[int], random: np.random.Generator) -> bytearray:
        """Begin games from their seeds. One that has never had a seed gets it from the generator."""
        self._check_open()
        if self._child is None or not self._child.usable:
            self._start()
        assert self._child is not None
        sent = np.array([seed if seed < 0 else seed % 2**63 for seed in seeds], dtype="<i8")
        if not self.seeded.all():
            unseeded = ~self.seeded & (sent < 0)
            sent[unseeded] = random.integers(2**63, size=unseeded.sum())
        answer = self._child.ask(b"R", sent.tobytes())
        self.seeded[:] = True
        return answer

    def step(self, actions: bytes) -> bytearray:
        child = self._child
        if child is None or not child.usable:
            self._check_open()
            raise gymnasium.error.ResetNeeded("call reset before step: the environment is a copy, or was interrupted")
        return child.ask(b"S", actions)

    def spaces(self) -> tuple[gymnasium.spaces.Box, "gymnasium.spaces.Discrete[np.int64]"]:
        return gymnasium.spaces.Box(CLOSED, 8, (self.height, self.width), np.int8), gymnasium.spaces.Discrete(
            self.cells
        )

    def close(self) -> None:
        self.closed = True
        if self._child is not None:
            self._child.close()
            self._child = None

"""The games behind an environment, single or vector."""

import json
import struct
from collections.abc import Sequence
from typing import Literal, TypeAlias

import gymnasium
import numpy as np
from numpy.typing import NDArray

from sweeplab import _flags
from sweeplab._child import Server

Observation: TypeAlias = NDArray[np.int8]
Reward: TypeAlias = Literal["opened", "win"]
Reopen: TypeAlias = Literal["lose", "ignore"]

CLOSED = -1
# A reset's seed may also be one of these.
NEXT_GAME, SAME_GAME = -1, -2


class Games:
    """Games that the program plays in step.

    An answer holds, for all games in turn: rewards as float64, seeds as int64, counts of games
    dealt as int64, counts of open cells as int32, steps and first cells as uint16, if wanted
    probabilities as float32 and whether they are exact as bytes, states as bytes, and views.

    The last answer and the origins of the streams of seeds are all that the program needs to go
    on. So a copy, a fork, and games whose program was killed lose nothing.
    """

    def __init__(self, count: int, **settings: object) -> None:
        self.count = count
        self._server: Server | None = Server("env", *_flags.spell(lists=(), num_envs=count, **settings))
        facts = json.loads(self._server.ask(b"F", b""))  # refuses too many games before they take memory
        self.height: int = facts["height"]
        self.width: int = facts["width"]
        self.states: list[str] = facts["states"]
        self.truncated = self.states.index("truncated")
        self.cells = self.height * self.width
        self.has_odds = bool(settings["probabilities"])
        self.seeds_at, self._dealt_at, self.opened_at, self.odds_at = (size * count for size in (8, 16, 24, 32))
        self.exact_at = self.odds_at + 4 * count * self.cells * self.has_odds
        self.states_at = self.exact_at + count * self.has_odds
        self.views_at = self.states_at + count

        self.begun = False
        self.answer = bytearray(self.views_at + count * self.cells)
        self.answer[self.states_at : self.views_at] = [self.truncated] * count
        self._int64s = f"<{count}q"
        self._origins = bytes(8 * count)
        self.generators: Sequence[np.random.Generator] = ()
        """Unless it is empty, each game's stream of seeds starts anew from its generator at the next request."""

    @property
    def closed(self) -> bool:
        return self._server is None

    def _open_server(self) -> Server:
        if self._server is None:
            raise gymnasium.error.ClosedEnvironmentError("the environment is closed: make a new one")
        return self._server

    def _restart_streams(self) -> None:
        self._origins = struct.pack(self._int64s, *(random.integers(2**63) for random in self.generators))
        self.answer = self.answer.copy()  # another answer, of which the program must be told
        self.answer[self._dealt_at : self.opened_at] = bytes(8 * self.count)
        self.generators = ()

    def reset(self, seeds: list[int], random: np.random.Generator) -> bytearray:
        """Begin games from their seeds. The first reset begins them all, and those without a seed from the generator."""
        server = self._open_server()
        if not self.begun:
            seeds = [max(seed, NEXT_GAME) for seed in seeds]
            if NEXT_GAME in seeds and not self.generators:
                self.generators = [random] * self.count
        if self.generators:
            self._restart_streams()
        if max(seeds) >= 0:
            seeds = [seed if seed < 0 else seed % 2**63 for seed in seeds]
            pairs = zip(seeds, struct.unpack(self._int64s, self._origins), strict=True)
            self._origins = struct.pack(self._int64s, *(origin if seed < 0 else seed for seed, origin in pairs))
        self.answer = server.ask(b"R", struct.pack(self._int64s, *seeds), (self._origins, self.answer))
        self.begun = True
        return self.answer

    def step(self, actions: bytes) -> bytearray:
        if self.generators:
            self._restart_streams()
        self.answer = self._open_server().ask(b"S", actions, (self._origins, self.answer))
        return self.answer

    def views(self) -> Observation:
        """Return the positions, which are not the caller's to change."""
        if not self.begun:
            raise gymnasium.error.ResetNeeded("there is no game yet: call reset first")
        return np.ndarray((self.count, self.height, self.width), np.int8, self.answer, self.views_at)

    def spaces(self) -> tuple[gymnasium.spaces.Box, "gymnasium.spaces.Discrete[np.int64]"]:
        return gymnasium.spaces.Box(CLOSED, 8, (self.height, self.width), np.int8), gymnasium.spaces.Discrete(
            self.cells
        )

    def close(self) -> None:
        """The program ends once no copy has it either."""
        self._server = None

"""The vector environment."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from sweeplab import _checks, _render
from sweeplab._env import Info, MinesweeperEnv
from sweeplab._games import CLOSED, NEXT_GAME, SAME_GAME, Games, Observation, Reopen, Reward

_METHODS = "action_masks", "render"
# The attributes that all games have alike, and what the vector environment calls them.
_SHARED = {
    "observation_space": "single_observation_space",
    "action_space": "single_action_space",
    **{name: name for name in ("render_mode", "metadata", "spec", "np_random", "np_random_seed")},
}


def _autoreset_mode(given: AutoresetMode | str) -> AutoresetMode:
    try:
        return AutoresetMode(given)
    except ValueError:
        modes = ", ".join(mode.value for mode in AutoresetMode)
        raise ValueError(f"unknown autoreset_mode {given!r}: use one of {modes}") from None


# Gymnasium has one type for rewards and for flags, which differ in their elements.
class MinesweeperVectorEnv(VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """Many games in step, in one process. It equals ``SyncVectorEnv`` over single environments.

    It takes the arguments of `MinesweeperEnv`, and these.

    Args:
        threads: the most cores to use, by default all. It changes no result.
        max_episode_steps: truncates a longer game.
        autoreset_mode: a game that has ended is replaced in the "NextStep", whose action it
            ignores, in the "SameStep", or if "Disabled" only by `reset`.
    """

    metadata = {**MinesweeperEnv.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012 - as above

    def __init__(
        self,
        num_envs: int = 1,
        board: str | int = "beginner",
        start: str | None = None,
        *,
        reward: Reward = "opened",
        reopen: Reopen = "lose",
        guesses: bool = False,
        probabilities: bool = False,
        render_mode: str | None = None,
        threads: int | None = None,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    ) -> None:
        self.autoreset_mode = _autoreset_mode(autoreset_mode)
        self.metadata = {**self.metadata, "autoreset_mode": self.autoreset_mode}
        self.num_envs, self.render_mode = _checks.whole(num_envs, "num_envs", 1), _render.check(render_mode)
        self._games = Games(
            self.num_envs,
            board=board,
            start=start,
            reward=reward,
            reopen=reopen,
            guesses=guesses,
            probabilities=probabilities,
            threads=threads,
            max_episode_steps=max_episode_steps,
        )
        self.single_observation_space, self.single_action_space = self._games.spaces()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._shape = self.num_envs, self._games.height, self._games.width
        self._outcomes = np.array([None, *self._games.states[1:]], dtype=object)
        self._all = np.ones(self.num_envs, dtype=bool)
        self._attributes: dict[str, tuple[object, ...]] = {}  # those of set_attr

    @property
    def np_random(self) -> np.random.Generator:
        """Setting it restarts every game's stream of seeds."""
        return super().np_random

    @np_random.setter
    def np_random(self, value: np.random.Generator) -> None:
        self._games.generators = [_checks.generator(value)] * self.num_envs
        self._np_random, self._np_random_seed = value, -1
        self._attributes.pop("np_random", None)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Begin every game, or those of ``options["reset_mask"]``. One seed stands for seed, seed + 1 and so on."""
        _checks.options(options, "reset_mask")
        if seed is None or isinstance(seed, Sequence | np.ndarray):
            given = [None] * self.num_envs if seed is None else seed
            seeds = [NEXT_GAME if one is None else _checks.whole(one, "seed", 0) for one in given]
        else:
            first = _checks.whole(seed, "seed", 0)
            super().reset(seed=first)
            seeds = list(range(first, first + self.num_envs))
        if len(seeds) != self.num_envs:
            raise ValueError(f"there are {len(seeds)} seeds for {self.num_envs} environments")
        chosen = np.array((options or {}).get("reset_mask", self._all))
        if chosen.dtype != bool or chosen.shape != (self.num_envs,):
            raise ValueError(f"reset_mask must be {self.num_envs} booleans, not {chosen.dtype} in shape {chosen.shape}")
        seeds = [one if wanted else SAME_GAME for one, wanted in zip(seeds, chosen, strict=True)]
        return self._observe(self._games.reset(seeds, self.np_random), chosen)

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], Info]:
        games, count = self._games, self.num_envs
        sent = _checks.actions(actions, (count,), games.cells)
        if not games.begun and not games.closed:
            raise gymnasium.error.ResetNeeded("no game is in progress: call reset before step")
        if self.autoreset_mode is AutoresetMode.DISABLED and not games.closed:
            self._check_none_ended()
        answer = games.step(sent)
        states = np.frombuffer(answer, np.uint8, count, games.states_at)
        ended, truncated = states != 0, states == games.truncated
        if not np.count_nonzero(ended):
            observations, info = self._observe(answer, None)
        elif self.autoreset_mode is AutoresetMode.SAME_STEP:
            observations, info = self._replace(ended, states)
        else:
            observations, info = self._observe(answer, None)
            info.update(self._endings(ended, states))
        return observations, np.frombuffer(answer, "<f8", count).copy(), ended ^ truncated, truncated, info

    def _check_none_ended(self) -> None:
        games = self._games
        ended = np.flatnonzero(np.frombuffer(games.answer, np.uint8, self.num_envs, games.states_at))
        if ended.size:
            raise gymnasium.error.ResetNeeded(
                f"game {ended[0]} has ended: call reset, with a reset_mask for those that have"
            )

    def _endings(self, ended: NDArray[np.bool_], states: NDArray[np.uint8]) -> Info:
        """Return the info that only games which have just ended have."""
        games, count = self._games, self.num_envs
        return {
            "outcome": self._outcomes[states],
            "opened": np.frombuffer(games.answer, "<i4", count, games.opened_at).astype(np.int64) * ended,
            "seed": np.frombuffer(games.answer, "<i8", count, games.seeds_at) * ended,
            "_outcome": ended.copy(),
            "_opened": ended.copy(),
            "_seed": ended.copy(),
        }

    def _replace(self, ended: NDArray[np.bool_], states: NDArray[np.uint8]) -> tuple[Observation, Info]:
        """Begin new games for those that have just ended, whose last observations and info go into the new info."""
        views, final_info = self._observe(self._games.answer, ended)
        final_info.update(self._endings(ended, states))
        final_views = np.full(self.num_envs, None, dtype=object)
        for game in np.flatnonzero(ended):
            final_views[game] = views[game]
        answer = self._games.reset(np.where(ended, NEXT_GAME, SAME_GAME).tolist(), self.np_random)
        observations, info = self._observe(answer, None)
        info.update(final_obs=final_views, _final_obs=ended.copy(), final_info=final_info, _final_info=ended.copy())
        return observations, info

    def _observe(self, answer: bytearray, chosen: NDArray[np.bool_] | None) -> tuple[Observation, Info]:
        """Return the observations, with info for the chosen games, or for all."""
        games = self._games
        views: Observation = np.ndarray(self._shape, np.int8, answer, games.views_at)
        masks = np.equal(views.reshape(self.num_envs, -1), CLOSED)
        arrays: dict[str, NDArray[np.generic]] = {"action_mask": masks.view(np.int8)}
        if games.has_odds:
            arrays["probability"] = np.ndarray(self._shape, "<f4", answer, games.odds_at)
            arrays["exact"] = np.ndarray(self.num_envs, bool, answer, games.exact_at)
        info: Info = dict(arrays)
        for key, array in arrays.items():
            info["_" + key] = (self._all if chosen is None else chosen).copy()
            if chosen is not None:
                info[key] = partial = np.zeros_like(array)
                partial[chosen] = array[chosen]
        return views.copy(), info

    def action_masks(self) -> NDArray[np.bool_]:
        """Return True for each closed cell of each game."""
        return np.equal(self._games.views().reshape(self.num_envs, -1), CLOSED)

    def render(self) -> tuple[str | NDArray[np.uint8], ...] | None:  # type: ignore[override]
        mode = self.render_mode
        return None if mode is None else tuple(_render.render(view, mode) for view in self._games.views())

    def call(self, name: str, *args: object, **kwargs: object) -> tuple[object, ...]:
        """Return an attribute of each game, or what its method gives, as for ``call("action_masks")``."""
        if name in self._attributes:
            return tuple(one(*args, **kwargs) if callable(one) else one for one in self._attributes[name])
        if name == "action_masks":
            return tuple(self.action_masks(*args, **kwargs))
        if name == "render":
            return self.render(*args, **kwargs) or (None,) * self.num_envs
        if name not in _SHARED:
            known = ", ".join([*_METHODS, *_SHARED, *self._attributes])
            raise AttributeError(f"the games of a vector environment have no {name!r}, only {known}")
        return (getattr(self, _SHARED[name]),) * self.num_envs

    def get_attr(self, name: str) -> tuple[object, ...]:
        """The same as `call` with no arguments."""
        return self.call(name)

    def set_attr(self, name: str, values: object) -> None:
        """Give each game its item of a list or a tuple, or all of them any other value."""
        each = tuple(values) if isinstance(values, list | tuple) else (values,) * self.num_envs
        if len(each) != self.num_envs:
            raise ValueError(f"there are {len(each)} values for {self.num_envs} environments")
        if name == "np_random":
            self._games.generators = [_checks.generator(one) for one in each]
        elif name in _METHODS or name in _SHARED:
            raise AttributeError(f"the games of a vector environment keep the {name} that they were made with")
        self._attributes[name] = each

    def close_extras(self, **kwargs: object) -> None:
        if hasattr(self, "_games"):  # Gymnasium also closes one whose constructor failed
            self._games.close()

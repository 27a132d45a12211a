"""Observations as planes."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.utils import RecordConstructorArgs
from gymnasium.vector import VectorEnv, VectorWrapper
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from sweeplab._env import Info
from sweeplab._games import CLOSED, Observation

_VALUES = np.arange(CLOSED, 9, dtype=np.int8).reshape(-1, 1, 1)


def _space(views: gymnasium.Space[Observation]) -> gymnasium.spaces.Box:
    return gymnasium.spaces.Box(0, 1, (len(_VALUES), *(views.shape or ())))


class OneHot(gymnasium.ObservationWrapper[NDArray[np.float32], int | np.int64, Observation], RecordConstructorArgs):
    """Gives observations as 10 × height × width: a plane for the closed cells, and one for each of 0 to 8."""

    def __init__(self, env: gymnasium.Env[Observation, int | np.int64]) -> None:
        if isinstance(env, VectorEnv):
            raise TypeError("env is a vector environment: wrap it in VectorOneHot")
        RecordConstructorArgs.__init__(self)
        super().__init__(env)
        self.observation_space = _space(env.observation_space)

    def observation(self, observation: Observation) -> NDArray[np.float32]:
        return self.planes(observation)

    @staticmethod
    def planes(views: Observation) -> NDArray[np.float32]:
        """Return the planes of one observation, or of a batch such as a vector environment or a policy has."""
        planes: NDArray[np.float32] = (views[..., None, :, :] == _VALUES).astype(np.float32)
        return planes


# Gymnasium's VectorObservationWrapper refuses games that are replaced in the same step.
class VectorOneHot(VectorWrapper):
    """`OneHot` for a vector environment, in any autoreset mode."""

    def __init__(self, env: VectorEnv[Observation, ArrayLike, NDArray[Any]]) -> None:
        if not isinstance(env, VectorEnv):
            raise TypeError("env is no vector environment: wrap a single one in OneHot")
        super().__init__(env)
        self.single_observation_space = _space(env.single_observation_space)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)

    def reset(self, *, seed: int | list[int] | None = None, options: Info | None = None) -> tuple[Any, Info]:
        views: Observation
        views, info = super().reset(seed=seed, options=options)
        return OneHot.planes(views), info

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, Info]:
        views, rewards, terminated, truncated, info = self.env.step(actions)
        for game in np.flatnonzero(info.get("_final_obs", [])):
            info["final_obs"][game] = OneHot.planes(info["final_obs"][game])
        return OneHot.planes(views), rewards, terminated, truncated, info

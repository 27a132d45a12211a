import inspect

import pytest

import sweeplab

# What programs rely on. A function may gain arguments at its end, and lose none.
RELEASED = {
    "MinesweeperEnv": "board start reward reopen guesses probabilities render_mode",
    "MinesweeperVectorEnv": "num_envs board start reward reopen guesses probabilities render_mode threads "
    "max_episode_steps autoreset_mode",
    "OneHot": "env",
    "VectorOneHot": "env",
    "Estimate": "value low high",
    "evaluate": "policy board start games seed label out batch guesses audit revision progress same_solver moves",
    "bench": "policy track quick seed label out batch guesses revision progress same_solver moves",
    "run": "solver board start games seed out audit clock workers progress same_solver moves",
    "review": "source solver board start games objective top out workers allow_programs",
    "replay": "source solver board start seed move top analyser allow_programs",
    "load": "folder others baseline",
    "probabilities": "view mines",
}


@pytest.mark.parametrize("name", RELEASED)
def test_released_arguments_stay(name):
    pinned = RELEASED[name].split()
    assert list(inspect.signature(getattr(sweeplab, name)).parameters)[: len(pinned)] == pinned

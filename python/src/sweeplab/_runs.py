"""Runs: of a policy, of built-in solvers, and stored ones."""

import contextlib
import inspect
import os
import struct
import sys
import time
from collections.abc import Callable, Sequence
from typing import Protocol, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sweeplab import _checks, _flags
from sweeplab._child import Child
from sweeplab._games import Observation
from sweeplab._result import Replay, Result, Review, Scorecard
from sweeplab._sources import HeldRun


class SamplingPolicy(Protocol):
    def __call__(self, views: Observation, /, *, seeds: NDArray[np.int64]) -> ArrayLike: ...


Policy: TypeAlias = Callable[[Observation], ArrayLike] | SamplingPolicy
Folder: TypeAlias = str | os.PathLike[str]
Boards: TypeAlias = str | int | Sequence[str | int]
_Answer = TypeVar("_Answer", Result, Scorecard, Review, Replay)


def evaluate(
    policy: Policy,
    board: Boards = "beginner",
    start: str | None = None,
    *,
    games: int | None = None,
    seed: int = 1,
    label: str = "policy",
    out: Folder | None = None,
    batch: int = 256,
    guesses: bool = False,
    audit: bool = False,
    revision: int = 1,
    progress: bool = True,
    same_solver: bool = False,
    moves: bool | None = None,
) -> Result:
    """Let a policy play the games of ``sweeplab run`` with the same board, start and seed, with no clock.

    Args:
        policy: takes observations, batch × height × width, and returns an action for each. One that is
            off the board forfeits its game. If the policy has a parameter ``seeds``, it also gets an integer
            below 2³¹ for each observation. Sample from that alone, and the games can be repeated.
        board: as ``--board``, or a list of boards.
        start: as ``--start``; by default the board's own.
        games: on each board; by default 2,000, or all of a ``file:`` board's.
        seed: the run's seed.
        label: the policy's name in tables.
        out: a run folder to keep the games in. A run that is there is resumed, once the policy
            has played some of its games again. If those differ, the folder is refused.
        batch: the most observations in one call, up to 4,096. It changes no game.
        guesses: have sweeplab open every certainly safe cell, and ask the policy only for guesses.
        audit: compute the exact risk of every move, to take luck out of the figures.
        revision: the policy's version, which is recorded with the games.
        progress: show how far a long run has got, on standard error.
        same_solver: resume without playing games again, for a policy that cannot repeat its moves.
        moves: whether to keep each game's moves, for `review` and `replay`; by default yes.
            Without ``out`` the result holds the games in memory, unless this is False.

    Whatever the policy raises passes through, and the games finished by then stay in ``out``.
    """
    plan = _flags.spell(
        lists=["board", "start"], board=board, start=start, games=games, seed=seed, out=out, audit=audit
    )
    asking = _flags.spell(label=label, batch=batch, guesses=guesses, revision=revision, same_solver=same_solver)
    keeping = _flags.spell(moves=moves, temporary=out is None and (moves is None or bool(moves)))
    return _serve(Result, ["evaluate", *plan, *asking, *keeping], progress, _with_seeds(policy))


def bench(
    policy: Policy,
    track: str | Sequence[str] | None = None,
    *,
    quick: bool = False,
    seed: int | None = None,
    label: str = "policy",
    out: Folder | None = None,
    batch: int = 256,
    guesses: bool = False,
    revision: int = 1,
    progress: bool = True,
    same_solver: bool = False,
    moves: bool | None = None,
) -> Scorecard:
    """Let a policy play the standard benchmark, as ``sweeplab bench`` does.

    The policy gets boards of four sizes, one size in a call. On the contest track's clock,
    each game is charged its share of a call's time.

    Args:
        track: "contest", "classic" or "modern", or a list of those; by default all.
        quick: play only the first 500 games on each board, of 10,000.
        seed: play fresh boards from this seed, and compare without pairing.
        out: a folder to keep a run of each track in.

    The other arguments are those of `evaluate`.
    """
    plan = _flags.spell(lists=["track"], track=track, quick=quick, seed=seed, out=out, moves=moves)
    asking = _flags.spell(label=label, batch=batch, guesses=guesses, revision=revision, same_solver=same_solver)
    return _serve(Scorecard, ["bench", *plan, *asking], progress, _with_seeds(policy))


def _with_seeds(policy: Callable[..., ArrayLike]) -> SamplingPolicy:
    """Return the policy as one that takes seeds, whether or not it wants them."""
    if not callable(policy):
        raise TypeError(f"policy must be a function of a batch of observations, not {type(policy).__name__}")
    with contextlib.suppress(ValueError):  # a compiled function may have no signature
        if "seeds" in list(inspect.signature(policy).parameters)[1:]:
            return policy
    return lambda views, seeds: policy(views)


def run(
    solver: str | Sequence[str] | None = None,
    board: Boards = "beginner",
    start: str | None = None,
    *,
    games: int | None = None,
    seed: int = 1,
    out: Folder | None = None,
    audit: bool = False,
    clock: float = 0,
    workers: int | None = None,
    progress: bool = True,
    same_solver: bool = False,
    moves: bool | None = None,
) -> Result:
    """Play solvers as ``sweeplab run`` does, on the games that `evaluate` has for the same arguments.

    Args:
        solver: as ``--solver``, such as "prob" or "search:objective=win", or a list; by default all.
        clock: a solver's seconds for a game, or 0 for no clock.
        workers: games to play at once; by default one for each core.
        moves: whether to keep each game's moves; by default those of solvers that are not built in.
            Without ``out`` the result holds the games in memory, but only if this is True.

    The other arguments are those of `evaluate`.
    """
    plan = _flags.spell(lists=["solver", "board", "start"], solver=solver, board=board, start=start)
    plan += _flags.spell(games=games, seed=seed, out=out, audit=audit)
    playing = _flags.spell(clock=clock, workers=workers, same_solver=same_solver)
    keeping = _flags.spell(moves=moves, temporary=out is None and bool(moves))
    return _serve(Result, ["run", *plan, *playing, *keeping], progress)


def load(folder: Folder, *others: Folder, baseline: str | None = None) -> Result:
    """Read a stored run. Given several, pair their games, and pool those of a policy that you gave one label."""
    paths = [_flags.path(one, "folder") for one in (folder, *others)]
    return _serve(Result, ["load", *_flags.spell(baseline=baseline), "--", *paths])


def review(
    source: Result | Folder,
    solver: str | None = None,
    board: Boards | None = None,
    start: str | None = None,
    *,
    games: int | None = None,
    objective: str | None = None,
    top: int | None = None,
    out: Folder | None = None,
    workers: int | None = None,
    allow_programs: bool = False,
) -> Review:
    """Find what a player's decisions cost, as ``sweeplab review`` does. A policy is not asked again.

    Args:
        source: a result, a run folder, or a CSV file with ``cells``.
        solver: the label of the player to review, if the source has several.
        board: one of the source's boards, or a list; by default all.
        start: the start rule of those boards, if the source has them under several.
        games: how many to review on each board; by default the first 100.
        objective: "win" or "score"; by default the score on the contest's boards, and otherwise the win.
        top: how many of the costliest decisions to list; by default 5.
        out: a folder for their positions, as .mine files.
        workers: games to review at once; by default one for each core.
        allow_programs: run a bot whose moves were not kept, with your rights.
    """
    flags = _flags.spell(lists=["board"], solver=solver, board=board, start=start, games=games)
    flags += _flags.spell(objective=objective, top=top, out=out, workers=workers, allow_programs=allow_programs)
    flags += _flags.spell(temporary=isinstance(source, Result) and isinstance(source._only_source(), HeldRun))
    with _on_disk(source) as path:
        return _serve(Review, ["review", *flags, "--", path])


def replay(
    source: Result | Folder,
    solver: str | Sequence[str] | None = None,
    board: Boards | None = None,
    start: str | None = None,
    *,
    seed: int | None = None,
    move: int | str | None = None,
    top: int | None = None,
    analyser: str | None = None,
    allow_programs: bool = False,
) -> Replay:
    """Show a player's first losses, or where two players part, as ``sweeplab replay`` does.

    Args:
        solver: a label in the source, or a list of two.
        seed: one game's own seed, as a result's ``games`` and a review's decisions have it.
        move: open at the position before this move: a number from 1, "last" or "end".
        top: how many games a search keeps; by default 5.
        analyser: the address of ``sweeplab web``, where the page opens its positions.

    The other arguments are those of `review`.
    """
    flags = _flags.spell(lists=["solver", "board"], solver=solver, board=board, start=start, seed=seed)
    flags += _flags.spell(move=move, top=top, analyser=analyser, allow_programs=allow_programs)
    with _on_disk(source) as path:
        return _serve(Replay, ["replay", *flags, "--", path])


def _on_disk(source: Result | Folder) -> contextlib.AbstractContextManager[str]:
    if isinstance(source, Result):
        return source._only_source().on_disk()
    return contextlib.nullcontext(_flags.path(source, "a source that is no Result"))


def _serve(
    answer: type[_Answer], args: list[str], progress: bool = False, policy: SamplingPolicy | None = None
) -> _Answer:
    with contextlib.closing(Child(*args)) as child, contextlib.closing(_Progress()) as line:
        while True:
            kind, payload = child.receive()
            if kind == b"Q" and policy is not None:
                count, height, width = struct.unpack_from("<3i", payload)
                seeds = np.frombuffer(payload, "<i4", count, 12).astype(np.int64)
                views: Observation = np.ndarray((count, height, width), np.int8, payload, 12 + 4 * count)
                child.send(b"A", _checks.answers(policy(views, seeds=seeds), count, height * width))
            elif kind == b"P" and progress:
                line.show(*struct.unpack("<2q", payload))
            elif kind == b"D":
                line.close()
                print(child.messages(), end="", file=sys.stderr)
                return answer(payload)  # a temporary folder lasts only as long as the child


class _Progress:
    """A line that is written over in a terminal or a notebook, and now and then repeated in a log."""

    def __init__(self) -> None:
        self._live = sys.stderr is not None and sys.stderr.isatty() or "ipykernel" in sys.modules
        self._due, self._width = time.monotonic() + (1 if self._live else 30), 0

    def show(self, done: int, total: int) -> None:
        if time.monotonic() < self._due:
            return
        self._due = time.monotonic() + (0.2 if self._live else 30)
        text = f"{done:,} of {total:,} games ({done / total:.0%})"
        self._width = len(text) * self._live
        print("\r" + text if self._live else text + "\n", end="", file=sys.stderr, flush=True)

    def close(self) -> None:
        if self._width:
            print("\r" + " " * self._width, end="\r", file=sys.stderr, flush=True)
            self._width = 0

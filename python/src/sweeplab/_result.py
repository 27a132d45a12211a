"""What a run found."""

import functools
import html
import json
import os
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sweeplab import _flags
from sweeplab._sources import HeldRun, Source, StoredRun


class Estimate(NamedTuple):
    """A measured value, and its 95% interval."""

    value: float
    low: float
    high: float


class Result:
    """The figures of a run. It prints as a table."""

    def __init__(self, answer: bytearray) -> None:
        parts = json.loads(answer)
        self._text: str = parts["text"]
        self._html: str = parts["html"]
        self.tables: str = parts["tables"]
        """Every table and the method, as ``sweeplab report --full`` prints them."""
        self.report: dict[str, Any] = parts["report"]
        """Every figure, as ``sweeplab report --format json`` gives them."""
        self.win_rates: dict[tuple[str, str], Estimate] = {}
        """The share of games won, by the solver's label and the board, as in ("prob", "16x30_99 safe").

        A board that names no start rule is under the contest's.
        """
        for solver in self.report["solvers"]:
            for result in solver["boards"]:
                board = f"{result['board']} {result['start']}".removesuffix(" contest")
                if result["win_rate"] is not None:
                    self.win_rates[solver["label"], board] = Estimate(**result["win_rate"])
        keep = HeldRun if parts["temporary"] else StoredRun
        self._sources: list[Source] = [
            keep(path, source["rows"])
            for path, source in zip(parts["paths"], self.report["sources"], strict=True)
            if path
        ]

    @property
    def win_rate(self) -> Estimate:
        """The share of games won, in a run of one solver on one board."""
        if len(self.win_rates) != 1:
            raise ValueError(f"there is no single win rate: take one from win_rates, which has {list(self.win_rates)}")
        return next(iter(self.win_rates.values()))

    @functools.cached_property
    def games(self) -> dict[str, NDArray[np.generic]]:
        """The columns of games.csv, ready for ``pandas.DataFrame``.

        ``cells`` has each game's moves as text, if they were kept. Of several runs it has each game once,
        and the other columns that all have.
        """
        tables = [source.games() for source in self._kept_sources()]
        if any("cells" in table for table in tables):
            for table in tables:
                table.setdefault("cells", np.full(len(table["seed"]), "", dtype=object))
        shared = [name for name in tables[0] if all(name in table for table in tables)]
        games = {name: np.concatenate([table[name] for table in tables]) for name in shared}
        if len(tables) == 1:
            return games
        if not {label for label, _ in self.win_rates} <= set(games["solver"]):
            raise ValueError("different solvers have one label in these runs: load each by itself for its games")
        keys = zip(*(games[name] for name in ("solver", "board", "start", "seed")), strict=True)
        rows = sorted({key: row for row, key in enumerate(keys)}.values())
        return {name: column[rows] for name, column in games.items()}

    def _kept_sources(self) -> list[Source]:
        if not self._sources:
            raise ValueError("this result did not keep its games: play them with out= or moves=True")
        return self._sources

    def _only_source(self) -> Source:
        first, *others = self._kept_sources()
        if others:
            raise ValueError("this result joins several runs: give the folder of one")
        return first

    def __repr__(self) -> str:
        return self._text.rstrip()

    def _repr_html_(self) -> str:
        whole = f"<details><summary>The whole report</summary><pre>{html.escape(self.tables)}</pre></details>"
        return _without_formulas(self._html + whole)


class Scorecard:
    """A policy's place beside the benchmark's reference entries. It prints as a table."""

    def __init__(self, answer: bytearray) -> None:
        parts = json.loads(answer)
        self._text: str = parts["text"]
        self.tables: str = parts["tables"]
        """Every table of each track, as ``sweeplab bench --full`` prints them."""
        self.report: dict[str, Any] = parts["report"]
        """Every figure, as ``sweeplab bench --format json`` gives them."""
        self.figures: dict[tuple[str, str], Estimate] = {
            (name, figure["name"]): Estimate(figure["value"], figure["low"], figure["high"])
            for name, track in self.report["tracks"].items()
            for figure in track["figures"]
        }
        """What the tracks are ranked by, as in ("contest", "score") or ("classic", "expert")."""

    def __repr__(self) -> str:
        return self._text.rstrip()


class Review:
    """What a player's decisions cost. It prints as a table."""

    def __init__(self, answer: bytearray) -> None:
        parts = json.loads(answer)
        self._text: str = parts["text"]
        self._html: str = parts["html"]
        self.report: dict[str, Any] = parts["report"]
        """Every figure, as ``sweeplab review --format json`` gives them."""
        self.regret = Estimate(**self.report["regret"])
        """What the decisions lose in a game, as a share of the wins or of the safe cells."""

    def __repr__(self) -> str:
        return self._text.rstrip()

    def _repr_html_(self) -> str:
        return _without_formulas(self._html)


class Replay:
    """Games to step through. In a notebook it is the replay page, and it prints as text."""

    def __init__(self, answer: bytearray) -> None:
        parts = json.loads(answer)
        self._text: str = parts["text"]
        self._page: str = parts["html"]

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the page, which needs no other file, to one whose name ends in .html."""
        file = Path(_flags.path(path, "path"))
        if file.suffix.lower() not in (".html", ".htm"):
            raise ValueError(f"{file} is no name for a page: end it in .html")
        file.write_bytes(self._page.encode())

    def __repr__(self) -> str:
        return self._text.rstrip()

    def _repr_html_(self) -> str:
        # The page keeps its step in its address, which without a base of its own would be the notebook's.
        page = self._page.replace("<head>", '<head><base href="about:srcdoc">', 1)
        return (
            '<div style="height: 720px; resize: vertical; overflow: hidden">'
            '<iframe title="sweeplab replay" style="width: 100%; height: 100%; border: 0" '
            f'srcdoc="{html.escape(page)}"></iframe></div>'
        )


def _without_formulas(fragment: str) -> str:
    """Keep Jupyter from setting what stands between dollar signs as a formula."""
    return f'<div class="tex2jax_ignore mathjax_ignore">{fragment}</div>'

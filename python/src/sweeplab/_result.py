"""What a run found."""

import csv
import functools
import html
import itertools
import json
import zlib
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

_TEXT_COLUMNS = {"solver", "board", "start", "outcome"}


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
        self._files = list(map(_GamesFile.of, parts["folders"], self.report["sources"]))

    @property
    def win_rate(self) -> Estimate:
        """The share of games won, in a run of one solver on one board."""
        if len(self.win_rates) != 1:
            raise ValueError(f"there is no single win rate: take one from win_rates, which has {list(self.win_rates)}")
        return next(iter(self.win_rates.values()))

    @functools.cached_property
    def games(self) -> dict[str, NDArray[np.generic]]:
        """The columns of games.csv, ready for ``pandas.DataFrame``.

        Of several runs it has the columns that all have, and each game once.
        """
        tables = []
        for file in self._files:
            if file is None:
                raise ValueError(
                    "only a run folder that is not condensed has its games: give evaluate or run one, with out="
                )
            tables.append(file.read())
        shared = [name for name in tables[0] if all(name in table for table in tables)]
        games = {name: np.concatenate([table[name] for table in tables]) for name in shared}
        if len(tables) == 1:
            return games
        if not {label for label, _ in self.win_rates} <= set(games["solver"]):
            raise ValueError("different solvers have one label in these runs: load each by itself for its games")
        keys = zip(*(games[name] for name in ("solver", "board", "start", "seed")), strict=True)
        rows = sorted({key: row for row, key in enumerate(keys)}.values())
        return {name: column[rows] for name, column in games.items()}

    def __repr__(self) -> str:
        return self._text.rstrip()

    def _repr_html_(self) -> str:
        # Jupyter would set what stands between dollar signs as a formula.
        return (
            '<div class="tex2jax_ignore mathjax_ignore">'
            f"{self._html}<details><summary>The whole report</summary><pre>{html.escape(self.tables)}</pre></details></div>"
        )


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


class _GamesFile(NamedTuple):
    """A games.csv as it was when a result was made. It is read only on demand, and by then may hold other games."""

    path: Path
    rows: int
    size: int
    checksum: int

    @classmethod
    def of(cls, folder: str, source: dict[str, Any]) -> "_GamesFile | None":
        path = Path(folder, "games.csv").resolve()
        if not folder or not path.is_file():
            return None
        size = path.stat().st_size
        return cls(path, source["rows"], size, _checksum(path, size))

    def read(self) -> dict[str, NDArray[np.generic]]:
        if _checksum(self.path, self.size) != self.checksum:
            raise ValueError(f"{self.path} has changed since this result was made: load the folder again")
        return _read_games(self.path, self.rows)


def _checksum(path: Path, size: int) -> int:
    """Return that of a file's first bytes, which more games of the same run leave alone."""
    checksum, chunk = 0, 1 << 20
    with path.open("rb") as file:
        for offset in range(0, size, chunk):
            checksum = zlib.crc32(file.read(min(chunk, size - offset)), checksum)
    return checksum


def _read_games(path: Path, count: int) -> dict[str, NDArray[np.generic]]:
    """Read the rows that the program has checked, which leaves out a torn last one."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = filter(any, csv.reader(file))
        names = next(rows)
        columns = list(zip(*itertools.islice(rows, count), strict=True)) or [()] * len(names)
    games: dict[str, NDArray[np.generic]] = {}
    for name, fields in zip(names, columns, strict=True):
        if name in _TEXT_COLUMNS:  # an apostrophe in front keeps spreadsheets from running a label
            games[name] = np.array([field.removeprefix("'") for field in fields], dtype=object)
        elif name.endswith("_luck"):
            games[name] = np.array([field or "nan" for field in fields], dtype=np.float64)
        else:
            games[name] = np.array(fields, dtype=np.int64)
    return games

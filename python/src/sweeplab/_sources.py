"""Where a result's games are: in the user's files, or held in memory."""

import contextlib
import csv
import functools
import io
import tempfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, TypeAlias

import numpy as np
from numpy.typing import NDArray

Columns: TypeAlias = dict[str, NDArray[np.generic]]


@functools.lru_cache(1 << 12)  # so that equal names are one object
def _name(field: str) -> str:
    return field.removeprefix("'")  # which keeps spreadsheets from running a label


def _luck(field: str) -> float:
    return float(field or "nan")


# Any other column has integers.
_NAMES, _LUCKS = ("solver", "board", "start", "outcome"), ("opened_luck", "win_luck")
_TYPES = dict.fromkeys([*_NAMES, "cells"], object) | dict.fromkeys(_LUCKS, float)
_CONVERTERS: dict[str, Callable[[str], object]] = dict.fromkeys(_NAMES, _name) | dict.fromkeys(_LUCKS, _luck)


class StoredRun:
    """A run folder or a CSV file. It is read only on demand, and by then may hold other games."""

    def __init__(self, path: str, rows: int) -> None:
        self._path, self._rows = Path(path).resolve(), rows
        self._file = self._path / "games.csv"
        self._size = self._file.stat().st_size if self._file.is_file() else 0
        self._checksum = _checksum(self._file, self._size) if self._size else 0

    def _check(self) -> None:
        if self._size and _checksum(self._file, self._size) != self._checksum:
            raise ValueError(f"{self._file} has changed since this result was made: load the folder again")

    def games(self) -> Columns:
        if not self._size:
            raise ValueError(f"only a run folder that is not condensed has its games, and {self._path} is none")
        self._check()
        return _read_games(self._file.open("rb"), self._rows)

    @contextlib.contextmanager
    def on_disk(self) -> Iterator[str]:
        self._check()
        yield str(self._path)


class HeldRun:
    """The files of a temporary run folder. In memory they can be pickled, and leave nothing to clear away."""

    def __init__(self, path: str, rows: int) -> None:
        self._files = {name: Path(path, name).read_bytes() for name in ("run.json", "games.csv")}
        self._rows = rows

    def games(self) -> Columns:
        return _read_games(io.BytesIO(self._files["games.csv"]), self._rows)

    @contextlib.contextmanager
    def on_disk(self) -> Iterator[str]:
        with tempfile.TemporaryDirectory(prefix="sweeplab-") as folder:
            for name, contents in self._files.items():
                Path(folder, name).write_bytes(contents)
            yield folder


Source: TypeAlias = StoredRun | HeldRun


def _checksum(path: Path, size: int) -> int:
    """Return that of a file's first bytes, which more games of the same run leave alone."""
    checksum, chunk = 0, 1 << 20
    with path.open("rb") as file:
        for offset in range(0, size, chunk):
            checksum = zlib.crc32(file.read(min(chunk, size - offset)), checksum)
    return checksum


def _read_games(file: IO[bytes], count: int) -> Columns:
    """Read the rows that the program has checked, which leaves out a torn last one, and close the file."""
    with io.TextIOWrapper(file, encoding="utf-8-sig", newline="") as text:
        lines = (line for line in text if line.strip(',"\r\n'))  # a spreadsheet may add empty rows
        names = next(csv.reader(lines))
        types = np.dtype([(name, _TYPES.get(name, np.int64)) for name in names])
        converters: dict[int | str, Callable[[str], object]] = {
            column: _CONVERTERS[name] for column, name in enumerate(names) if name in _CONVERTERS
        }
        rows = np.empty(0, types)
        if count:  # or NumPy warns
            rows = np.loadtxt(
                lines,
                types,
                comments=None,
                delimiter=",",
                quotechar='"',
                converters=converters,
                encoding=None,
                max_rows=count,
                ndmin=1,
            )
    return {name: rows[name] for name in names}

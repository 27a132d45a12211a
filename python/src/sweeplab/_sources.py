"""Where a result's games are: in the user's files, or held in memory."""

import contextlib
import csv
import io
import itertools
import tempfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO, TypeAlias

import numpy as np
from numpy.typing import NDArray

Columns: TypeAlias = dict[str, NDArray[np.generic]]

_TEXT_COLUMNS = {"solver", "board", "start", "outcome", "cells"}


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
    usual_limit = csv.field_size_limit(2**31 - 1)  # the cells of a large board are longer than that
    try:
        with io.TextIOWrapper(file, encoding="utf-8-sig", newline="") as text:
            rows = filter(any, csv.reader(text))
            names = next(rows)
            columns = list(zip(*itertools.islice(rows, count), strict=True)) or [()] * len(names)
    finally:
        csv.field_size_limit(usual_limit)
    games: Columns = {}
    for name, fields in zip(names, columns, strict=True):
        if name in _TEXT_COLUMNS:  # an apostrophe in front keeps spreadsheets from running a label
            games[name] = np.array([field.removeprefix("'") for field in fields], dtype=object)
        elif name.endswith("_luck"):
            games[name] = np.array([field or "nan" for field in fields], dtype=np.float64)
        else:
            games[name] = np.array(fields, dtype=np.int64)
    return games

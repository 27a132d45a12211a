"""Waiting for a quick answer without going to sleep, by the rule that internal/serve/python/poll.go explains."""

import select
import sys
from collections.abc import Callable
from time import perf_counter

_POLL_SECONDS = 100e-6
_MIN_UNPOLLED, _MAX_UNPOLLED = 4, 1024


class Poller:
    def __init__(self, pipe: int) -> None:
        self._backoff = self._unpolled = 0
        self._poll: Callable[[int], list[tuple[int, int]]] | None = None
        if sys.platform == "linux":
            watcher = select.poll()
            watcher.register(pipe, select.POLLIN)
            self._poll = watcher.poll

    def wait(self) -> None:
        """Return once the pipe can be read, or when it is better to sleep in a read."""
        if self._poll is None:
            return
        if self._unpolled:
            self._unpolled -= 1
            return
        deadline = perf_counter() + _POLL_SECONDS
        while not self._poll(0) and perf_counter() < deadline:
            pass
        if perf_counter() >= deadline:
            self._backoff = self._unpolled = min(2 * self._backoff + _MIN_UNPOLLED, _MAX_UNPOLLED)
        elif self._backoff:
            self._backoff -= 1

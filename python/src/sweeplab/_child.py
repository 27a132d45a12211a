"""The sweeplab program as a child process, and the frames that go to it and back.

A frame is a kind, the length of its payload, and the payload. The Go package
internal/serve/python describes each kind.
"""

import contextlib
import functools
import importlib.metadata
import os
import shutil
import struct
import subprocess
import sys
import tempfile
import threading
import weakref
from collections.abc import Sequence
from io import BufferedReader, FileIO
from pathlib import Path
from typing import IO, TypeAlias, cast

from sweeplab import _flags
from sweeplab._polling import Poller

_HEADER = struct.Struct("<cI")
_USAGE_STATUS = 2
# A request of this size fits into an empty pipe, so Ctrl-C cannot cut it in two.
_WRITTEN_AT_ONCE = 16 << 10

State: TypeAlias = tuple[bytes, bytearray]
"""What brings any child to where another was: the origins of the games' seeds, and that child's last answer."""


class Error(RuntimeError):
    """The sweeplab program failed, or is gone."""


@functools.cache
def program() -> str:
    """Return the program that came in the wheel, whether or not its folder is on the PATH."""
    name = "sweeplab.exe" if sys.platform == "win32" else "sweeplab"
    places = [Path(__file__).parent.parent / "bin" / name]  # after pip install --target
    with contextlib.suppress(importlib.metadata.PackageNotFoundError):
        places += [Path(file.locate()) for file in importlib.metadata.files("sweeplab") or [] if file.name == name]
    found = next((str(place) for place in places if place.is_file()), shutil.which(name))
    if found is None:
        raise Error("the sweeplab program is missing: install the wheel again, or put the program on the PATH")
    return found


def _stop(process: subprocess.Popen[bytes], streams: Sequence[IO[bytes] | BufferedReader]) -> None:
    """Close the child's input, which asks it to end, and kill it if it does not."""
    for stream in streams:
        stream.close()
    try:
        process.wait(5)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


class Child:
    """One process, which ends when it is closed or collected, or when Python ends in any way."""

    def __init__(self, *args: str) -> None:
        self._args = args
        self._stderr = tempfile.TemporaryFile()  # noqa: SIM115 - it lasts as long as the child
        # In a group of its own, it does not get the Ctrl-C that a terminal or a notebook sends to Python's.
        self._process = subprocess.Popen(
            [program(), "python", *args],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._stderr,
            bufsize=0,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._input = cast(FileIO, self._process.stdin)
        self._output = BufferedReader(cast(FileIO, self._process.stdout))
        self._poller = Poller(self._output.fileno())
        self._unanswered = False  # stays True if a request is interrupted
        self._asking = threading.Lock()
        self._last: bytearray | None = None  # the answer that tells its present state
        self._finalizer = weakref.finalize(self, _stop, self._process, [self._input, self._output, self._stderr])
        self._usable = True  # until it is gone, Python forks, or Ctrl-C may have cut a request in two
        _children.add(self)

    def send(self, kind: bytes, payload: bytes) -> None:
        frame = _HEADER.pack(kind, len(payload)) + payload
        try:
            written = self._input.write(frame)
            while written < len(frame):
                written += self._input.write(memoryview(frame)[written:])
        except OSError:
            raise self._gone() from None

    def receive(self) -> tuple[bytes, bytearray]:
        """Return the next frame. Its payload is the caller's to keep."""
        header = self._output.read(_HEADER.size)
        if len(header) < _HEADER.size:
            raise self._gone()
        kind, size = _HEADER.unpack(header)
        payload = bytearray(size)
        if self._output.readinto(payload) < size:
            raise self._gone()
        return kind, payload

    def ask(self, kind: bytes, payload: bytes, state: State | None) -> bytearray:
        """Return the answer to a request in the given state, or raise ValueError if it is refused."""
        with self._asking:
            if not self._usable:
                raise Error("the sweeplab program is gone")
            if self._unanswered:
                self._catch_up()
            if state is not None and state[1] is not self._last:
                self._last = None
                self._exchange(b"L", b"".join(state))
                self._last = state[1]
            return self._exchange(kind, payload)

    def _exchange(self, kind: bytes, payload: bytes) -> bytearray:
        last, self._last = self._last, None
        self._unanswered, self._usable = True, len(payload) <= _WRITTEN_AT_ONCE
        self.send(kind, payload)
        self._usable = True
        self._poller.wait()
        kind, answer = self.receive()
        self._unanswered = False
        if kind == b"E":
            self._last = last  # going back would only meet the same failure again
            raise ValueError(_flags.reword(answer.decode(errors="replace"), self._args))
        self._last = answer
        return answer

    def _catch_up(self) -> None:
        """Skip what is left of the answer to an interrupted request."""
        token = os.urandom(16)
        self.send(b"Y", token)
        tail = b""
        while not tail.endswith(token):
            if not (more := self._output.read1()):
                raise self._gone()
            tail = tail[-len(token) :] + more

    def _gone(self) -> Exception:
        self._usable = False
        self._input.close()
        status, message = self._process.wait(), self.messages().strip()
        message = message.removeprefix("sweeplab: ") or f"the sweeplab program ended with status {status}"
        usage = status == _USAGE_STATUS and "goroutine" not in message  # a Go program that crashes has that status too
        self.close()
        return ValueError(message) if usage else Error(message)

    def messages(self) -> str:
        """Return what the child has written to its standard error."""
        self._stderr.seek(0)
        return _flags.reword(self._stderr.read(1 << 16).decode(errors="replace"), self._args)

    def close(self) -> None:
        self._finalizer()

    def _disown(self) -> None:
        """Let go of the parent's pipes after a fork, or its child would outlive it."""
        self._usable, self._asking = False, threading.Lock()
        if self._finalizer.detach():
            self._input.close()
            self._output.raw.close()
            self._process.returncode = 0  # not ours to wait for


class Server:
    """Answers requests from a child, and starts another whenever that is lost. Deep copies share it."""

    def __init__(self, *args: str) -> None:
        self._args = args
        self._child: Child | None = None

    def ask(self, kind: bytes, payload: bytes, state: State | None = None) -> bytearray:
        if self._child is not None:
            try:
                return self._child.ask(kind, payload, state)
            except Error:
                pass
        self._child = Child(*self._args)
        return self._child.ask(kind, payload, state)

    def __deepcopy__(self, memo: dict[int, object]) -> "Server":
        return self

    def __getstate__(self) -> dict[str, object]:
        return {**self.__dict__, "_child": None}


_children: weakref.WeakSet[Child] = weakref.WeakSet()


def _disown_all() -> None:
    for child in _children:
        child._disown()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_disown_all)

"""Arguments as the program's flags, and its flags as arguments again."""

import os
import re
from collections.abc import Sequence

import numpy as np

_SWITCHES = {"allow_programs", "audit", "guesses", "moves", "probabilities", "quick", "same_solver"}
_SHORT = {"-j": "workers", "-n": "games", "-o": "out", "-s": "seed", "-t": "clock"}
# Quoted text is the caller's own. A flag may be followed by a number for it.
_FLAG = re.compile(r'"(?:[^"\\\n]|\\.)*"|(?<!\S)(?P<flag>--[a-z][a-z-]*|-[jnost])(?![\w=/-])(?: (?P<number>\d+)\b)?')


def spell(*, lists: Sequence[str] = (), **arguments: object) -> list[str]:
    """Return the flags for some arguments, but for those that are None. Those named in lists may have several values."""
    flags = []
    for name, given in arguments.items():
        if given is None:
            continue
        values = [given]
        if isinstance(given, list | tuple):
            if name not in lists:
                example = ', as in board="16x30_99"' if name == "board" else ""
                raise TypeError(f"{name} must be one value{example}, not {given}")
            if not given:
                raise ValueError(f"{name} is an empty list: give at least one")
            values = list(given)
        flags += [f"--{name.replace('_', '-')}={_text(name, value)}" for value in values]
    return flags


def _text(name: str, value: object) -> str:
    if name in _SWITCHES:
        if not isinstance(value, int | np.bool_) or value not in (0, 1):
            raise TypeError(f"{name} must be True or False, not {value!r}")
        return str(bool(value))
    if name == "out":
        return path(value, name)
    if callable(value):
        raise TypeError(f"{name} cannot be a function: only evaluate and bench take one, as their policy")
    return str(value)


def path(value: object, name: str) -> str:
    """Return a path as the program takes it, which knows no ~."""
    if not isinstance(value, str | bytes | os.PathLike):
        raise TypeError(f"{name} must be a path, not {type(value).__name__}")
    text = os.fsdecode(value)
    if not text:
        raise ValueError(f"{name} is empty: give a folder's path")
    return os.path.expanduser(text)


def reword(message: str, flags: Sequence[str]) -> str:
    """Name arguments where the program, which was given these flags, names flags."""
    typed = {word for flag in flags for word in flag.split()[1:]}  # as in a bot's command

    def argument(match: re.Match[str]) -> str:
        flag = match["flag"]
        if flag is None or flag in typed:
            return match[0]
        name = _SHORT.get(flag, flag[2:].replace("-", "_"))
        if name in ("allow_programs", "same_solver"):
            return f"{name}=True"
        return f"{name}={match['number']}" if match["number"] else name

    return _FLAG.sub(argument, message)

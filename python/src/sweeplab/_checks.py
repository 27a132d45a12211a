"""Checks of what callers pass, with messages that name the cause."""

import operator
from collections.abc import Mapping
from typing import SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray


def whole(value: SupportsIndex, name: str, least: int) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}") from None
    if number < least:
        raise ValueError(f"{name} must be at least {least}, not {number}")
    return number


def options(given: Mapping[str, object] | None, *known: str) -> None:
    for key in given or ():
        if key not in known:
            raise ValueError(f"unknown option {key!r}: reset takes {' and '.join(known) or 'none'}")


def generator(value: object) -> np.random.Generator:
    if not isinstance(value, np.random.Generator):
        raise TypeError(f"np_random must be a Generator, as numpy.random.default_rng makes, not {type(value).__name__}")
    return value


def integers(values: ArrayLike, name: str) -> NDArray[np.int64]:
    try:
        array = np.asarray(values)
    except ValueError as error:
        raise ValueError(f"{name} must be an array whose rows have one length") from error
    if array.dtype.kind not in "iu":
        raise TypeError(f"{name} must be of an integer type, not {array.dtype}")
    return array


def _shaped(values: ArrayLike, shape: tuple[int, ...], name: str) -> NDArray[np.int64]:
    array = integers(values, name)
    if array.shape != shape:
        raise ValueError(f"{name} must have the shape {shape}, not {array.shape}: a cell is row * width + column")
    return array


def actions(values: ArrayLike, shape: tuple[int, ...], cells: int, name: str = "actions") -> bytes:
    """Return cells' numbers as the program reads them."""
    array = _shaped(values, shape, name)
    if array.astype(np.uint64).max() >= cells:  # as is a negative one then, which saves a pass
        wrong = array[(array < 0) | (array >= cells)].flat[0]
        raise ValueError(f"{name} must be in the range 0 to {cells - 1}, and {wrong} is not")
    return array.astype("<i4").tobytes()


def answers(values: ArrayLike, count: int, cells: int) -> bytes:
    """Return a policy's actions as the program reads them. One that is off the board stays so in 32 bits."""
    unsigned = _shaped(values, (count,), "the policy's actions").astype(np.uint64)
    return unsigned.clip(max=cells).astype("<i4").tobytes()

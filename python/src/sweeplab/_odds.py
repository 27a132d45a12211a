"""Exact probabilities of any position."""

import struct
import threading
import warnings

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sweeplab import _checks
from sweeplab._child import Server
from sweeplab._games import CLOSED

_CELLS_AT_ONCE = 1 << 20
_thread = threading.local()  # each thread keeps a child for its later calls


def probabilities(view: ArrayLike, mines: ArrayLike) -> NDArray[np.float64]:
    """Return each cell's exact chance of a mine, which is 0 for an open cell.

    All layouts that fit the view count as equally likely.

    Args:
        view: one observation, or a batch of them.
        mines: the board's number of mines, or one for each position of a batch.

    Raises:
        ValueError: if no layout fits a position.

    A position too tangled to count gets estimates, and a RuntimeWarning.
    """
    views, counts = _checks.integers(view, "view"), _checks.integers(mines, "mines")
    if views.ndim not in (2, 3) or 0 in views.shape[-2:]:
        raise ValueError(f"view must have the shape (height, width) or (batch, height, width), not {views.shape}")
    if views.ndim == 3 and views.shape[-1] == 1:
        raise ValueError(
            f"view has the shape {views.shape}, which may be one position with a channel or a batch of single columns: "
            "give view[..., 0] for the first, or one position at a time"
        )
    if views.size and (views.min() < CLOSED or views.max() > 8):
        raise ValueError("view must hold -1 for a closed cell, and 0 to 8 for an open one")
    if counts.shape not in ((), views.shape[:-2]):
        raise ValueError(f"mines must be one number, or one for each position, not of the shape {counts.shape}")
    height, width = views.shape[-2:]
    if counts.size and (counts.min() < 0 or counts.max() >= height * width):
        raise ValueError(f"mines must be from 0 to {height * width - 1} for a view of {height} × {width}")
    batch = views.reshape(-1, height, width)
    counts = np.broadcast_to(counts, len(batch))
    odds, estimated = np.empty(batch.shape), 0
    step = max(1, _CELLS_AT_ONCE // (height * width))
    for first in range(0, len(batch), step):
        part = slice(first, first + step)
        request = struct.pack("<3q", height, width, first) + counts[part].astype("<i8").tobytes()
        answer = _ask(request + batch[part].astype(np.int8).tobytes())
        odds[part] = np.ndarray(odds[part].shape, "<f8", answer)
        estimated += sum(answer[odds[part].nbytes :])
    if estimated:
        warnings.warn(f"too tangled to count, and so estimated: {estimated} of the positions", RuntimeWarning, 2)
    return odds.reshape(views.shape)


def _ask(request: bytes) -> bytearray:
    if not hasattr(_thread, "server"):
        _thread.server = Server("odds")
    server: Server = _thread.server
    try:
        return server.ask(b"O", request)
    except KeyboardInterrupt:
        del _thread.server  # the next call need not wait for this one's answer
        raise

"""A bot that only guesses: sweeplab opens the safe cells and supplies the odds.

sweeplab check "exec:python3 guesser.py --tie corner"
sweeplab run ties.toml
"""

import argparse
import sys

TOLERANCE = 1e-9  # risks this close are a tie


def guess(view: list[str], risks: list[float], tie: str) -> tuple[int, int]:
    """Return the row and column of the safest closed cell."""
    height, width = len(view), len(view[0])
    closed = {
        divmod(i, width): risks[i]
        for i, shown in enumerate("".join(view))
        if shown == "?"
    }
    limit = min(closed.values()) + TOLERANCE
    safest = [cell for cell, risk in closed.items() if risk <= limit]

    def off_centre(cell: tuple[int, int]) -> int:
        return abs(2 * cell[0] - height + 1) + abs(2 * cell[1] - width + 1)

    if tie == "corner":
        return max(safest, key=off_centre)
    if tie == "centre":
        return min(safest, key=off_centre)
    return safest[0]


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument(
        "--tie",
        choices=["first", "corner", "centre"],
        default="first",
        help="which of several equally safe cells to open",
    )
    tie = parser.parse_args().tie

    # Standard output is for answers alone, each flushed. Log to sys.stderr.
    for line in sys.stdin:
        match line.split():
            case ["sweeplab", *_]:
                answer = "ready guesser guesses"
            case ["guess", _ms_left, view, *risks]:
                row, col = guess(view.split("/"), [float(p) for p in risks], tie)
                answer = f"open {row} {col}"
            case _:  # game and end
                answer = "ok"
        print(answer, flush=True)


if __name__ == "__main__":
    main()

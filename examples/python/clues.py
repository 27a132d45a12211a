"""A whole solver: it deduces from one clue at a time, and guesses at random.

sweeplab check "exec:python3 clues.py"
sweeplab run --solver "clues=exec:python3 clues.py" --solver simple -n 100
"""

import random
import sys

Cell = tuple[int, int]  # row and column, from 0


class Game:
    """All that the bot knows. Each game gets a new one, so nothing carries over."""

    def __init__(self, height: int, width: int, start: Cell, seed: int) -> None:
        self.unknown = {(row, col) for row in range(height) for col in range(width)}
        self.safe = {start} & self.unknown  # (-1, -1) stands for no guarantee
        self.mines: set[Cell] = set()
        self.clues: dict[Cell, int] = {}
        self.random = random.Random(seed)

    def reveal(self, cell: Cell, number: int) -> None:
        self.unknown.discard(cell)
        self.safe.discard(cell)
        self.clues[cell] = number

    def choose(self) -> list[Cell]:
        while not self.safe and self.deduce():
            pass
        return sorted(self.safe) or [self.random.choice(sorted(self.unknown))]

    def deduce(self) -> bool:
        """Use up each clue that settles all its neighbours; say if there was one."""
        before = len(self.clues)
        for (row, col), number in list(self.clues.items()):
            around = {(row + r, col + c) for r in (-1, 0, 1) for c in (-1, 0, 1)}
            unknown = around & self.unknown
            missing = number - len(around & self.mines)
            if missing in (0, len(unknown)):
                (self.mines if missing else self.safe).update(unknown)
                self.unknown -= unknown
                del self.clues[row, col]
        return len(self.clues) < before


def main() -> None:
    # Standard output is for answers alone, each flushed. Log to sys.stderr.
    for line in sys.stdin:
        match line.split():
            case ["sweeplab", *_]:
                answer = "ready clues"
            case ["game", height, width, _mines, _rule, row, col, seed, *_]:
                game = Game(int(height), int(width), (int(row), int(col)), int(seed))
                answer = "ok"
            case ["turn", _ms_left, *words]:
                opened = [int(word) for word in words]
                for i in range(0, len(opened), 3):
                    game.reveal((opened[i], opened[i + 1]), opened[i + 2])
                answer = "open " + " ".join(f"{r} {c}" for r, c in game.choose())
            case _:  # end
                answer = "ok"
        print(answer, flush=True)


if __name__ == "__main__":
    main()

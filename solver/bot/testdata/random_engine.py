"""The contest's random engine, move for move: the centre, then any closed cell."""

import sys

SEED = 12345678
MULTIPLIER = 0x5DEECE66D
MASK = (1 << 48) - 1


class JavaRandom:
    """The generator of java.util.Random."""

    def __init__(self, seed: int) -> None:
        self.state = (seed ^ MULTIPLIER) & MASK

    def below(self, bound: int) -> int:
        """Return what nextInt(bound) would."""
        while True:
            self.state = (self.state * MULTIPLIER + 11) & MASK
            draw = self.state >> 17
            if bound & (bound - 1) == 0:
                return bound * draw >> 31
            if draw - draw % bound + bound <= 1 << 31:
                return draw % bound


class Game:
    """One game's closed cells and generator."""

    def __init__(self, height: int, width: int) -> None:
        self.centre = (height // 2, width // 2)
        self.closed = {(row, col) for row in range(height) for col in range(width)}
        self.random = JavaRandom(SEED)

    def choose(self, opened: list[int]) -> tuple[int, int]:
        """Take in the row, column and number of each new cell, and pick the next."""
        if not opened:
            return self.centre
        self.closed -= set(zip(opened[0::3], opened[1::3]))
        return sorted(self.closed)[self.random.below(len(self.closed))]


def main() -> None:
    game = Game(0, 0)
    for line in sys.stdin:
        verb, *words = line.split()
        answer = "ok"
        if verb == "sweeplab":
            answer = "ready random"
        elif verb == "game":
            game = Game(int(words[0]), int(words[1]))
        elif verb == "turn":
            row, col = game.choose([int(word) for word in words[1:]])
            answer = f"open {row} {col}"
        print(answer, flush=True)


if __name__ == "__main__":
    main()

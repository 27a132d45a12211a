"""Tarok's cards and contracts."""

from __future__ import annotations

from dataclasses import dataclass

TRUMP = "T"
KING = 14


@dataclass(frozen=True)
class Karta:
    """A card. The suit is T for trumps (1 to 22), or K, S, R or P (7 to 14)."""

    suit: str
    rank: int

    @staticmethod
    def parse(word: str) -> Karta:
        return Karta(word[:1], int(word[1:]))

    def __str__(self) -> str:
        return f"{self.suit}{self.rank}"

    def is_king(self) -> bool:
        return self.suit != TRUMP and self.rank == KING

    def points(self) -> int:
        if self.suit == TRUMP:
            return 13 if self.rank in (1, 21, 22) else 1
        return max(1, 3 * self.rank - 29)


@dataclass(frozen=True)
class TipIgre:
    """A contract: how many cards to take from the talon, and the called king's suit."""

    solo: bool
    take: int
    king: str = "X"

    @staticmethod
    def parse(word: str) -> TipIgre:
        return TipIgre(word[:1] == "S", int(word[1:2]), word[2:])

    def __str__(self) -> str:
        return f"{'S' if self.solo else 'N'}{self.take}{self.king}"


def spell(cards: list[Karta]) -> str:
    """Returns the cards for printing, as in "T5 K9"."""
    return " ".join(map(str, cards))


def legal(hand: list[Karta], table: list[Karta]) -> list[Karta]:
    """Returns the cards of the suit led, or else the trumps, or else all."""
    for suit in [table[0].suit, TRUMP] if table else []:
        if cards := [card for card in hand if card.suit == suit]:
            return cards
    return list(hand)

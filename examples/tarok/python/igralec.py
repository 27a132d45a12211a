"""Your player: this is the one file to edit. Each game gets a new Igralec."""

from karte import Karta, TipIgre, legal


class Igralec:
    Ime = "Python"

    def zacniIgro(self, hand: list[Karta]) -> TipIgre:
        """Returns your bid."""
        return TipIgre(solo=False, take=3, king="K")

    def zalozi(
        self, hand: list[Karta], groups: list[list[Karta]]
    ) -> tuple[list[Karta], list[Karta]]:
        """You declare. Returns a group of the talon, and as many discards: no king."""
        taken = groups[1]
        return taken, [card for card in hand if not card.is_king()][: len(taken)]

    def zacniRedniDel(
        self,
        seat: int,
        declarer: int,
        contract: TipIgre,
        untaken: list[Karta],
        taken: list[Karta],
    ) -> None:
        """The tricks begin. This is where you learn your seat."""

    def vrziKarto(self, hand: list[Karta], table: list[Karta], leader: int) -> Karta:
        """Returns your card. The table is in order of play."""
        return legal(hand, table)[0]

    def konecKroga(
        self, won: bool, leader: int, winner: int, table: list[Karta]
    ) -> None:
        """A trick is over."""

    def konecIgre(self, reason: str) -> None:
        """The game is over, perhaps by a forfeit."""
        print(reason)

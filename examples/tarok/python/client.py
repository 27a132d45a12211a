"""Connects Igralec to a Tarok server: python3 client.py [[HOST:]PORT]."""

import socket
import sys
from collections.abc import Iterator
from contextlib import closing

from igralec import Igralec
from karte import Karta, TipIgre, spell


class ServerError(Exception):
    """What the server did, in words that follow its address."""


class Link:
    def __init__(self, host: str, port: int) -> None:
        try:
            self.socket = socket.create_connection((host, port))
        except OSError:
            raise ServerError("does not answer: start 'cardlab tarok serve'") from None
        self.lines = self.socket.makefile(encoding="utf-8", errors="replace")

    def close(self) -> None:
        self.lines.close()
        self.socket.close()

    def receive(self, if_closed: str = "has gone away") -> str:
        try:
            line = self.lines.readline()
        except OSError:
            line = ""
        if not line.endswith("\n"):
            raise ServerError(if_closed)
        return line.strip()

    def send(self, line: str) -> None:
        try:
            self.socket.sendall(f"{line}\n".encode())
        except OSError:
            raise ServerError("has gone away") from None


def read_cards(words: Iterator[str]) -> list[Karta]:
    return [Karta.parse(next(words)) for _ in range(int(next(words)))]


def write_cards(cards: list[Karta]) -> str:
    return f"{len(cards)} {spell(cards)}"


def play(link: Link) -> None:
    link.receive()
    link.send(f"AVE {Igralec.Ime}")
    refused = "did not let you in: Ime must have 1 to 64 characters"
    if link.receive(refused) != "PRIJAVA USPESNA":
        raise ServerError("is no Tarok server")
    player: Igralec | None = None
    hand: list[Karta] = []  # the server sends it only once
    seat = games = 0
    while (line := link.receive()) != "ADIJO":
        words = iter(line.split())
        keyword = next(words, "")
        if keyword == "ZACNI":
            player, hand = Igralec(), read_cards(words)
            link.send(f"PREDLAGAM {player.zacniIgro(list(hand))}")
        elif keyword == "KONEC_IGRE":
            if player:  # a forfeit can end a game before this seat has its cards
                player.konecIgre(" ".join(words))
            player, games = None, games + 1
        elif player and keyword == "ZALOZI":
            groups = [read_cards(words) for _ in range(int(next(words)))]
            taken, discarded = player.zalozi(list(hand), groups)
            hand = [card for card in hand + taken if card not in discarded]
            link.send(f"LEZIM {write_cards(taken)} {write_cards(discarded)}")
        elif player and keyword == "IGRAJ":
            seat, declarer = int(next(words)), int(next(words))
            contract, untaken = TipIgre.parse(next(words)), read_cards(words)
            player.zacniRedniDel(seat, declarer, contract, untaken, read_cards(words))
            link.send("MHM")
        elif player and keyword == "VRZI":
            leader = int(next(words))
            played = player.vrziKarto(list(hand), read_cards(words), leader)
            hand = [card for card in hand if card != played]
            link.send(f"VRZEM {played}")
        elif player and keyword == "POVZETEK":
            leader, winner = int(next(words)), int(next(words))
            player.konecKroga(winner == seat, leader, winner, read_cards(words))
            link.send("MHM")
        else:
            raise ServerError(f"sent an unexpected line: {line}")
    if games == 0:
        raise ServerError("ended the run before any game")


def main() -> None:
    host, _, port = (sys.argv[1] if len(sys.argv) > 1 else "1179").rpartition(":")
    host = host.strip("[]") or "127.0.0.1"
    if len(sys.argv) > 2 or not port.isdecimal() or int(port) > 65535:
        sys.exit("Give the server as HOST:PORT or PORT.")
    try:
        with closing(Link(host, int(port))) as link:
            play(link)
    except ServerError as error:
        sys.exit(f"The server at {host}:{port} {error}.")


if __name__ == "__main__":
    main()

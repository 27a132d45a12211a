// Your player: this is the one file to edit. Each game gets a new Igralec.
#pragma once

#include <iostream>
#include <utility>

#include "karte.hpp"

struct Igralec {
    static constexpr const char *Ime = "C++";

    // Returns your bid.
    TipIgre zacniIgro(const Karte & /*hand*/) { return {false, 3, 'K'}; }

    // You declare. Returns a group of the talon, and as many discards, with no king.
    std::pair<Karte, Karte> zalozi(const Karte &hand, const std::vector<Karte> &groups) {
        Karte taken = groups[1], discarded;
        for (Karta card : hand) {
            if (!card.isKing() && discarded.size() < taken.size()) discarded.push_back(card);
        }
        return {taken, discarded};
    }

    // The tricks begin. This is where you learn your seat.
    void zacniRedniDel(int /*seat*/, int /*declarer*/, TipIgre /*contract*/, const Karte & /*untaken*/, const Karte & /*taken*/) {}

    // Returns your card. The table is in order of play.
    Karta vrziKarto(const Karte &hand, const Karte &table, int /*leader*/) { return legal(hand, table)[0]; }

    // A trick is over.
    void konecKroga(bool /*won*/, int /*leader*/, int /*winner*/, const Karte & /*table*/) {}

    // The game is over, perhaps by a forfeit.
    void konecIgre(const std::string &reason) { std::cout << reason << std::endl; }
};

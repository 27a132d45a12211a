// Tarok's cards and contracts.
#pragma once

#include <algorithm>
#include <iterator>
#include <string>
#include <vector>

constexpr char trump = 'T';
constexpr int kingRank = 14;

// A card. The suit is T for trumps (1 to 22), or K, S, R or P (7 to 14).
struct Karta {
    char suit;
    int rank;

    static Karta parse(const std::string &word) { return {word.at(0), std::stoi(word.substr(1))}; }
    std::string text() const { return suit + std::to_string(rank); }
    bool operator==(const Karta &other) const { return suit == other.suit && rank == other.rank; }
    bool isKing() const { return suit != trump && rank == kingRank; }

    int points() const {
        if (suit == trump) return rank == 1 || rank >= 21 ? 13 : 1;
        return std::max(1, 3 * rank - 29);
    }
};

using Karte = std::vector<Karta>;

// A contract: how many cards to take from the talon, and the called king's suit, or X in a solo.
struct TipIgre {
    bool solo;
    int take;
    char king;

    static TipIgre parse(const std::string &word) { return {word.at(0) == 'S', word.at(1) - '0', word.at(2)}; }
    std::string text() const { return {solo ? 'S' : 'N', static_cast<char>('0' + take), king}; }
};

// Returns the cards for printing, as in "T5 K9".
inline std::string spell(const Karte &cards) {
    std::string words;
    for (const Karta &card : cards) words += (words.empty() ? "" : " ") + card.text();
    return words;
}

// Returns the cards of the suit led, or else the trumps, or else all.
inline Karte legal(const Karte &hand, const Karte &table) {
    if (table.empty()) return hand;
    for (char suit : {table[0].suit, trump}) {
        Karte cards;
        std::copy_if(hand.begin(), hand.end(), std::back_inserter(cards), [suit](Karta card) { return card.suit == suit; });
        if (!cards.empty()) return cards;
    }
    return hand;
}

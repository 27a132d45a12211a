using System;
using System.Collections.Generic;
using System.Linq;

/// <summary>A card. The suit is T for trumps (1 to 22), or K, S, R or P (7 to 14).</summary>
public struct Karta
{
    public const char Trump = 'T';
    public const int King = 14;

    public readonly char Suit;
    public readonly int Rank;

    public Karta(char suit, int rank)
    {
        Suit = suit;
        Rank = rank;
    }

    public bool IsKing => Suit != Trump && Rank == King;

    public int Points => Suit != Trump ? Math.Max(1, 3 * Rank - 29) : Rank == 1 || Rank >= 21 ? 13 : 1;

    public static Karta Parse(string word) => new Karta(word[0], int.Parse(word.Substring(1)));

    /// <summary>Returns the cards for printing, as in "T5 K9".</summary>
    public static string Spell(IEnumerable<Karta> cards) => string.Join(" ", cards);

    /// <summary>Returns the cards of the suit led, or else the trumps, or else all.</summary>
    public static List<Karta> Legal(List<Karta> hand, List<Karta> table)
    {
        var suits = table.Count > 0 ? new[] { table[0].Suit, Trump } : new char[0];
        return suits.Select(suit => hand.FindAll(card => card.Suit == suit)).FirstOrDefault(cards => cards.Count > 0) ?? hand.ToList();
    }

    public override string ToString() => $"{Suit}{Rank}";
}

/// <summary>A contract: how many cards to take from the talon, and the called king's suit, or X in a solo.</summary>
public struct TipIgre
{
    public readonly bool Solo;
    public readonly int Take;
    public readonly char King;

    public TipIgre(bool solo, int take, char king)
    {
        Solo = solo;
        Take = take;
        King = king;
    }

    public static TipIgre Parse(string word) => new TipIgre(word[0] == 'S', word[1] - '0', word[2]);

    public override string ToString() => (Solo ? "S" : "N") + Take + King;
}

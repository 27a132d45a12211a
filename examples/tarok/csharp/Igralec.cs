using System;
using System.Collections.Generic;
using System.Linq;

/// <summary>Your player: this is the one file to edit. Each game gets a new Igralec.</summary>
public class Igralec
{
    public const string Ime = "C#";

    /// <summary>Returns your bid.</summary>
    public TipIgre zacniIgro(List<Karta> hand) => new TipIgre(solo: false, take: 3, king: 'K');

    /// <summary>You declare. Returns a group of the talon, and as many discards, with no king.</summary>
    public Tuple<List<Karta>, List<Karta>> zalozi(List<Karta> hand, List<List<Karta>> groups)
    {
        var taken = groups[1];
        return Tuple.Create(taken, hand.Where(card => !card.IsKing).Take(taken.Count).ToList());
    }

    /// <summary>The tricks begin. This is where you learn your seat.</summary>
    public void zacniRedniDel(int seat, int declarer, TipIgre contract, List<Karta> untaken, List<Karta> taken) { }

    /// <summary>Returns your card. The table is in order of play.</summary>
    public Karta vrziKarto(List<Karta> hand, List<Karta> table, int leader) => Karta.Legal(hand, table)[0];

    /// <summary>A trick is over.</summary>
    public void konecKroga(bool won, int leader, int winner, List<Karta> table) { }

    /// <summary>The game is over, perhaps by a forfeit.</summary>
    public void konecIgre(string reason) => Console.WriteLine(reason);
}

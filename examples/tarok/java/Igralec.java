import java.util.List;

/** Your player: this is the one file to edit. Each game gets a new Igralec. */
public final class Igralec {
    public static final String Ime = "Java";

    /** Returns your bid. */
    public TipIgre zacniIgro(List<Karta> hand) {
        return new TipIgre(false, 3, 'K');
    }

    /** You declare. Returns two lists: a group of the talon, and as many discards, with no king. */
    public List<List<Karta>> zalozi(List<Karta> hand, List<List<Karta>> groups) {
        List<Karta> taken = groups.get(1);
        hand.removeIf(Karta::isKing);
        return List.of(taken, hand.subList(0, taken.size()));
    }

    /** The tricks begin. This is where you learn your seat. */
    public void zacniRedniDel(int seat, int declarer, TipIgre contract, List<Karta> untaken, List<Karta> taken) {}

    /** Returns your card. The table is in order of play. */
    public Karta vrziKarto(List<Karta> hand, List<Karta> table, int leader) {
        return Karta.legal(hand, table).get(0);
    }

    /** A trick is over. */
    public void konecKroga(boolean won, int leader, int winner, List<Karta> table) {}

    /** The game is over, perhaps by a forfeit. */
    public void konecIgre(String reason) {
        System.out.println(reason);
    }
}

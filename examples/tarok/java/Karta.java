import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** A card. The suit is T for trumps (1 to 22), or K, S, R or P (7 to 14). */
public final class Karta {
    public static final char TRUMP = 'T';
    public static final int KING = 14;

    public final char suit;
    public final int rank;

    public Karta(char suit, int rank) {
        this.suit = suit;
        this.rank = rank;
    }

    public static Karta parse(String word) {
        return new Karta(word.charAt(0), Integer.parseInt(word.substring(1)));
    }

    /** Returns the cards for printing, as in "T5 K9". */
    public static String spell(List<Karta> cards) {
        return cards.stream().map(Karta::toString).collect(Collectors.joining(" "));
    }

    /** Returns the cards of the suit led, or else the trumps, or else all. */
    public static List<Karta> legal(List<Karta> hand, List<Karta> table) {
        if (!table.isEmpty()) {
            for (char suit : new char[] {table.get(0).suit, TRUMP}) {
                List<Karta> cards = hand.stream().filter(card -> card.suit == suit).collect(Collectors.toList());
                if (!cards.isEmpty()) {
                    return cards;
                }
            }
        }
        return new ArrayList<>(hand);
    }

    public boolean isKing() {
        return suit != TRUMP && rank == KING;
    }

    public int points() {
        if (suit == TRUMP) {
            return rank == 1 || rank >= 21 ? 13 : 1;
        }
        return Math.max(1, 3 * rank - 29);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Karta && ((Karta) other).suit == suit && ((Karta) other).rank == rank;
    }

    @Override
    public int hashCode() {
        return 32 * suit + rank;
    }

    @Override
    public String toString() {
        return "" + suit + rank;
    }
}

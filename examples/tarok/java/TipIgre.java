/** A contract: how many cards to take from the talon, and the called king's suit, or X in a solo. */
public final class TipIgre {
    public final boolean solo;
    public final int take;
    public final char king;

    public TipIgre(boolean solo, int take, char king) {
        this.solo = solo;
        this.take = take;
        this.king = king;
    }

    public static TipIgre parse(String word) {
        return new TipIgre(word.charAt(0) == 'S', word.charAt(1) - '0', word.charAt(2));
    }

    @Override
    public String toString() {
        return (solo ? "S" : "N") + take + king;
    }
}

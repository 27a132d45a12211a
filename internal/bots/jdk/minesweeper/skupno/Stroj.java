package skupno;

/** A Minesweeper engine. It needs a public constructor without arguments. */
public interface Stroj {
    /** Announces a game. */
    void zacetek(int height, int width, int mines);

    /**
     * Chooses a closed cell to open.
     *
     * @param state by row and column, an open cell's number or -1; the engine may change it
     * @param msLeft the milliseconds for this and all later choices of the game
     */
    Polje izberi(int[][] state, long msLeft);

    /**
     * Reports the result.
     *
     * @param code one of {@link Konstante}
     * @param opened the safe cells open at the end
     */
    void konecIgre(boolean[][] mines, int code, int opened);
}

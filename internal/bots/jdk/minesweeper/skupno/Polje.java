package skupno;

/** A cell, by its row and column counted from 0. */
public class Polje {
    private final int row;
    private final int column;

    public Polje(int row, int column) {
        this.row = row;
        this.column = column;
    }

    /** Returns the row. */
    public int vr() {
        return row;
    }

    /** Returns the column. */
    public int st() {
        return column;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Polje && row == ((Polje) other).row && column == ((Polje) other).column;
    }

    /** The contest's own formula. It orders an entry's hash sets, and so decides moves. */
    @Override
    public int hashCode() {
        return 113 * row + 127 * column;
    }

    @Override
    public String toString() {
        return "(" + row + ", " + column + ")";
    }
}

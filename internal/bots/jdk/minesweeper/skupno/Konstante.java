package skupno;

/** The ways in which a game ends. */
public class Konstante {
    /** Every safe cell is open. */
    public static final int ZMAGA = 0;
    /** The chosen cell holds a mine. */
    public static final int MINA = 1;
    /** The chosen cell is off the board, or null. */
    public static final int NEVELJAVNO_POLJE = 2;
    /** The chosen cell was open already. */
    public static final int ZE_ODPRTO_POLJE = 3;
    /** The choices together took too long. */
    public static final int PREKORACITEV_CASA = 4;

    /** The name of each code, by its value. */
    public static final String[] OPIS = {"ZMAGA", "MINA", "NEVELJAVNO_POLJE", "ZE_ODPRTO_POLJE", "PREKORACITEV_CASA"};
}

package skupno;

/** A stand-in for the contest's set of cards. */
public final class MnozicaKart {
    /** A bit for each card's index. The contest's class has no such field, and only the test's entry reads it. */
    public long bits;

    public void dodaj(Karta card) {
        bits |= 1L << card.indeks();
    }
}

package skupno;

/** A stand-in for the contest's card, with only what the bridge may rely on. */
public final class Karta {
    private final int index;

    private Karta(int index) {
        this.index = index;
    }

    public static Karta objekt(int index) {
        return new Karta(index);
    }

    public int indeks() {
        return index;
    }
}

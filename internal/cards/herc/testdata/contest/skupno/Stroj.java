package skupno;

/** A stand-in for the contest's interface, for tests. */
public interface Stroj {
    void novaPartija(int seat, MnozicaKart hand);

    void pricetekStiha(int leader);

    void sprejmiPotezo(int seat, Karta card);

    Karta izberiPotezo(long msLeft);

    void rezultat(int[] points);
}

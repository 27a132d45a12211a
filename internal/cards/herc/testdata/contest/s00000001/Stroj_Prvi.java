package s00000001;

import java.util.Arrays;
import skupno.Karta;
import skupno.MnozicaKart;
import skupno.Stroj;

/** Plays as the bot first does, and prints its callbacks. Its third game needs more memory than the rules allow. */
public class Stroj_Prvi implements Stroj {
    private static final long SUIT = (1L << 13) - 1;

    private int games;
    private long hand;
    private Karta lead;

    @Override
    public void novaPartija(int seat, MnozicaKart cards) {
        hand = cards.bits;
        System.out.printf("game %d seat %d%n", ++games, seat);
        if (games == 3) {
            System.out.println(new byte[120 << 20].length);
        }
    }

    @Override
    public void pricetekStiha(int leader) {
        lead = null;
        System.out.printf("trick %d%n", leader);
    }

    @Override
    public void sprejmiPotezo(int seat, Karta card) {
        lead = lead == null ? card : lead;
        System.out.printf("move %d %d%n", seat, card.indeks());
    }

    @Override
    public Karta izberiPotezo(long msLeft) {
        long following = lead == null ? 0 : hand & SUIT << lead.indeks() / 13 * 13;
        int index = Long.numberOfTrailingZeros(following != 0 ? following : hand); // trumps come first
        hand &= ~(1L << index);
        System.out.println("choose");
        return Karta.objekt(index);
    }

    @Override
    public void rezultat(int[] points) {
        System.out.println(Arrays.toString(points));
    }
}

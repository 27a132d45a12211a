package sweeplab;

import static java.lang.Integer.parseInt;

import java.io.IOException;
import skupno.Karta;
import skupno.MnozicaKart;
import skupno.Stroj;

/**
 * Speaks Herc's protocol for the contest entry in the jar that its argument names.
 *
 * <p>It takes one further line: "new" makes an instance of the entry, with static state of its own.
 */
public final class HercBridge extends Responder {
    private static final String SUITS = "spar";
    private static final String RANKS = "AKQJT98765432";
    private static final int SEATS = 4;

    private final Entry<Stroj> entry;
    private Stroj engine;
    private int seat;
    /** The moves of this game that the referee has sent. */
    private int played;
    /** Room to report an entry that has taken all other memory. */
    private byte[] reserve = new byte[1 << 20];

    private HercBridge(Entry<Stroj> entry) {
        this.entry = entry;
    }

    public static void main(String[] args) throws IOException {
        new HercBridge(new Entry<>(args[0], Stroj.class)).serve();
    }

    @Override
    String answer(String[] words) {
        try {
            switch (words[0]) {
                case "new":
                    engine = null; // the old instance's memory is not the new one's burden
                    engine = entry.fresh();
                    return "ok";
                case "game":
                    return begin(parseInt(words[1]), words[4].split(","));
                case "turn":
                    return choose(words);
                case "end":
                    return end(words);
                default:
                    return "ready java";
            }
        } catch (Throwable thrown) {
            engine = null;
            reserve = null;
            return "fail ".concat(entry.describe(thrown));
        }
    }

    private String begin(int ownSeat, String[] cards) {
        seat = ownSeat;
        played = 0;
        MnozicaKart hand = new MnozicaKart();
        for (String name : cards) {
            hand.dodaj(card(name));
        }
        engine.novaPartija(seat, hand);
        return "ok";
    }

    private String choose(String[] words) {
        long asked = System.nanoTime();
        tell(words, 3);
        if (played % SEATS == 0) {
            engine.pricetekStiha(seat);
        }
        Karta card = engine.izberiPotezo(Long.parseLong(words[1]) - (System.nanoTime() - asked) / 1_000_000);
        return "play ".concat(card == null ? "null" : name(card));
    }

    private String end(String[] words) {
        tell(words, 1 + SEATS);
        int[] points = new int[SEATS];
        for (int i = 0; i < SEATS; i++) {
            points[i] = parseInt(words[1 + i]);
        }
        engine.rezultat(points);
        return Threads.leftRunning() ? "fail the entry left threads running" : "ok";
    }

    /** Passes on the others' moves. The entry knows its own, and has been told of its own leads. */
    private void tell(String[] words, int from) {
        for (int i = from; i < words.length; i += 2, played++) {
            int mover = parseInt(words[i]);
            if (mover == seat) {
                continue;
            }
            if (played % SEATS == 0) {
                engine.pricetekStiha(mover);
            }
            engine.sprejmiPotezo(mover, card(words[i + 1]));
        }
    }

    private static Karta card(String name) {
        return Karta.objekt(SUITS.indexOf(name.charAt(0)) * RANKS.length() + RANKS.indexOf(name.charAt(1)));
    }

    private static String name(Karta card) {
        int index = card.indeks();
        return new String(new char[] {SUITS.charAt(index / RANKS.length()), RANKS.charAt(index % RANKS.length())});
    }
}

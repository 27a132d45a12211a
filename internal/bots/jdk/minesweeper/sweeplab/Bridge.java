package sweeplab;

import static java.lang.Integer.parseInt;

import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import skupno.Konstante;
import skupno.Polje;
import skupno.Stroj;

/**
 * Speaks the bot protocol for the contest entry in the jar that its argument names.
 *
 * <p>It has two further answers: "threw REASON" if the entry failed and the JVM can
 * play another game, and "broke REASON" if the JVM has to be replaced.
 */
public final class Bridge extends Responder {
    private static final Map<String, Integer> CODES = Map.of(
            "win", Konstante.ZMAGA,
            "mine", Konstante.MINA,
            "invalid", Konstante.NEVELJAVNO_POLJE,
            "reopened", Konstante.ZE_ODPRTO_POLJE,
            "timeout", Konstante.PREKORACITEV_CASA);

    private final Entry<Stroj> entry;
    private Stroj engine;
    private int[][] state;
    /** Room to report an entry that has taken all other memory. */
    private byte[] reserve = new byte[1 << 20];

    private Bridge(Entry<Stroj> entry) {
        this.entry = entry;
    }

    public static void main(String[] args) throws IOException {
        new Bridge(new Entry<>(args[0], Stroj.class)).serve();
    }

    @Override
    String answer(String[] words) {
        try {
            switch (words[0]) {
                case "game":
                    return begin(parseInt(words[1]), parseInt(words[2]), parseInt(words[3]));
                case "turn":
                    return choose(words);
                case "end":
                    return end(CODES.get(words[1]), parseInt(words[2]), words[3].split("/"));
                default:
                    return "ready java";
            }
        } catch (Throwable thrown) {
            engine = null;
            // Running out of stack or memory can leave the JDK's own classes half initialised.
            if (thrown instanceof VirtualMachineError) {
                reserve = null;
            }
            String verdict = reserve == null || Threads.leftRunning() ? "broke " : "threw ";
            return verdict.concat(entry.describe(thrown));
        }
    }

    private String begin(int height, int width, int mines) throws Throwable {
        state = new int[height][width];
        for (int[] row : state) {
            Arrays.fill(row, -1);
        }
        engine = entry.fresh();
        engine.zacetek(height, width, mines);
        return "ok";
    }

    private String choose(String[] words) {
        for (int i = 2; i < words.length; i += 3) {
            state[parseInt(words[i])][parseInt(words[i + 1])] = parseInt(words[i + 2]);
        }
        int[][] copy = new int[state.length][];
        for (int row = 0; row < state.length; row++) {
            copy[row] = state[row].clone();
        }
        Polje cell = engine.izberi(copy, Long.parseLong(words[1]));
        return cell == null ? "open -1 -1" : "open " + cell.vr() + " " + cell.st();
    }

    private String end(int code, int opened, String[] layout) {
        boolean[][] mines = new boolean[layout.length][layout[0].length()];
        for (int row = 0; row < mines.length; row++) {
            for (int column = 0; column < mines[row].length; column++) {
                mines[row][column] = layout[row].charAt(column) == '+';
            }
        }
        engine.konecIgre(mines, code, opened);
        engine = null;
        return Threads.leftRunning() ? "broke the entry left threads running" : "ok";
    }
}

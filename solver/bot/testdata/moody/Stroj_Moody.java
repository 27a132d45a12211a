package moody;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import skupno.Konstante;
import skupno.Polje;
import skupno.Stroj;

/** Opens the centre twice, unless the number of mines tells it to do something else. */
public class Stroj_Moody implements Stroj {
    private static final List<long[]> HOARD = new ArrayList<>();
    private int mood;
    private int turns;

    private static final class Doomed {
        static final int VALUE = Integer.parseInt("x");
    }

    @Override
    public void zacetek(int height, int width, int mines) {
        mood = mines;
        System.out.println("ok");
        System.err.println("pid " + ProcessHandle.current().pid());
        if (mood == 31) {
            throw new IllegalStateException("two\nlines");
        }
    }

    @Override
    public Polje izberi(int[][] state, long msLeft) {
        Polje centre = new Polje(state.length / 2, state[0].length / 2);
        if (turns < 2) {
            System.out.print("open 0 0\nand no end of line");
        }
        if (turns++ == 0) {
            Arrays.fill(state[0], 9);
            return centre;
        }
        if (state[0][0] == 9 || turns == 2 && hasInput()) {
            throw new AssertionError("the state is shared, or the input is");
        }
        switch (mood) {
            case 32:
                return null;
            case 33:
                return new Polje(state[99][0], 0);
            case 34:
                return new Polje(Doomed.VALUE, 0);
            case 35:
                System.out.close();
                System.err.close();
                break;
            case 37:
                System.exit(0);
                break;
            case 38:
                return izberi(state, msLeft);
            case 39:
                while (true) {
                    HOARD.add(new long[100]);
                }
            case 40:
                new java.util.Timer();
                break;
            default:
        }
        return centre;
    }

    private static boolean hasInput() {
        return new java.util.Scanner(System.in).hasNext();
    }

    @Override
    public void konecIgre(boolean[][] mines, int code, int opened) {
        StringBuilder layout = new StringBuilder();
        for (boolean[] row : mines) {
            for (boolean mine : row) {
                layout.append(mine ? '+' : '-');
            }
        }
        System.out.println("\nend " + (code == Konstante.ZE_ODPRTO_POLJE) + " " + opened + " " + layout);
        if (mood == 36) {
            throw new IllegalStateException("too late");
        }
    }
}

package s12345678;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import skupno.Polje;
import skupno.Stroj;

/** The contest's random engine. Nothing resets its state, so each game needs the class anew. */
public class Stroj_Nakljucko implements Stroj {
    private static final Random GENERATOR = new Random(12345678);
    private static boolean started;

    @Override
    public void zacetek(int height, int width, int mines) {}

    @Override
    public Polje izberi(int[][] state, long msLeft) {
        if (!started) {
            started = true;
            return new Polje(state.length / 2, state[0].length / 2);
        }
        List<Polje> closed = new ArrayList<>();
        for (int row = 0; row < state.length; row++) {
            for (int column = 0; column < state[row].length; column++) {
                if (state[row][column] < 0) {
                    closed.add(new Polje(row, column));
                }
            }
        }
        return closed.get(GENERATOR.nextInt(closed.size()));
    }

    @Override
    public void konecIgre(boolean[][] mines, int code, int opened) {}
}

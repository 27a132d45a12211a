package starter;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import skupno.Polje;
import skupno.Stroj;

/**
 * Opens a cell that one number proves safe, or else the first that may be.
 *
 * <pre>sweeplab run --solver java:starter.Stroj_Starter@examples/java --solver simple -n 200</pre>
 */
public class Stroj_Starter implements Stroj {
    // Every game gets a new engine, so nothing needs resetting.
    private final List<Polje> cells = new ArrayList<>();
    private final Set<Polje> mines = new HashSet<>();
    private int[][] state;

    @Override
    public void zacetek(int height, int width, int mineCount) {
        for (int row = 0; row < height; row++) {
            for (int column = 0; column < width; column++) {
                cells.add(new Polje(row, column));
            }
        }
    }

    @Override
    public Polje izberi(int[][] state, long msLeft) {
        this.state = state;
        Polje centre = new Polje(state.length / 2, state[0].length / 2);
        if (number(centre) < 0) {
            return centre; // the contest keeps it free of mines
        }
        markMines();
        for (Polje cell : cells) {
            List<Polje> closed = closedAroundNumber(cell);
            List<Polje> unknown = new ArrayList<>(closed);
            unknown.removeAll(mines);
            if (!unknown.isEmpty() && closed.size() - unknown.size() == number(cell)) {
                return unknown.get(0);
            }
        }
        return guess();
    }

    /** A better guess is the place to start. */
    private Polje guess() {
        return cells.stream().filter(cell -> number(cell) < 0 && !mines.contains(cell)).findFirst().get();
    }

    private void markMines() {
        for (Polje cell : cells) {
            List<Polje> closed = closedAroundNumber(cell);
            if (closed.size() == number(cell)) {
                mines.addAll(closed);
            }
        }
    }

    /** Returns the closed neighbours of a cell that shows 1 to 8, and none for any other. */
    private List<Polje> closedAroundNumber(Polje cell) {
        List<Polje> closed = new ArrayList<>();
        if (number(cell) <= 0) {
            return closed;
        }
        for (int row = Math.max(cell.vr() - 1, 0); row <= Math.min(cell.vr() + 1, state.length - 1); row++) {
            for (int column = Math.max(cell.st() - 1, 0); column <= Math.min(cell.st() + 1, state[0].length - 1); column++) {
                if (state[row][column] < 0) {
                    closed.add(new Polje(row, column));
                }
            }
        }
        return closed;
    }

    private int number(Polje cell) {
        return state[cell.vr()][cell.st()];
    }

    @Override
    public void konecIgre(boolean[][] layout, int code, int opened) {}
}

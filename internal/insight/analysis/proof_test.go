package analysis

import (
	"math/rand/v2"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/engine/frontier"
	"github.com/sweeplab/sweeplab/internal/testkit/boardtest"
)

// possible tries every set of closed cells for one that fits the clues and
// flags, and the mine count if it is asked to, and that the filter accepts.
func possible(position board.Position, statements []board.Cell, mineCount bool, accept func(boardtest.Mines) bool) bool {
	size := position.Size()
	var closed boardtest.Mines
	for cell := range size.Cells() {
		if position.Number(cell) == board.Closed {
			closed |= boardtest.Bit(size, cell)
		}
	}
	sees, needs := make([]boardtest.Mines, len(statements)), make([]int, len(statements))
	for n, cell := range statements {
		if sees[n], needs[n] = boardtest.Around(size, cell), position.Number(cell); needs[n] == board.Closed {
			sees[n], needs[n] = boardtest.Bit(size, cell), 1
		}
	}
	for layout := closed; ; layout = (layout - 1) & closed {
		fits := accept(layout) && (!mineCount || layout.Count() == size.Mines)
		for n := 0; fits && n < len(sees); n++ {
			fits = (layout & sees[n]).Count() == needs[n]
		}
		if fits || layout == 0 {
			return fits
		}
	}
}

func without(cells []board.Cell, n int) []board.Cell { return slices.Concat(cells[:n], cells[n+1:]) }

func openCells(position board.Position) []board.Cell {
	return slices.DeleteFunc(slices.Collect(position.Size().Cells()), func(c board.Cell) bool { return position.Number(c) == board.Closed })
}

func TestProofsHoldAndAreIrreducible(t *testing.T) {
	var long, counted, flagged int
	for tr := range trials(t, 300, 16) {
		proofs, err := tr.Proofs(t.Context(), slices.Concat(tr.Safe, tr.Mines))
		require.NoError(t, err)
		for _, p := range proofs {
			require.True(t, p.Irreducible)
			require.Equal(t, tr.share(p.Cell) == 1, p.Mine)
			otherWay := func(layout boardtest.Mines) bool { return layout&boardtest.Bit(tr.size, p.Cell) != 0 != p.Mine }
			statements := slices.Concat(p.Clues, p.Flags)
			require.False(t, possible(tr.Position, statements, p.MineCount, otherWay), "%v%v", tr, p)
			for n := range statements {
				require.True(t, possible(tr.Position, without(statements, n), p.MineCount, otherWay), "%v%v", tr, p)
			}
			require.Equal(t, p.MineCount, possible(tr.Position, append(openCells(tr.Position), tr.Flags...), false, otherWay), "%v%v", tr, p)
			long, flagged = long+len(p.Clues)/3, flagged+len(p.Flags)
			if p.MineCount {
				counted++
			}
		}
	}
	assert.Greater(t, min(long, counted, flagged), 20)
}

// cascaded returns a square board on which every 0 is open.
func cascaded(t *testing.T, side int) *Analysis {
	t.Helper()
	b, err := board.New(board.Size{Height: side, Width: side, Mines: side * side / 6}, board.Start{Rule: board.None})
	require.NoError(t, err)
	layout := boardtest.Deal(b, 1)
	var game board.Game
	game.Reset(layout, board.Start{Rule: board.None})
	game.Open(slices.DeleteFunc(slices.Collect(layout.Size().Cells()), func(c board.Cell) bool {
		return layout.Mine(c) || slices.ContainsFunc(slices.Collect(layout.Size().Neighbours(c)), layout.Mine)
	})...)
	a, err := New(game.Position(), nil)
	require.NoError(t, err)
	return a
}

func TestNearProofsEqualThoseOfTheWholeBoard(t *testing.T) {
	a := cascaded(t, 30)
	proofs, err := a.Proofs(t.Context(), slices.Concat(a.Safe, a.Mines))
	require.NoError(t, err)
	require.Greater(t, len(proofs), 100)
	whole, err := a.newInquiry()
	require.NoError(t, err)
	p := prover{Analysis: a, statements: a.statements(), whole: whole}
	for _, proof := range proofs {
		require.Equal(t, p.proveOnWholeBoard(proof.Cell), proof.Premises, proof.Cell)
	}
}

// Memory stands in for time, since it is the same on every machine.
func TestAProofCostsNoMoreOnALargerBoard(t *testing.T) {
	bytesPerProof := func(a *Analysis) float64 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		proofs, err := a.Proofs(t.Context(), slices.Concat(a.Safe, a.Mines))
		runtime.ReadMemStats(&after)
		require.NoError(t, err)
		return float64(after.TotalAlloc-before.TotalAlloc) / float64(len(proofs))
	}
	assert.Less(t, bytesPerProof(cascaded(t, 120)), 2*bytesPerProof(cascaded(t, 30)), "by clues")

	// The top row's clues take all the mines, which leaves the rest safe.
	byCount := func(side int) *Analysis {
		closed := strings.Repeat(strings.Repeat("?", side)+"/", side-1)
		return analyze(t, side/3, strings.Repeat("?1?", side/3)+"/"+closed)
	}
	assert.Less(t, bytesPerProof(byCount(120)), 2*bytesPerProof(byCount(30)), "by the mine count")
}

func TestAProofWithoutWorkStillHolds(t *testing.T) {
	a := analyze(t, 2, "??? / 121 / 000")
	q, err := a.newInquiry()
	require.NoError(t, err)
	q.given = func(state *frontier.State) bool { return mark(state, state.Index(a.Safe[0]), frontier.Mine) }
	p := q.narrow(a.statements())
	assert.False(t, p.Irreducible)
	assert.Equal(t, a.statements(), p.Clues)
}

func TestConflictsNameAnIrreducibleClash(t *testing.T) {
	random, place := rand.New(rand.NewPCG(3, 3)), regexp.MustCompile(`\((\d+), (\d+)\)`)
	anyLayout := func(boardtest.Mines) bool { return true }
	var ofClues, ofCount int
	for tr := range trials(t, 500, 14) {
		open := openCells(tr.Position)
		spoilt := boardtest.With(t, tr.Position, open[random.IntN(len(open))], random.IntN(4))
		all := slices.Concat(open, tr.Flags)
		_, err := New(spoilt, tr.Flags)
		if possible(spoilt, all, true, anyLayout) {
			require.NoError(t, err)
			continue
		}
		require.ErrorIs(t, err, frontier.ErrNoSolution)
		if possible(spoilt, all, false, anyLayout) {
			require.ErrorContains(t, err, "the mine count is")
			ofCount++
			continue
		}
		var named []board.Cell
		for _, match := range place.FindAllStringSubmatch(err.Error(), -1) {
			row, _ := strconv.Atoi(match[1])
			col, _ := strconv.Atoi(match[2])
			named = append(named, board.Cell{Row: row, Col: col})
		}
		require.False(t, possible(spoilt, named, false, anyLayout), "%v%v", spoilt, err)
		for n := range named {
			require.True(t, possible(spoilt, without(named, n), false, anyLayout), "%v%v", spoilt, err)
		}
		ofClues++
	}
	assert.Greater(t, min(ofClues, ofCount), 20)
}

func TestConflictMessages(t *testing.T) {
	for _, c := range []struct {
		mines      int
		grid, want string
		flags      []board.Cell
	}{
		{2, "?? / 12", "the 1 at (1, 0) and the 2 at (1, 1) cannot both hold", nil},
		{2, "1?? / ???", "the flag at (0, 1), the flag at (1, 0) and the 1 at (0, 0) cannot all hold", []board.Cell{{Col: 1}, {Row: 1}}},
		{1, "?1??1?", "the mine count is 1, but the clues need at least 2", nil},
		{4, "?1??1??", "the mine count is 4, but the clues leave room for at most 3", nil},
	} {
		_, err := New(boardtest.Position(t, c.mines, c.grid), c.flags)
		require.EqualError(t, err, "the position has no solution: "+c.want)
	}
}

package guess

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/stat"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/engine/frontier"
	"github.com/sweeplab/sweeplab/internal/engine/grid"
	"github.com/sweeplab/sweeplab/internal/engine/odds"
	"github.com/sweeplab/sweeplab/internal/testkit/boardtest"
)

func weighed(t *testing.T, position board.Position) *odds.Table {
	t.Helper()
	table := new(odds.Table)
	require.NoError(t, table.State().Read(position))
	require.NoError(t, table.Weigh())
	return table
}

// stuckPosition plays a small board's safe cells, and lucky guesses, until few cells are closed and none is safe.
func stuckPosition(t *testing.T, random *rand.Rand, maxClosed int) (board.Position, *odds.Table) {
	t.Helper()
	for {
		var game board.Game
		layout := boardtest.Small(t, random, 24)
		game.Reset(layout, board.Start{Rule: board.None})
		position, lucky := game.Position(), boardtest.SafeCells(random, layout)
		for position.Opened() < layout.Size().SafeCells() {
			table := weighed(t, position)
			next := table.State().AppendSafe(nil)
			if len(next) == 0 {
				if layout.Size().Height*layout.Size().Width-position.Opened() <= maxClosed {
					return position, table
				}
				next = lucky[slices.IndexFunc(lucky, func(c board.Cell) bool { return position.Number(c) == board.Closed }):][:1]
			}
			game.Open(next...)
		}
	}
}

func newChooser(t *testing.T, objective Objective) *Chooser {
	t.Helper()
	c, err := New(At(objective, 0))
	require.NoError(t, err)
	c.effort, c.fiftyFifties = effort{Shortlist{8, 1}, Shortlist{3, 1}, 1000, 1 << 24, 0, Playouts{}}, false
	return c
}

func TestExactChoicesAreOptimal(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 8))
	win, score := newChooser(t, "win"), newChooser(t, "score")
	methods := map[string]func() (grid.Index, bool){
		"50/50": win.fiftyFifty, "pocket": win.solvePocket, "endgame": win.solveEndgame, "score": score.solveEndgame,
	}
	applied := map[string]int{}
	for range 350 {
		position, table := stuckPosition(t, random, 10)
		losses := map[bool][]float64{false: boardtest.Losses(position, false), true: boardtest.Losses(position, true)}
		for _, c := range []*Chooser{win, score} {
			c.budget = budget{limit: math.MaxInt}
			require.NoError(t, c.Ranker.Survey(table))
		}
		for name, method := range methods {
			if i, ok := method(); ok {
				applied[name]++
				cell, want := table.State().Cell(i), losses[name == "score"]
				require.InDelta(t, slices.Min(want), want[cell.Row*position.Size().Width+cell.Col], 1e-9, "%s at %v on %v\n%v", name, cell, position.Size(), position)
			}
		}
	}
	for name := range methods {
		assert.Greater(t, applied[name], 50, name)
	}
}

func TestRatedChoicesComeCloserToOptimalThanTheSafestCell(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 9))
	c := newChooser(t, "win")
	c.layouts = 0
	var regret, safestRegret float64
	for range 200 {
		position, table := stuckPosition(t, random, 11)
		losses := boardtest.Losses(position, false)
		regretOf := func(cell board.Cell) float64 {
			return losses[cell.Row*position.Size().Width+cell.Col] - slices.Min(losses)
		}
		choice, err := c.Choose(table, math.MaxInt, 0)
		require.NoError(t, err)
		require.Equal(t, frontier.Undecided, table.State().Status(choice.Cell))
		regret, safestRegret = regret+regretOf(table.State().Cell(choice.Cell)), safestRegret+regretOf(table.Safest()[0])
	}
	assert.Less(t, regret, safestRegret/2)
}

// On an empty board a corner is in two pairs along its edges, each with two cells of wall on the board.
func TestSunkRiskOfACorner(t *testing.T) {
	const density = 0.25
	r := newChooser(t, "win").Ranker
	require.NoError(t, r.Survey(weighed(t, boardtest.Position(t, 9, strings.Repeat("?????? ", 6)))))
	assert.InDelta(t, 2*density*density*density*(1-density), r.sunk.pair[r.state.Index(board.Cell{})], 1e-12)
}

func TestWorkAndTheDeadlineBoundAGuess(t *testing.T) {
	table := weighed(t, boardtest.Position(t, 12, "1??????? ???????? ???2???? ???????? ???????? ??????3?"))
	c := newChooser(t, "score")
	full, err := c.Choose(table, math.MaxInt, 0)
	require.NoError(t, err)

	short, err := c.Choose(table, full.Work/2, 0)
	require.NoError(t, err)
	assert.LessOrEqual(t, short.Work, full.Work/2)
	assert.False(t, short.Hurried)

	late, err := c.Choose(table, math.MaxInt, 1)
	require.NoError(t, err)
	assert.True(t, late.Hurried)
	assert.Zero(t, late.Work)
	assert.Equal(t, frontier.Undecided, table.State().Status(late.Cell))
}

func TestTheWeightFilesAreAsTheModelWritesThem(t *testing.T) {
	for _, objective := range []Objective{Score, Win} {
		for name, written := range newChooser(t, objective).Ranker.Model.Files() {
			text, err := weightFiles.ReadFile("weights/" + string(objective) + "/" + name)
			require.NoError(t, err)
			assert.Equal(t, string(text), string(written))
		}
	}
}

// The pair on the left is a 50/50 that nothing can reach, and two more mines are on the right.
func TestTraitsOfASealedPair(t *testing.T) {
	r := newChooser(t, "score").Ranker
	traits, err := r.Traits(weighed(t, boardtest.Position(t, 3, "?1001??? ?1001???")))
	require.NoError(t, err)
	assert.InDelta(t, saturate(1, 4), traits[sealedComponents], 1e-12)
	assert.InDelta(t, saturate(0.5, 4), traits[sealedLoss], 1e-12)
	assert.InDelta(t, saturate(2, 3), traits[regionCount], 1e-12)
	assert.InDelta(t, 1.0/5, traits[sealedShare], 1e-12)
	assert.InDelta(t, 4.0/5, traits[largestShare], 1e-12)
}

func TestProspectsComeCloseToPerfectPlay(t *testing.T) {
	random, r := rand.New(rand.NewPCG(3, 3)), newChooser(t, "win").Ranker
	var prospects, chances []float64
	for range 100 {
		position, table := stuckPosition(t, random, 10)
		prospect, err := r.Prospect(table)
		require.NoError(t, err)
		prospects, chances = append(prospects, prospect), append(chances, 1-slices.Min(boardtest.Losses(position, false)))
	}
	assert.Greater(t, stat.Correlation(prospects, chances, nil), 0.7, "on boards far smaller than any that it has seen")
}

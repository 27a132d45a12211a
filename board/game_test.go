package board_test

import (
	"fmt"
	"log"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/testkit/boardtest"
)

// naiveGame is the rules as the contest words them, with no thought for speed.
type naiveGame struct {
	height, width int
	mines         map[board.Cell]bool
	open          map[board.Cell]int
	moves         int
}

func (g *naiveGame) contains(c board.Cell) bool {
	return c.Row >= 0 && c.Row < g.height && c.Col >= 0 && c.Col < g.width
}

func (g *naiveGame) answer(cells []board.Cell) board.Outcome {
	before := maps.Clone(g.open)
	for _, c := range cells {
		_, wasOpen := before[c]
		if _, isOpen := g.open[c]; isOpen && !wasOpen {
			continue
		}
		g.moves++
		switch {
		case !g.contains(c):
			return board.Invalid
		case wasOpen:
			return board.Reopened
		case g.mines[c]:
			return board.Mine
		}
		if g.uncover(c); len(g.open)+len(g.mines) == g.height*g.width {
			return board.Win
		}
	}
	return board.Playing
}

func (g *naiveGame) uncover(c board.Cell) {
	if _, isOpen := g.open[c]; isOpen || !g.contains(c) {
		return
	}
	var block [9]board.Cell
	number := 0
	for i := range block {
		if block[i] = (board.Cell{c.Row + i/3 - 1, c.Col + i%3 - 1}); g.mines[block[i]] {
			number++
		}
	}
	if g.open[c] = number; number == 0 {
		for _, next := range block {
			g.uncover(next)
		}
	}
}

// randomAnswer is mostly closed safe cells, with repeats, and now and then anything.
func (g *naiveGame) randomAnswer(random *rand.Rand, size board.Size) []board.Cell {
	safe := slices.DeleteFunc(slices.Collect(size.Cells()), func(c board.Cell) bool {
		_, isOpen := g.open[c]
		return isOpen || g.mines[c]
	})
	cells := make([]board.Cell, 1+random.IntN(2*len(safe)))
	for i := range cells {
		cells[i] = safe[random.IntN(len(safe))]
	}
	if random.IntN(4) == 0 {
		cells[random.IntN(len(cells))] = board.Cell{random.IntN(g.height+2) - 1, random.IntN(g.width+2) - 1}
	}
	return cells
}

func (g *naiveGame) requireShownBy(t *testing.T, p board.Position) {
	t.Helper()
	shown, revealed := map[board.Cell]int{}, map[board.Cell]int{}
	for c := range p.Size().Cells() {
		if number := p.Number(c); number != board.Closed {
			shown[c] = number
		}
	}
	for n := range p.Opened() {
		c, number := p.Revealed(n)
		revealed[c] = number
	}
	require.Len(t, g.open, p.Opened())
	require.True(t, maps.Equal(g.open, shown), "numbers differ on %v", p.Size())
	require.True(t, maps.Equal(g.open, revealed), "revealed cells differ on %v", p.Size())
}

func TestOneGameFollowsTheRulesOnBoardsOfEverySize(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	sides := [][2]int{{256, 256}, {256, 1}}
	for _, width := range []int{1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65, 127, 128, 129, 255, 256} {
		for range 4 {
			sides = append(sides, [2]int{1, width}, [2]int{2, width}, [2]int{3 + random.IntN(6), width})
		}
	}
	random.Shuffle(len(sides), reflect.Swapper(sides))
	var game board.Game
	outcomes := map[board.Outcome]bool{}
	for _, side := range sides {
		naive := naiveGame{height: side[0], width: side[1], mines: map[board.Cell]bool{}, open: map[board.Cell]int{}}
		for range random.IntN(side[0]*side[1]) >> random.IntN(4) {
			naive.mines[board.Cell{random.IntN(side[0]), random.IntN(side[1])}] = true
		}
		layout, err := board.NewLayout(side[0], side[1], slices.Collect(maps.Keys(naive.mines)))
		require.NoError(t, err)
		game.Reset(layout, board.Start{Rule: board.None})
		for outcome := board.Playing; outcome == board.Playing; {
			cells := naive.randomAnswer(random, layout.Size())
			outcome = game.Open(cells...)
			require.Equal(t, naive.answer(cells), outcome, layout.Size())
			require.Equal(t, naive.moves, game.Moves(), layout.Size())
			naive.requireShownBy(t, game.Position())
			outcomes[outcome] = true
		}
	}
	assert.Len(t, outcomes, 5, "every way to end, and playing on, must occur")
}

func TestAnAnswerIsPlayedInOrderUntilItsFirstFault(t *testing.T) {
	layout, err := board.NewLayout(1, 7, []board.Cell{{0, 3}}) // 001+100
	require.NoError(t, err)
	for name, c := range map[string]struct {
		answers  [][]int // columns
		outcome  board.Outcome
		moves    int
		position string
	}{
		"uncovered by the same answer":   {[][]int{{0, 1, 2, 0, 4}}, board.Playing, 2, "001?1??"},
		"uncovered by an earlier answer": {[][]int{{0}, {4, 2, 6}}, board.Reopened, 3, "001?1??"},
		"off the board":                  {[][]int{{2, 7, 4}}, board.Invalid, 2, "??1????"},
		"empty":                          {[][]int{{}}, board.Invalid, 1, "???????"},
		"mine":                           {[][]int{{2, 3, 4}}, board.Mine, 2, "??1????"},
		"won before the fault":           {[][]int{{0, 6, 3, -1}}, board.Win, 2, "001?100"},
		"after the end":                  {[][]int{{3}, {0}}, board.Mine, 1, "???????"},
	} {
		var game board.Game
		var outcome board.Outcome
		game.Reset(layout, board.Start{Rule: board.None})
		for _, columns := range c.answers {
			var cells []board.Cell
			for _, col := range columns {
				cells = append(cells, board.Cell{0, col})
			}
			outcome = game.Open(cells...)
		}
		assert.Equal(t, c.outcome, outcome, name)
		assert.Equal(t, c.moves, game.Moves(), name)
		assert.Equal(t, c.position+"\n", game.Position().String(), name)
	}
}

func TestAWatcherSeesEachChosenCellBeforeItOpens(t *testing.T) {
	layout, err := board.NewLayout(1, 5, []board.Cell{{0, 3}})
	require.NoError(t, err)
	var game board.Game
	var seen []string
	game.Reset(layout, board.Start{Rule: board.None})
	game.OpenWatched([]board.Cell{{0, 0}, {0, 1}, {0, 3}}, func(c board.Cell) { seen = append(seen, fmt.Sprint(c, game.Position())) })
	assert.Equal(t, []string{"(0, 0) ?????\n", "(0, 3) 001??\n"}, seen)
}

func TestThePlayerIsToldTheRulesOwnCell(t *testing.T) {
	var game board.Game
	for rule, want := range map[board.Rule]board.Cell{board.Contest: {8, 15}, board.None: {-1, -1}, board.Safe: {0, 0}} {
		game.Reset(boardtest.Deal(board.Presets()[2], 1), board.Start{Rule: rule})
		assert.Equal(t, board.Start{Rule: rule, Cell: want}, game.Position().Start())
	}
}

// reachable spells out all that v leads to, the spare capacity of slices included.
func reachable(t *testing.T, v reflect.Value) (parts []string) {
	t.Helper()
	switch {
	case v.Kind() == reflect.Pointer:
		return reachable(t, v.Elem())
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			parts = append(parts, reachable(t, v.Field(i))...)
		}
		return parts
	case v.Kind() == reflect.Slice:
		for _, item := range v.Slice(0, v.Cap()).Seq2() {
			parts = append(parts, reachable(t, item)...)
		}
		return parts
	}
	require.True(t, v.CanInt() || v.CanUint() || v.Kind() == reflect.Bool, "a %v may lead to the mines", v.Type())
	return []string{fmt.Sprint(v)}
}

func TestAPositionHoldsNothingThatTellsLayoutsApart(t *testing.T) {
	var seen [2][]string
	for i, mines := range [2][]board.Cell{{{0, 0}, {3, 3}}, {{2, 2}, {0, 3}}} {
		layout, err := board.NewLayout(4, 4, mines)
		require.NoError(t, err)
		var game board.Game
		game.Reset(layout, board.Start{Rule: board.None})
		game.Open(board.Cell{1, 1})
		seen[i] = reachable(t, reflect.ValueOf(game.Position()))
	}
	assert.Greater(t, len(seen[0]), 16)
	assert.Equal(t, seen[0], seen[1])
}

// BenchmarkOpen wins a game, from Reset on, with one answer.
func BenchmarkOpen(b *testing.B) {
	for _, preset := range board.Presets() {
		b.Run(preset.Name(), func(b *testing.B) {
			var game board.Game
			layout := boardtest.Deal(preset, 1)
			safe := slices.DeleteFunc(slices.Collect(preset.Size().Cells()), layout.Mine)
			b.ReportAllocs()
			for b.Loop() {
				game.Reset(layout, preset.Start())
				game.Open(safe...)
			}
		})
	}
}

func TestAGameGoesOnFromAPositionAsIfItHadBeenPlayed(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 200 {
		layout := boardtest.Small(t, random, 30)
		cells := slices.Collect(layout.Size().Cells())
		var played, resumed board.Game
		played.Reset(layout, board.Start{Rule: board.None})
		played.Open(boardtest.SafeCells(random, layout)[0])
		require.NoError(t, resumed.ResetTo(played.Position(), layout))
		require.NoError(t, resumed.ResetTo(resumed.Position(), layout))
		for range 3 {
			cell := cells[random.IntN(len(cells))]
			require.Equal(t, played.Open(cell), resumed.Open(cell))
			require.Equal(t, played.Position().String(), resumed.Position().String())
		}
	}
}

func TestAGameRefusesALayoutThatDoesNotFitItsPosition(t *testing.T) {
	withMine := func(width, col int) board.Layout {
		layout, err := board.NewLayout(1, width, []board.Cell{{Col: col}})
		require.NoError(t, err)
		return layout
	}
	position, err := boardtest.Position(t, 1, "?1??").WithStart(board.Start{Rule: board.Safe})
	require.NoError(t, err)
	var game board.Game
	require.NoError(t, game.ResetTo(position, withMine(4, 2)))
	assert.ErrorContains(t, game.ResetTo(position, withMine(4, 0)), "which the start rule keeps safe")
	assert.ErrorContains(t, game.ResetTo(position, withMine(4, 1)), "does not fit the 1 at (0, 1)")
	assert.ErrorContains(t, game.ResetTo(position, withMine(4, 3)), "does not fit the 1 at (0, 1)")
	assert.ErrorContains(t, game.ResetTo(position, withMine(5, 2)), "another size")
	assert.Error(t, game.ResetTo(board.Position{}, withMine(4, 2)))
	assert.Equal(t, board.Win, game.Open(board.Cell{Col: 0}, board.Cell{Col: 3}))
}

func TestTheZeroPositionTakesNoStart(t *testing.T) {
	_, err := board.Position{}.WithStart(board.Start{Rule: board.Safe})
	assert.ErrorContains(t, err, "there is no position")
}

func ExampleGame_ResetTo() {
	position, _ := board.NewPosition([][]int{{board.Closed, 1, board.Closed, board.Closed}}, 1)
	layout, _ := board.NewLayout(1, 4, []board.Cell{{Row: 0, Col: 0}})
	var game board.Game
	if err := game.ResetTo(position, layout); err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.Open(board.Cell{Row: 0, Col: 3}))
	fmt.Print(game.Position())
	// Output:
	// win
	// ?100
}

func ExamplePosition_WithStart() {
	position, _ := board.NewPosition([][]int{{board.Closed, 1, board.Closed, board.Closed}}, 1)
	position, err := position.WithStart(board.Start{Rule: board.Opening, Cell: board.Cell{Row: 0, Col: 2}})
	fmt.Println(position.Guaranteed(), err)
	// Output: [(0, 2) (0, 3)] <nil>
}

package moves_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/boards/source"
	"github.com/sweeplab/sweeplab/internal/store/moves"
	"github.com/sweeplab/sweeplab/internal/store/runfolder"
)

// small has these numbers and mines, in cells 0 to 11:
//
//   - 1  0  0
//     2  2  1  0
//     1  *  1  0
func small(tb testing.TB) *board.Board {
	tb.Helper()
	layout, err := board.NewLayout(3, 4, []board.Cell{{Row: 0, Col: 0}, {Row: 2, Col: 1}})
	require.NoError(tb, err)
	list, err := source.NewList("file:small", []source.File{{Name: "small.txt", Layout: layout}})
	require.NoError(tb, err)
	b, err := list.Board(board.Start{Rule: board.None})
	require.NoError(tb, err)
	return &b
}

func TestCellsGiveTheResultThatWasWorkedOutByHand(t *testing.T) {
	for cells, want := range map[string]string{
		"3 4+8":      "win with 10 cells opened in 3 moves",
		"  3   4+8 ": "win with 10 cells opened in 3 moves",
		"4+8+3+2+11": "win with 10 cells opened in 3 moves",
		"3+2+7 9":    "mine with 8 cells opened in 2 moves",
		"4+0+8":      "mine with 1 cell opened in 2 moves",
		"0":          "mine with 0 cells opened in 1 move",
		"4 8+-1":     "invalid with 2 cells opened in 3 moves",
		"3 2":        "reopened with 8 cells opened in 2 moves",
		"3 4+2":      "reopened with 9 cells opened in 3 moves",
		"4+4 8":      "timeout with 2 cells opened in 2 moves",
		"":           "timeout with 0 cells opened in 0 moves",
	} {
		played, err := new(moves.Player).Play(small(t), runfolder.Row{Cells: cells, Outcome: board.Timeout}, false)
		require.NoError(t, err, cells)
		assert.Equal(t, want, played.Result(), cells)
	}
}

func TestImpossibleCellsAreRefusedWithTheCause(t *testing.T) {
	for cells, want := range map[string]string{
		"3 12":    "cell 12 is off the board, whose cells are 0 to 11",
		"-2":      "cell -2 is off the board",
		"3 4+":    `"" is not a cell`,
		"3;4":     `"3;4" is not a cell`,
		"0 3":     "move 1 hit a mine, but more cells follow",
		"0+-1":    "move 1 hit a mine, but more cells follow",
		"3 4+8+0": "move 3 won the game, but more cells follow",
		"3 4 8 2": "move 3 won the game, but more cells follow",
		"3 2 4 8": "move 2 chose a cell that was open already, but more cells follow",
		"-1 3":    "move 1 was invalid, but more cells follow",
		"3 4":     "the cells end after 2 moves, with the game neither won nor lost",
	} {
		_, err := new(moves.Player).Play(small(t), runfolder.Row{Cells: cells}, true)
		assert.ErrorContains(t, err, want, cells)
	}
}

func TestAnyGameComesBackFromItsCells(t *testing.T) {
	random, endings := rand.New(rand.NewPCG(1, 2)), map[board.Outcome]int{}
	for seed := range int64(3000) {
		b, err := board.Parse("4x6_3", board.Start{Rule: board.Safe, Any: seed%2 == 0})
		require.NoError(t, err)
		var game, plain board.Game
		var recorder moves.Recorder
		game.Deal(b, seed+1)
		plain.Deal(b, seed+1)
		outcome := board.Playing
		for outcome == board.Playing {
			answer := make([]board.Cell, random.IntN(30)%5+random.IntN(2))
			for i := range answer {
				answer[i] = board.Cell{Row: random.IntN(41) / 10, Col: random.IntN(6)}
			}
			outcome = recorder.Open(&game, answer, nil)
			require.Equal(t, plain.Open(answer...), outcome)
		}
		endings[outcome]++
		played, transcript, err := moves.Transcript(&b, runfolder.Row{Place: runfolder.Place{Seed: seed + 1}, Cells: recorder.String()})
		require.NoError(t, err, recorder.String())
		require.NoError(t, moves.CheckResult(&runfolder.Row{Outcome: outcome, Opened: plain.Position().Opened(), Moves: plain.Moves()}, &played))
		require.Equal(t, plain.Position().String(), transcript.After(1000).String())
		require.Equal(t, plain.Layout(), transcript.Layout)
	}
	assert.Len(t, endings, 4, "every ending that moves can have")
}

func TestADifferenceNamesItsMove(t *testing.T) {
	assert.Empty(t, moves.Difference("3 4+8", "3+4 8"))
	assert.Equal(t, "move 2 is stored as cell 4, and replays as 8", moves.Difference("3 4+8", "3 8+4"))
	assert.Equal(t, "move 2 is stored as cell none, and replays as 8", moves.Difference("3", "3 8"))
}

// FuzzCells holds whatever is accepted to the referee's own account of the same answers.
func FuzzCells(f *testing.F) {
	for _, cells := range []string{"3 4+8", "4 8+-1", "3 4+2", "4+4 8", "3 12", "+ +", "99999999999999999999"} {
		f.Add(cells)
	}
	b := small(f)
	f.Fuzz(func(t *testing.T, cells string) {
		played, transcript, err := moves.Transcript(b, runfolder.Row{Cells: cells, Outcome: board.Crash})
		if err != nil {
			return
		}
		var game board.Game
		game.Reset(transcript.Layout, transcript.Start)
		refereed := runfolder.Row{Outcome: board.Crash}
		for _, answer := range transcript.Answers {
			require.Equal(t, board.Crash, refereed.Outcome, "an answer follows the end")
			if outcome := game.Open(answer...); outcome != board.Playing {
				refereed.Outcome = outcome
			}
		}
		refereed.Opened, refereed.Moves = game.Position().Opened(), game.Moves()
		require.NoError(t, moves.CheckResult(&refereed, &played))
	})
}

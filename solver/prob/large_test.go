package prob_test

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/solver"
	"github.com/sweeplab/sweeplab/solver/csp"
	"github.com/sweeplab/sweeplab/solver/prob"
)

// sparse returns a closed board with a few clues on it.
func sparse(tb testing.TB, size board.Size, clues map[board.Cell]int) board.Position {
	tb.Helper()
	rows := make([][]int, size.Height)
	for row := range rows {
		rows[row] = slices.Repeat([]int{board.Closed}, size.Width)
	}
	for cell, number := range clues {
		rows[cell.Row][cell.Col] = number
	}
	position, err := board.NewPosition(rows, size.Mines)
	require.NoError(tb, err)
	return position
}

// requireSums checks that the probabilities add up to every clue, and to the board's mines.
func requireSums(t *testing.T, position board.Position, odds *prob.Odds) {
	t.Helper()
	size, total := position.Size(), 0.0
	for cell := range size.Cells() {
		total += odds.Mine(cell)
		if number := position.Number(cell); number != board.Closed {
			sum := 0.0
			for next := range size.Neighbours(cell) {
				sum += odds.Mine(next)
			}
			require.InDelta(t, number, sum, 1e-9, "around %v", cell)
		}
	}
	require.InEpsilon(t, size.Mines, total, 1e-9)
}

// Two 1s with a gap between them have one mine on their 3 shared cells, or two on
// their own in 25 ways. With many such pairs the truth is a sum of big integers.
func TestCountsFarPastAFloat64(t *testing.T) {
	const side, pairs = 100, 25 * 16
	const interior = side*side - 15*pairs
	clues := map[board.Cell]int{}
	for n := range pairs {
		row, col := 1+4*(n/16), 1+6*(n%16)
		clues[board.Cell{Row: row, Col: col}], clues[board.Cell{Row: row, Col: col + 2}] = 1, 1
	}
	power := func(base, exponent int64) *big.Int {
		return new(big.Int).Exp(big.NewInt(base), big.NewInt(exponent), nil)
	}
	// The extreme mine counts allow only the weights that are least likely otherwise.
	for _, mines := range []int64{pairs + 1, 2000, interior + 2*pairs - 1} {
		layouts, shared := new(big.Int), new(big.Int)
		for apart := max(0, mines-pairs-interior); apart <= min(pairs, mines-pairs); apart++ {
			ways := new(big.Int).Binomial(pairs, apart)
			ways.Mul(ways, power(25, apart)).Mul(ways, power(3, pairs-apart))
			ways.Mul(ways, new(big.Int).Binomial(interior, mines-pairs-apart))
			layouts.Add(layouts, ways)
			shared.Add(shared, ways.Mul(ways, big.NewInt(pairs-apart)))
		}
		want, _ := new(big.Rat).SetFrac(shared, layouts.Mul(layouts, big.NewInt(3*pairs))).Float64()

		position := sparse(t, board.Size{Height: side, Width: side, Mines: int(mines)}, clues)
		odds, err := prob.Analyze(position)
		require.NoError(t, err)
		assert.InEpsilon(t, want, odds.Mine(board.Cell{Row: 1, Col: 2}), 1e-10, "%d mines", mines)
		requireSums(t, position, odds)
	}
}

// A winding chain of 4s is one component with thousands of bits of solutions.
func TestOneComponentFarPastAFloat64(t *testing.T) {
	const turns = 4
	clues := map[board.Cell]int{}
	for turn := range turns {
		for col := 1; col < 255; col += 2 {
			clues[board.Cell{Row: 1 + 4*turn, Col: col}] = 4
		}
		clues[board.Cell{Row: 3 + 4*turn, Col: 1 + 252*(turn%2)}] = 4
	}
	position := sparse(t, board.Size{Height: 256, Width: 256, Mines: 2000}, clues)
	odds, err := prob.Analyze(position)
	require.NoError(t, err)
	requireSums(t, position, odds)
	for cell := range position.Size().Cells() {
		if position.Number(cell) == board.Closed {
			require.True(t, 0 < odds.Mine(cell) && odds.Mine(cell) < 1, "%v is not certain", cell)
		}
	}
}

func TestAPatternIsProvedEvenInATangle(t *testing.T) {
	size := board.Size{Height: 81, Width: 81, Mines: 2000}
	clues := map[board.Cell]int{{Row: 1, Col: 0}: 1, {Row: 1, Col: 1}: 1}
	for cell := range size.Cells() {
		if cell.Row%2 == 1 && cell.Col%2 == 1 && clues[cell] == 0 {
			clues[cell] = 3
		}
	}
	odds, err := prob.Analyze(sparse(t, size, clues))
	require.NoError(t, err)
	require.False(t, odds.Exact())
	assert.Equal(t, []board.Cell{{Row: 0, Col: 2}, {Row: 1, Col: 2}, {Row: 2, Col: 2}}, odds.Safest())
	assert.Equal(t, 3, odds.SafeCount())
}

func lattice(tb testing.TB, height, width int) board.Position {
	tb.Helper()
	size, clues := board.Size{Height: height, Width: width, Mines: height * width / 3}, map[board.Cell]int{}
	for cell := range size.Cells() {
		if cell.Row%2 == 1 && cell.Col%2 == 1 {
			clues[cell] = 3
		}
	}
	return sparse(tb, size, clues)
}

func TestALatticeIsCountedAlongItsLength(t *testing.T) {
	for _, position := range []board.Position{lattice(t, 9, 41), lattice(t, 41, 9)} {
		odds, err := prob.Analyze(position)
		require.NoError(t, err)
		require.True(t, odds.Exact())
		requireSums(t, position, odds)
	}
}

func TestAnEstimateIsNeverTakenForAProof(t *testing.T) {
	position, middle := lattice(t, 71, 71), board.Cell{Row: 36, Col: 36}
	var odds *prob.Odds
	answer, err := prob.NewSolver(func(turn prob.Turn) board.Cell {
		odds = turn.Odds
		return middle
	}).Choose(solver.Turn{Position: position})
	require.NoError(t, err)
	assert.Equal(t, solver.Answer{Cells: []board.Cell{middle}, Estimated: true}, answer)
	assert.False(t, odds.Exact())
	assert.True(t, math.IsNaN(odds.Layouts()))
	total := 0.0
	for cell := range position.Size().Cells() {
		total += odds.Mine(cell)
		require.True(t, position.Number(cell) != board.Closed || 0 < odds.Mine(cell) && odds.Mine(cell) < 1, "%v is not certain", cell)
	}
	assert.InEpsilon(t, position.Size().Mines, total, 0.01)

	_, err = new(prob.Engine).Mine(position, middle)
	require.ErrorIs(t, err, csp.ErrTooWide)
	_, err = odds.Sample(rand.New(rand.NewPCG(1, 1)))
	require.ErrorIs(t, err, csp.ErrTooWide)
	_, _, err = new(prob.WhatIf).Suppose(odds, middle, 2)
	require.ErrorIs(t, err, csp.ErrTooWide)
}

func BenchmarkLattice(b *testing.B) {
	for name, position := range map[string]board.Position{"counted": lattice(b, 7, 21), "estimated": lattice(b, 256, 256)} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, err := prob.Analyze(position)
				require.NoError(b, err)
			}
		})
	}
}

// This program is the sweeplab command with the strategy "deeper", which looks one move ahead
// and plays endgames perfectly. docs/solvers/stronger.md builds it step by step.
//
//	go run . compare deeper pseq --board expert --audit
package main

import (
	"github.com/sweeplab/sweeplab"
	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/solver"
	"github.com/sweeplab/sweeplab/solver/prob"
	"github.com/sweeplab/sweeplab/solver/value"
)

func main() {
	sweeplab.Main(prob.Guesser{
		Name: "deeper", Revision: 1, Guess: guess,
		Params: []solver.Param{
			solver.Bool("endgame", "play perfectly where few layouts are left", true),
			solver.Bool("lookahead", "rate each guess by the position that follows", true),
			solver.Float("progress", "the bonus for a guess that leaves a safe cell", 0.0145, 0, 0.5),
			solver.Float("second", "how much the second safest cell counts beside the safest", 0.573, 0, 1),
		},
	}.Strategy())
}

// endgame gives up after about 20 ms, counted in steps so that every machine plays the same.
var endgame = value.Endgame{Objective: value.Win, Layouts: 5000, Work: 10_000_000}

func guess(turn prob.Turn) board.Cell {
	if turn.Settings.Bool("endgame") {
		if best, err := endgame.Best(turn.Odds); err == nil {
			return best.Cell
		}
	}
	if turn.Settings.Bool("lookahead") {
		return lookAhead(turn)
	}
	return turn.Odds.Safest()[0]
}

// lookAhead returns the guess with the highest rating.
func lookAhead(turn prob.Turn) board.Cell {
	r := rater{Turn: turn, progress: turn.Settings.Float("progress"), second: turn.Settings.Float("second")}
	best := turn.Odds.Safest()[0]
	bestRating := r.rate(best)
	for cell := range turn.Position.Size().Cells() {
		mostPossible := (1 - turn.Odds.Mine(cell)) * (1 + r.progress)
		if turn.Position.Number(cell) != board.Closed || mostPossible <= bestRating || isRemote(turn, cell) {
			continue
		}
		if rating := r.rate(cell); rating > bestRating {
			best, bestRating = cell, rating
		}
	}
	return best
}

type rater struct {
	prob.Turn
	progress, second float64
	whatIf           prob.WhatIf
}

// rate returns the chance to survive both a guess and the move after it, with a bonus where that move is safe.
// Each product is converted before it is added, or some processors would round the two as one.
func (r *rater) rate(cell board.Cell) (rating float64) {
	for number := range 9 {
		chance, after, err := r.whatIf.Suppose(r.Odds, cell, number)
		switch {
		case err != nil || chance == 0: // a number that is too hard to count earns nothing
		case after.SafeCount() > 0:
			rating += float64(chance * (1 + r.progress))
		default:
			rating += float64(chance * (1 - r.nextRisk(after)))
		}
	}
	return rating
}

// nextRisk blends the two lowest risks, since one good guess is often followed by another guess.
func (r *rater) nextRisk(after *prob.Odds) float64 {
	lowest, second := 1.0, 1.0
	for cell := range r.Position.Size().Cells() {
		if risk := after.Mine(cell); risk > 0 && risk < second {
			lowest, second = min(lowest, risk), max(lowest, risk)
		}
	}
	return lowest + float64(r.second*(second-lowest))
}

// isRemote reports whether a cell is neither near a clue nor in a corner, and so unlikely to tell much.
func isRemote(turn prob.Turn, cell board.Cell) bool {
	for row := cell.Row - 2; row <= cell.Row+2; row++ {
		for col := cell.Col - 2; col <= cell.Col+2; col++ {
			if turn.Position.Number(board.Cell{Row: row, Col: col}) != board.Closed {
				return false
			}
		}
	}
	return turn.Odds.UndecidedAround(cell) > 3
}

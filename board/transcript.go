package board

import "iter"

// Transcript is a whole game as plain data, whoever played it. [Game.Replay] walks through it.
type Transcript struct {
	Layout Layout
	// Start has the cell that was opened first, if any cell was allowed.
	Start Start
	// Answers are those that came in time, as they were given.
	Answers [][]Cell
	// Outcome is Playing while the game goes on. Only a Timeout and a Crash do not follow from the answers.
	Outcome Outcome
}

// Move is a cell of a transcript that is about to be opened.
type Move struct {
	Cell Cell
	// Answer is the index of the answer that has it, and First says that it begins that answer.
	Answer int
	First  bool
}

// Replay resets the game to the beginning of a transcript, and returns its moves: the cells
// that are opened, the fatal one included, but none that is skipped or illegal. The game stands
// before each move while the loop's body runs, and stays there if the loop is left.
func (g *Game) Replay(t Transcript) iter.Seq[Move] {
	g.Reset(t.Layout, t.Start)
	return func(yield func(Move) bool) {
		for answer, cells := range t.Answers {
			legal, fault := g.legalPrefix(cells)
			for n, cell := range legal {
				if g.outcome != Playing || g.Position().Number(cell) != Closed {
					continue
				}
				if !yield(Move{Cell: cell, Answer: answer, First: n == 0}) {
					return
				}
				g.Open(cell)
			}
			if fault != Playing {
				g.Open(cells[len(legal):]...)
			}
		}
	}
}

// After returns the position after so many moves, or the last one if the game has fewer.
func (t Transcript) After(moves int) Position {
	var game Game
	for range game.Replay(t) {
		if game.Moves() == moves {
			break
		}
	}
	return game.Position()
}

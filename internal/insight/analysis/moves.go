package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/engine/endgame"
	"github.com/sweeplab/sweeplab/internal/engine/frontier"
	"github.com/sweeplab/sweeplab/internal/engine/grid"
	"github.com/sweeplab/sweeplab/internal/engine/guess"
	"github.com/sweeplab/sweeplab/internal/engine/odds"
	"github.com/sweeplab/sweeplab/internal/engine/playout"
	"github.com/sweeplab/sweeplab/internal/store/stats"
)

// Question says which moves to look for, and how hard.
type Question struct {
	Objective guess.Objective
	// Moves is the most to list.
	Moves int
	// Prove is the number of layouts up to which a proof gets all the work it may need.
	Prove int
	// Games is how many to play for each estimate, or 0 for as many as are quick.
	Games int
}

// DefaultQuestion is what analyze and the page ask, unless the user says otherwise.
var DefaultQuestion = Question{Objective: guess.Win, Moves: 3, Prove: DefaultProve}

// Verdict is how a move compares with the first of the best moves, which has none itself.
type Verdict string

// The verdicts. More games change none but Tied, which also stands for a move that they cannot tell apart yet.
const (
	Tied   Verdict = "tied"
	Worse  Verdict = "worse"
	Better Verdict = "better"
)

// Move is a cell to open, and what the game is worth if it is opened next.
type Move struct {
	Cell board.Cell
	Risk float64
	// Value is the chance to win, or the expected final share of safe cells opened.
	// If it is Proved it is that of perfect play, and its interval has no width.
	// Otherwise it is an estimate, from so many Games, of what package playout gets.
	// Where the position or a game from it is too tangled to count, it has no games, and the value of losing at once.
	Value  stats.Interval
	Proved bool
	Games  int
	// Optimal says that the value is proved, and that no move has a higher one.
	Optimal bool
	Verdict Verdict
	// Work is what the games took, of all the moves that were estimated together.
	Work int
}

// Moves returns the best moves, the best first: none if the game is won, and
// one if a cell is safe, since no move is better than any safe one. Unless they are proved, their order is that
// of the strategy search, whose ratings are finer than thousands of games. So it does not depend on the games.
func (a *Analysis) Moves(ctx context.Context, q Question) ([]Move, error) {
	if a.Won() {
		return nil, nil
	}
	if moves := a.provedMoves(ctx, q); len(moves) > 0 {
		return moves, nil
	}
	cells, err := a.candidates(q.Objective, q.Moves)
	if err != nil {
		return nil, err
	}
	return a.estimate(ctx, q, cells)
}

// Values returns what some cells are worth, beside the best moves, which must be those of the question.
func (a *Analysis) Values(ctx context.Context, q Question, cells []board.Cell, best []Move) ([]Move, error) {
	for _, cell := range cells {
		switch size := a.Position.Size(); {
		case !size.Contains(cell):
			return nil, fmt.Errorf("%v is off the board: use a row below %d and a column below %d", cell, size.Height, size.Width)
		case a.Position.Number(cell) != board.Closed:
			return nil, fmt.Errorf("%v is open already: name a closed cell", cell)
		case a.Won():
			return nil, ErrWon
		}
	}
	if len(cells) == 0 {
		return nil, nil
	}
	first := best[0]
	var moves []Move
	if first.Proved {
		values := a.ProveClicks(ctx, q, slices.Collect(slices.Chunk(cells, 1))...)
		for n, value := range values {
			moves = append(moves, a.provedMove(cells[n], value, first))
		}
	}
	if moves != nil {
		return moves, nil
	}
	q.Games = cmp.Or(q.Games, first.Games) // so that a move has one value, wherever it is listed
	moves, err := a.estimate(ctx, q, a.indices(append([]board.Cell{first.Cell}, cells...)))
	if err != nil {
		return nil, err
	}
	for n := range moves {
		if first.Proved && moves[n].Verdict == Better { // only than the quick play after the first
			moves[n].Verdict = Tied
		}
	}
	return moves[1:], nil
}

// rounding is far less than proved values can differ by.
const rounding = 1e-13

func newRandom() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

const (
	// The estimates of a question share quickWork, or slowWork where that gives fewer than fewGames each.
	quickWork, slowWork = 25 * odds.Millisecond, odds.Second
	fewGames, manyGames = 20, 2000
)

// estimate values some first moves on the same layouts, and sets the others against the first. More games
// begin with the same layouts, and the test is a sequential one, so they keep every verdict of fewer.
func (a *Analysis) estimate(ctx context.Context, q Question, firsts []grid.Index) ([]Move, error) {
	player, err := playout.New(guess.At(q.Objective, 0))
	if err != nil {
		return nil, err
	}
	results, leads := make([]stats.Sample, len(firsts)), make([]stats.Sample, len(firsts))
	verdicts, worths := slices.Repeat([]Verdict{Tied}, len(firsts)), make([]float64, len(firsts))
	games, work, look := 0, 0, stats.NextLook(1)
	for random := newRandom(); a.Exact && !enough(q.Games, games, work) && ctx.Err() == nil; {
		spent, err := player.Play(&a.table, firsts, random.Uint64(), worths)
		if err != nil { // the other games alone would be a biased sample
			games, verdicts = 0, slices.Repeat([]Verdict{Tied}, len(firsts))
			break
		}
		work += spent
		games++
		for n, worth := range worths {
			results[n].Add(worth)
			leads[n].Add(worth - worths[0])
			if int64(games) == look && verdicts[n] == Tied {
				verdicts[n] = verdictOn(leads[n], a.table.Risk(firsts[0]))
			}
		}
		if int64(games) == look {
			look = stats.NextLook(look + 1)
		}
	}
	moves := make([]Move, len(firsts))
	for n, i := range firsts {
		worst, best := player.Bounds(&a.table, i)
		m := Move{Cell: a.state.Cell(i), Risk: a.table.Risk(i), Value: stats.Interval{Value: worst, Low: worst, High: best}, Verdict: verdicts[n], Work: work}
		switch {
		case a.Exact && a.state.Status(i) == frontier.Mine:
			m.Proved, m.Verdict = true, Worse
		case games > 0:
			m.Value, m.Games = results[n].Mean(worst, best).Interval(), games
		}
		if i == firsts[0] {
			m.Verdict = ""
		}
		moves[n] = m
	}
	return moves, ctx.Err()
}

// enough says when to stop, given the games that are wanted, or 0 for as many as are quick.
func enough(wanted, games, work int) bool {
	if wanted > 0 {
		return games == wanted
	}
	return games == manyGames || work > slowWork || games >= fewGames && work > quickWork
}

// verdictOn takes a move's leads over the first, and the first's risk. Nothing is better than a safe cell.
func verdictOn(leads stats.Sample, firstRisk float64) Verdict {
	const alpha = 0.05
	switch limits := leads.Mean(-1, 1).Sequential(alpha); {
	case limits.High < 0:
		return Worse
	case limits.Low > 0 && firstRisk > 0:
		return Better
	}
	return Tied
}

// ErrWon says that there is no move left to make.
var ErrWon = errors.New("the game is won")

// Hint returns a good move quickly, with no value and no proof: a safe cell if
// there is one, and otherwise the guess of the strategy search.
func (a *Analysis) Hint(objective guess.Objective) (board.Cell, error) {
	if a.Won() {
		return board.Cell{}, ErrWon
	}
	cells, err := a.candidates(objective, 1)
	if err != nil {
		return board.Cell{}, err
	}
	return a.state.Cell(cells[0]), nil
}

// firstSafe returns the safe cell that was found first, which has the simplest proof.
func (a *Analysis) firstSafe() (grid.Index, bool) {
	for i := range a.state.Safe {
		return i, true
	}
	return 0, false
}

// candidates returns a safe cell alone, or else search's guess and then the next best by its ratings.
func (a *Analysis) candidates(objective guess.Objective, most int) ([]grid.Index, error) {
	if i, ok := a.firstSafe(); ok {
		return []grid.Index{i}, nil
	}
	guesser, err := playout.NewGuesser(guess.At(objective, guess.DefaultEffort))
	if err != nil {
		return nil, err
	}
	choice, err := guesser.Rate(&a.table, 0)
	cells := []grid.Index{choice.Cell}
	if err != nil || most == 1 || !a.Exact {
		return cells, err
	}
	ranker := &guesser.Chooser.Ranker
	if err := ranker.Survey(&a.table); err != nil {
		return nil, err
	}
	// Those that it cannot afford to rate keep their places.
	others := ranker.Candidates()
	_, _ = ranker.Rate(guess.Static, others)
	others = others[:min(len(others), 2*most)]
	_, _ = ranker.Rate(guess.OneMove, others)
	for _, other := range others {
		if other.Cell != choice.Cell && len(cells) < most {
			cells = append(cells, other.Cell)
		}
	}
	return cells, nil
}

// DefaultProve is the number of layouts up to which the best move is proved, unless more is asked for.
const DefaultProve = endgame.UsualLayouts

func (a *Analysis) provedMoves(ctx context.Context, q Question) (moves []Move) {
	prover, options := a.prover(ctx, q)
	if prover == nil {
		return nil
	}
	for _, m := range prover.Best(options, q.Moves) {
		cell := a.state.Cell(m.Cell)
		first := Move{Cell: cell, Value: stats.Interval{Value: m.Value}}
		if moves != nil {
			first = moves[0]
		}
		moves = append(moves, a.provedMove(cell, m.Value, first))
	}
	return moves
}

// provedMove sets a move against the first, which is proved best.
func (a *Analysis) provedMove(cell board.Cell, value float64, first Move) Move {
	m := Move{Cell: cell, Risk: a.Risk(cell), Value: stats.Interval{Value: value, Low: value, High: value}, Proved: true}
	m.Optimal = first.Value.Value-value < rounding
	if !m.Optimal {
		m.Verdict = Worse
	} else if cell != first.Cell {
		m.Verdict = Tied
	}
	return m
}

// prover returns nil if the position is too large to search.
func (a *Analysis) prover(ctx context.Context, q Question) (*endgame.Prover, endgame.Options) {
	const tryBeyond, tryWork, tryFaces = 10, 1 << 22, 1 << 19 // many larger positions are easy, so they get a short try
	options := endgame.Options{Score: q.Objective == guess.Score, Stop: func() bool { return ctx.Err() != nil }}
	if !a.Exact {
		return nil, options
	}
	prover := new(endgame.Prover)
	switch layouts, faces := prover.Take(&a.table); {
	case faces == 0:
	case layouts <= float64(q.Prove) && faces <= endgame.MostFaces:
		options.Work = endgame.AmpleWork(q.Prove)
	case layouts <= tryBeyond*float64(q.Prove) && faces <= tryFaces:
		options.Work = tryWork
	default:
		return nil, options
	}
	return prover, options
}

package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/lists"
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

// Move is a cell to open, and what the game is worth if it is opened next.
type Move struct {
	Cell board.Cell
	Risk float64
	// Value is the chance to win, or the expected final share of safe cells opened.
	// If it is Proved it is that of perfect play, and its interval has no width.
	// Otherwise it is an estimate, from so many Games, of what package playout gets.
	// A position that is not exact has no games, and the value of losing at once.
	Value  stats.Interval
	Proved bool
	Games  int
	// Optimal says that the value is proved, and that no move has a higher one.
	Optimal bool
}

// Moves returns the best moves, the best first: none if the game is won, and
// one if a cell is safe, since no move is better than any safe one.
func (a *Analysis) Moves(ctx context.Context, q Question) ([]Move, error) {
	if a.Won() {
		return nil, nil
	}
	if moves := a.provedMoves(ctx, q); len(moves) > 0 {
		return moves, nil
	}
	return a.estimatedMoves(ctx, q)
}

// Values returns what some cells are worth, beside the best moves, which must be those of the question, if any.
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
	if len(cells) > 0 && (best == nil || best[0].Proved) {
		if moves := a.Prove(ctx, q, cells...); moves != nil {
			for n := range moves {
				moves[n].Optimal = best != nil && best[0].Value.Value-moves[n].Value.Value < rounding
			}
			return moves, nil
		}
	}
	player, err := playout.New(guess.At(q.Objective, 0))
	if err != nil {
		return nil, err
	}
	return lists.Map(cells, func(cell board.Cell) Move {
		if n := slices.IndexFunc(best, func(m Move) bool { return m.Cell == cell }); n >= 0 {
			return best[n]
		}
		return a.estimate(ctx, player, newRandom(), a.state.Index(cell), q.Games, 1/float64(len(cells)+1))
	}), ctx.Err()
}

// Cost returns what a closed cell is worth less than the best move, and that move. Unless the
// move is proved, that is an estimate from the question's games of each, on the same layouts.
func (a *Analysis) Cost(ctx context.Context, q Question, cell board.Cell) (cost stats.Interval, best Move, err error) {
	if !a.Exact {
		return cost, best, frontier.ErrTooWide
	}
	q.Moves = 1
	if moves := a.provedMoves(ctx, q); len(moves) > 0 {
		if own := a.Prove(ctx, q, cell); own != nil {
			lost := max(0, moves[0].Value.Value-own[0].Value.Value)
			return stats.Interval{Value: lost, Low: lost, High: lost}, moves[0], nil
		}
	}
	cells, errCells := a.candidates(q.Objective, 1)
	player, err := playout.New(guess.At(q.Objective, 0))
	if err := cmp.Or(errCells, err); err != nil {
		return cost, best, err
	}
	best = Move{Cell: a.state.Cell(cells[0]), Risk: a.table.Risk(cells[0])}
	var costs stats.Sample
	for random, spent := newRandom(), 0; best.Cell != cell && best.Games < q.Games && spent < slowWork && ctx.Err() == nil; best.Games++ {
		var worths [2]float64
		spent += player.Play(&a.table, []grid.Index{cells[0], a.state.Index(cell)}, random.Uint64(), worths[:])
		costs.Add(worths[0] - worths[1])
	}
	if costs.N > 0 {
		cost = costs.Mean(-1, 1).Interval()
	}
	return cost, best, ctx.Err()
}

// rounding is far less than proved values can differ by.
const rounding = 1e-13

func newRandom() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

// estimatedMoves keeps the order of the strategy search, whose ratings are finer
// than a few hundred games, unless the games show that another move is better.
func (a *Analysis) estimatedMoves(ctx context.Context, q Question) ([]Move, error) {
	cells, err := a.candidates(q.Objective, q.Moves)
	if err != nil {
		return nil, err
	}
	player, err := playout.New(guess.At(q.Objective, 0))
	if err != nil {
		return nil, err
	}
	moves, random := make([]Move, len(cells)), newRandom()
	for n, i := range cells {
		// The first move gets twice the share of another.
		shares := 1
		if n == 0 {
			shares = 2
		}
		moves[n] = a.estimate(ctx, player, random, i, q.Games, float64(shares)/float64(len(cells)+1))
		if moves[n].Value.Low > moves[0].Value.High {
			moves[0], moves[n] = moves[n], moves[0]
		}
	}
	return moves, ctx.Err()
}

const (
	// All estimates share quickWork, or slowWork where that gives fewer than fewGames each.
	quickWork, slowWork = 25 * odds.Millisecond, odds.Second
	fewGames, manyGames = 20, 2000
)

// estimate values a first move by so many games or, if that is
// 0, by as many as its share of the work pays for.
func (a *Analysis) estimate(ctx context.Context, player *playout.Player, random *rand.Rand, first grid.Index, games int, share float64) Move {
	worst, best := player.Bounds(&a.table, first)
	move := Move{Cell: a.state.Cell(first), Risk: a.table.Risk(first), Value: stats.Interval{Value: worst, Low: worst, High: best}}
	move.Proved = a.Exact && a.state.Status(first) == frontier.Mine
	if move.Proved || !a.Exact {
		return move
	}
	var results stats.Sample
	for spent := 0.0; ctx.Err() == nil; {
		var worth [1]float64
		spent += float64(player.Play(&a.table, []grid.Index{first}, random.Uint64(), worth[:]))
		results.Add(worth[0])
		move.Games++
		if move.Games == games || games == 0 && (move.Games == manyGames || spent > share*slowWork || move.Games >= fewGames && spent > share*quickWork) {
			break
		}
	}
	move.Value = results.Mean(worst, best).Interval()
	return move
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
	choice, err := guesser.Choose(&a.table, 0)
	cells := []grid.Index{choice.Cell}
	if err != nil || most == 1 || !a.Exact {
		return cells, err
	}
	others := guesser.Chooser.Ranker.Candidates()
	others = others[:min(len(others), 2*most)]
	_, _ = guesser.Chooser.Ranker.Rate(guess.OneMove, others) // those it cannot afford keep their places
	for _, other := range others {
		if other.Cell != choice.Cell && len(cells) < most {
			cells = append(cells, other.Cell)
		}
	}
	return cells, nil
}

// DefaultProve is the number of layouts up to which the best move is proved, unless more is asked for.
const DefaultProve = 2000

// A proof's work is counted as package endgame counts it.
const (
	// workPerLayout is over ten times what the hardest position known needs.
	workPerLayout = 1 << 20
	mostFaces     = 1 << 26 // cells times layouts, which bounds the memory
	// Many larger positions are easy, so they get a short try.
	tryBeyond, tryWork, tryFaces = 10, 1 << 22, 1 << 19
)

func (a *Analysis) provedMoves(ctx context.Context, q Question) []Move {
	puzzle, options, ok := a.puzzle(ctx, q)
	if !ok {
		return nil
	}
	safe, hasSafe := a.firstSafe()
	if hasSafe {
		q.Moves = 1
	}
	ranking := []endgame.Result{{}} // with nothing undecided, nothing is lost
	if a.state.Undecided > 0 {
		ranking = new(endgame.Solver).Rank(puzzle, options, q.Moves)
	}
	return lists.Map(ranking, func(r endgame.Result) Move {
		if hasSafe {
			r.Cell = safe
		}
		move := a.provedMove(q.Objective, r.Cell, r.Loss)
		move.Optimal = r.Loss == ranking[0].Loss
		return move
	})
}

// Prove returns the values of some closed cells under perfect play, or nothing if the position is too large.
func (a *Analysis) Prove(ctx context.Context, q Question, cells ...board.Cell) []Move {
	puzzle, options, ok := a.puzzle(ctx, q)
	if !ok {
		return nil
	}
	firsts, losses := lists.Map(cells, a.state.Index), make([]float64, len(cells))
	if a.state.Undecided > 0 {
		losses = new(endgame.Solver).LossesAfter(puzzle, options, firsts)
	}
	stake := 1.0
	if q.Objective == guess.Score {
		stake = float64(a.state.Size.SafeCells() - a.Position.Opened())
	}
	var moves []Move
	for n, after := range losses {
		moves = append(moves, a.provedMove(q.Objective, firsts[n], min(stake, float64(stake*a.table.Risk(firsts[n]))+after)))
	}
	return moves
}

func (a *Analysis) provedMove(objective guess.Objective, i grid.Index, loss float64) Move {
	value := 1 - loss
	if objective == guess.Score {
		value = 1 - loss/float64(a.state.Size.SafeCells())
	}
	return Move{Cell: a.state.Cell(i), Risk: a.table.Risk(i), Value: stats.Interval{Value: value, Low: value, High: value}, Proved: true}
}

// puzzle lists the layouts, unless the position is too large to search.
func (a *Analysis) puzzle(ctx context.Context, q Question) (_ *endgame.Puzzle, _ endgame.Options, ok bool) {
	options := endgame.Options{Score: q.Objective == guess.Score, Stop: func() bool { return ctx.Err() != nil }}
	if !a.Exact || a.state.Undecided == 0 {
		return nil, options, a.Exact
	}
	telling := slices.DeleteFunc(a.having(frontier.Safe), func(i grid.Index) bool { return a.state.Around(i, frontier.Undecided) == 0 })
	cells := slices.Concat(telling, a.having(frontier.Undecided))
	slices.Sort(cells)
	layouts := math.Round(a.table.Layouts())
	switch faces := layouts * float64(len(cells)); {
	case layouts <= float64(q.Prove) && faces <= mostFaces:
		options.Work = workPerLayout * min(q.Prove, math.MaxInt/2/workPerLayout)
	case layouts <= tryBeyond*float64(q.Prove) && faces <= tryFaces:
		options.Work = tryWork
	default:
		return nil, options, false
	}
	var puzzle endgame.Puzzle
	puzzle.Reset(a.state.Shape, cells)
	a.table.EachLayout(puzzle.Add)
	return &puzzle, options, true
}

package analysis

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/engine/endgame"
	"github.com/sweeplab/sweeplab/internal/engine/frontier"
	"github.com/sweeplab/sweeplab/internal/engine/grid"
	"github.com/sweeplab/sweeplab/internal/engine/guess"
	"github.com/sweeplab/sweeplab/internal/engine/odds"
	"github.com/sweeplab/sweeplab/internal/engine/playout"
	"github.com/sweeplab/sweeplab/internal/run/stats"
)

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

func (a *Analysis) provedMoves(ctx context.Context, q Question) []Move {
	if !a.Exact {
		return nil
	}
	safe, hasSafe := a.firstSafe()
	ranking := []endgame.Result{{}} // with nothing undecided, nothing is lost
	if a.state.Undecided > 0 {
		if hasSafe {
			q.Moves = 1
		}
		ranking = a.rank(ctx, q)
	}
	var moves []Move
	for _, r := range ranking {
		if hasSafe {
			r.Cell = safe
		}
		value := 1 - r.Loss
		if q.Objective == guess.Score {
			value = 1 - r.Loss/float64(a.state.Size.SafeCells())
		}
		moves = append(moves, Move{
			Cell: a.state.Cell(r.Cell), Risk: a.table.Risk(r.Cell),
			Value: stats.Interval{Value: value, Low: value, High: value}, Proved: true, Optimal: r.Loss == ranking[0].Loss,
		})
	}
	return moves
}

// rank returns nothing if the position is too large to search.
func (a *Analysis) rank(ctx context.Context, q Question) []endgame.Result {
	telling := slices.DeleteFunc(a.having(frontier.Safe), func(i grid.Index) bool { return a.state.Around(i, frontier.Undecided) == 0 })
	cells := slices.Concat(telling, a.having(frontier.Undecided))
	slices.Sort(cells)
	layouts := math.Round(a.table.Layouts())
	options := endgame.Options{Score: q.Objective == guess.Score, Stop: func() bool { return ctx.Err() != nil }}
	switch faces := layouts * float64(len(cells)); {
	case layouts <= float64(q.Prove) && faces <= mostFaces:
		options.Work = workPerLayout * min(q.Prove, math.MaxInt/2/workPerLayout)
	case layouts <= tryBeyond*float64(q.Prove) && faces <= tryFaces:
		options.Work = tryWork
	default:
		return nil
	}
	var puzzle endgame.Puzzle
	puzzle.Reset(a.state.Shape, cells)
	a.table.EachLayout(puzzle.Add)
	return new(endgame.Solver).Rank(&puzzle, options, q.Moves)
}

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
	if !a.Exact {
		worst, best := player.Bounds(&a.table, cells[0])
		return []Move{{Cell: a.state.Cell(cells[0]), Risk: a.table.Risk(cells[0]), Value: stats.Interval{Value: worst, Low: worst, High: best}}}, nil
	}
	moves, random := make([]Move, len(cells)), rand.New(rand.NewPCG(1, 2))
	for n, i := range cells {
		// The first move gets twice the share of another.
		shares := 1
		if n == 0 {
			shares = 2
		}
		value, games := a.estimate(ctx, player, random, i, q.Games, float64(shares)/float64(len(cells)+1))
		moves[n] = Move{Cell: a.state.Cell(i), Risk: a.table.Risk(i), Value: value, Games: games}
		if value.Low > moves[0].Value.High {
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

// estimate returns the value of a first move from so many games or, if that is
// 0, from as many as its share of the work pays for.
func (a *Analysis) estimate(ctx context.Context, player *playout.Player, random *rand.Rand, first grid.Index, games int, share float64) (value stats.Interval, played int) {
	var results stats.Sample
	for spent := 0.0; ctx.Err() == nil; {
		var worth [1]float64
		work := player.Play(&a.table, []grid.Index{first}, random.Uint64(), worth[:])
		results.Add(worth[0])
		played, spent = played+1, spent+float64(work)
		if played == games || games == 0 && (played == manyGames || spent > share*slowWork || played >= fewGames && spent > share*quickWork) {
			break
		}
	}
	return results.Mean(player.Bounds(&a.table, first)).Interval(), played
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

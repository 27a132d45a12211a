package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/sweeplab/sweeplab/internal/base/lists"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/store/runfolder"
)

// ErrSolverChanged is in the error of a run that is not resumed, because a solver
// does not play its stored games as it did. See [Options.SameSolver].
var ErrSolverChanged = errors.New("the solver has changed")

// A spot check replays at least leastSpots games of each solver, and then more
// of the mostSpots hardest until spotTime has passed.
const (
	leastSpots = 10
	mostSpots  = 40_000
	spotTime   = 2 * time.Second
)

// SpotCheck fails unless the entrants include the run's solvers, and these play as they did.
// Files and revisions miss many changes, such as a network's weights, so some stored games
// of all but sweeplab's own strategies are played again, unless options.SameSolver is set.
func (s *Stored) SpotCheck(ctx context.Context, entrants []Entrant, options Options) error {
	if !s.run.HasBegun() {
		return nil
	}
	now, err := Plan{Entrants: entrants}.identified()
	if err == nil {
		now.LabelAs(s.run.Plan.Solvers)
		err = now.CheckHasSolvers(s.run.Plan)
	}
	if err != nil {
		return fmt.Errorf("%s holds another run: %w: choose another folder", s.run.Path, err)
	}
	return spotCheck(ctx, s.run, labelledAs(now, entrants), options)
}

// spotCheck takes entrants that include the run's solvers, under their stored labels.
func spotCheck(ctx context.Context, run *runfolder.Run, entrants []Entrant, options Options) error {
	if options.SameSolver {
		return nil
	}
	spots, err := chooseSpots(ctx, run)
	if err != nil {
		return err
	}
	entrants = lists.Map(run.Plan.Labels(), func(label string) Entrant {
		return entrants[slices.IndexFunc(entrants, func(e Entrant) bool { return e.Label == label })]
	})
	// There is no audit: the moves show in the results, and it would take most of the time.
	g := newGames(&run.Plan, entrants, options.Workers)
	g.keepsMoves = slices.Repeat([]bool{run.Plan.Cells}, len(entrants))
	err = g.replaySpots(ctx, spots)
	if errors.Is(err, ErrSolverChanged) {
		return fmt.Errorf("%s holds another run: %w: choose another folder", run.Path, err)
	}
	return err
}

// A spot is a stored game to play again.
type spot struct {
	Record
	rank     int  // the lower, the sooner
	required bool // however long the check has taken
}

// hardest holds the stored games with the most moves, of one solver on one board. A changed guess shows best
// in a lost game, which surely had one, and a new fault in a won game. The clock may change the rest.
type hardest struct{ lost, won, clocked []Record }

// add keeps at least so many of each kind.
func (h *hardest) add(r Record, most int) {
	games := &h.lost
	if r.Clocked {
		games = &h.clocked
	} else if r.Outcome == board.Win {
		games = &h.won
	}
	*games = append(*games, r)
	if len(*games) == 2*most {
		*games = longest(*games, most)
	}
}

func longest(games []Record, most int) []Record {
	slices.SortStableFunc(games, func(a, b Record) int { return cmp.Compare(b.Moves, a.Moves) })
	return games[:min(most, len(games))]
}

// chooseSpots returns the games to play again of all but our own solvers, the required ones first.
func chooseSpots(ctx context.Context, run *runfolder.Run) ([]spot, error) {
	games, pairings := make([][]hardest, len(run.Plan.Solvers)), 0 // by solver and board
	for i, s := range run.Plan.Solvers {
		if !s.IsBuiltin() {
			games[i] = make([]hardest, len(run.Plan.Boards))
			pairings += len(run.Plan.Boards)
		}
	}
	if pairings == 0 {
		return nil, nil
	}
	most := max(leastSpots, spotsThatFit(&run.Plan)/pairings/2)
	err := run.ReadAvailable(ctx, func(rows []runfolder.Row) error {
		for i := range rows {
			if r := &rows[i]; games[r.Solver] != nil {
				games[r.Solver][r.Board].add(recordOf(r), most)
			}
		}
		return nil
	})
	var required, further []spot
	for _, boards := range games {
		for n, s := range spotsOfSolver(boards, most) {
			s.required = n < leastSpots || s.rank == 0
			if s.required {
				required = append(required, s)
			} else {
				further = append(further, s)
			}
		}
	}
	return append(required, sortedByRank(further)...), err
}

// spotsThatFit bounds the memory that the spots' cells take.
func spotsThatFit(plan *runfolder.Plan) int {
	const allCells = 4_000_000
	spots := mostSpots
	for _, b := range plan.Boards {
		if plan.Cells {
			spots = min(spots, allCells/(b.SizeOf(0).SafeCells()+1))
		}
	}
	return spots
}

// spotsOfSolver takes the boards in turn, and three lost games for each one won.
func spotsOfSolver(boards []hardest, most int) []spot {
	var spots, clocked []spot
	for _, games := range boards {
		for n, r := range longest(games.lost, most) {
			spots = append(spots, spot{Record: r, rank: n})
		}
		for n, r := range longest(games.won, most) {
			spots = append(spots, spot{Record: r, rank: 3 * n})
		}
		for _, r := range longest(games.clocked, 1) {
			clocked = append(clocked, spot{Record: r})
		}
	}
	if len(spots) == 0 { // all that is known of the solver is that it runs short of time
		return clocked
	}
	return sortedByRank(spots)
}

func sortedByRank(spots []spot) []spot {
	slices.SortStableFunc(spots, func(a, b spot) int { return cmp.Compare(a.rank, b.rank) })
	return spots
}

func (g *games) replaySpots(ctx context.Context, spots []spot) error {
	began := time.Now()
	g.schedule = func(n int64) Record {
		record := unplayed(spots[n].place())
		record.Stored = !spots[n].required && time.Since(began) > spotTime
		return record
	}
	balance := make([]int, len(g.entrants)) // the games that repeat, less those that the clock kept from it
	next := 0
	err := g.play(ctx, 0, int64(len(spots)), func(records []Record) error {
		for i := range records {
			now, then := &records[i], &spots[next].Record
			next++
			switch {
			case now.Stored:
			case g.repeats(now, then) || now.Clocked && then.Clocked:
				balance[now.Entrant]++
			case now.Clocked || then.Clocked:
				balance[now.Entrant]--
			default:
				return fmt.Errorf("%w: %s", ErrSolverChanged, g.describeChange(now, then))
			}
		}
		return nil
	})
	if i := slices.IndexFunc(balance, func(n int) bool { return n < 0 }); i >= 0 && err == nil {
		return fmt.Errorf("%w: solver %s runs short of time in other games than it did", ErrSolverChanged, g.entrants[i].Name())
	}
	return err
}

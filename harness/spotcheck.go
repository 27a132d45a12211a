package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/pool"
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
	plan := s.Plan
	plan.Entrants = labelledAs(entrants, s.run.Plan.Solvers)
	m, err := plan.newManifest("")
	if err == nil {
		err = m.Plan.CheckHasSolvers(s.run.Plan)
	}
	if err != nil {
		return fmt.Errorf("%s holds another run: %w: choose another folder", s.run.Path, err)
	}
	return spotCheck(ctx, &s.run, plan.Entrants, options)
}

// spotCheck takes entrants that are described as the run's are. The run may be nil.
func spotCheck(ctx context.Context, run *runfolder.Run, entrants []Entrant, options Options) error {
	if run == nil || options.SameSolver {
		return nil
	}
	plan := planOf(&run.Plan)
	plan.Audit = false // the moves show in the results, and the audit would take most of the time
	for i, stored := range plan.Entrants {
		plan.Entrants[i] = entrants[slices.IndexFunc(entrants, func(e Entrant) bool { return e.Label == stored.Label })]
	}
	spots, err := chooseSpots(ctx, run)
	if err != nil {
		return err
	}
	changed, err := replaySpots(ctx, plan, spots, workerCount(options.Workers))
	if changed != "" {
		return fmt.Errorf("%s holds another run: %w: %s: choose another folder", run.Path, ErrSolverChanged, changed)
	}
	return err
}

// A spot is a stored game to play again.
type spot struct {
	Record
	rank     int  // the lower, the sooner
	required bool // however long the check has taken
}

// The kinds of stored games. A changed guess shows best in a lost game, which
// surely had one, and a new fault in a won game. The clock may change the rest.
const (
	lostGames = iota
	wonGames
	clockedGames
	kindsOfGames
)

func kindOf(r *Record) int {
	switch {
	case r.Clocked:
		return clockedGames
	case r.Outcome == board.Win:
		return wonGames
	}
	return lostGames
}

// hardestGames returns the games with the most moves, by solver, board and kind, for all but our own solvers.
func hardestGames(ctx context.Context, run *runfolder.Run) ([][][kindsOfGames][]Record, error) {
	games := make([][][kindsOfGames][]Record, len(run.Plan.Solvers))
	pairings := 0
	for i, s := range run.Plan.Solvers {
		if !s.IsBuiltin() {
			games[i] = make([][kindsOfGames][]Record, len(run.Plan.Boards))
			pairings += len(run.Plan.Boards)
		}
	}
	if pairings == 0 {
		return nil, nil
	}
	most := max(leastSpots, mostSpots/pairings/2)
	trim := func(list *[]Record) {
		slices.SortStableFunc(*list, func(a, b Record) int { return cmp.Compare(b.Moves, a.Moves) })
		*list = (*list)[:min(most, len(*list))]
	}
	_, err := newRowReader(run).scan(ctx, newRowEncoder(&run.Plan), func(records []Record) error {
		for _, r := range records {
			if games[r.Entrant] == nil {
				continue
			}
			list := &games[r.Entrant][r.Board][kindOf(&r)]
			*list = append(*list, r)
			if len(*list) == 2*most {
				trim(list)
			}
		}
		return nil
	})
	for _, boards := range games {
		for b := range boards {
			for kind := range kindsOfGames {
				trim(&boards[b][kind])
			}
		}
	}
	return games, err
}

// chooseSpots returns the games to play again, the required ones first.
func chooseSpots(ctx context.Context, run *runfolder.Run) ([]spot, error) {
	games, err := hardestGames(ctx, run)
	var required, further []spot
	for _, boards := range games {
		for n, s := range spotsOfSolver(boards) {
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

// spotsOfSolver takes the boards in turn, and three lost games for each one won.
func spotsOfSolver(boards [][kindsOfGames][]Record) []spot {
	var spots, clocked []spot
	for _, kinds := range boards {
		for n, r := range kinds[lostGames] {
			spots = append(spots, spot{Record: r, rank: n})
		}
		for n, r := range kinds[wonGames] {
			spots = append(spots, spot{Record: r, rank: 3 * n})
		}
		if len(kinds[clockedGames]) > 0 {
			clocked = append(clocked, spot{Record: kinds[clockedGames][0]})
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

// replaySpots says how the solvers have changed, or nothing.
func replaySpots(ctx context.Context, plan Plan, spots []spot, workers int) (changed string, err error) {
	shared, began := newGames(plan), time.Now()
	shared.schedule = func(n int64) Record {
		s := &spots[n]
		skip := !s.required && time.Since(began) > spotTime
		return Record{Game: s.Game, Board: s.Board, Entrant: s.Entrant, Seed: s.Seed, Stored: skip}
	}
	lead := make([]int, len(plan.Entrants)) // of the games that repeat over those that the clock kept from it
	next := 0
	err = pool.Run(ctx, 0, int64(len(spots)), workers, shared.newWorker, func(records []Record) error {
		for i := range records {
			now, then := &records[i], &spots[next].Record
			next++
			switch {
			case now.Stored:
			case plan.repeats(now, then) || now.Clocked && then.Clocked:
				lead[now.Entrant]++
			case now.Clocked || then.Clocked:
				lead[now.Entrant]--
			default:
				changed = plan.describeChange(now, then)
				return ErrSolverChanged
			}
		}
		return nil
	})
	if i := slices.IndexFunc(lead, func(n int) bool { return n < 0 }); i >= 0 && err == nil {
		changed = fmt.Sprintf("solver %s runs short of time in other games than it did", plan.Entrants[i].Name())
	}
	return changed, err
}

// Package tune fits a solver's numeric parameters with CMA-ES.
//
// A generation is one run, in which a few candidates play the same fresh boards.
// The optimiser is seeded and sees nothing but their results, so a tuning is
// resumed by telling a new optimiser the stored ones.
//
//	tune.go       the generations, and the validation after them
//	space.go      the parameters that are fitted, and their ranges
//	optimiser.go  CMA-ES, a generation at a time
//	journal.go    tune.json
package tune

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/boards/source"
	"github.com/sweeplab/sweeplab/internal/store/runfolder"
)

// MaxGenerations is the most that a tuning may have.
const MaxGenerations = 1000

// Tuning says all that its answer depends on.
type Tuning struct {
	Space Space
	// Plan gives the boards, the clock, the audit, the first seed, the measure to raise, and the games
	// of one candidate on one board. Its entrants do not count.
	Plan        harness.Plan
	Generations int
}

// Options are the settings of a fit that do not change its answer.
type Options struct {
	// Dir is the folder in which each generation's results are kept, if any.
	// Those that it holds already are not played again.
	Dir string
	// Play runs one generation.
	Play runner
	// Watch, if set, is told of each generation.
	Watch func(Progress)
	// SameSolver and Warn are as in [harness.Options].
	SameSolver bool
	Warn       func(string)
}

type runner = func(harness.Plan) (*harness.Summary, error)

// Progress is the state of a fit after a generation.
type Progress struct {
	Generation int     // counted from 1
	Stored     bool    // it was read from the folder rather than played now
	Mean       float64 // of its candidates' results
	Answer     Values  // if the fit were to end here
}

// Check reports why the tuning cannot be run, with a validation of so many games.
func (t Tuning) Check(validation int64) error {
	if err := t.plan(t.Plan.Seed, t.Space.entrant("start", nil)).Check(); err != nil {
		return err
	}
	last, err := t.Validation(nil, validation)
	if err != nil {
		return err
	}
	if last.Seed == 0 || last.NextSeed() == 0 {
		return fmt.Errorf("seed %d is too large for this tuning, whose seeds count up from it: use a smaller one", t.Plan.Seed)
	}
	return last.Check()
}

// RowsPerGeneration returns a generation's games, if no two candidates are alike.
func (t Tuning) RowsPerGeneration() int64 {
	return t.Plan.Games * int64(len(t.Plan.Boards)*population(len(t.Space.axes)))
}

func (t Tuning) plan(seed int64, entrants ...harness.Entrant) harness.Plan {
	plan := t.Plan
	plan.Seed, plan.Entrants = seed, entrants
	return plan
}

// Fit plays the generations of a checked tuning, and returns the fitted values.
func (t Tuning) Fit(options Options) (Values, error) {
	kept, err := openJournal(options.Dir, t, options.Warn)
	if err != nil {
		return nil, err
	}
	defer kept.close()
	first, err := t.solver()
	if err != nil {
		return nil, err
	}
	outdated := t.CheckRevision(options.Dir)
	switch {
	case first.IsBuiltin(): // what an earlier release stored still gives its answer
	case outdated != nil:
		err = outdated
	case !options.SameSolver:
		err = t.spotCheck(kept, options.Play)
	}
	if err != nil {
		return nil, err
	}
	search := newOptimiser(t.Space.origin(), t.Plan.Seed)
	defer search.close()

	for n, seed, more := 0, t.Plan.Seed, true; more && n < t.Generations; n, seed = n+1, t.plan(seed).NextSeed() {
		g := generation{Seed: seed}
		for _, point := range search.ask() {
			g.Candidates = append(g.Candidates, t.Space.values(point))
		}
		stored := n < len(kept.Generations)
		switch {
		case stored:
			g.Results, err = kept.results(n, g)
		case outdated != nil:
			err = outdated
		default:
			g.Results, err = t.playAndKeep(g, first, kept, options.Play)
		}
		if err != nil {
			return nil, err
		}
		more = search.tell(g.Results)
		if options.Watch != nil {
			options.Watch(Progress{n + 1, stored, stat.Mean(g.Results, nil), t.Space.values(search.answer())})
		}
	}
	return t.Space.values(search.answer()), nil
}

// solver describes the starting solver, with its files as they are now.
func (t Tuning) solver() (runfolder.Solver, error) {
	start := t.Space.start
	return runfolder.NewSolver(start.Name(), start.Strategy, start.Settings)
}

// playAndKeep keeps a generation only if the solver's files are still those of the first.
func (t Tuning) playAndKeep(g generation, first runfolder.Solver, kept *journal, run runner) (_ []float64, err error) {
	g.Results, err = t.play(g, run)
	now, errFiles := t.solver()
	if err := cmp.Or(err, errFiles); err != nil {
		return nil, err
	}
	if change := now.Files.DiffersFrom(first.Files); change != "" {
		return nil, fmt.Errorf("the solver was edited during the tuning, which %s: restore it", change)
	}
	return g.Results, kept.add(g)
}

// spotCheck plays a stored candidate again, since files and revisions miss many changes to a solver.
func (t Tuning) spotCheck(kept *journal, run runner) error {
	if len(kept.Generations) == 0 {
		return nil
	}
	last := kept.Generations[len(kept.Generations)-1]
	if len(last.Candidates) == 0 || len(last.Results) == 0 {
		return nil // using the generation reports its damage
	}
	tolerance := 1e-9
	now, err := t.play(generation{Seed: last.Seed, Candidates: last.Candidates[:1]}, func(plan harness.Plan) (*harness.Summary, error) {
		summary, err := run(plan)
		for i := 0; err == nil && i < len(summary.Figures); i++ {
			if f := summary.Figures[i]; f.Measure == harness.Clocked { // such a game may end anywhere
				tolerance += f.Value / float64(f.Games) * float64(plan.Boards[f.Board].Weight())
			}
		}
		return summary, err
	})
	if err == nil && math.Abs(now[0]-last.Results[0]) > tolerance {
		return fmt.Errorf("%s holds another tuning: %w: a candidate's result is %.6g, not %.6g: choose another folder",
			kept.dir, harness.ErrSolverChanged, now[0], last.Results[0])
	}
	return err
}

// play returns the result of each candidate. Those with the same values play once.
func (t Tuning) play(g generation, run runner) ([]float64, error) {
	plan, labels := t.plan(g.Seed), make([]string, len(g.Candidates))
	for i, values := range g.Candidates {
		first := slices.IndexFunc(g.Candidates, func(other Values) bool { return maps.Equal(values, other) })
		labels[i] = fmt.Sprintf("candidate %d (%.200s)", first+1, values)
		if first == i {
			plan.Entrants = append(plan.Entrants, t.Space.entrant(labels[i], values))
		}
	}
	summary, err := run(plan)
	if err != nil {
		return nil, err
	}
	measure := t.Plan.Leading()
	if t.Plan.Adjusted() {
		measure = measure.Adjusted()
	}
	return lists.Map(labels, func(label string) float64 {
		return summary.Find(harness.Key{Measure: measure, Solver: harness.Entrant{Label: label}.Name(), Board: harness.AllBoards}).Value
	}), nil
}

// Validation returns the run of the fitted values, its first entrant, against
// the starting ones. Its seeds follow the last generation's; if those are used
// up, its Seed is 0. On a board from files, its layouts follow the search's.
func (t Tuning) Validation(fitted Values, games int64) (harness.Plan, error) {
	label := func(role string) string { return strings.TrimSpace(t.Space.start.Label + " " + role) }
	plan := t.plan(t.Plan.Seed, t.Space.entrant(label("tuned"), fitted), t.Space.entrant(label("start"), nil))
	for n := 0; n < t.Generations && plan.Seed != 0; n++ {
		plan.Seed = plan.NextSeed()
	}
	plan.Games, plan.Baseline = games, label("start")
	plan.Title = cmp.Or(plan.Title, "The tuned settings against the starting ones")
	var err error
	plan.Boards, err = t.unseenBoards(games)
	return plan, err
}

// unseenBoards returns the boards without the layouts from files that the search plays.
func (t Tuning) unseenBoards(games int64) ([]board.Board, error) {
	boards := slices.Clone(t.Plan.Boards)
	for i, b := range boards {
		list := source.ListOf(b)
		if list == nil {
			continue
		}
		if games > list.Len()-t.Plan.Games {
			return nil, fmt.Errorf("board %s has layouts for %d games, too few for %d in the search and %d others in the validation: add layouts, or lower -n or --validate",
				b.Name(), list.Len(), t.Plan.Games, games)
		}
		rest, err := list.After(t.Plan.Games)
		if err == nil {
			boards[i], err = rest.Board(b.Start())
		}
		if err != nil {
			return nil, err
		}
	}
	return boards, nil
}

// ValidationDir returns the run folder inside a tuning's folder, if it has one.
func ValidationDir(dir string) string {
	if dir == "" {
		return ""
	}
	return filepath.Join(dir, "validation")
}

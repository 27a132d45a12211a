package harness

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/sweeplab/sweeplab/internal/store/tally"

	"github.com/sweeplab/sweeplab/internal/base/version"
	"github.com/sweeplab/sweeplab/internal/store/runfolder"
	"github.com/sweeplab/sweeplab/solver"
)

// Stored is a run as its folder describes it, or the games of a file. Opening one starts no solver.
type Stored struct {
	// Plan has its defaults filled in. Its strategies have a name and a revision, and cannot play.
	Plan Plan
	// Digest is empty if the run is unfinished.
	Digest string
	// OwnBuild names the module and commit of the program that played, if the run
	// has a strategy in Go that is not sweeplab's, and recorded them.
	OwnBuild string
	// HasMoves says that it comes with its games, and that some of those may have their Cells.
	HasMoves bool

	run      *runfolder.Run
	fileRows []runfolder.Row // nil for a run
}

// Open reads the description of a run, given its folder or its run.json alone.
func Open(path string) (*Stored, error) {
	run, err := runfolder.Open(path)
	if err != nil {
		return nil, err
	}
	return storedOf(run), nil
}

// Load is [Open] for a file of games played elsewhere too, which it reads whole. A file has no digest, and its
// plan no seed. Each of its solvers may lack any games, and they are numbered as their seeds first appear.
func Load(ctx context.Context, input Input) (*Stored, error) {
	in := input.forTally()
	if !in.IsFile() {
		return Open(input.Path)
	}
	plan, rows, err := tally.ReadFile(ctx, in)
	if err != nil {
		return nil, err
	}
	run := &runfolder.Run{Manifest: runfolder.Manifest{Plan: *plan}, Path: input.Path}
	return &Stored{Plan: planOf(plan), HasMoves: plan.Cells, run: run, fileRows: rows}, nil
}

func storedOf(run *runfolder.Run) *Stored {
	s := &Stored{Plan: planOf(&run.Plan), Digest: run.Digest, HasMoves: run.Plan.Cells && run.HasGames(), run: run}
	if run.Own != nil {
		s.OwnBuild = run.Own.String()
	}
	return s
}

// Read passes the run's records to visit in order, and reuses the slice. It
// fails if a row is damaged, or if a finished run's rows do not have its digest.
func (s *Stored) Read(ctx context.Context, visit func([]Record) error) error {
	return s.readRows(ctx, asRecords(visit))
}

func (s *Stored) readRows(ctx context.Context, visit func([]runfolder.Row) error) error {
	if s.fileRows == nil {
		return s.run.Read(ctx, visit)
	}
	const atOnce = 1024
	for rows := range slices.Chunk(s.fileRows, atOnce) {
		if err := cmp.Or(visit(rows), context.Cause(ctx)); err != nil {
			return err
		}
	}
	return nil
}

// gamesPath names the file that has the rows.
func (s *Stored) gamesPath() string {
	if s.fileRows != nil {
		return s.run.Path
	}
	return s.run.GamesPath()
}

// Games returns how many a file has, or a run will have.
func (s *Stored) Games() int64 {
	if s.fileRows != nil {
		return int64(len(s.fileRows))
	}
	return s.Plan.Rows()
}

// Revive returns the plan's entrant of that index with a strategy that can play.
// If its moves may differ from the stored ones, change says why, as in "its
// solver prob has revision 1, not 2". Otherwise change is empty.
func (s *Stored) Revive(entrant int, strategy solver.Strategy) (revived Entrant, change string, err error) {
	if entrant < 0 || entrant >= len(s.Plan.Entrants) {
		return Entrant{}, "", fmt.Errorf("%s has no entrant %d: use an index from 0 to %d", s.run.Path, entrant, len(s.Plan.Entrants)-1)
	}
	now, _, err := s.identify(entrant, strategy, nil)
	if err != nil {
		return Entrant{}, "", err
	}
	was := s.run.Plan.Solvers[entrant]
	if err := now.CheckPlaysAs(was); err != nil {
		change = err.Error()
	}
	if now.Revision != was.Revision {
		change += ": " + s.installAdvice()
	}
	return Entrant{Label: now.Label, Strategy: strategy, Settings: now.Settings}, change, nil
}

// identify returns what a run would record now of a stored entrant with the strategy, and names
// its interpreter if that is another build. A mismatch, unless nil, is a reason to refuse the strategy.
func (s *Stored) identify(entrant int, strategy solver.Strategy, mismatch error) (now runfolder.Solver, otherBuild string, err error) {
	was, name := s.run.Plan.Solvers[entrant], s.Plan.Entrants[entrant].Name()
	_, unsettable := strategy.Configure(was.Settings)
	switch {
	case s.fileRows != nil:
		err = fmt.Errorf("solver %s played elsewhere: give its moves in a column called cells", name)
	case was.Name == runfolder.Person:
		err = fmt.Errorf("solver %s is a person, who cannot be asked again", name)
	case was.IsMasked():
		err = fmt.Errorf("solver %s was published without a secret or a path that it needs: "+
			"run the run's command with your own in place of *** and …/, and compare the digests", name)
	case strategy.New == nil && was.Name == runfolder.PythonPolicy:
		err = fmt.Errorf("solver %s is a policy in Python, which only sweeplab.evaluate can ask", name)
	case strategy.New == nil && was.Files != nil:
		err = fmt.Errorf("solver %s is an outside program, and none is started here: make the run again, and keep its moves", name)
	case strategy.New == nil && s.OwnBuild != "":
		err = fmt.Errorf("this build has no strategy %q: use a build of %s", was.Name, s.OwnBuild)
	case strategy.New == nil:
		err = fmt.Errorf("this build has no strategy %q: use the build that has it, made with sweeplab %s", was.Name, s.run.Version)
	case mismatch != nil || unsettable != nil:
		err = fmt.Errorf("%w: %s", cmp.Or(mismatch, unsettable), s.installAdvice())
	default:
		now, err = runfolder.NewSolver(was.Label, strategy, was.Settings)
	}
	if err != nil {
		return now, "", fmt.Errorf("cannot replay %s: %w", s.run.Path, err)
	}
	return now, now.Files.ExcuseInterpreter(was.Files), nil
}

// checkPlayable fails unless the strategy plays as a stored entrant did. It names its interpreter if that is another build.
func (s *Stored) checkPlayable(entrant int, strategy solver.Strategy) (otherBuild string, err error) {
	was := s.run.Plan.Solvers[entrant]
	described := was // its files are compared last, since their remedy is another
	described.Name, described.Revision = strategy.Name, strategy.Revision
	now, otherBuild, err := s.identify(entrant, strategy, described.CheckPlaysAs(was))
	if err != nil {
		return "", err
	}
	if change := now.Files.DiffersFrom(was.Files); change != "" {
		return "", fmt.Errorf("cannot replay %s: its solver %s %s: restore the files that it played with, or give verify their folder with --from",
			s.run.Path, was.Label, change)
	}
	return otherBuild, nil
}

func (s *Stored) installAdvice() string {
	if s.OwnBuild != "" {
		return "use a build of " + s.OwnBuild
	}
	return version.Build{Version: s.run.Version, Commit: s.run.Commit}.Advice()
}

// Condense writes a finished run into a folder without its games, which makes it small enough to publish.
// [Summarize] gives the same figures for that, and [Stored.Verify] can check a sample of its games.
// The copy holds no secret and no absolute path, so a solver that needs one cannot be verified from it.
func (s *Stored) Condense(ctx context.Context, dir string) error {
	if s.fileRows != nil {
		return fmt.Errorf("%s is not a run: give a run's folder", s.run.Path)
	} else if s.Digest == "" {
		return fmt.Errorf("%s is unfinished: run the same command again to finish it", s.run.Path)
	}
	return tally.Condense(ctx, s.run, dir)
}

// Merge joins all the finished shards of one run into the folder that an
// unbroken run would have left. Like a run, it can be repeated and resumed.
func Merge(ctx context.Context, shardDirs []string, dir string) error {
	return runfolder.Merge(ctx, shardDirs, dir)
}

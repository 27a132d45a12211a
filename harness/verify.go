package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/engine/judge"
	"github.com/sweeplab/sweeplab/internal/store/moves"
	"github.com/sweeplab/sweeplab/internal/store/runfolder"
	"github.com/sweeplab/sweeplab/internal/store/stats"
	"github.com/sweeplab/sweeplab/internal/store/tally"
	"github.com/sweeplab/sweeplab/solver"
)

// maxListed is how many of the games that the clock touched a Verification lists.
const maxListed = 100

// VerifyOptions says how to replay a stored run.
type VerifyOptions struct {
	// Strategies has the strategy for each of the plan's entrants, in order.
	// One that cannot play stands for a strategy that is not at hand, and nil for all. That is
	// an error unless the run has moves, from which the strategy's games are then checked alone.
	Strategies []solver.Strategy
	// Sample, if above zero, checks only so many rounds (a game of each entrant
	// on each board), spread evenly from a random start. It needs the run's games.csv, or else
	// a condensed run, of which whole blocks of rounds are replayed.
	Sample int64
	// Workers is as in [Options].
	Workers int
	// Progress, if set, is told as games are checked from their moves, and then
	// from the start again as they are replayed, one call at a time.
	Progress func(replayed, total int64)
}

// Verification is what Verify found in a run that it has no reason to doubt.
type Verification struct {
	// RowByRow says that each game was compared with its row. Otherwise the run came
	// without them, and the digest of the whole replay was compared.
	RowByRow bool
	// Blocks is how many blocks of a condensed run were compared in place of that, for a sample.
	Blocks int64
	// Sums says that the whole replay has the sums of a condensed run too, but for its times.
	Sums bool
	// Inconclusive says that the digests differ, but that the clock touched a game.
	// Row by row, it says that the clock kept most games of a solver on a board
	// from being compared. Uncompared names the first such pair.
	Inconclusive bool
	Uncompared   string
	// Checked counts the games whose results were found to follow from their moves, with no
	// more luck than honest play has. Replayed counts those that a solver played again.
	Checked, Replayed int64
	// Unasked has the labels of the solvers that did not, and Obstacle says why one could not.
	// Unchecked counts their games without moves, which make the check Inconclusive.
	Unasked   []string
	Unchecked int64
	Obstacle  error
	// Clocked counts the games that prove nothing because the clock touched them,
	// then or now. FirstClocked holds the first hundred that are known.
	Clocked      int64
	FirstClocked []Record
	// OtherBuilds names the programs from the PATH that are not the files which the run used.
	OtherBuilds []string
}

// Verify checks the run's digest, checks its games from their moves if it has any, and plays them again. It fails
// with the first game that differs, or if a solver's moves had more luck than honest play has.
func (s *Stored) Verify(ctx context.Context, options VerifyOptions) (*Verification, error) {
	if err := checkWorkers(options.Workers); err != nil {
		return nil, err
	}
	if s.Digest == "" && s.fileRows == nil {
		return nil, fmt.Errorf("%s is unfinished, so it has no digest yet: run the same command again to finish it", s.run.Path)
	}
	plan := &s.run.Plan
	v := &verifier{run: s.run, report: options.Progress, rounds: newSample(plan, plan.RowsPerRound(), options.Sample)}
	unplayable := v.chooseEntrants(s, options)
	hasGames := s.fileRows != nil || s.run.HasGames()
	var altered error
	if hasGames {
		altered = v.readRows(ctx, s, options.Workers)
		if altered != nil && !errors.Is(altered, runfolder.ErrDigest) {
			return nil, altered
		}
	}
	var err error
	switch {
	case unplayable != nil:
		return nil, cmp.Or(altered, unplayable)
	case len(v.found.Unasked) == len(plan.Solvers):
		err = altered
	case altered != nil:
		err = v.findAlteredRow(ctx)
	case hasGames:
		err = v.compareRows(ctx, v.rounds)
	case s.run.IsCondensed() && options.Sample > 0:
		err = v.compareBlocks(ctx, options.Sample)
	case s.run.IsCondensed():
		err = v.compareSums(ctx)
	case options.Sample > 0:
		err = fmt.Errorf("a sample needs the run's %s, since a digest covers every game: replay them all", runfolder.GamesFile)
	default:
		err = v.compareDigests(ctx, func([]runfolder.Row) {})
	}
	if err != nil && s.OwnBuild != "" && ctx.Err() == nil {
		return nil, fmt.Errorf("%w (the run was made by a build of %s)", err, s.OwnBuild)
	} else if err != nil {
		return nil, err
	}
	v.found.RowByRow = hasGames
	return &v.found, nil
}

// chooseEntrants finds those that can play as they did, and fails if the run cannot be checked without another.
func (v *verifier) chooseEntrants(s *Stored, options VerifyOptions) (err error) {
	entrants := slices.Clone(s.Plan.Entrants)
	v.games, v.obstacles = newGames(&s.run.Plan, entrants, options.Workers), make([]error, len(entrants))
	if options.Strategies != nil && len(options.Strategies) != len(entrants) {
		return fmt.Errorf("the run needs a strategy for each solver: it has %s, and was given %d", english.Count(len(entrants), "solver"), len(options.Strategies))
	}
	for i := range entrants {
		e := &entrants[i]
		if options.Strategies != nil {
			e.Strategy = options.Strategies[i]
		}
		other, obstacle := s.checkPlayable(i, e.Strategy)
		if other != "" && !slices.Contains(v.found.OtherBuilds, other) {
			v.found.OtherBuilds = append(v.found.OtherBuilds, other)
		}
		v.obstacles[i], v.games.keepsMoves[i] = obstacle, s.HasMoves
		if obstacle == nil {
			continue
		}
		v.found.Unasked, v.found.Obstacle = append(v.found.Unasked, e.Name()), cmp.Or(v.found.Obstacle, obstacle)
		if isAllowedProgram := e.Strategy.Program != nil && e.Strategy.New != nil; isAllowedProgram || !s.HasMoves {
			err = cmp.Or(err, obstacle)
		}
	}
	return err
}

// readRows checks all that needs no solver.
func (v *verifier) readRows(ctx context.Context, s *Stored, workers int) error {
	check, listClocked := newMovesCheck(v, workers), asRecords(v.listClocked)
	err := s.readRows(ctx, func(rows []runfolder.Row) error {
		if s.HasMoves {
			if err := check.add(ctx, s.gamesPath(), rows); err != nil {
				return err
			}
		}
		return listClocked(rows)
	})
	return cmp.Or(err, check.checkLuck())
}

// A sample is some of the stretches of equal length into which a run's rows fall. The last may be shorter.
// Its k-th is stretch (k × all + offset) / chosen.
type sample struct{ length, all, chosen, offset int64 }

// newSample picks enough stretches for so many rounds, or all for none.
func newSample(plan *runfolder.Plan, length, rounds int64) sample {
	all := (plan.Rows()-1)/length + 1
	if rounds <= 0 {
		return sample{length: length, all: all, chosen: all}
	}
	needed := (rounds-1)/(length/plan.RowsPerRound()) + 1
	return sample{length: length, all: all, chosen: min(needed, all), offset: rand.Int64N(all)}
}

// row returns the run's row for the sample's n-th game.
func (s sample) row(n int64) int64 {
	high, low := bits.Mul64(uint64(n/s.length), uint64(s.all))
	low, carry := bits.Add64(low, uint64(s.offset), 0)
	stretch, _ := bits.Div64(high+carry, low, uint64(s.chosen))
	return int64(stretch)*s.length + n%s.length
}

// A verifier has a method to compare a replay with each thing that a run may have kept: its rows,
// its blocks' hashes, its sums, or only its digest.
type verifier struct {
	run       *runfolder.Run
	games     *games
	obstacles []error // by entrant: why it cannot play, or nil
	rounds    sample
	report    func(done, total int64) // may be nil
	found     Verification
}

func (v *verifier) progress(done, total int64) {
	if v.report != nil {
		v.report(done, total)
	}
}

func (v *verifier) listClocked(records []Record) error {
	for i := range records {
		if records[i].Clocked && v.obstacles[records[i].Entrant] == nil {
			v.found.Clocked++
			if len(v.found.FirstClocked) < maxListed {
				v.found.FirstClocked = append(v.found.FirstClocked, records[i])
			}
		}
	}
	return nil
}

func (v *verifier) replay(ctx context.Context, s sample, check func([]Record) error) error {
	last := (s.chosen - 1) * s.length
	total := last + min(s.length, v.run.Plan.Rows()-s.row(last))
	v.games.schedule = func(n int64) Record {
		record := unplayed(v.run.Plan.Place(s.row(n)))
		record.Stored = v.obstacles[record.Entrant] != nil
		return record
	}
	var done int64
	return v.games.play(ctx, 0, total, func(records []Record) error {
		for i := range records {
			v.found.Replayed += stats.OneIf(!records[i].Stored)
		}
		done += int64(len(records))
		v.progress(done, total)
		return check(records)
	})
}

func (v *verifier) compareRows(ctx context.Context, s sample) error {
	reader, err := v.run.OpenRows()
	if err != nil {
		return err
	}
	defer reader.Close()
	plan := &v.run.Plan
	v.games.audit = plan.Audit == judge.StakesVersion // older stakes gave another luck
	balance := make([]int64, s.length)                // the games that repeat less the rest, by board and solver
	var row runfolder.Row
	err = v.replay(ctx, s, func(records []Record) error {
		for i := range records {
			if records[i].Stored {
				continue
			}
			n := plan.RowOf(records[i].place())
			if err := reader.SkipTo(n, &row); err != nil {
				return err
			}
			now, then := &records[i], recordOf(&row)
			if !then.Clocked { // or it is listed already
				_ = v.listClocked(records[i : i+1])
			}
			switch {
			case v.games.repeats(now, &then):
				balance[n%s.length]++
			case now.Clocked || then.Clocked:
				balance[n%s.length]--
			default:
				return fmt.Errorf("%s:%d: %s", v.run.GamesPath(), row.Line, v.games.describeChange(now, &then))
			}
		}
		return nil
	})
	if n := slices.IndexFunc(balance, func(games int64) bool { return games < 0 }); n >= 0 {
		at := plan.Place(int64(n))
		v.found.Inconclusive = true
		v.found.Uncompared = fmt.Sprintf("solver %s on board %v", v.games.entrants[at.Solver].Name(), plan.Boards[at.Board])
	}
	return err
}

// findAlteredRow always fails, since the rows do not have their digest.
func (v *verifier) findAlteredRow(ctx context.Context) error {
	plan := &v.run.Plan
	err := v.compareRows(ctx, newSample(plan, plan.RowsPerRound(), 0))
	if err == nil {
		return fmt.Errorf("%s: %w, though every game that the clock did not touch replays as stored: restore both files", v.run.GamesPath(), runfolder.ErrDigest)
	} else if ctx.Err() == nil {
		return fmt.Errorf("%w, and %w", err, runfolder.ErrDigest)
	}
	return err
}

// replayAsRows is for a run without its own, of which only the number that the clock touched is known.
func (v *verifier) replayAsRows(ctx context.Context, s sample, visit func([]runfolder.Row)) error {
	var rows []runfolder.Row
	err := v.replay(ctx, s, func(records []Record) error {
		rows = rowsOf(records, rows)
		visit(rows)
		return v.listClocked(records)
	})
	v.found.Clocked = max(v.found.Clocked, v.run.Clocked)
	return err
}

// compareDigests also passes the rows of the replay to visit.
func (v *verifier) compareDigests(ctx context.Context, visit func([]runfolder.Row)) error {
	plan := &v.run.Plan
	digest := runfolder.NewDigest(plan)
	err := v.replayAsRows(ctx, newSample(plan, plan.RowsPerRound(), 0), func(rows []runfolder.Row) {
		digest.Add(rows)
		visit(rows)
	})
	v.found.Inconclusive = digest.String() != v.run.Digest
	if err == nil && v.found.Inconclusive && v.found.Clocked == 0 {
		return fmt.Errorf("the replay of %s has the digest %v, not %s: with its %s, verify names the first game that differs",
			v.run.Path, digest, v.run.Digest, runfolder.GamesFile)
	}
	return err
}

func (v *verifier) compareSums(ctx context.Context) error {
	plan := &v.run.Plan
	stored, err := tally.Restore(v.run, plan)
	if err != nil {
		return err
	}
	replayed := tally.New(plan)
	v.games.audit = plan.Audit == judge.StakesVersion
	err = v.compareDigests(ctx, replayed.Add)
	if err != nil || v.found.Inconclusive || plan.Audit != 0 && !v.games.audit { // older stakes gave another luck
		return err
	}
	v.found.Sums = replayed.SameGames(stored)
	if !v.found.Sums && v.found.Clocked == 0 {
		return fmt.Errorf("the replay of %s has its digest, but not the sums in %s: do not trust its tables", v.run.Path, v.run.SumsPath())
	}
	return nil
}

func (v *verifier) compareBlocks(ctx context.Context, rounds int64) error {
	stored, err := v.run.ReadCondensed()
	if err != nil {
		return err
	}
	plan := &v.run.Plan
	s, blocks := newSample(plan, v.run.BlockRows(), rounds), v.run.NewBlockHasher()
	if err := v.replayAsRows(ctx, s, blocks.Add); err != nil {
		return err
	}
	v.found.Blocks = s.chosen
	for n, hash := range blocks.Hashes() {
		first := s.row(int64(n) * s.length)
		v.found.Inconclusive = v.found.Inconclusive || hash != stored.Blocks[first/s.length]
		if v.found.Inconclusive && v.found.Clocked == 0 {
			return fmt.Errorf("%s differs from its replay in the block that begins with %s", v.run.Path, plan.Describe(plan.Place(first)))
		}
	}
	return nil
}

// repeats reports whether a replay went as the stored game did. Where a timeout comes depends on the machine.
func (g *games) repeats(now, then *Record) bool {
	if now.Outcome != then.Outcome {
		return false
	}
	sameResult := now.Opened == then.Opened && now.Moves == then.Moves && (!g.audit || now.Audit == then.Audit)
	return now.Outcome == board.Timeout || sameResult && movedOtherwise(now, then) == ""
}

// movedOtherwise names the first move that differs from a stored game's, if those were kept.
func movedOtherwise(now, then *Record) string {
	if then.Cells == "" {
		return ""
	}
	return moves.Difference(then.Cells, now.Cells)
}

func (g *games) describeChange(now, then *Record) string {
	result := func(r *Record) string {
		text := new(r.row()).Result()
		if g.audit {
			text += fmt.Sprintf(" (audit %+v)", r.Audit)
		}
		return text
	}
	change := fmt.Sprintf("it is stored as %s, and replays as %s", result(then), result(now))
	if result(then) == result(now) {
		change = movedOtherwise(now, then)
	}
	return fmt.Sprintf("%s differs: %s", g.plan.Describe(now.place()), change)
}

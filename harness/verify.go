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
	"github.com/sweeplab/sweeplab/internal/base/pool"
	"github.com/sweeplab/sweeplab/internal/engine/judge"
	"github.com/sweeplab/sweeplab/internal/store/runfolder"
	"github.com/sweeplab/sweeplab/internal/store/tally"
	"github.com/sweeplab/sweeplab/solver"
)

// maxListed is how many of the games that the clock touched a Verification lists.
const maxListed = 100

// VerifyOptions says how to replay a stored run.
type VerifyOptions struct {
	// Strategies has the strategy for each of the plan's entrants, in order.
	// One that cannot play stands for a strategy that this build lacks.
	Strategies []solver.Strategy
	// Sample, if above zero, replays only so many rounds (a game of each entrant
	// on each board), spread evenly from a random start. It needs the run's games.csv, or else
	// a condensed run, of which whole blocks of rounds are replayed.
	Sample int64
	// Workers is as in [Options].
	Workers int
	// Progress, if set, is told as games are replayed, one call at a time.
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
	// Replayed counts the games played again.
	Replayed int64
	// Clocked counts the games that prove nothing because the clock touched them,
	// then or now. FirstClocked holds the first hundred that are known.
	Clocked      int64
	FirstClocked []Record
	// OtherBuilds names the programs from the PATH that are not the files which the run used.
	OtherBuilds []string
}

// Verify checks the run's digest, and plays its games again. It fails with the
// first game that differs.
func (s *Stored) Verify(ctx context.Context, options VerifyOptions) (*Verification, error) {
	err := checkWorkers(options.Workers)
	if err != nil {
		return nil, err
	}
	if s.Digest == "" {
		return nil, fmt.Errorf("%s is unfinished, so it has no digest yet: run the same command again to finish it", s.run.Path)
	}
	v := &verifier{stored: s, options: options}
	v.sample(s.Plan.rowsPerRound(), 0)
	var altered error
	if s.run.HasGames() {
		if altered = s.Read(ctx, v.listClocked); altered != nil && !errors.Is(altered, errDigest) {
			return nil, altered
		}
	}
	if v.plan, err = v.playable(); err != nil {
		return nil, cmp.Or(altered, err)
	}
	if s.run.IsCondensed() {
		err = v.compareCondensed(ctx)
	} else if !s.run.HasGames() {
		err = v.compareDigests(ctx, nil)
	} else if altered == nil {
		v.sample(v.plan.rowsPerRound(), options.Sample)
		err = v.compareRows(ctx)
	} else if err = v.compareRows(ctx); err == nil {
		err = fmt.Errorf("%s: %w, though every game that the clock did not touch replays as stored: restore both files", s.run.GamesPath(), errDigest)
	} else if ctx.Err() == nil {
		err = fmt.Errorf("%w, and %w", err, errDigest)
	}
	if err != nil && s.OwnBuild != "" && ctx.Err() == nil {
		return nil, fmt.Errorf("%w (the run was made by a build of %s)", err, s.OwnBuild)
	} else if err != nil {
		return nil, err
	}
	return &v.found, nil
}

// playable returns the plan with strategies that play as the stored ones did.
func (v *verifier) playable() (Plan, error) {
	s, plan, strategies := v.stored, v.stored.Plan, v.options.Strategies
	if len(strategies) != len(plan.Entrants) {
		return Plan{}, fmt.Errorf("the run needs a strategy for each solver: it has %s, and was given %d", english.Count(len(plan.Entrants), "solver"), len(strategies))
	}
	plan.Entrants = slices.Clone(plan.Entrants)
	plan.Audit = s.run.Plan.Audit == judge.StakesVersion && (s.run.HasGames() || s.run.IsCondensed() && v.options.Sample <= 0) // the digest does not cover the audit
	for i, was := range s.run.Plan.Solvers {
		// The files are compared last, since their remedy is another.
		described := was
		described.Name, described.Revision, described.Settings = strategies[i].Name, strategies[i].Revision, plan.Entrants[i].Settings
		now, other, err := s.identify(i, strategies[i], described.CheckPlaysAs(was))
		if err != nil {
			return Plan{}, err
		}
		if other != "" && !slices.Contains(v.found.OtherBuilds, other) {
			v.found.OtherBuilds = append(v.found.OtherBuilds, other)
		}
		if change := now.Files.DiffersFrom(was.Files); change != "" {
			return Plan{}, fmt.Errorf("cannot replay %s: its solver %s %s: restore the files that it played with, or give verify their folder with --from",
				s.run.Path, was.Label, change)
		}
		plan.Entrants[i].Strategy = strategies[i]
	}
	return plan, plan.Check()
}

type verifier struct {
	stored  *Stored
	plan    Plan
	options VerifyOptions
	// The rows are replayed in stretches of a length, of which the last may fall short.
	// The k-th of the sampled ones is stretch (k × all + offset) / sampled.
	length, all, sampled, offset int64
	found                        Verification
}

func (v *verifier) listClocked(records []Record) error {
	for _, r := range records {
		if r.Clocked {
			v.list(r)
		}
	}
	return nil
}

func (v *verifier) list(r Record) {
	if v.found.Clocked++; len(v.found.FirstClocked) < maxListed {
		v.found.FirstClocked = append(v.found.FirstClocked, r)
	}
}

// sample picks enough stretches for so many rounds, or all for none.
func (v *verifier) sample(length, rounds int64) {
	plan := &v.stored.Plan
	v.length, v.all = length, (plan.Rows()-1)/length+1
	if v.sampled = v.all; rounds > 0 {
		v.sampled, v.offset = min((rounds-1)/(length/plan.rowsPerRound())+1, v.all), rand.Int64N(v.all)
	}
}

// row returns the run's row for the n-th game replayed.
func (v *verifier) row(n int64) int64 {
	high, low := bits.Mul64(uint64(n/v.length), uint64(v.all))
	low, carry := bits.Add64(low, uint64(v.offset), 0)
	stretch, _ := bits.Div64(high+carry, low, uint64(v.sampled))
	return int64(stretch)*v.length + n%v.length
}

func (v *verifier) replay(ctx context.Context, check func([]Record) error) error {
	last := (v.sampled - 1) * v.length
	total := last + min(v.length, v.plan.Rows()-v.row(last))
	shared := newGames(v.plan)
	shared.schedule = func(n int64) Record { return v.plan.record(v.row(n)) }
	return pool.Run(ctx, 0, total, workerCount(v.options.Workers), shared.newWorker, func(records []Record) error {
		err := check(records)
		v.found.Replayed += int64(len(records))
		if v.options.Progress != nil {
			v.options.Progress(v.found.Replayed, total)
		}
		return err
	})
}

func (v *verifier) compareRows(ctx context.Context) error {
	reader := newRowReader(&v.stored.run)
	defer reader.close()
	v.found.RowByRow = true
	lead := make([]int64, v.plan.rowsPerRound()) // of the games that repeat over the rest
	err := v.replay(ctx, func(records []Record) error {
		for i := range records {
			now, row := &records[i], v.row(v.found.Replayed+int64(i))
			var then Record
			if err := reader.seek(row, &then); err != nil {
				return err
			}
			if now.Clocked && !then.Clocked {
				v.list(*now)
			}
			switch {
			case v.plan.repeats(now, &then):
				lead[row%v.plan.rowsPerRound()]++
			case now.Clocked || then.Clocked:
				lead[row%v.plan.rowsPerRound()]--
			default:
				return fmt.Errorf("%s:%d: %s", v.stored.run.GamesPath(), reader.Line, v.plan.describeChange(now, &then))
			}
		}
		return nil
	})
	if row := slices.IndexFunc(lead, func(n int64) bool { return n < 0 }); row >= 0 {
		r := v.plan.record(int64(row))
		v.found.Inconclusive = true
		v.found.Uncompared = fmt.Sprintf("solver %s on board %v", v.plan.Entrants[r.Entrant].Name(), v.plan.Boards[r.Board])
	}
	return err
}

// repeats reports whether a replay went as the stored game did. Where a timeout comes depends on the machine.
func (p *Plan) repeats(now, then *Record) bool {
	if now.Outcome != then.Outcome {
		return false
	}
	return now.Outcome == board.Timeout || now.Opened == then.Opened && now.Moves == then.Moves && (!p.Audit || now.Audit == then.Audit)
}

func (p *Plan) describeChange(now, then *Record) string {
	return fmt.Sprintf("%s differs: it is stored as %s, and replays as %s", p.describe(now), p.result(then), p.result(now))
}

func (p *Plan) result(r *Record) string {
	text := fmt.Sprintf("%v with %s opened in %s", r.Outcome, english.Count(r.Opened, "cell"), english.Count(r.Moves, "move"))
	if p.Audit {
		text += fmt.Sprintf(" (audit %+v)", r.Audit)
	}
	return text
}

// compareDigests adds the games to the tally too, unless that is nil.
func (v *verifier) compareDigests(ctx context.Context, t *tally.Tally) error {
	if v.options.Sample > 0 {
		return fmt.Errorf("a sample needs the run's %s, since a digest covers every game: replay them all", runfolder.GamesFile)
	}
	rows := newRowEncoder(v.plan.stored())
	err := v.replay(ctx, func(records []Record) error {
		if rows.add(records); t != nil {
			addInOrder(t, records)
		}
		return v.listClocked(records)
	})
	if err != nil {
		return err
	}
	v.found.Clocked = max(v.found.Clocked, v.stored.run.Clocked)
	v.found.Inconclusive = rows.digest() != v.stored.Digest
	if v.found.Inconclusive && v.found.Clocked == 0 {
		return fmt.Errorf("the replay of %s has the digest %s, not %s: with its %s, verify names the first game that differs",
			v.stored.run.Path, rows.digest(), v.stored.Digest, runfolder.GamesFile)
	}
	return nil
}

package runfolder

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/base/limit"
	"github.com/sweeplab/sweeplab/internal/boards/source"
)

// Limits on a plan, far above any real study.
const (
	maxPairings = 100_000 // boards × solvers
	maxShards   = 100_000
	maxLabel    = 1000      // bytes
	maxClock    = 1_000_000 // seconds
)

// Check reports why the plan cannot be run.
func (p *Plan) Check() error {
	switch {
	case len(p.Boards) == 0 || len(p.Solvers) == 0:
		return errors.New("nothing to play: give at least one board and one solver")
	case len(p.Boards) > limit.Boards || len(p.Solvers) > limit.Solvers || len(p.Boards)*len(p.Solvers) > maxPairings:
		return fmt.Errorf("%d boards and %d solvers are too many: use at most %d boards, %d solvers and %d pairings of the two",
			len(p.Boards), len(p.Solvers), limit.Boards, limit.Solvers, maxPairings)
	case p.Games < 1 || p.Games > limit.Games:
		return fmt.Errorf("cannot play %d games: use 1 to %d", p.Games, int64(limit.Games))
	case p.Seed < 1:
		return fmt.Errorf("bad seed %d: use a whole number from 1 to %d", p.Seed, int64(math.MaxInt64))
	case !utf8.ValidString(p.Title):
		return fmt.Errorf("bad title %.60q: use text in UTF-8", p.Title)
	case p.Leading != "" && p.Leading != "score" && p.Leading != "win_rate":
		return fmt.Errorf("cannot rank by %.40q: use score or win_rate", p.Leading)
	case p.Names != nil && len(p.Names) != len(p.Boards):
		return fmt.Errorf("%d boards have %d labels: give one for each, or none", len(p.Boards), len(p.Names))
	case p.Baseline != "" && p.Index(p.Baseline) < 0:
		return fmt.Errorf("the baseline %q is none of the solvers: use one of %.300s", p.Baseline, strings.Join(p.Labels(), ", "))
	}
	return cmp.Or(CheckClock(p.Clock), p.checkShard(), p.checkBoards(), p.checkLabels(), p.Test.check())
}

func (p *Plan) checkShard() error {
	switch s := p.Shard; {
	case s == Shard{}:
	case s.Index < 1 || s.Index > s.Count || s.Count > maxShards:
		return fmt.Errorf("bad shard %v: use I/N with 1 ≤ I ≤ N ≤ %d", s, maxShards)
	case int64(s.Count) > p.Games:
		return fmt.Errorf("%d shards are more than the %s: use fewer shards", s.Count, english.Count(p.Games, "game"))
	}
	return nil
}

func (p *Plan) checkBoards() error {
	seen, names := make(map[string]board.Board), make(map[string]bool)
	for _, b := range p.Boards {
		twin, repeated := seen[b.Key()]
		switch list := source.ListOf(b); {
		case b.Size() == board.Size{}:
			return errors.New("a board is empty: make it with board.Parse or board.New")
		case names[b.String()]:
			return fmt.Errorf("board %v is listed twice: list it once", b)
		case repeated:
			return fmt.Errorf("boards %v and %v have the same layouts: list one of them", twin, b)
		case list != nil && p.Games > list.Len():
			return fmt.Errorf("cannot play %d games on board %s, which has layouts for %d: use at most that many", p.Games, b.Name(), list.Len())
		case b.Seed(p.Seed, p.Games-1) < 1:
			return fmt.Errorf("seed %d is too large for %d games, whose seeds count up from it: use a smaller one", p.Seed, p.Games)
		}
		if err := source.Check(b); err != nil {
			return err
		}
		seen[b.Key()], names[b.String()] = b, true
	}
	return nil
}

// CheckClock refuses a clock, in seconds, that no game can have.
func CheckClock(clock float64) error {
	if clock < 0 || clock > maxClock {
		return fmt.Errorf("bad clock of %g s: use up to %d s, or 0 for none", clock, maxClock)
	}
	return nil
}

// CheckLabel refuses a label that a table cannot show.
func CheckLabel(label string) error {
	if label == "" || len(label) > maxLabel || !utf8.ValidString(label) || strings.ContainsFunc(label, unicode.IsControl) {
		return fmt.Errorf("bad label %.60q: use one line of text in UTF-8, at most %d bytes long", label, maxLabel)
	}
	return nil
}

func (p *Plan) checkLabels() error {
	for _, name := range p.Names {
		if err := CheckLabel(name); err != nil && name != "" {
			return err
		}
	}
	for i, s := range p.Solvers {
		if err := CheckLabel(s.Label); err != nil {
			return err
		} else if p.Index(s.Label) < i {
			return fmt.Errorf("two solvers are called %q: give one another label", s.Label)
		}
	}
	return nil
}

// checkExtends says why a plan cannot continue a stored one. It can if it is the
// same but for more games or further solvers.
func (p *Plan) checkExtends(old Plan) error {
	switch {
	case !slices.EqualFunc(p.StoredBoards, old.StoredBoards, storedBoard.sameAs):
		return changedBoards(p.StoredBoards, old.StoredBoards)
	case p.Seed != old.Seed:
		return fmt.Errorf("its seed is %d, not %d", old.Seed, p.Seed)
	case p.Clock != old.Clock:
		return fmt.Errorf("its clock is %g s, not %g s", old.Clock, p.Clock)
	case p.Audit != old.Audit:
		return fmt.Errorf("its audit is %s, not %s", describeAudit(old.Audit), describeAudit(p.Audit))
	case p.Shard != old.Shard:
		return fmt.Errorf("it is %s, not %s", describeShard(old.Shard), describeShard(p.Shard))
	case p.Games < old.Games:
		return fmt.Errorf("it has %d games a board, more than %d", old.Games, p.Games)
	}
	return p.CheckHasSolvers(old)
}

// CheckHasSolvers says why a stored plan's solvers are not among this one's, in their order.
func (p *Plan) CheckHasSolvers(old Plan) error {
	last := -1
	for _, was := range old.Solvers {
		i := p.Index(was.Label)
		switch {
		case i < 0:
			return fmt.Errorf("it has solver %s, which is now left out", was.Label)
		case i < last:
			return fmt.Errorf("it has solver %s before %s, not after", p.Solvers[last].Label, was.Label)
		}
		if err := p.Solvers[i].CheckPlaysAs(was); err != nil {
			return err
		}
		last = i
	}
	return nil
}

func describeAudit(version int) string {
	if version == 0 {
		return "off"
	}
	return fmt.Sprintf("on (version %d)", version)
}

func describeShard(shard Shard) string {
	if shard == (Shard{}) {
		return "a whole run"
	}
	return "shard " + shard.String()
}

func (t *Test) check() error {
	switch {
	case t == nil:
	case !(t.Alpha > 0 && t.Alpha <= 0.5):
		return fmt.Errorf("bad error rate %g: use a number above 0, up to 0.5", t.Alpha)
	case !(t.Margin >= 0):
		return fmt.Errorf("bad margin %g: use 0 or more", t.Margin)
	}
	return nil
}

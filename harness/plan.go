package harness

import (
	"cmp"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/process"
	"github.com/sweeplab/sweeplab/internal/boards/source"
	"github.com/sweeplab/sweeplab/internal/engine/judge"
	"github.com/sweeplab/sweeplab/internal/store/runfolder"
	"github.com/sweeplab/sweeplab/solver"
)

// ContestClock is the time that the contest gives a solver for one game.
const ContestClock = 5 * time.Second

// ParseBoard reads a board as the commands do: whatever [board.Parse] reads,
// the same after "noguess:", or "file:" and the path of a layout or of a folder
// of layouts. Game i plays a folder's layout i, in the order of their names.
func ParseBoard(name string, start board.Start) (board.Board, error) {
	return source.Parse(name, &start, "")
}

// Plan says which games a run plays. The same plan gives the same games.
type Plan struct {
	Title  string
	Boards []board.Board
	// BoardLabels, unless nil, has what tables call each board, or "" for its own name.
	BoardLabels []string
	Entrants    []Entrant
	// Games is the number of games for each entrant on each board.
	Games int64
	// Seed, at least 1, gives the games their seeds: see [board.Board.Seed].
	Seed int64
	// Clock limits an entrant's choices in one game. Zero turns it off.
	Clock time.Duration
	// Baseline is the label of the entrant that the others are compared with.
	// Without one, each is compared with the next in the ranking.
	Baseline string
	// Measure, if it is Score or WinRate, ranks in place of the one that the boards suggest.
	Measure Measure
	// Audit has the referee compute the exact risk of every move: see [Audit].
	// Luck is not reckoned on a board with a [board.Source].
	Audit bool
	// Shard, if set, keeps only a part of the games.
	Shard Shard

	test *runfolder.Test
}

// Leading returns the measure that ranks: the plan's own, or else the score if every
// board is a preset under the contest's rule, and otherwise the win rate.
func (p Plan) Leading() Measure {
	if slices.ContainsFunc(p.Boards, func(b board.Board) bool { return !b.SeedsAreConsecutive() }) {
		return cmp.Or(p.Measure, WinRate)
	}
	return cmp.Or(p.Measure, Score)
}

// Shard is part Index of Count, counted from 1. It holds the game numbers that
// leave Index−1 when divided by Count. The zero Shard is the whole run.
type Shard struct{ Index, Count int }

// String returns the shard as I/N.
func (s Shard) String() string { return runfolder.Shard(s).String() }

// Entrant is a strategy as it takes part in a run.
type Entrant struct {
	// Label names the entrant in results; by default it is the strategy's name.
	Label    string
	Strategy solver.Strategy
	// Settings holds values for the strategy's parameters. The rest keep their defaults.
	Settings map[string]string
}

// Name returns the label, or the strategy's name if there is none, as results show it:
// the value of a key, token or password is ***, and an absolute path keeps only its last name.
func (e Entrant) Name() string { return process.Mask(e.fullLabel()) }

func (e Entrant) fullLabel() string { return cmp.Or(e.Label, e.Strategy.Name) }

// Check reports why a plan cannot be run.
func (p Plan) Check() error { return cmp.Or(p.stored().Check(), p.checkStrategies()) }

func (p Plan) checkStrategies() error {
	for _, e := range p.Entrants {
		if _, err := e.Strategy.Configure(e.Settings); err != nil {
			return err
		}
	}
	return nil
}

// Rows returns the number of games in all, or in the shard.
func (p Plan) Rows() int64 {
	return runfolder.Shard(p.Shard).Rounds(p.Games) * int64(len(p.Boards)*len(p.Entrants))
}

// Adjusted reports whether the plan's scores can have luck taken out. That
// takes an audit, and layouts that are drawn uniformly on every board.
func (p Plan) Adjusted() bool { return p.Audit && source.Uniform(p.Boards...) }

// NextSeed returns the first seed after the plan's whose run shares no game
// with it, or 0 if the seeds are used up.
func (p Plan) NextSeed() int64 {
	next := p.Seed + 1
	for _, b := range p.Boards {
		if b.SeedsAreConsecutive() {
			next = p.Seed + b.Seed(p.Seed, p.Games) - b.Seed(p.Seed, 0)
		}
	}
	return max(next, 0)
}

// stored returns the plan as run.json has it, but knows its solvers by label only.
func (p Plan) stored() *runfolder.Plan {
	stored := &runfolder.Plan{
		Title: p.Title, Boards: p.Boards, Games: p.Games, Seed: p.Seed, Clock: p.Clock.Seconds(),
		Shard: runfolder.Shard(p.Shard), Leading: string(p.Measure), Test: p.test,
	}
	if strings.Join(p.BoardLabels, "") != "" {
		stored.Names = p.BoardLabels
	}
	if p.Audit {
		stored.Audit = judge.StakesVersion
	}
	for _, e := range p.Entrants {
		stored.Solvers = append(stored.Solvers, runfolder.Solver{Label: e.fullLabel()})
	}
	stored.Baseline = stored.LabelLike(p.Baseline)
	return stored
}

// identified is stored, with all that a run records of its solvers.
func (p Plan) identified() (stored *runfolder.Plan, err error) {
	stored = p.stored()
	for i, e := range p.Entrants {
		stored.Solvers[i], err = runfolder.NewSolver(e.fullLabel(), e.Strategy, e.Settings)
		if err != nil {
			return nil, err
		}
	}
	return stored, nil
}

// planOf returns a plan whose strategies are described but cannot play.
func planOf(p *runfolder.Plan) Plan {
	plan := Plan{
		Title: p.Title, Boards: p.Boards, Games: p.Games, Seed: p.Seed, Clock: clockOf(p),
		Baseline: p.Baseline, Audit: p.Audit != 0, Shard: Shard(p.Shard), BoardLabels: p.Names, Measure: Measure(p.Leading),
	}
	for _, s := range p.Solvers {
		e := Entrant{Label: s.Label, Strategy: solver.Strategy{Name: s.Name, Revision: s.Revision}, Settings: s.Settings}
		if s.Files != nil {
			e.Strategy.Program = &solver.Program{Dir: filepath.FromSlash(s.Dir)}
		}
		plan.Entrants = append(plan.Entrants, e)
	}
	return plan
}

func clockOf(p *runfolder.Plan) time.Duration {
	return time.Duration(math.Round(p.Clock * float64(time.Second)))
}

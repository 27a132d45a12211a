package harness

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"time"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/limit"
	"github.com/sweeplab/sweeplab/internal/luck"
	"github.com/sweeplab/sweeplab/internal/source"
)

// Limits on several inputs together, which have to fit in memory.
const (
	maxJoinedGames  = 200_000_000
	maxJoinedInputs = 1000
)

// joined collects the games of several inputs, to be paired by sorting.
type joined struct {
	boards    []board.Board
	boardKeys []string
	entrants  []Entrant
	labels    []string // by entrant: the one that it came with
	sources   []Provenance
	games     []packedGame
}

// packedGame is a Record in 32 bytes.
type packedGame struct {
	round               int64 // equal for the games of one round
	openedLuck, winLuck int32
	micros              uint32
	opened              uint16 // unless the game was won
	guesses, needless   uint16
	board, entrant      uint16
	flags               uint16 // the input, the marks below, and the outcome
}

const (
	outcomeMask   = 7
	clockedMark   = 1 << 3
	mineMark      = 1 << 4
	estimatedMark = 1 << 5
	inputShift    = 6
)

func (g *packedGame) input() int { return int(g.flags >> inputShift) }

func join(ctx context.Context, inputs []Input, runs []*Stored, baseline string) (*Summary, error) {
	if len(inputs) > maxJoinedInputs {
		return nil, fmt.Errorf("%d inputs are too many: use at most %d, and merge shards first", len(inputs), maxJoinedInputs)
	}
	j, title := new(joined), ""
	j.reserve(runs)
	has := make([]known, len(inputs))
	for i, run := range runs {
		var err error
		if run == nil {
			has[i], err = j.addFile(ctx, inputs[i])
		} else {
			has[i], err = known{time: true, audit: run.manifest.Plan.Audit == luck.Version}, j.addRun(ctx, run)
			title, baseline = cmp.Or(title, run.Plan.Title), cmp.Or(baseline, run.Plan.Baseline)
		}
		if err != nil {
			return nil, err
		}
	}
	tellVersionsApart(j.entrants)
	all := Plan{Boards: j.boards, Entrants: j.entrants, Baseline: baseline, Games: 1, Seed: 1}
	if err := all.checkGames(); err != nil {
		return nil, err
	}
	t := planTally(all)
	if err := j.addTo(t, has); err != nil {
		return nil, err
	}
	summary := t.summary()
	summary.Title, summary.Sources = title, j.sources
	return summary, nil
}

// reserve makes room for the runs' games at once, since growing would double the memory for a moment.
func (j *joined) reserve(runs []*Stored) {
	const forFiles = 1 << 18
	rows := int64(forFiles)
	for _, run := range runs {
		if run != nil {
			rows += min(run.rows, run.mostRows())
		}
	}
	j.games = make([]packedGame, 0, min(rows, maxJoinedGames))
}

func (j *joined) addRun(ctx context.Context, run *Stored) error {
	j.sources = append(j.sources, run.provenance(0))
	var boards, entrants []int
	for _, b := range run.Plan.Boards {
		boards = append(boards, j.board(b))
	}
	for _, e := range run.Plan.Entrants {
		entrants = append(entrants, j.entrant(e))
	}
	return run.Read(ctx, func(records []Record) error {
		for _, r := range records {
			r.Board, r.Entrant = boards[r.Board], entrants[r.Entrant]
			if err := j.add(&r); err != nil {
				return err
			}
		}
		return nil
	})
}

// board returns the index of a board, adding it if it is new.
func (j *joined) board(b board.Board) int {
	key := source.Key(b)
	if i := slices.Index(j.boardKeys, key); i >= 0 {
		return i
	}
	if list := source.ListOf(b); list != nil && slices.ContainsFunc(j.boards, func(other board.Board) bool {
		return other.Name() == b.Name() && source.ListOf(other).Hash() != list.Hash()
	}) {
		b = b.WithSource(list.Renamed(fmt.Sprintf("%s (%.8s)", b.Name(), list.Hash())))
	}
	j.boards, j.boardKeys = append(j.boards, b), append(j.boardKeys, key)
	return len(j.boards) - 1
}

// entrant returns the index of one of the latest input's entrants, adding it if it is new.
func (j *joined) entrant(e Entrant) int {
	label, input := e.Name(), len(j.sources)-1
	for i, other := range j.entrants {
		if j.labels[i] == label && storeSolver(e).checkPlaysAs(storeSolver(other)) == nil {
			return i
		}
	}
	taken := func() bool { return Plan{Entrants: j.entrants}.entrant(e.Name()) >= 0 }
	for _, suffix := range []string{filepath.Base(j.sources[input].Path), fmt.Sprint("input ", input+1)} {
		if taken() {
			e.Label = fmt.Sprintf("%s (%s)", label, suffix)
		}
	}
	j.entrants, j.labels = append(j.entrants, e), append(j.labels, label)
	return len(j.entrants) - 1
}

// add takes a game of the latest input.
func (j *joined) add(r *Record) error {
	if len(j.games) == maxJoinedGames || len(j.boards) > limit.Boards || len(j.entrants) > limit.Solvers {
		return fmt.Errorf("too much to join: use at most %d games, %d boards and %d solvers, or one run alone", maxJoinedGames, limit.Boards, limit.Solvers)
	}
	input := len(j.sources) - 1
	j.sources[input].Rows++
	j.games = append(j.games, packedGame{
		round:      roundOf(&j.boards[r.Board], r.Game, r.Seed),
		openedLuck: int32(luckInUnits(r.Audit.OpenedLuck)), winLuck: int32(luckInUnits(r.Audit.WinLuck)),
		micros: uint32(min(r.Time.Microseconds(), math.MaxUint32)),
		opened: uint16(r.Opened), guesses: uint16(r.Audit.Guesses), needless: uint16(r.Audit.Needless),
		board: uint16(r.Board), entrant: uint16(r.Entrant),
		flags: uint16(int64(input)<<inputShift | oneIf(r.Audit.CertainMine)*mineMark |
			oneIf(r.Clocked)*clockedMark | oneIf(r.Estimated)*estimatedMark | int64(r.Outcome)),
	})
	return nil
}

// roundOf returns a number that is the same for the games of a round, and for
// two games on one board exactly if they are the same game.
func roundOf(b *board.Board, game, seed int64) int64 {
	const javaSeeds = 1<<48 - 1 // the contest's generator ignores the higher bits
	if source.ListOf(*b) != nil {
		return game
	}
	if b.SeedsAreConsecutive() {
		seed -= b.Seed(0, 0)
	}
	if b.Start().Rule == board.Contest && b.Source() == nil {
		seed &= javaSeeds
	}
	return seed
}

// addTo sorts the games into rounds, and adds each once.
func (j *joined) addTo(t *tally, has []known) error {
	slices.SortFunc(j.games, func(a, b packedGame) int {
		if a.round != b.round {
			return cmp.Compare(a.round, b.round)
		}
		return cmp.Or(int(a.board)-int(b.board), int(a.entrant)-int(b.entrant), a.input()-b.input())
	})
	for i := range j.games {
		g := &j.games[i]
		if t.entrants[g.entrant].latest.count > 0 {
			if err := j.checkRepeat(&j.games[i-1], g); err != nil {
				return err
			}
			j.sources[g.input()].Repeated++
		} else {
			t.add(new(g.unpack(&j.boards[g.board])), has[g.input()])
		}
		lastOfRound := i+1 == len(j.games) || j.games[i+1].round != g.round
		if lastOfRound || j.games[i+1].board != g.board {
			t.endBoard(int(g.board))
		}
		if lastOfRound {
			t.endRound()
		}
	}
	return nil
}

// checkRepeat refuses two files that differ on one solver's game. Their solver is
// known by its label alone, so they likely hold two, as in a/games.csv and b/games.csv.
func (j *joined) checkRepeat(a, b *packedGame) error {
	first, second := &j.sources[a.input()], &j.sources[b.input()]
	if first == second || first.Run != nil || second.Run != nil || (a.flags|b.flags)&clockedMark != 0 || a.opened == b.opened {
		return nil
	}
	return fmt.Errorf("%s and %s both hold solver %.60q, and differ on a game of board %v: give each its own label, as LABEL=FILE or in its solver column",
		first.Path, second.Path, j.labels[a.entrant], j.boards[a.board])
}

func (g *packedGame) unpack(b *board.Board) Record {
	r := Record{
		Game:  g.round, // which it is on a board from files, the only kind where it matters
		Board: int(g.board), Entrant: int(g.entrant), Outcome: board.Outcome(g.flags & outcomeMask),
		Clocked: g.flags&clockedMark != 0, Estimated: g.flags&estimatedMark != 0,
		Opened: int(g.opened), Time: time.Duration(g.micros) * time.Microsecond,
		Audit: Audit{
			Guesses: int(g.guesses), Needless: int(g.needless), CertainMine: g.flags&mineMark != 0,
			OpenedLuck: float64(g.openedLuck) / luckUnits, WinLuck: float64(g.winLuck) / luckUnits,
		},
	}
	if r.Outcome == board.Win {
		r.Opened = source.SafeCells(b, r.Game)
	}
	return r
}

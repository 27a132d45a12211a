package tally

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"os"
	"time"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/store/runfolder"
	"github.com/sweeplab/sweeplab/internal/store/stats"
)

// packedGame is a game in 32 bytes.
type packedGame struct {
	round               int64 // equal for the games of one round; on a board from files, the game's number
	openedLuck, winLuck int32
	micros              uint32
	opened              uint16 // unless the game was won
	guesses, needless   uint16
	board, solver       uint16
	flags               uint16 // the input, the marks below, and the outcome
}

const (
	outcomeMask   = 7
	clockedMark   = 1 << 3
	mineMark      = 1 << 4
	estimatedMark = 1 << 5
	inputShift    = 6
)

func (g *packedGame) input() int             { return int(g.flags >> inputShift) }
func (g *packedGame) outcome() board.Outcome { return board.Outcome(g.flags & outcomeMask) }
func (g *packedGame) clocked() bool          { return g.flags&clockedMark != 0 }

// compareGame orders by round, board and solver. It is 0 for two results of one game.
func (g *packedGame) compareGame(other *packedGame) int {
	if g.round != other.round {
		return cmp.Compare(g.round, other.round)
	}
	return cmp.Or(int(g.board)-int(other.board), int(g.solver)-int(other.solver))
}

// pack takes a game placed by its run's plan or, from a file, by the boards and solvers as they were met.
func (j *joined) pack(input int, at Place, f *Figures) packedGame {
	if in := j.inputs[input]; in.Run != nil {
		at.Board, at.Solver = in.boards[at.Board], in.solvers[at.Solver]
	}
	return packedGame{
		round:      roundOf(&j.boards[at.Board], at.Game, at.Seed),
		openedLuck: int32(math.Round(f.OpenedLuck * runfolder.LuckUnits)), winLuck: int32(math.Round(f.WinLuck * runfolder.LuckUnits)),
		micros: uint32(min(f.Time.Microseconds(), math.MaxUint32)),
		opened: uint16(f.Opened), guesses: uint16(f.Guesses), needless: uint16(f.Needless),
		board: uint16(at.Board), solver: uint16(at.Solver),
		flags: uint16(int64(input)<<inputShift | stats.OneIf(f.CertainMine)*mineMark |
			stats.OneIf(f.Clocked)*clockedMark | stats.OneIf(f.Estimated)*estimatedMark | int64(f.Outcome)),
	}
}

// roundOf returns a number that is the same for the games of a round, and for
// two games on one board exactly if they are the same game.
func roundOf(b *board.Board, game, seed int64) int64 {
	const javaSeeds = 1<<48 - 1 // the contest's generator ignores the higher bits
	if b.Fixed() {
		return game
	}
	if b.SeedsAreConsecutive() {
		seed -= b.Seed(0, 0)
	}
	if b.Start().Rule == board.Contest && b.Uniform() {
		seed &= javaSeeds
	}
	return seed
}

func (g *packedGame) unpack(b *board.Board) Figures {
	f := Figures{
		Outcome: g.outcome(), Clocked: g.clocked(), Estimated: g.flags&estimatedMark != 0, CertainMine: g.flags&mineMark != 0,
		Opened: int(g.opened), Guesses: int(g.guesses), Needless: int(g.needless), Time: time.Duration(g.micros) * time.Microsecond,
		OpenedLuck: float64(g.openedLuck) / runfolder.LuckUnits, WinLuck: float64(g.winLuck) / runfolder.LuckUnits,
	}
	if f.Outcome == board.Win {
		f.Opened = b.SizeOf(g.round).SafeCells()
	}
	return f
}

// compareRepeats puts first the result of a game that counts: one that the clock
// did not touch, or else the one that got furthest.
func (j *joined) compareRepeats(a, b *packedGame) int {
	return cmp.Or(
		cmp.Compare(stats.OneIf(a.clocked()), stats.OneIf(b.clocked())),
		cmp.Compare(b.opened, a.opened),
		cmp.Compare(stats.OneIf(j.inputs[b.input()].tellsForfeits), stats.OneIf(j.inputs[a.input()].tellsForfeits)),
		cmp.Compare(a.outcome(), b.outcome()),
		cmp.Compare(a.input(), b.input()))
}

// mergeRepeats makes one of the sorted results of a game. Those that agree with
// the first add what they know: an audit, or a shorter time.
func (j *joined) mergeRepeats(ctx context.Context, results []packedGame) (packedGame, Known, error) {
	g, has := results[0], j.inputs[results[0].input()].has
	for _, other := range results[1:] {
		in := j.inputs[other.input()]
		in.Repeated++
		agrees := other.opened == g.opened && (other.outcome() == g.outcome() || !in.tellsForfeits)
		if !agrees && !other.clocked() {
			return g, has, j.conflict(ctx, g, other)
		}
		if !agrees || other.clocked() != g.clocked() {
			continue
		}
		if in.has.Time && (!has.Time || other.micros < g.micros) {
			g.micros, has.Time = other.micros, true
		}
		if in.has.Audit && !has.Audit {
			g.openedLuck, g.winLuck, g.guesses, g.needless = other.openedLuck, other.winLuck, other.guesses, other.needless
			g.flags, has.Audit = g.flags&^mineMark|other.flags&mineMark, true
		}
		g.flags |= other.flags & estimatedMark
	}
	return g, has, nil
}

// conflict is the error for two results of one game, neither touched by the clock.
func (j *joined) conflict(ctx context.Context, a, b packedGame) error {
	lineA, lineB := j.lineOf(ctx, a), j.lineOf(ctx, b)
	if cmp.Or(a.input()-b.input(), lineA-lineB) > 0 {
		a, b, lineA, lineB = b, a, lineB, lineA
	}
	first, second := j.inputs[a.input()], j.inputs[b.input()]
	remedy := "remove the wrong row, or give each solver its own label, as LABEL=FILE or in a solver column"
	if first.Run != nil {
		remedy = "report the runs apart, or verify them to see which can be repeated"
	}
	return fmt.Errorf("%s and %s both hold solver %.60q, and differ on a game of board %v: %s",
		first.place(lineA), second.place(lineB), j.plan.Solvers[a.solver].Label, j.plan.Boards[a.board], remedy)
}

func (in *Input) place(line int) string {
	path := in.Path
	if in.Run != nil {
		path = in.Run.GamesPath()
	}
	if line == 0 {
		return path
	}
	return fmt.Sprintf("%s:%d", path, line)
}

// lineOf reads a result's input again, which spares every game the room for its
// line. It returns 0 for an input that can be read only once, or has changed.
func (j *joined) lineOf(ctx context.Context, g packedGame) (found int) {
	const result = outcomeMask | clockedMark
	if info, err := os.Stat(j.inputs[g.input()].place(0)); err != nil || !info.Mode().IsRegular() {
		return 0
	}
	_ = j.inputs[g.input()].Games(ctx, func(at Place, f Figures) error { // the conflict is the error to report
		if row := j.pack(g.input(), at, &f); found == 0 && int(row.board) < len(j.boardAt) && int(row.solver) < len(j.solverAt) {
			if j.renumber(&row); row.compareGame(&g) == 0 && row.opened == g.opened && row.flags&result == g.flags&result {
				found = at.Line
			}
		}
		return nil
	})
	return found
}

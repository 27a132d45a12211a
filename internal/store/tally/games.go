package tally

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/sweeplab/sweeplab/internal/base/limit"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/store/runfolder"
	"github.com/sweeplab/sweeplab/internal/store/stats"
)

// packedGame is a row in 40 bytes.
type packedGame struct {
	round                           int64 // equal for the games of one round; on a board from files, the game's number
	openedLuck, winLuck             int32
	micros, line                    uint32
	opened                          uint16 // unless the game was won
	guesses, needless               uint16
	board, solver, input            uint16
	outcome                         board.Outcome
	clocked, estimated, certainMine bool
}

// keep takes a row whose board and solver are numbered as they were met.
func (j *joined) keep(input int, r *runfolder.Row) error {
	if len(j.games) == maxGames || len(j.boards) > limit.Boards || len(j.solvers) > limit.Solvers {
		return fmt.Errorf("too much to join: use at most %d games, %d boards and %d solvers, or one run alone", maxGames, limit.Boards, limit.Solvers)
	}
	j.inputs[input].Rows++
	j.games = append(j.games, packedGame{
		round:      roundOf(&j.boards[r.Board], r.Game, r.Seed),
		openedLuck: int32(math.Round(r.Audit.OpenedLuck * runfolder.LuckUnits)), winLuck: int32(math.Round(r.Audit.WinLuck * runfolder.LuckUnits)),
		micros: uint32(min(r.Time.Microseconds(), math.MaxUint32)), line: uint32(r.Line),
		opened: uint16(r.Opened), guesses: uint16(r.Audit.Guesses), needless: uint16(r.Audit.Needless),
		board: uint16(r.Board), solver: uint16(r.Solver), input: uint16(input),
		outcome: r.Outcome, clocked: r.Clocked, estimated: r.Estimated, certainMine: r.Audit.CertainMine,
	})
	return nil
}

func (g *packedGame) unpack(b *board.Board) runfolder.Row {
	r := runfolder.Row{
		Place:   runfolder.Place{Game: g.round, Board: int(g.board), Solver: int(g.solver)},
		Outcome: g.outcome, Clocked: g.clocked, Estimated: g.estimated, Opened: int(g.opened), Time: time.Duration(g.micros) * time.Microsecond,
		Audit: runfolder.Audit{
			Guesses: int(g.guesses), Needless: int(g.needless), CertainMine: g.certainMine,
			OpenedLuck: float64(g.openedLuck) / runfolder.LuckUnits, WinLuck: float64(g.winLuck) / runfolder.LuckUnits,
		},
	}
	if r.Outcome == board.Win {
		r.Opened = b.SizeOf(g.round).SafeCells()
	}
	return r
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

// compareGame orders by round, board and solver. It is 0 for two results of one game.
func (g *packedGame) compareGame(other *packedGame) int {
	if g.round != other.round {
		return cmp.Compare(g.round, other.round)
	}
	return cmp.Or(int(g.board)-int(other.board), int(g.solver)-int(other.solver))
}

// renumber moves a game from the board and solver as they were met to the plan's.
func (j *joined) renumber(g *packedGame) {
	at := j.boardAt[g.board]
	if b := &j.plan.Boards[at]; b.SeedsAreConsecutive() && !j.boards[g.board].SeedsAreConsecutive() {
		g.round = roundOf(b, g.round, g.round) // under the preset's size, it was the seed
	}
	g.board, g.solver = uint16(at), uint16(j.solverAt[g.solver])
}

// addTo sorts the games into rounds, and adds each once.
func (j *joined) addTo(t *Tally) error {
	for i := range j.games {
		j.renumber(&j.games[i])
	}
	slices.SortFunc(j.games, func(a, b packedGame) int {
		if order := a.compareGame(&b); order != 0 {
			return order
		}
		return j.compareRepeats(&a, &b)
	})
	for rest := j.games; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].compareGame(&rest[0]) == 0 {
			n++
		}
		g, has, err := j.mergeRepeats(rest[:n])
		if err != nil {
			return err
		}
		t.addGame(new(g.unpack(&j.plan.Boards[g.board])), has)
		rest = rest[n:]
		if lastOfRound := len(rest) == 0 || rest[0].round != g.round; lastOfRound || rest[0].board != g.board {
			t.endBoard(int(g.board), lastOfRound)
		}
	}
	return nil
}

// compareRepeats puts first the result of a game that counts: one that the clock
// did not touch, or else the one that got furthest.
func (j *joined) compareRepeats(a, b *packedGame) int {
	return cmp.Or(
		cmp.Compare(stats.OneIf(a.clocked), stats.OneIf(b.clocked)),
		cmp.Compare(b.opened, a.opened),
		cmp.Compare(stats.OneIf(j.inputs[b.input].tellsForfeits), stats.OneIf(j.inputs[a.input].tellsForfeits)),
		cmp.Compare(a.outcome, b.outcome),
		cmp.Compare(a.input, b.input),
		cmp.Compare(a.line, b.line))
}

// mergeRepeats makes one of the sorted results of a game. Those that agree with
// the first add what they know: an audit, or a shorter time.
func (j *joined) mergeRepeats(results []packedGame) (packedGame, known, error) {
	g, has := results[0], j.inputs[results[0].input].has
	for _, other := range results[1:] {
		in := j.inputs[other.input]
		in.Repeated++
		agrees := other.opened == g.opened && (other.outcome == g.outcome || !in.tellsForfeits)
		if !agrees && !other.clocked {
			return g, has, j.conflict(g, other)
		}
		if !agrees || other.clocked != g.clocked {
			continue
		}
		if in.has.time && (!has.time || other.micros < g.micros) {
			g.micros, has.time = other.micros, true
		}
		if in.has.audit && !has.audit {
			g.openedLuck, g.winLuck, g.guesses, g.needless = other.openedLuck, other.winLuck, other.guesses, other.needless
			g.certainMine, has.audit = other.certainMine, true
		}
		g.estimated = g.estimated || other.estimated
	}
	return g, has, nil
}

// conflict is the error for two results of one game, neither touched by the clock.
func (j *joined) conflict(a, b packedGame) error {
	if cmp.Or(cmp.Compare(a.input, b.input), cmp.Compare(a.line, b.line)) > 0 {
		a, b = b, a
	}
	remedy := "remove the wrong row, or give each solver its own label, as LABEL=FILE or in a solver column"
	if j.inputs[a.input].Run != nil {
		remedy = "report the runs apart, or verify them to see which can be repeated"
	}
	return fmt.Errorf("%s:%d and %s:%d both hold solver %.60q, and differ on a game of board %v: %s",
		j.inputs[a.input].file(), a.line, j.inputs[b.input].file(), b.line, j.plan.Solvers[a.solver].Label, j.plan.Boards[a.board], remedy)
}

func (in *Input) file() string {
	if in.Run != nil {
		return in.Run.GamesPath()
	}
	return in.Path
}

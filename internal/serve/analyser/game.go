package analyser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"sync/atomic"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/board/boardfile"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/base/rng"
	"github.com/sweeplab/sweeplab/internal/boards/source"
	"github.com/sweeplab/sweeplab/internal/engine/guess"
	"github.com/sweeplab/sweeplab/internal/insight/analysis"
	"github.com/sweeplab/sweeplab/internal/insight/handplay"
	"github.com/sweeplab/sweeplab/solver"
)

// A game is all that has been done in it. Its names are as the flags take them.
type game struct {
	Board string `json:"board"`
	Start string `json:"start"`
	Seed  string `json:"seed"`
	// Actions has a cell that was opened or chorded, or the complement of one whose flag was toggled.
	Actions []int `json:"actions"`
	// Player names a solver that has played in it, or is empty.
	Player string `json:"player"`
}

// replayed is a game after its actions.
type replayed struct {
	*handplay.Round
	before    []int // the number of actions before each move
	effective []int // the actions that changed something
}

// lastDeal saves dealing again for each question about a game, which takes seconds for some no-guess boards.
var lastDeal atomic.Pointer[namedDeal]

type namedDeal struct {
	names [3]string
	handplay.Deal
}

func (g game) deal() (*namedDeal, error) {
	names := [3]string{g.Board, g.Start, g.Seed}
	if last := lastDeal.Load(); last != nil && last.names == names {
		return last, nil
	}
	start, errStart := source.ParseStart(g.Start)
	seed, errSeed := board.ParseSeed(g.Seed)
	b, err := source.ParseSeeded(g.Board, start)
	if err := cmp.Or(errStart, errSeed, err); err != nil {
		return nil, err
	}
	layout, err := b.Layout(0, seed)
	if err != nil {
		return nil, err
	}
	dealt := &namedDeal{names, handplay.Deal{Layout: layout, Start: b.Start(), Board: b, Seed: seed}}
	lastDeal.Store(dealt)
	return dealt, nil
}

func (g game) replay(ctx context.Context) (*replayed, error) {
	dealt, err := g.deal()
	if err != nil {
		return nil, err
	}
	r := &replayed{Round: handplay.NewRound(dealt.Deal), effective: []int{}}
	for n, action := range g.Actions {
		moves, flags := r.Moves(), len(r.Flags)
		if err := cmp.Or(act(r.Round, action), ctx.Err()); err != nil {
			return nil, err
		}
		if r.Moves() > moves {
			r.before = append(r.before, n)
		}
		if r.Moves() > moves || len(r.Flags) != flags {
			r.effective = append(r.effective, action)
		}
	}
	return r, nil
}

func act(round *handplay.Round, action int) error {
	cell, err := cellAt(round.Size(), max(action, ^action))
	switch {
	case err != nil:
	case action < 0:
		round.ToggleFlag(cell)
	default:
		round.Open(cell)
	}
	return err
}

// A scene is what the player sees.
type scene struct {
	Position position `json:"position"`
	Moves    int      `json:"moves"`
	// Actions are the game's, without those that changed nothing.
	Actions []int `json:"actions"`
	// Guaranteed is the cell to open first, or −1 if there is none or any will do.
	Guaranteed int `json:"guaranteed"`
	// Forced says that any click opens that cell.
	Forced bool `json:"forced"`
	// Outcome is win or mine, and empty until then. So are the mines, and the cell that was opened last is −1.
	Outcome string `json:"outcome"`
	Mines   []int  `json:"mines"`
	Last    int    `json:"last"`
}

func play(ctx context.Context, g game) (scene, error) {
	round, err := g.replay(ctx)
	if err != nil {
		return scene{}, err
	}
	size := round.Size()
	s := scene{
		Position: positionOf(boardfile.Marked{Position: round.Position(), Flags: slices.Collect(maps.Keys(round.Flags))}),
		Moves:    round.Moves(), Actions: round.effective, Guaranteed: -1, Mines: []int{}, Last: -1,
	}
	if round.Moves() == 0 && round.Start.Rule != board.None && !round.Start.Any {
		s.Guaranteed = size.Index(round.Start.Cell)
		_, s.Forced = round.Position().ForcedCell()
	}
	if round.Over() {
		s.Outcome, s.Last = round.Outcome.String(), size.Index(round.Last)
		s.Mines = indices(size, slices.DeleteFunc(slices.Collect(size.Cells()), func(c board.Cell) bool { return !round.Layout.Mine(c) }))
	}
	return s, nil
}

func hint(ctx context.Context, g game) (remark, error) {
	round, err := g.replay(ctx)
	if err != nil {
		return remark{}, err
	}
	h, err := handplay.Advise(ctx, round.Position())
	return remark{round.Size().Index(h.Cell), h.Words(round.Flags), indices(round.Size(), h.Clues)}, err
}

type watching struct {
	Game   game   `json:"game"`
	Solver string `json:"solver"`
}

// watch has a strategy finish the game, and returns the actions of each of its answers.
func (a *Analyser) watch(ctx context.Context, q watching) (answers [][]int, err error) {
	round, err := q.Game.replay(ctx)
	if err != nil {
		return nil, err
	}
	player, err := a.newSolver(ctx, q.Solver)
	if err != nil {
		return nil, err
	} else if closer, ok := player.(io.Closer); ok {
		defer func() { _ = closer.Close() }()
	}
	answers, err = [][]int{}, player.Begin(solver.Game{Size: round.Size(), Start: round.Start, Random: rng.ForSolver(round.Deal.Seed)})
	for err == nil && !round.Over() && ctx.Err() == nil {
		var answer solver.Answer
		answer, err = player.Choose(solver.Turn{Position: round.Position(), Left: solver.NoClock})
		actions := follow(round.Round, answer.Cells)
		if err == nil && len(actions) == 0 {
			err = errors.New("it made no legal move")
		}
		answers = append(answers, actions)
	}
	if err != nil {
		return nil, fmt.Errorf("%s failed: %w", q.Solver, err)
	}
	return answers, nil
}

// newSolver makes one that plays for the win, as people do.
func (a *Analyser) newSolver(ctx context.Context, name string) (solver.Solver, error) {
	i := slices.IndexFunc(a.Strategies, func(s solver.Strategy) bool { return s.Name == name && s.Program == nil })
	if i < 0 {
		return nil, fmt.Errorf("there is no solver %.40q to watch", name)
	}
	settings, err := a.Strategies[i].Configure(map[string]string{"objective": string(guess.Win)})
	if err != nil {
		settings, err = a.Strategies[i].Configure(nil)
	}
	if err != nil {
		return nil, err
	}
	return a.Strategies[i].New(ctx, settings)
}

// follow opens a solver's cells, whatever flags the person has left on them.
func follow(round *handplay.Round, cells []board.Cell) (actions []int) {
	for _, cell := range cells {
		if round.Over() || !round.Size().Contains(cell) || round.Position().Number(cell) != board.Closed {
			continue
		}
		if round.Flags[cell] {
			round.ToggleFlag(cell)
			actions = append(actions, ^round.Size().Index(cell))
		}
		round.Open(cell)
		actions = append(actions, round.Size().Index(cell))
	}
	return actions
}

type verdict struct {
	Summary string      `json:"summary"`
	Guesses []riskyMove `json:"guesses"`
}

type riskyMove struct {
	// Before counts the actions before it.
	Before int    `json:"before"`
	Cell   int    `json:"cell"`
	Text   string `json:"text"`
}

func review(ctx context.Context, g game) (verdict, error) {
	round, err := g.replay(ctx)
	if err != nil {
		return verdict{}, err
	}
	found := round.Review(ctx)
	return verdict{found.Summary(g.Player), lists.Map(found.Risks, func(m handplay.RiskyMove) riskyMove {
		return riskyMove{round.before[m.Before], round.Size().Index(m.Riskiest), m.String()}
	})}, nil
}

type aboutGame struct {
	Game game `json:"game"`
}

// cost words what a game's last move gave up of the chance to win.
func cost(ctx context.Context, q aboutGame) (string, error) {
	const tiny = 0.0005
	round, err := q.Game.replay(ctx)
	if err != nil || round.Moves() == 0 {
		return "", cmp.Or(err, errors.New("the game has no move"))
	}
	last := round.Moves() - 1
	a, err := round.Analyse(last)
	if err != nil {
		return "", err
	}
	question, click := analysis.DefaultQuestion, round.Answers[last]
	question.Games = 1000
	lost, best, err := a.Cost(ctx, question, click)
	against := "a safe cell"
	if best.Risk > 0 {
		against = best.Cell.String()
	}
	switch {
	case err != nil:
		return "", err
	case best.Proved && lost.Value < tiny:
		return "It cost nothing: no move was better.", nil
	case slices.Equal(click, []board.Cell{best.Cell}):
		return "It cost nothing: search guesses that too.", nil
	case best.Proved:
		return fmt.Sprintf("It cost exactly %.1f points, against %s.", 100*lost.Value, against), nil
	case lost.High < 0:
		return fmt.Sprintf("It did better than search's %v.", best.Cell), nil
	case lost.Low <= 0:
		return fmt.Sprintf("It was about as good as %s.", against), nil
	}
	return fmt.Sprintf("It cost %.1f to %.1f points, against %s.", 100*lost.Low, 100*lost.High, against), nil
}

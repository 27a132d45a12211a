package review

import (
	"context"
	"errors"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/engine/guess"
	"github.com/sweeplab/sweeplab/internal/engine/judge"
	"github.com/sweeplab/sweeplab/internal/engine/odds"
	"github.com/sweeplab/sweeplab/internal/engine/playout"
	"github.com/sweeplab/sweeplab/internal/store/stats"
	"github.com/sweeplab/sweeplab/solver/prob"
)

// Kind says how a decision differs from the reference's.
type Kind int

// The kinds.
const (
	CertainMine Kind = iota
	SafeMissed       // a guess while a cell was safe
	Riskier          // a guess with more risk than the reference's
	LessUseful       // another guess, or another first cell, with no more risk
	Forfeit          // no legal move in time
	Kinds            // their number
)

// Stage says how far a game has got.
type Stage int

// The stages: until a tenth of the safe cells are open, until a tenth are left, and then.
const (
	Opening Stage = iota
	Middle
	Ending
	Stages // their number
)

func stageOf(position board.Position) Stage {
	switch tenths := 10 * position.Opened() / position.Size().SafeCells(); tenths {
	case 0:
		return Opening
	case 9:
		return Ending
	}
	return Middle
}

// A Decision is a move in which the solver and the reference differ.
type Decision struct {
	Board      int // of the plan
	Game, Seed int64
	// Move counts from 1, as replay does.
	Move  int
	Kind  Kind
	Stage Stage
	// A forfeit has no cell, and the value of losing.
	Chosen, Reference Choice
	Regret            stats.Interval
	// Layouts is the number that both were played on, or 0 if their values are proved.
	Layouts int

	transcript *board.Transcript
	// ownStart says that the solver chose another first cell, which took the guarantee with it.
	ownStart bool
	// suspected is a cheap estimate of the regret, with less noise, from a weaker player.
	suspected float64
}

// A Choice is a cell, and what the game is worth if it is opened next.
type Choice struct {
	Cell        board.Cell
	Risk, Value float64
}

// position returns what the player saw, with the guarantee of that start.
func (d *Decision) position(start board.Start) board.Position {
	t := *d.transcript
	t.Start = start
	return t.After(d.Move - 1)
}

// game is a reviewed one.
type game struct {
	record    harness.Record
	decisions []Decision
	uncounted int64
}

// A reviewer takes one game at a time. Its results do not depend on earlier ones.
type reviewer struct {
	Request
	judge judge.Judge
	// The reference follows the game as search would, so that it agrees with search itself.
	engine          prob.Engine
	guesser         *playout.Guesser
	faithful, quick *playout.Player
}

func newReviewer(request Request) (*reviewer, error) {
	config := guess.At(request.Objective, guess.DefaultEffort)
	guesser, errGuesser := playout.NewGuesser(config)
	faithful, errFaithful := playout.NewFaithful(config)
	quick, errQuick := playout.New(config)
	return &reviewer{Request: request, guesser: guesser, faithful: faithful, quick: quick}, errors.Join(errGuesser, errFaithful, errQuick)
}

// review finds the decisions in which a game's player and the reference differ, and values them roughly.
func (r *reviewer) review(ctx context.Context, record harness.Record) (game, error) {
	g, err := r.findDecisions(ctx, record)
	for n := 0; n < len(g.decisions) && err == nil; n++ {
		err = r.valueRoughly(ctx, &g.decisions[n])
	}
	return g, err
}

func (r *reviewer) findDecisions(ctx context.Context, record harness.Record) (game, error) {
	g, transcript := game{record: record}, record.Transcript
	var replayed board.Game
	moves := replayed.Replay(*transcript)
	position, made := replayed.Position(), 0
	note := func(kind Kind, chosen, reference Choice) {
		g.decisions = append(g.decisions, Decision{
			Board: record.Board, Game: record.Game, Seed: record.Seed, Move: made + 1, Kind: kind, Stage: stageOf(position),
			Chosen: chosen, Reference: reference, transcript: transcript,
		})
	}
	if start := r.Plan.Boards[record.Board].Start(); start.Any && start.Cell != transcript.Start.Cell {
		note(LessUseful, Choice{Cell: transcript.Start.Cell}, Choice{Cell: start.Cell})
		g.decisions[0].ownStart = true
	}
	r.engine.Reset()
	r.guesser.Begin()
	r.judge = judge.Judge{Hasty: true}
	for move := range moves {
		if move.First {
			_, _ = r.engine.Safe(position) // as search does each turn; an error comes again where it matters
		}
		switch verdict := r.judge.Weigh(position, move.Cell); verdict.Kind {
		case judge.Safe:
		case judge.Uncounted:
			g.uncounted++
		default:
			reference, err := r.referenceChoice(position)
			if err != nil {
				return g, err
			}
			if reference == nil {
				g.uncounted++
			} else if reference.Cell != move.Cell {
				note(kindOf(verdict, reference.Risk), Choice{Cell: move.Cell, Risk: verdict.Risk}, *reference)
			}
		}
		if ctx.Err() != nil {
			return g, context.Cause(ctx)
		}
		made++
	}
	if !transcript.Outcome.Forfeit() {
		return g, nil
	}
	reference, err := r.referenceChoice(position)
	if reference == nil {
		g.uncounted++
	} else {
		note(Forfeit, Choice{Risk: 1}, *reference)
	}
	return g, err
}

func kindOf(chosen judge.Verdict, referenceRisk float64) Kind {
	const rounding = 1e-9
	switch {
	case chosen.Kind == judge.CertainMine:
		return CertainMine
	case chosen.Kind == judge.Needless:
		return SafeMissed
	case chosen.Risk > referenceRisk+rounding:
		return Riskier
	}
	return LessUseful
}

// referenceChoice returns nil if the position is too tangled to count.
func (r *reviewer) referenceChoice(position board.Position) (*Choice, error) {
	safe, err := r.engine.Safe(position)
	if err != nil {
		return nil, err
	}
	known, err := r.engine.Odds(position)
	if err != nil || !known.Exact() {
		return nil, err
	} else if len(safe) > 0 {
		return &Choice{Cell: safe[0]}, nil
	}
	table := (*odds.Table)(known)
	choice, err := r.guesser.Choose(table, 0)
	return &Choice{Cell: table.State().Cell(choice.Cell), Risk: table.Risk(choice.Cell)}, err
}

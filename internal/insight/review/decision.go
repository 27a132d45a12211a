package review

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/engine/frontier"
	"github.com/sweeplab/sweeplab/internal/engine/guess"
	"github.com/sweeplab/sweeplab/internal/engine/judge"
	"github.com/sweeplab/sweeplab/internal/engine/odds"
	"github.com/sweeplab/sweeplab/internal/engine/playout"
	"github.com/sweeplab/sweeplab/internal/insight/analysis"
	"github.com/sweeplab/sweeplab/internal/store/stats"
	"github.com/sweeplab/sweeplab/solver/prob"
)

// Kind says how a decision differs from the reference's.
type Kind int

// The kinds. A guess is riskier or safer than the reference's, which does not make it worse or better.
const (
	CertainMine Kind = iota
	SafeMissed
	Riskier
	SameRisk
	Safer
	FirstCell // where any is allowed
	Forfeit   // no legal move in time
	Kinds     // their number
)

func (k Kind) String() string {
	return [Kinds]string{
		"a certain mine", "a guess while a cell was safe", "a riskier guess", "another guess of the same risk", "a safer guess", "another first cell", "a forfeit",
	}[k]
}

// MissedDeduction reports whether decisions of this kind have a Reasoning.
func (k Kind) MissedDeduction() bool { return k == CertainMine || k == SafeMissed }

// By says what a sort of reasoning would have done for a missed deduction of this kind.
func (k Kind) By(r Reasoning) string {
	if k == CertainMine {
		return "shown by " + r.String()
	}
	return "found by " + r.String()
}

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
	// Reasoning is the least that shows a certain mine to be one, or that finds the safe cell which a guess has missed.
	Reasoning Reasoning
	// A forfeit has no cell, and the value of losing. If any cell was safe, the reference's takes the least reasoning.
	Chosen, Reference Choice
	// Chord has the cells of an answer that opened several, of which Chosen is the riskiest. Its risk and value are those of all together.
	Chord  []board.Cell
	Regret stats.Interval
	// Layouts is the number that both were played on, or 0 if their values are proved.
	Layouts int

	transcript *board.Transcript
	// suspected is a cheap estimate of the regret, with less noise, from a weaker player.
	suspected float64
	// inChord marks one of a chord's cells, which is summed and not listed. A chord is listed and not summed:
	// a record may end at its mine, so only its cells' regrets, each after the last, add up without bias.
	inChord bool
}

// A Choice is a cell, and what the game is worth if it is opened next.
type Choice struct {
	Cell        board.Cell
	Risk, Value float64
}

// Description gives the decision's kind in words, with the reasoning that it missed.
func (d *Decision) Description() string {
	text := d.Kind.String()
	if d.Kind.MissedDeduction() {
		text += ", " + d.Kind.By(d.Reasoning)
	}
	if d.Chord != nil {
		text += fmt.Sprintf(", in a chord of %d cells that are valued together", len(d.Chord))
	}
	return text
}

// position returns what the player saw, with the guarantee of that start.
func (d *Decision) position(start board.Start) board.Position {
	t := *d.transcript
	t.Start = start
	return t.After(d.Move - 1)
}

// repeats reports whether another game had the same move in the same position, as happens early on.
func (d *Decision) repeats(other Decision) bool {
	return d.Board == other.Board && d.Move == other.Move && d.Kind == other.Kind && d.Chosen.Cell == other.Chosen.Cell && slices.Equal(d.Chord, other.Chord) &&
		d.position(d.transcript.Start).String() == other.position(other.transcript.Start).String()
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
	if err != nil {
		return g, err
	}
	missed := 0
	for _, d := range g.decisions {
		if d.Kind.MissedDeduction() && d.Chord == nil {
			missed++
		}
	}
	valued := g.decisions[:0]
	for _, d := range g.decisions {
		switch err := r.valueRoughly(ctx, &d, summedFor(d.Kind, missed)); {
		case errors.Is(err, frontier.ErrTooWide):
			g.uncounted++
		case err != nil:
			return g, err
		default:
			valued = append(valued, d)
		}
	}
	g.decisions = valued
	return g, nil
}

func (r *reviewer) findDecisions(ctx context.Context, record harness.Record) (game, error) {
	g, transcript := game{record: record}, record.Transcript
	var replayed board.Game
	moves := replayed.Replay(*transcript)
	position, made, inChord := replayed.Position(), 0, false
	note := func(d Decision, err error) error {
		if errors.Is(err, frontier.ErrTooWide) {
			g.uncounted++
			return nil
		}
		if err == nil && (d.Kind == Forfeit || d.Chord != nil || d.Chosen.Cell != d.Reference.Cell) {
			d.Board, d.Game, d.Seed, d.transcript = record.Board, record.Game, record.Seed, transcript
			d.Move, d.Stage = made+1, stageOf(position)
			d.inChord = inChord && d.Chord == nil && d.Kind != Forfeit
			g.decisions = append(g.decisions, d)
		}
		return err
	}
	r.engine.Reset()
	r.guesser.Begin()
	if b := r.Plan.Boards[record.Board]; b.Start().Any {
		var undealt board.Game
		undealt.Deal(b, record.Seed)
		reference, _, err := r.guesser.FirstCell(undealt.Position(), 0)
		if err := note(Decision{Kind: FirstCell, Chosen: Choice{Cell: transcript.Start.Cell}, Reference: Choice{Cell: reference}}, err); err != nil {
			return g, err
		}
	}
	r.judge = judge.Judge{Hasty: true}
	for move := range moves {
		if move.First {
			_, _ = r.engine.Safe(position) // as search does each turn; an error comes again where it matters
			chord, err := r.classifyChord(position, transcript.Answers[move.Answer])
			inChord = chord.Chord != nil
			if inChord || err != nil {
				if err := note(chord, err); err != nil {
					return g, err
				}
			}
		}
		switch verdict := r.judge.Weigh(position, move.Cell); verdict.Kind {
		case judge.Safe:
		case judge.Uncounted:
			g.uncounted++
		default:
			if err := note(r.classify(position, move.Cell, verdict)); err != nil {
				return g, err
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
	reference, _, err := r.referenceChoice(position)
	err = note(Decision{Kind: Forfeit, Chosen: Choice{Risk: 1}, Reference: reference}, err)
	return g, err
}

// classify sets a move that ran a risk against the reference's.
func (r *reviewer) classify(position board.Position, cell board.Cell, verdict judge.Verdict) (Decision, error) {
	reference, reasoning, err := r.referenceChoice(position)
	if err != nil {
		return Decision{}, err
	}
	d := Decision{Chosen: Choice{Cell: cell, Risk: verdict.Risk}, Reference: reference}
	switch {
	case verdict.Kind == judge.CertainMine:
		d.Kind = CertainMine
		d.Reasoning, err = showMine(position, cell)
	case verdict.Kind == judge.Needless:
		d.Kind, d.Reasoning = SafeMissed, reasoning
	case verdict.Risk > reference.Risk+rounding:
		d.Kind = Riskier
	case verdict.Risk < reference.Risk-rounding:
		d.Kind = Safer
	default:
		d.Kind = SameRisk
	}
	return d, err
}

// classifyChord is classify for an answer of several cells. The decision has no Chord unless that ran a risk.
func (r *reviewer) classifyChord(position board.Position, answer []board.Cell) (Decision, error) {
	cells := slices.DeleteFunc(slices.Clone(answer), func(cell board.Cell) bool { // all but those of a forfeit
		return !position.Size().Contains(cell) || position.Number(cell) != board.Closed
	})
	if len(cells) < 2 {
		return Decision{}, nil
	}
	var riskiest board.Cell
	var worst judge.Verdict
	for _, cell := range cells {
		if verdict := r.judge.Weigh(position, cell); verdict.Risk > worst.Risk {
			riskiest, worst = cell, verdict
		}
	}
	if worst.Risk == 0 {
		return Decision{}, nil
	}
	a, err := analysis.New(position, nil)
	if err == nil {
		worst.Risk, err = a.RiskOfAll(cells)
	}
	if err != nil {
		return Decision{}, err
	}
	d, err := r.classify(position, riskiest, worst)
	d.Chord = cells
	return d, err
}

// rounding is the most by which two risks, or two values, differ if they are equal.
const rounding = 1e-9

// referenceChoice returns the easiest safe cell and what finds it, or else the reference's guess.
// It returns frontier.ErrTooWide if the position is too tangled to count.
func (r *reviewer) referenceChoice(position board.Position) (Choice, Reasoning, error) {
	safe, err := r.engine.Safe(position)
	if err != nil {
		return Choice{}, 0, err
	}
	known, err := r.engine.Odds(position)
	switch {
	case err != nil:
		return Choice{}, 0, err
	case !known.Exact():
		return Choice{}, 0, frontier.ErrTooWide
	case len(safe) > 0:
		cell, reasoning, err := easiestSafe(position)
		return Choice{Cell: cell}, reasoning, err
	}
	table := (*odds.Ref)(known).Table()
	choice, err := r.guesser.Choose(table, 0)
	return Choice{Cell: table.State().Cell(choice.Cell), Risk: table.Risk(choice.Cell)}, 0, err
}

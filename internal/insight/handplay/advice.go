package handplay

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/engine/guess"
	"github.com/sweeplab/sweeplab/internal/engine/judge"
	"github.com/sweeplab/sweeplab/internal/insight/analysis"
	"github.com/sweeplab/sweeplab/solver/csp"
)

// A Hint is a good move for the win, and why.
type Hint struct {
	Cell board.Cell
	Safe bool
	Text string
	// Clues prove a safe cell.
	Clues []board.Cell
}

// Words returns its text, for a player with these flags.
func (h Hint) Words(flags map[board.Cell]bool) string {
	switch {
	case flags[h.Cell] && h.Safe:
		return "Your flag is wrong: " + h.Text
	case flags[h.Cell]:
		return h.Text + " Take its flag away first."
	}
	return h.Text
}

// Advise takes no flags, since they may be wrong.
func Advise(ctx context.Context, position board.Position) (h Hint, err error) {
	a, err := analysis.New(position, nil)
	if err != nil {
		return h, err
	}
	h.Cell, err = a.Hint(guess.Win)
	if err != nil {
		return h, err
	}
	switch risk := a.Risk(h.Cell); {
	case !a.Exact:
		h.Text = fmt.Sprintf("Try %v, at an estimated risk of %s.", h.Cell, percent(risk))
		return h, nil
	case risk > 0:
		h.Text = fmt.Sprintf("No cell is safe. A good guess is %v, at a risk of %s.", h.Cell, percent(risk))
		return h, nil
	}
	proofs, err := a.Proofs(ctx, []board.Cell{h.Cell})
	if err != nil {
		return h, err
	}
	const mostClues = 3
	h.Safe, h.Clues, h.Text = true, proofs[0].Clues, a.Explain(proofs[0], mostClues)
	return h, nil
}

// A RiskyMove is a move that could have lost, going by what the player could see.
type RiskyMove struct {
	Cell   board.Cell // the one that was clicked
	chord  bool
	Before int // how many moves came before it
	risk   float64
	// Riskiest is the cell with the most risk among those that it opened.
	Riskiest board.Cell
	// safest is the nearest of the cells with the least risk.
	safest    board.Cell
	leastRisk float64
	fatal     bool
	// fiftyFifty says that it was a 50/50 that no clue could ever settle, so waiting gains nothing.
	fiftyFifty bool
}

// mistake reports whether the move could not but lose.
func (g RiskyMove) mistake() bool { return g.risk == 1 }

// needless reports whether a cell that was certainly safe was left for a risk that might have been avoided.
func (g RiskyMove) needless() bool { return g.leastRisk == 0 && !g.fiftyFifty && !g.mistake() }

func (g RiskyMove) String() string {
	what := g.Cell.String()
	if g.chord {
		what = "the chord at " + what
	}
	switch {
	case g.mistake():
		what += " was sure to lose"
	case g.fatal:
		what += " lost, at a risk of " + percent(g.risk)
	default:
		what += " had a risk of " + percent(g.risk)
	}
	verdict := "No cell was safer."
	switch least := percent(g.leastRisk); {
	case g.fiftyFifty:
		verdict = "It was an unavoidable 50/50."
	case g.mistake() && g.leastRisk == 0:
		verdict = fmt.Sprintf("A mistake: %v was safe.", g.safest)
	case g.mistake():
		verdict = fmt.Sprintf("A mistake: %v had a risk of only %s.", g.safest, least)
	case g.needless():
		verdict = fmt.Sprintf("Needless: %v was safe.", g.safest)
	case least != percent(g.risk):
		verdict = fmt.Sprintf("No cell was safe, but %v had only %s.", g.safest, least)
	}
	return fmt.Sprintf("Move %d: %s. %s", g.Before+1, what, verdict)
}

func percent(risk float64) string { return english.WholePercent(risk) + "%" }

// A Review says which of a game's moves were risky.
type Review struct {
	Risks []RiskyMove
	// unjudged counts the moves in positions that are too tangled for exact probabilities.
	unjudged int
}

// Review judges each move by the position before it. Flags play no part, but
// for saying which cells a chord opened.
func (h History) Review(ctx context.Context) Review {
	var (
		r    Review
		game board.Game
		j    judge.Judge
	)
	for move := range game.Replay(h.Transcript) {
		if !move.First {
			continue
		}
		n := move.Answer
		if ctx.Err() != nil {
			r.unjudged += h.Moves() - n
			break
		}
		g, err := weigh(&j, game.Position(), h.Answers[n], h.chords[n])
		g.Before, g.fatal = n, n == h.Moves()-1 && h.Outcome == board.Mine
		if err != nil {
			r.unjudged++
		} else if g.risk > 0 {
			r.Risks = append(r.Risks, g)
		}
	}
	return r
}

func weigh(j *judge.Judge, position board.Position, cells []board.Cell, chord *board.Cell) (g RiskyMove, err error) {
	g.Cell, g.chord = cells[0], chord != nil
	if g.chord {
		g.Cell = *chord
	}
	for _, cell := range cells {
		switch verdict := j.Weigh(position, cell); {
		case verdict.Kind == judge.Safe:
		case verdict.Kind == judge.Uncounted || j.Safest() == nil:
			return g, csp.ErrTooWide
		default:
			g.leastRisk = verdict.Lowest
			if verdict.Risk > g.risk {
				g.risk, g.Riskiest = verdict.Risk, cell
			}
		}
	}
	if g.risk == 0 {
		return g, nil
	}
	g.safest = slices.MinFunc(j.Safest(), func(a, b board.Cell) int {
		return analysis.SquaredDistance(a, g.Cell) - analysis.SquaredDistance(b, g.Cell)
	})
	if len(cells) > 1 {
		g.risk, err = riskOfAll(position, cells)
	}
	if err == nil && math.Abs(g.risk-0.5) < 1e-9 {
		g.fiftyFifty, err = inFiftyFifty(position, cells)
	}
	return g, err
}

// inFiftyFifty reports whether one of the cells is part of an unavoidable 50/50.
func inFiftyFifty(position board.Position, cells []board.Cell) (bool, error) {
	a, err := analysis.New(position, nil)
	if err != nil {
		return false, err
	}
	found, _ := a.FiftyFifties() // one that the budget misses counts as any other risk
	return slices.ContainsFunc(slices.Concat(found...), func(cell board.Cell) bool { return slices.Contains(cells, cell) }), nil
}

func riskOfAll(position board.Position, cells []board.Cell) (float64, error) {
	a, err := analysis.New(position, nil)
	if err != nil {
		return 0, err
	}
	return a.RiskOfAll(cells)
}

// Summary counts the risks in a sentence or two, about the solver of that name, or if it is empty about the person.
func (r Review) Summary(solver string) string {
	needless, forced, mistake := 0, 0, false
	for _, g := range r.Risks {
		switch {
		case g.mistake(): // which ends the game
			mistake = true
		case g.needless():
			needless++
		default:
			forced++
		}
	}
	text := fmt.Sprintf("%s took %s and made %s", cmp.Or(solver, "You"), count(needless, "needless risk"), count(forced, "forced guess"))
	if mistake {
		text += ", and then a mistake that was sure to lose"
	}
	text += "."
	if r.unjudged > 0 {
		text += fmt.Sprintf(" %s could not be judged.", count(r.unjudged, "move"))
	}
	return text
}

func count(n int, noun string) string {
	if n == 0 {
		return "no " + noun
	}
	return english.Count(n, noun)
}

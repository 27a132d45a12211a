package heatmap

import (
	"fmt"
	"strings"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/engine/guess"
	"github.com/sweeplab/sweeplab/internal/insight/analysis"
	"github.com/sweeplab/sweeplab/internal/view/table"
)

func (f view) headline() string {
	size := f.Position.Size()
	text := fmt.Sprintf("%s, %s, %s: ", english.Count(size.Height, "row"), english.Count(size.Width, "column"), english.Count(size.Mines, "mine"))
	if !f.Exact {
		return text + "too tangled to count, so the probabilities are estimates"
	}
	return text + analysis.InBrief(f.LayoutCount)
}

func (f view) valueName() string {
	if f.Objective == guess.Win {
		return "chance to win"
	}
	return "expected share opened"
}

func value(m analysis.Move) string {
	if m.Proved {
		return english.Percent(m.Value.Value, 3)
	}
	if m.Games == 0 {
		return table.Unknown
	}
	return fmt.Sprintf("~%.1f%%", 100*m.Value.Value)
}

func basis(m analysis.Move) string {
	switch {
	case m.Optimal:
		return "proved best"
	case m.Proved:
		return "proved"
	case m.Games == 0:
		return "too tangled to play out"
	}
	return fmt.Sprintf("estimate from %s, 95%% interval %.1f to %.1f%%", english.Count(m.Games, "game"), 100*m.Value.Low, 100*m.Value.High)
}

// briefBasis keeps the table of moves within 80 columns.
func briefBasis(m analysis.Move) string {
	if m.Proved || m.Games == 0 {
		return basis(m)
	}
	return fmt.Sprintf("%.1f–%.1f%%, from %s", 100*m.Value.Low, 100*m.Value.High, english.Count(m.Games, "game"))
}

// advice gives the first move in one line.
func (f view) advice() string {
	if len(f.BestMoves) == 0 {
		return "The game is won."
	}
	return f.verdict("Open", f.BestMoves[0])
}

func (f view) verdict(lead string, m analysis.Move) string {
	return fmt.Sprintf("%s %v: risk %s, %s %s (%s).", lead, m.Cell, english.Percent(m.Risk, 1), f.valueName(), value(m), basis(m))
}

func (f view) reason(p analysis.Proof, namedAtMost int) string {
	text := f.Explain(p, namedAtMost)
	if !p.Irreducible {
		text += " Fewer may do."
	}
	return text
}

// list gives the first cells, and counts the rest.
func list(cells []board.Cell) string {
	const most = 40
	names := lists.Map(cells[:min(len(cells), most)], board.Cell.String)
	if len(cells) > most {
		names = append(names, fmt.Sprintf("and %d more", len(cells)-most))
	}
	return strings.Join(names, " ")
}

// solver names the strategy search at an effort, as users type it.
func (f view) solver() string {
	if f.Objective != guess.Score {
		return "search:objective=" + string(f.Objective)
	}
	return "search"
}

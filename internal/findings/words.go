package findings

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/analysis"
	"github.com/sweeplab/sweeplab/internal/table"
)

func (f *Findings) headline() string {
	size := f.Position.Size()
	text := fmt.Sprintf("%s, %s, %s: ", count(size.Height, "row"), count(size.Width, "column"), count(size.Mines, "mine"))
	if !f.Exact {
		return text + "too tangled to count, so the probabilities are estimates"
	}
	return text + f.layoutsInBrief()
}

// layoutsInBrief rounds a number that is too long to read.
func (f *Findings) layoutsInBrief() string {
	const mostDigits = 15
	if n, err := strconv.Atoi(f.layouts); err == nil && len(f.layouts) <= mostDigits {
		return count(n, "layout")
	}
	number := f.layouts
	if n, ok := new(big.Float).SetString(number); ok {
		number = n.Text('e', 3)
	}
	return "about " + number + " layouts"
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// percent never rounds anything but a certainty to one.
func percent(share float64, decimals int) string {
	text := strconv.FormatFloat(100*share, 'f', decimals, 64)
	switch rounded, _ := strconv.ParseFloat(text, 64); {
	case rounded == 0 && share > 0:
		return "<" + text[:len(text)-1] + "1%"
	case rounded == 100 && share < 1:
		return ">99." + strings.Repeat("9", decimals) + "%"
	}
	return text + "%"
}

func (f *Findings) valueName() string {
	if f.objective == analysis.Win {
		return "chance to win"
	}
	return "expected share opened"
}

func value(m analysis.Move) string {
	if m.Proved {
		return percent(m.Value.Value, 3)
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
	return fmt.Sprintf("estimate from %s, 95%% interval %.1f to %.1f%%", count(m.Games, "game"), 100*m.Value.Low, 100*m.Value.High)
}

// advice gives the first move in one line.
func (f *Findings) advice() string {
	if len(f.moves) == 0 {
		return "The game is won."
	}
	m := f.moves[0]
	return fmt.Sprintf("Open %v: risk %s, %s %s (%s).", m.Cell, percent(m.Risk, 1), f.valueName(), value(m), basis(m))
}

func (f *Findings) reason(p analysis.Proof, namedAtMost int) string {
	verdict := "safe"
	if p.Mine {
		verdict = "a mine"
	}
	text := fmt.Sprintf("%v is %s, by %s.", p.Cell, verdict, f.Describe(p.Premises, namedAtMost))
	if !p.Irreducible {
		text += " Fewer may do."
	}
	return text
}

// list gives the first cells, and counts the rest.
func list(cells []board.Cell) string {
	const most = 40
	var names []string
	for _, cell := range cells[:min(len(cells), most)] {
		names = append(names, cell.String())
	}
	if len(cells) > most {
		names = append(names, fmt.Sprintf("and %d more", len(cells)-most))
	}
	return strings.Join(names, " ")
}

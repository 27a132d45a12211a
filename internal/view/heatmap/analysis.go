package heatmap

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/engine/guess"
	"github.com/sweeplab/sweeplab/internal/insight/analysis"
	"github.com/sweeplab/sweeplab/internal/view/table"
)

// view puts findings into words and pictures.
type view struct{ *analysis.Result }

// heatMap returns the map, and what its marked cells are.
func (f view) heatMap() (m Map, mark string) {
	m = Map{Position: f.Position, Risk: f.Risk, Flags: f.Marks}
	switch {
	case f.OneReason:
		p := f.Reasons[0]
		m.Marked = slices.Concat(p.Clues, p.Flags, []board.Cell{p.Cell})
		return m, p.Cell.String() + " and its proof"
	case len(f.BestMoves) == 0:
		return m, ""
	}
	m.Marked = []board.Cell{f.BestMoves[0].Cell}
	if f.BestMoves[0].Optimal || f.safe(f.BestMoves[0]) {
		return m, "best move"
	}
	return m, "suggested move"
}

func (f view) safe(move analysis.Move) bool { return slices.Contains(f.Safe, move.Cell) }

// AnalysisPicture returns the heat map, with the chief findings as its title and caption.
func AnalysisPicture(found *analysis.Result) Picture {
	f := view{found}
	m, mark := f.heatMap()
	p := Picture{Map: m, Mark: mark, Dead: f.DeadCells, FiftyFifties: slices.Concat(f.Unavoidable...), Title: f.headline(), Caption: []string{f.advice()}}
	for _, m := range f.AskedMoves {
		p.Caption = append(p.Caption, f.verdict("You named", m))
	}
	if f.OneReason {
		const namedAtMost = 3 // the map marks them all
		p.Caption = append(p.Caption, f.reason(f.Reasons[0], namedAtMost))
	}
	return p
}

// WriteText writes the map and all findings for a person to read.
func WriteText(w io.Writer, found *analysis.Result, screen Screen) error {
	f := view{found}
	m, mark := f.heatMap()
	var text strings.Builder
	text.WriteString(f.headline() + "\n\n" + m.Text(screen) + "\n" + screen.Legend() + "\n")
	if mark != "" {
		text.WriteString("Marked with [ ] or >: " + mark + ". Cells are (row, column).\n")
	}
	text.WriteString("\n")
	for _, line := range f.facts() {
		text.WriteString(wrap(line, screen.Width))
	}
	text.WriteString("\n")
	if len(f.BestMoves) == 0 {
		text.WriteString(f.advice() + "\n")
	} else if err := table.WriteText(&text, f.moveTable()); err != nil {
		return err
	}
	if len(f.Reasons) > 0 {
		text.WriteString("\n")
	}
	for _, p := range f.Reasons {
		text.WriteString(wrap(f.reason(p, f.namedAtMost()), screen.Width))
	}
	_, err := io.WriteString(w, text.String())
	return err
}

// namedAtMost cuts a long proof short, unless it was asked for by its cell.
func (f view) namedAtMost() int {
	if f.OneReason {
		return math.MaxInt32
	}
	return 12
}

func (f view) facts() []string {
	pairs := lists.Map(f.Unavoidable, list)
	cells := func(name string, cells []board.Cell, complete bool) string {
		return fact(name, len(cells), list(cells), complete)
	}
	mines := "Mines"
	if len(f.Marks) > 0 {
		mines = "Unflagged mines"
	}
	facts := []string{
		cells("Safe", f.Safe, f.Exact),
		cells(mines, f.UnflaggedMines(), f.Exact),
		cells("Dead", f.DeadCells, f.AllDead),
		fact("Unavoidable 50/50s", len(pairs), strings.Join(pairs, "; "), f.AllUnavoidable),
	}
	if doubtful := f.DoubtfulFlags(); len(doubtful) > 0 {
		facts = append(facts, cells("Flags that may be wrong", doubtful, true))
	}
	return facts
}

func fact(name string, n int, items string, complete bool) string {
	switch {
	case n == 0 && complete:
		return name + ": none"
	case n == 0:
		return name + ": none found, but the search was cut short"
	case complete:
		return fmt.Sprintf("%s (%d): %s", name, n, items)
	}
	return fmt.Sprintf("%s (at least %d): %s", name, n, items)
}

var verdictNotes = map[analysis.Verdict]string{analysis.Tied: ", tied", analysis.Better: ", better"}

func (f view) moveTable() table.Table {
	row := func(m analysis.Move) table.Row {
		return table.Row{m.Cell.String(), english.Percent(m.Risk, 2), value(m), briefBasis(m) + verdictNotes[m.Verdict]}
	}
	t := table.Table{
		Title:    "Moves for the " + string(f.Objective),
		Columns:  []table.Column{table.Words("open"), table.Numbers("risk"), table.Numbers(f.valueName()), table.Words("")},
		Sections: []table.Section{lists.Map(f.BestMoves, row)},
	}
	if len(f.AskedMoves) > 0 {
		t.Title += ", and then those that you named"
		t.Sections = append(t.Sections, lists.Map(f.AskedMoves, row))
	}
	if first := f.BestMoves[0]; first.Games > 0 {
		t.Notes = []string{"Not proved: these are the choices of the strategy " + f.solver() + "."}
		if f.safe(first) {
			t.Notes = []string{"No move is better than a safe one, but its value is not proved."}
		}
	}
	if slices.ContainsFunc(slices.Concat(f.BestMoves, f.AskedMoves), func(m analysis.Move) bool { return m.Games > 0 }) {
		t.Notes = append(t.Notes, "~ is an estimate, with its 95% interval, of what", "a quick form of search gets. Perfect play gets no less.")
	}
	return t
}

// wrap breaks a line after cells, to fit a width or else 100 columns.
func wrap(line string, width int) string {
	const indent = "  "
	var text, current string
	for piece := range strings.SplitAfterSeq(line, ")") {
		if rest := strings.TrimLeft(piece, ",;:."); current != "" && strings.HasPrefix(rest, " ") && len(current)+len(piece) >= cmp.Or(width, 100) {
			text, current, piece = text+current+piece[:len(piece)-len(rest)]+"\n", indent, rest[1:]
		}
		current += piece
	}
	return text + current + "\n"
}

func (f view) headline() string {
	size := f.Position.Size()
	text := fmt.Sprintf("%s, %s, %s: ", english.Count(size.Height, "row"), english.Count(size.Width, "column"), english.Count(size.Mines, "mine"))
	if !f.Exact {
		return text + "too tangled to count, so the probabilities are estimates"
	}
	text += analysis.InBrief(f.LayoutCount)
	if note := f.StartNote(); note != "" {
		text += ", since " + note
	}
	return text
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

func (f view) verdict(opening string, m analysis.Move) string {
	return fmt.Sprintf("%s %v: risk %s, %s %s (%s).", opening, m.Cell, english.Percent(m.Risk, 1), f.valueName(), value(m), basis(m))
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

// solver names the strategy search for the objective, as users type it.
func (f view) solver() string {
	if f.Objective != guess.Score {
		return "search:objective=" + string(f.Objective)
	}
	return "search"
}

package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/boards/source"
	"github.com/sweeplab/sweeplab/internal/view/table"
)

// A unit says how a measure is named and written.
type unit struct {
	words, heading string
	scale          float64
	decimals       int
	sign           string
}

func share(words, heading string) unit { return unit{words, heading, 100, 2, "%"} }

var units = map[harness.Measure]unit{
	harness.Score:           {"score", "Score", 1, 3, ""},
	harness.Opened:          share("safe cells opened", "Opened"),
	harness.WinRate:         share("win rate", "Won"),
	harness.Seconds:         {"time", "Time", 1, 3, " s"},
	harness.Forfeits:        {"games forfeited", "Forfeits", 1, 0, ""},
	harness.Clocked:         {"games that the clock touched", "Clocked", 1, 0, ""},
	harness.Estimated:       {"games with estimated probabilities", "Estimated", 1, 0, ""},
	harness.Guesses:         {"guesses in a game", "Guesses", 1, 3, ""},
	harness.NeedlessGuesses: {"needless guesses in a game", "Needless", 1, 3, ""},
	harness.CertainMines:    share("games lost on a certain mine", "Certain mines"),
	harness.WonWithoutGuess: share("games won without a guess", "No guess"),
}

var (
	auditMeasures = []harness.Measure{harness.Guesses, harness.NeedlessGuesses, harness.CertainMines, harness.WonWithoutGuess}
	boardMeasures = append([]harness.Measure{
		harness.Opened, harness.Opened.Adjusted(), harness.WinRate, harness.WinRate.Adjusted(), harness.Seconds, harness.Forfeits, harness.Clocked, harness.Estimated,
	}, auditMeasures...)
)

// Measures returns the names by which one can be selected.
func Measures() []string {
	names := lists.Map(boardMeasures, func(m harness.Measure) string { return string(m) })
	return append(names, "score", "adjusted_score", "mean_win_rate", "adjusted_mean_win_rate")
}

// Words names a measure in a sentence.
func Words(m harness.Measure) string {
	if m != m.Plain() {
		return "luck-adjusted " + units[m.Plain()].words
	}
	return units[m].words
}

// Scaled returns a figure in the unit that [View.Quantity] names.
func Scaled(f *harness.Figure) harness.Estimate {
	by := units[f.Measure.Plain()].scale
	return harness.Estimate{Value: by * f.Value, Low: by * f.Low, High: by * f.High}
}

// Quantity names the shown measure on a board or on all, with its unit.
func (v *View) Quantity(board int) string {
	m := v.Shown.On(board)
	switch sign := units[m.Plain()].sign; {
	case m.Plain() == harness.Score:
		return capital(fmt.Sprintf("%s out of %g", Words(m), v.MaxScore))
	case sign != "":
		return capital(Words(m) + " (" + strings.TrimSpace(sign) + ")")
	}
	return capital(Words(m))
}

// Gap names a difference in the shown measure on a board or on all, with its unit.
func (v *View) Gap(board int) string {
	return "Difference in " + Words(v.Shown.On(board)) + " (" + gapUnit(v.Shown.On(board)) + ")"
}

func gapUnit(m harness.Measure) string {
	if m.Plain() == harness.Score {
		return "points"
	}
	return "percentage points"
}

func capital(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

// starts returns the start rules of some boards, each once.
func (v *View) starts(boards []int) (rules []string) {
	for _, b := range boards {
		if rule := v.Boards[b].Start().String(); !slices.Contains(rules, rule) {
			rules = append(rules, rule)
		}
	}
	return rules
}

// BoardName has the user's name for a board, and its start rule if the run has several.
func (v *View) BoardName(board int) string {
	if board == harness.AllBoards {
		return "All"
	}
	name, start := v.BoardLabels[board], v.Boards[board].Start().String()
	if len(name) == 1 && name == v.Boards[board].Name() { // a preset's number would pass for a figure
		name = "Board " + name
	}
	for _, other := range v.Boards {
		if other.Start().String() != start {
			return name + " " + start
		}
	}
	return name
}

// Where names a board or all of them, with the start rule, which decides much of any rate.
func (v *View) Where(board int) string {
	if board == harness.AllBoards && len(v.Boards) > 1 {
		return fmt.Sprintf("%d boards, start %s", len(v.Boards), list(v.starts(lists.Indices(v.Boards)), mostNamed, " or "))
	}
	board = max(board, 0)
	start := v.Boards[board].Start().String()
	return strings.TrimSuffix(v.BoardName(board), " "+start) + ", start " + start
}

// boardAnswersTo takes a board's label, or any name that --board takes for it.
func (v *View) boardAnswersTo(board int, name string) bool {
	b := v.Boards[board]
	typed, err := source.ParseSeeded(name, new(b.Start()))
	return name == v.BoardLabels[board] || name == b.Name() || name == b.String() || err == nil && typed.LayoutKey() == b.LayoutKey()
}

// SampleSize gives the number of games behind the figures.
func (v *View) SampleSize() string {
	fewest, most := v.gamesRange()
	if fewest < most {
		return english.Number(fewest) + " to " + english.Count(most, "game") + " a board"
	}
	return english.Count(most, "game") + " a board"
}

func (v *View) gamesRange() (fewest, most int64) {
	fewest = math.MaxInt64
	for _, s := range v.Solvers {
		for _, b := range v.OnBoards {
			if games := s.Reached[b][0]; games > 0 {
				fewest, most = min(fewest, games), max(most, games)
			}
		}
	}
	return min(fewest, most), most
}

// Level returns the confidence of the intervals of differences, as in "95%".
func (v *View) Level() string {
	if v.Test == nil {
		return "95%"
	}
	return fmt.Sprintf("%.10g%%", 100*(1-v.Test.Alpha))
}

// mostNamed is how many items a sentence names.
const mostNamed = 3

// list spells at most so many items, and counts the rest.
func list(items []string, most int, separator string) string {
	return strings.Join(items[:min(most, len(items))], separator) + andMore(len(items)-most)
}

func andMore(n int) string {
	if n <= 0 {
		return ""
	}
	return " and " + english.Number(n) + " more"
}

// unitOf shows a time to about three digits, in the unit that suits it.
func unitOf(f *harness.Figure) unit {
	u := units[f.Measure.Plain()]
	if f.Measure != harness.Seconds {
		return u
	}
	for _, sign := range []string{" ms", " µs"} {
		if f.Value*u.scale < 1 {
			u.scale, u.sign = 1000*u.scale, sign
		}
	}
	u.decimals = 2 - int(min(2, max(0, math.Log10(f.Value*u.scale))))
	return u
}

func (u unit) spell(x float64) string {
	return strings.Replace(strconv.FormatFloat(x*u.scale, 'f', u.decimals, 64), "+Inf", "∞", 1)
}

// withInterval shows a figure in two cells. A difference that rounds to zero
// keeps its sign, which tells whether the interval leaves zero out.
func withInterval(f *harness.Figure) table.Row {
	if f == nil {
		return table.Row{table.Unknown, table.Unknown}
	}
	u := unitOf(f)
	signed := func(x float64) string {
		if x > 0 {
			return "+" + u.spell(x)
		}
		return u.spell(x)
	}
	switch {
	case f.Against != "":
		return table.Row{signed(f.Value), signed(f.Low) + " to " + signed(f.High)}
	case isCount(f):
		return table.Row{english.Number(int64(f.Value)), ""}
	}
	return table.Row{u.spell(f.Value) + u.sign, u.spell(f.Low) + "–" + u.spell(f.High)}
}

// Spell returns a figure with its interval in brackets.
func Spell(f *harness.Figure) string {
	cells := withInterval(f)
	return strings.TrimSuffix(cells[0]+" ("+cells[1]+")", " ()")
}

func isCount(f *harness.Figure) bool { return units[f.Measure.Plain()].decimals == 0 }

// halfWidth returns how far the interval goes from the value, on its wider side.
func halfWidth(f *harness.Figure) float64 { return max(f.High-f.Value, f.Value-f.Low) }

// decimalsFor gives an uncertainty two digits, or one if that is 5 or more.
func decimalsFor(uncertainty float64) int {
	const most = 6
	return int(min(most, max(0, -math.Floor(math.Log10(uncertainty/5)))))
}

// plusMinus shows a figure in one cell, with the digits that an uncertainty warrants. Its own is rounded up.
func plusMinus(f *harness.Figure, uncertainty float64) string {
	if isCount(f) {
		return withInterval(f)[0]
	}
	u := unitOf(f)
	if f.Measure == harness.Seconds {
		uncertainty = halfWidth(f)
	}
	u.decimals = decimalsFor(uncertainty * u.scale)
	steps := math.Pow10(u.decimals) * u.scale
	return u.spell(f.Value) + "±" + u.spell(math.Ceil(halfWidth(f)*steps)/steps) + strings.TrimPrefix(u.sign, "%")
}

func pValue(p float64) string {
	switch {
	case math.IsNaN(p):
		return ""
	case p < 0.0001:
		return "<0.0001"
	}
	return fmt.Sprintf("%.4f", p)
}

// roughly rounds a count up to two digits, since it is no better known.
func roughly(n int64) string {
	unit := int64(1)
	for n/unit >= 100 {
		unit *= 10
	}
	return english.Number((n + unit - 1) / unit * unit)
}

package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
	"github.com/sweeplab/sweeplab/internal/view/table"
)

// The size of the first screen, and the widths to which it shortens users' text.
const (
	screenLines, screenWidth = 30, 80

	longestLabel = 36
	longestBoard = 24
	longestTitle = 60
)

// Screen returns the table "results", the caveats and, last, the verdict, in 30 lines of 80 columns.
// Beneath a score it has the win rates, if they fit. More says how to get the rest, as in "Add --full".
func (v *View) Screen(more string) (string, error) {
	s := screen{View: v, more: more, solvers: min(len(v.Solvers), screenLines), boards: min(len(v.OnBoards), screenLines), short: v.shortNames()}
	s.wins = v.Shown.Plain() == harness.Score
	for {
		text, err := s.render()
		excess := strings.Count(text, "\n") - screenLines
		switch {
		case err != nil || excess <= 0:
			return text, err
		case s.wins:
			s.wins = false
		case s.boards > 1 && (s.stacked || s.boards > s.solvers):
			s.boards--
		case s.solvers > mostNamed:
			s.solvers = max(s.solvers-excess, mostNamed)
		case !s.terse:
			s.terse, s.solvers = true, min(len(v.Solvers), screenLines)
		default:
			return text, nil
		}
	}
}

// screen is one way to lay the first screen out.
type screen struct {
	*View
	more            string
	short           *strings.Replacer
	solvers, boards int  // how many are shown
	wins, terse     bool // it has the win rates; each note is cut to one line
	stacked         bool // the latest rendering had to split a table
}

func (s *screen) render() (string, error) {
	shown := *s.View
	shown.Solvers, shown.OnBoards = s.Solvers[:s.solvers], s.OnBoards[:s.boards]
	results := shown.results().Map(s.short.Replace)
	tables := results.Split(screenWidth)
	s.stacked = len(tables) > 1
	if s.wins {
		shown.Shown = harness.WinRate
		wins := shown.results().Map(s.short.Replace).Split(screenWidth)
		wins[0].Title = "Games won (%)"
		tables = append(tables, wins...)
	}
	var text strings.Builder
	text.WriteString(wrap(results.Title))
	err := table.WriteText(&text, tables...)
	notes := []string{results.TextLegend(), leftOut(len(s.Solvers)-s.solvers, "solver"), leftOut(len(s.OnBoards)-s.boards, "board")}
	notes = slices.Concat(notes, results.Notes[:len(results.Notes)-len(shown.Caveats())], s.Caveats())
	for _, note := range notes {
		note = s.short.Replace(note)
		if s.terse {
			note = ansi.Truncate(note, screenWidth, "…")
		}
		text.WriteString(wrap(note))
	}
	text.WriteString(s.more + " for every table, and the method.\n\n")
	for _, sentence := range append(slices.Clone(s.Details), s.Verdict) {
		text.WriteString(wrap(s.short.Replace(sentence)))
	}
	return text.String(), err
}

func leftOut(n int, noun string) string {
	if n == 0 {
		return ""
	}
	return "Not shown: the last " + english.Count(n, noun) + "."
}

// shortNames replaces users' text that is too long for the screen. Labels that look alike once shortened get the number of their row.
func (v *View) shortNames() *strings.Replacer {
	var pairs [][]string
	add := func(long, short string) {
		if long != short {
			pairs = append(pairs, []string{long, short})
		}
	}
	add(v.Title, shorten(v.Title, longestTitle))
	for _, label := range v.BoardLabels {
		add(label, shorten(label, longestBoard))
	}
	alike := make(map[string]int)
	for _, s := range v.Standings {
		alike[shorten(s.Label, longestLabel)]++
	}
	for i, s := range v.Standings {
		row := ""
		if alike[shorten(s.Label, longestLabel)] > 1 {
			row = fmt.Sprintf(" #%d", i+1)
		}
		add(s.Label, shorten(s.Label, longestLabel-len(row))+row)
	}
	slices.SortStableFunc(pairs, func(a, b []string) int { return len(b[0]) - len(a[0]) }) // one may begin another
	return strings.NewReplacer(slices.Concat(pairs...)...)
}

// shorten cuts the middle out, since the labels of a sweep differ at their ends.
func shorten(text string, width int) string {
	text = userfile.Printable(text)
	total := ansi.StringWidth(text)
	if total <= width {
		return text
	}
	start := ansi.Truncate(text, (width-1)/2, "") + "…"
	room := width - ansi.StringWidth(start)
	end := ansi.TruncateLeft(text, total-room, "")
	if ansi.StringWidth(end) > room { // the cut fell within a wide character
		end = ansi.TruncateLeft(text, total-room+1, "")
	}
	return start + end
}

// wrap breaks a sentence into lines at its spaces, so that a minus stays with its number.
func wrap(sentence string) (text string) {
	var lines []string
	for word := range strings.FieldsSeq(userfile.Printable(sentence)) {
		if last := len(lines) - 1; last >= 0 && ansi.StringWidth(lines[last]+" "+word) <= screenWidth {
			lines[last] += " " + word
		} else {
			lines = append(lines, shorten(word, screenWidth))
		}
	}
	for _, line := range lines {
		text += line + "\n"
	}
	return text
}

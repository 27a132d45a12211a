package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
	"github.com/sweeplab/sweeplab/internal/study/benchmark"
	"github.com/sweeplab/sweeplab/internal/view/table"
)

// scorecardLabel is the width that labels have on a scorecard.
const scorecardLabel = 20

// Scorecard is a view of a benchmark's result.
type Scorecard struct{ *benchmark.Scorecard }

// Own returns the solver's figures.
func (c Scorecard) Own() table.Table {
	t := table.Table{
		Name: "scorecard", Title: fmt.Sprintf("%s in benchmark %d: %s", shorten(c.Entrant.Name(), scorecardLabel), benchmark.Version, c.conditions()),
		Columns: []table.Column{
			table.Words("Track"), table.Words("Figure"), table.Words("Start"), table.Numbers("Yours"), table.Numbers("95% interval"), table.Numbers("Luck-adjusted"),
		},
		Sections: make([]table.Section, 1), Notes: c.Caveats(),
	}
	for _, r := range c.Results {
		for _, f := range r.Figures {
			v, adjusted := View{Summary: r.Summary}, table.Unknown
			if without := v.Figure(f.Measure.Adjusted(), f.Solver, f.Board); !without.Noisier {
				adjusted = plusMinus(without, halfWidth(without))
			}
			t.Sections[0] = append(t.Sections[0], slices.Concat(table.Row{string(r.Track), f.Name, v.Boards[0].Start().String()}, withInterval(f.Figure), table.Row{adjusted}))
		}
	}
	return t
}

// Gaps sets each of the solver's figures against so many of the strongest references.
func (c Scorecard) Gaps(name, title string, most int) table.Table {
	t := table.Table{
		Name: name, Title: title, Legend: "Gap: yours minus theirs. ±: 95% interval. Verdicts allow for the many tests.",
		Columns: []table.Column{
			table.Words("Track"), table.Words("Figure"), table.Words("Reference"), table.Numbers("Games"), table.Numbers("Gap"), table.Words("Verdict"),
		},
		Sections: make([]table.Section, 1),
	}
	if c.FreshSeed != 0 {
		t.Legend = "Gap: yours minus theirs on other games. ±: 95% interval. Verdicts allow for the many tests."
	}
	for _, r := range c.Results {
		for _, f := range r.Figures {
			for _, gap := range f.Gaps[:min(most, len(f.Gaps))] {
				cell := plusMinus(gap, halfWidth(gap))
				if gap.Value > 0 {
					cell = "+" + cell
				}
				t.Sections[0] = append(t.Sections[0], table.Row{string(r.Track), f.Name, shorten(gap.Against, scorecardLabel), english.Number(gap.Games), cell, yourVerdict[gap.Verdict]})
			}
		}
	}
	return t
}

var yourVerdict = map[harness.Verdict]string{harness.Better: "you lead", harness.Worse: "you trail", harness.Undecided: "level"}

func (c Scorecard) conditions() string {
	text := english.Count(c.Games(), "game") + " a board"
	if c.Quick {
		text = "quick, " + text
	}
	if c.FreshSeed != 0 {
		text += fmt.Sprintf(", fresh from seed %d", c.FreshSeed)
	}
	return text
}

// Verdict names the references that the solver trails anywhere, and those that it only ever leads.
func (c Scorecard) Verdict() string {
	var trails, leads []string
	for _, e := range c.strongestFirst() {
		has := func(verdict harness.Verdict) bool {
			return slices.ContainsFunc(c.Results, func(r benchmark.Result) bool {
				return slices.ContainsFunc(r.Figures, func(f benchmark.Figure) bool { return slices.Contains(against(f, verdict), e.Label) })
			})
		}
		if has(harness.Worse) {
			trails = append(trails, e.Label)
		} else if has(harness.Better) {
			leads = append(leads, e.Label)
		}
	}
	text := "You trail no reference."
	if trails != nil {
		text = "You trail on some figure: " + strings.Join(trails, ", ") + "."
	}
	if leads != nil {
		text += " You lead on some figure, and trail on none: " + strings.Join(leads, ", ") + "."
	}
	return text
}

// against returns the references against which the solver has a verdict.
func against(f benchmark.Figure, verdict harness.Verdict) []string {
	gaps := slices.DeleteFunc(slices.Clone(f.Gaps), func(gap *harness.Figure) bool { return gap.Verdict != verdict })
	return lists.Map(gaps, func(gap *harness.Figure) string { return gap.Against })
}

// strongestFirst orders the references by the last figure.
func (c Scorecard) strongestFirst() []benchmark.Entry {
	figures := c.Results[len(c.Results)-1].Figures
	place := func(e benchmark.Entry) uint { // the highest for one that has not played
		return uint(slices.IndexFunc(figures[len(figures)-1].Gaps, func(gap *harness.Figure) bool { return gap.Against == e.Label }))
	}
	return slices.SortedStableFunc(slices.Values(c.References), func(a, b benchmark.Entry) int { return cmp.Compare(place(a), place(b)) })
}

func (c Scorecard) refereeDeduced() bool {
	return slices.ContainsFunc(c.Results, func(r benchmark.Result) bool { return assisted(r.Own) })
}

// Caveats returns what qualifies the solver's figures.
func (c Scorecard) Caveats() (notes []string) {
	if c.refereeDeduced() {
		notes = append(notes, "The referee did the deducing, and the solver only guessed.")
	}
	var forfeits, clocked int64
	luck := 0.0
	for _, r := range c.Results {
		v := View{Summary: r.Summary}
		forfeits, clocked = forfeits+v.count(harness.Forfeits, r.Own.Label), clocked+v.count(harness.Clocked, r.Own.Label)
		luck = max(luck, r.Luck)
	}
	if forfeits+clocked > 0 {
		notes = append(notes, fmt.Sprintf("It forfeited %s, and the clock touched %s.", english.Count(forfeits, "game"), english.Number(clocked)))
	}
	if luck > benchmark.PlausibleLuck {
		notes = append(notes, fmt.Sprintf("FLAGGED: its luck is implausible, at %.1f standard errors. It may know the layouts, or be overfitted to them. Try fresh boards, with -s.", luck))
	}
	return notes
}

// Citation returns the line by which to cite a track's result.
func (c Scorecard) Citation(r benchmark.Result) string {
	terms := ""
	if assisted(r.Own) {
		terms += ", guesses only"
	}
	if r.Flagged() {
		terms += ", flagged for luck"
	}
	figures := lists.Map(r.Figures, func(f benchmark.Figure) string { return f.Name + " " + Spell(f.Figure) })
	return fmt.Sprintf("sweeplab benchmark %d, %s%s, start %s, %s: %s has %s, with 95%% intervals (%s)",
		benchmark.Version, r.Track, terms, r.Summary.Boards[0].Start(), c.conditions(), userfile.Printable(c.Entrant.Name()), strings.Join(figures, ", "), r.Digest)
}

// JSON returns the scorecard in the shape that it has as JSON.
func (c Scorecard) JSON() ScorecardDocument {
	d := ScorecardDocument{
		Version: benchmark.Version, Solver: c.Entrant.Name(), Quick: c.Quick, Paired: c.FreshSeed == 0, Assisted: c.refereeDeduced(),
		Verdict: c.Verdict(), Tracks: make(map[benchmark.Track]jsonTrack), References: c.strongestFirst(),
	}
	for _, r := range c.Results {
		v := All(r.Summary)
		figures := lists.Map(r.Figures, func(f benchmark.Figure) jsonFigure {
			adjusted := estimateJSON(v.Figure(f.Measure.Adjusted(), f.Solver, f.Board))
			return jsonFigure{f.Name, *estimateJSON(f.Figure), adjusted, against(f, harness.Worse), against(f, harness.Undecided), against(f, harness.Better)}
		})
		d.Tracks[r.Track], d.Flagged = jsonTrack{v.JSON(), figures, r.Luck, r.Flagged(), r.Digest, c.Citation(r)}, d.Flagged || r.Flagged()
	}
	return d
}

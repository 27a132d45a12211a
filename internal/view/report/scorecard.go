package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/base/textfile"
	"github.com/sweeplab/sweeplab/internal/run/benchmark"
	"github.com/sweeplab/sweeplab/internal/view/table"
)

// scorecardLabel is the width that the labels have beside all seven figures.
const scorecardLabel = 20

// Scorecard returns a solver's figures, and where each reference stands against it. It fits a screen.
func Scorecard(card *benchmark.Scorecard) table.Table {
	t := table.Table{
		Title:   fmt.Sprintf("Benchmark %d: %s", benchmark.Version, conditions(card)),
		Columns: []table.Column{table.Words("Track")},
	}
	names := table.Row{"Figure"}
	own := table.Section{{shorten(card.Entrant.Name(), scorecardLabel)}, {"  95% interval from"}, {"  to"}, {"  luck-adjusted"}}
	references := ranked(card)
	others := table.Section(lists.Map(references, func(e benchmark.Entry) table.Row {
		return table.Row{shorten(e.Label, scorecardLabel) + fewerMark(card, e)}
	}))
	for _, r := range card.Results {
		for n, f := range r.Figures {
			heading, name := "", map[string]string{"beginner": "beg.", "intermediate": "int."}[f.Name]
			if n == 0 {
				heading = string(r.Track)
			}
			t.Columns, names = append(t.Columns, table.Numbers(heading)), append(names, cmp.Or(name, f.Name))
			for i, value := range []float64{f.Value.Value, f.Value.Low, f.Value.High, f.Adjusted.Value} {
				own[i] = append(own[i], trackFigure(r.Track)(harness.Estimate{Value: value})[0])
			}
			for i, e := range references {
				others[i] = append(others[i], cmp.Or(standsAt(f.Gaps[e.Label]), table.Unknown))
			}
		}
	}
	t.Sections, t.Notes = []table.Section{append(table.Section{names}, own...), others}, scorecardNotes(card)
	return t
}

func trackFigure(t benchmark.Track) figure {
	if t == benchmark.Contest {
		return plain
	}
	return percent
}

func conditions(card *benchmark.Scorecard) string {
	text := english.Count(card.Games(), "game") + " a board"
	if card.Quick {
		text = "quick, " + text
	}
	if card.FreshSeed != 0 {
		text += fmt.Sprintf(", fresh from seed %d", card.FreshSeed)
	}
	return text
}

// ranked returns the references, the strongest by the last figure first.
func ranked(card *benchmark.Scorecard) []benchmark.Entry {
	last := card.Results[len(card.Results)-1]
	lead := func(e benchmark.Entry) float64 {
		return cmp.Or(last.Figures[len(last.Figures)-1].Gaps[e.Label], new(harness.Difference)).Value
	}
	return slices.SortedStableFunc(slices.Values(card.References), func(a, b benchmark.Entry) int { return cmp.Compare(lead(b), lead(a)) })
}

// standsAt words a reference's lead, if it has played.
func standsAt(lead *harness.Difference) string {
	if lead == nil {
		return ""
	}
	return cmp.Or(map[harness.Verdict]string{harness.Better: "above", harness.Worse: "below"}[verdict(lead)], "level")
}

func fewerMark(card *benchmark.Scorecard, e benchmark.Entry) string {
	for _, r := range card.Results {
		if s := benchmark.Standing(r.Summary, e.Label); s != nil && hasFewer(s, card.Games()) {
			return "*"
		}
	}
	return ""
}

func hasFewer(s *harness.Standing, games int64) bool {
	return slices.ContainsFunc(s.Boards, func(b harness.BoardResult) bool { return b.Games < games })
}

func refereeDeduced(card *benchmark.Scorecard) bool {
	return slices.ContainsFunc(card.Results, func(r benchmark.Result) bool { return assisted(r.Own) })
}

func scorecardNotes(card *benchmark.Scorecard) []string {
	notes := []string{"A reference is clearly above or below the solver, or level, by a paired test."}
	if card.FreshSeed != 0 {
		notes[0] = "A reference is clearly above or below the solver, or level, without pairing."
	}
	deduced := "The solver did its own deducing."
	if refereeDeduced(card) {
		deduced = "The referee did the deducing, and the solver only guessed."
	}
	if slices.ContainsFunc(card.References, func(e benchmark.Entry) bool { return fewerMark(card, e) != "" }) {
		deduced += " * has fewer games."
	}
	notes = append(notes, deduced)
	var forfeits, clocked int64
	luck := 0.0
	for _, r := range card.Results {
		for _, b := range r.Own.Boards {
			forfeits, clocked = forfeits+b.Forfeits, clocked+b.Clocked
		}
		luck = max(luck, r.Luck)
	}
	if forfeits+clocked > 0 {
		notes = append(notes, fmt.Sprintf("It forfeited %s, and the clock touched %s.", english.Count(forfeits, "game"), english.Number(clocked)))
	}
	if luck > benchmark.PlausibleLuck {
		notes = append(notes, fmt.Sprintf("FLAGGED: its luck is implausible, at %.1f standard errors. It may know the", luck),
			"layouts, or be overfitted to them. Try fresh boards, with -s.")
	}
	return notes
}

// Citation returns the line by which to cite a track's result.
func Citation(card *benchmark.Scorecard, r benchmark.Result) string {
	var terms []string
	for term, applies := range map[string]bool{
		"quick": card.Quick, fmt.Sprint("seed ", card.FreshSeed): card.FreshSeed != 0, "guesses only": assisted(r.Own), "flagged for luck": r.Flagged(),
	} {
		if applies {
			terms = append(terms, ", "+term)
		}
	}
	slices.Sort(terms)
	figures := lists.Map(r.Figures, func(f benchmark.Figure) string { return trackFigure(r.Track)(f.Value)[0] })
	verb := "wins"
	if r.Track == benchmark.Contest {
		verb = "scores"
	}
	return fmt.Sprintf("sweeplab benchmark %d, %s%s: %s %s %s (%s)",
		benchmark.Version, r.Track, strings.Join(terms, ""), textfile.Printable(card.Entrant.Name()), verb, strings.Join(figures, ", "), r.Digest)
}

// ScorecardDocument is a scorecard as JSON.
type ScorecardDocument struct {
	Version    int                           `json:"benchmark"`
	Solver     string                        `json:"solver"`
	Quick      bool                          `json:"quick"`
	Paired     bool                          `json:"paired"`
	Assisted   bool                          `json:"referee_deduced"`
	Flagged    bool                          `json:"flagged"`
	Tracks     map[benchmark.Track]jsonTrack `json:"tracks"`
	References []benchmark.Entry             `json:"references"`
}

type jsonTrack struct {
	Document
	Figures  []jsonFigure `json:"figures"`
	Luck     float64      `json:"luck"`
	Flagged  bool         `json:"flagged"`
	Digest   string       `json:"digest"`
	Citation string       `json:"citation"`
}

type jsonFigure struct {
	Name string `json:"name"`
	jsonEstimate
	Adjusted *jsonEstimate `json:"adjusted"`
	Above    []string      `json:"above"`
	Level    []string      `json:"level"`
	Below    []string      `json:"below"`
}

// ScorecardJSON returns a scorecard in the shape that it has as JSON.
func ScorecardJSON(card *benchmark.Scorecard) ScorecardDocument {
	d := ScorecardDocument{
		Version: benchmark.Version, Solver: card.Entrant.Name(), Quick: card.Quick, Paired: card.FreshSeed == 0, Assisted: refereeDeduced(card),
		Tracks: make(map[benchmark.Track]jsonTrack), References: ranked(card),
	}
	for _, r := range card.Results {
		figures := lists.Map(r.Figures, func(f benchmark.Figure) jsonFigure {
			those := func(word string) []string {
				labels := lists.Map(d.References, func(e benchmark.Entry) string { return e.Label })
				return slices.DeleteFunc(labels, func(label string) bool { return standsAt(f.Gaps[label]) != word })
			}
			return jsonFigure{f.Name, *estimateJSON(&f.Value), estimateJSON(&f.Adjusted), those("above"), those("level"), those("below")}
		})
		d.Tracks[r.Track], d.Flagged = jsonTrack{JSON(r.Summary), figures, r.Luck, r.Flagged(), r.Digest, Citation(card, r)}, d.Flagged || r.Flagged()
	}
	return d
}

// Leaderboard returns a track's ranking by its last figure, with the others and the time beside it.
func Leaderboard(track benchmark.Track, summary *harness.Summary) table.Table {
	names := track.FigureNames()
	last := func(s harness.Standing) float64 { return track.Figure(&s, len(names)-1).Value }
	t := table.Table{Columns: []table.Column{table.Words("Solver")}, Sections: make([]table.Section, 1)}
	for _, name := range names {
		t.Columns = append(t.Columns, estimated(titled("", name))...)
	}
	t.Columns = append(t.Columns, table.Numbers("Time per round"))
	for _, s := range slices.SortedStableFunc(slices.Values(summary.Standings), func(a, b harness.Standing) int { return cmp.Compare(last(b), last(a)) }) {
		row := table.Row{s.Label}
		if hasFewer(&s, benchmark.Games) {
			row[0] += "*"
			games := lists.Map(s.Boards, func(b harness.BoardResult) string { return english.Number(b.Games) })
			t.Notes = append(t.Notes, fmt.Sprintf("* %s has fewer games: %s.", s.Label, strings.Join(games, "; ")))
		}
		for n := range names {
			row = append(row, trackFigure(track)(track.Figure(&s, n))...)
		}
		t.Sections[0] = append(t.Sections[0], append(row, orUnknown(duration, s.Seconds)[0]))
	}
	t.Notes = append(t.Notes, SolverNotes(summary)...)
	return t
}

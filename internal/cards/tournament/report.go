package tournament

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/store/stats"
	"github.com/sweeplab/sweeplab/internal/view/table"
)

// Format is a way to print standings. The zero Format is Text.
type Format int

// The formats.
const (
	Text Format = iota
	Markdown
	CSV
)

// ParseFormat reads text, markdown or csv.
func ParseFormat(text string) (Format, error) {
	i := slices.Index([]string{Text: "text", Markdown: "markdown", CSV: "csv"}, text)
	if i < 0 {
		return 0, fmt.Errorf("unknown format %q: use text, markdown or csv", text)
	}
	return Format(i), nil
}

// Report is what a game adds to its standings.
type Report struct {
	Title  string
	Totals []Total
	// Notes go beneath the standings, except in CSV.
	Notes []string
	// Unranked says that the entrants did not have the same chances, so that
	// they get their totals, in their own order, and no rank, interval or verdict.
	Unranked bool
	Absent   []Absentee
}

// An Absentee was entered, and could not play.
type Absentee struct {
	Name  string
	Cause error
}

// Total is a column of exact figures, such as duel points or forfeits.
type Total struct {
	Heading string
	// Values has one for each entrant.
	Values []float64
	// Ranks says that more is a higher rank. Such totals decide in their order,
	// and without any the mean figure does.
	Ranks bool
}

// Write prints the standings, best first, and the paired difference of every two
// entrants. CSV has both in one table, where only a difference fills "against".
func (s *Standings) Write(w io.Writer, format Format, report Report) error {
	places := s.rank(report.Totals)
	if report.Unranked {
		slices.SortFunc(places, func(a, b place) int { return a.entrant - b.entrant })
	}
	if format == CSV {
		return table.WriteCSV(w, s.data(places, report))
	}
	tables := []table.Table{s.totalsTable(report)}
	if !report.Unranked {
		tables = []table.Table{s.standingsTable(places, report), s.leadsTable(places)}
	}
	if len(report.Absent) > 0 {
		rows := lists.Map(report.Absent, func(a Absentee) table.Row { return table.Row{a.Name, a.Cause.Error()} })
		tables = append(tables, table.Table{Title: "Did not play", Columns: []table.Column{table.Words("Bot"), table.Words("Error")}, Sections: []table.Section{rows}})
	}
	if format == Markdown {
		return table.WriteMarkdown(w, tables...)
	}
	return table.WriteText(w, tables...)
}

type place struct{ entrant, rank int }

// rank sorts the entrants. Equals share a rank, and stay in the order given.
func (s *Standings) rank(totals []Total) []place {
	places, keys := make([]place, len(s.names)), make([][]float64, len(s.names))
	for i := range places {
		places[i].entrant = i
		for _, total := range totals {
			if total.Ranks {
				keys[i] = append(keys[i], total.Values[i])
			}
		}
		if keys[i] == nil {
			keys[i] = []float64{s.Mean(i).Value}
		}
	}
	order := func(a, b place) int { return slices.Compare(keys[b.entrant], keys[a.entrant]) }
	slices.SortStableFunc(places, order)
	for i := range places {
		places[i].rank = i + 1
		if i > 0 && order(places[i-1], places[i]) == 0 {
			places[i].rank = places[i-1].rank
		}
	}
	return places
}

func (s *Standings) totalsTable(report Report) table.Table {
	columns, rows := []table.Column{table.Words("Bot")}, lists.Map(s.names, func(name string) table.Row { return table.Row{name} })
	for _, total := range report.Totals {
		columns = append(columns, table.Numbers(total.Heading))
		for entrant, value := range total.Values {
			rows[entrant] = append(rows[entrant], strconv.FormatFloat(value, 'f', -1, 64))
		}
	}
	return table.Table{Title: report.Title, Columns: columns, Sections: []table.Section{rows}, Notes: report.Notes}
}

func (s *Standings) standingsTable(places []place, report Report) table.Table {
	t := s.totalsTable(report)
	t.Columns = slices.Concat([]table.Column{table.Numbers("Rank"), t.Columns[0], table.Numbers(s.measure.Heading), table.Numbers("95% interval")}, t.Columns[1:])
	t.Sections[0] = lists.Map(places, func(p place) table.Row {
		totals := t.Sections[0][p.entrant]
		return slices.Concat(table.Row{strconv.Itoa(p.rank), totals[0]}, s.cells("%.*f", s.Mean(p.entrant)), totals[1:])
	})
	t.Notes = append(slices.Clip(t.Notes), fmt.Sprintf("Deals: %d. All the games of a deal count as one observation.", s.Deals()))
	return t
}

func (s *Standings) leadsTable(places []place) table.Table {
	var rows table.Section
	for i, a := range places {
		for _, b := range places[i+1:] {
			lead := s.Lead(a.entrant, b.entrant)
			rows = append(rows, slices.Concat(table.Row{s.names[a.entrant], s.names[b.entrant]}, s.cells("%+.*f", lead), table.Row{verdict(lead)}))
		}
	}
	title := "Paired differences"
	if s.duels {
		title += ", head to head"
	}
	return table.Table{
		Title:    title,
		Columns:  []table.Column{table.Words("Bot"), table.Words("Against"), table.Numbers(s.measure.Heading), table.Numbers("95% interval"), table.Words("Verdict")},
		Sections: []table.Section{rows},
		Notes:    []string{"Each interval is for its own pair, with no correction for the number of pairs."},
	}
}

func verdict(lead stats.Interval) string {
	switch {
	case lead.Low > 0:
		return "better"
	case lead.High < 0:
		return "worse"
	}
	return "undecided"
}

// cells spells an estimate and its interval with a verb that takes the decimals.
func (s *Standings) cells(verb string, e stats.Interval) table.Row {
	spell := func(x float64) string { return fmt.Sprintf(verb, s.measure.Decimals, cmp.Or(x, 0)) } // never -0
	if math.IsInf(e.Low, 0) || math.IsInf(e.High, 0) {
		return table.Row{spell(e.Value), table.Unknown}
	}
	return table.Row{spell(e.Value), spell(e.Low) + " to " + spell(e.High)}
}

// data has a row for each entrant, for each absentee and for each paired difference.
func (s *Standings) data(places []place, report Report) table.Data {
	data := table.Data{Columns: []string{"rank", "bot", "against", "deals", columnName(s.measure.Heading), "low", "high"}}
	for _, total := range report.Totals {
		data.Columns = append(data.Columns, columnName(total.Heading))
	}
	if len(report.Absent) > 0 {
		data.Columns = append(data.Columns, "error")
	}
	add := func(fields ...table.Field) []table.Field {
		data.Rows = append(data.Rows, append(fields, make([]table.Field, len(data.Columns)-len(fields))...))
		return data.Rows[len(data.Rows)-1]
	}
	var missing table.Field
	figures := func(rank table.Field, entrant int, against table.Field, e stats.Interval) []table.Field {
		low, high := table.Float(e.Low), table.Float(e.High)
		if report.Unranked {
			rank, low, high = missing, missing, missing
		}
		return []table.Field{rank, table.Text(s.names[entrant]), against, table.Int(s.Deals()), table.Float(e.Value), low, high}
	}
	for _, p := range places {
		fields := figures(table.Int(int64(p.rank)), p.entrant, missing, s.Mean(p.entrant))
		for _, total := range report.Totals {
			fields = append(fields, table.Float(total.Values[p.entrant]))
		}
		add(fields...)
	}
	for _, a := range report.Absent {
		add(missing, table.Text(a.Name), missing, table.Int(0))[len(data.Columns)-1] = table.Text(a.Cause.Error())
	}
	if report.Unranked {
		return data
	}
	for i, a := range places {
		for _, b := range places[i+1:] {
			add(figures(missing, a.entrant, table.Text(s.names[b.entrant]), s.Lead(a.entrant, b.entrant))...)
		}
	}
	return data
}

// columnName turns "Wins, %" into wins_percent.
func columnName(heading string) string {
	words := strings.NewReplacer("%", " percent", ",", "", "(", "", ")", "").Replace(strings.ToLower(heading))
	return strings.Join(strings.Fields(words), "_")
}

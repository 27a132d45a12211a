package printout

import (
	"io"
	"slices"

	"github.com/sweeplab/sweeplab/internal/study/benchmark"
	"github.com/sweeplab/sweeplab/internal/view/report"
	"github.com/sweeplab/sweeplab/internal/view/table"
)

// Scorecard writes a benchmark's result in one of the Formats. Text has the scorecard alone,
// and the others each track's results too. If it is to be full, they have every table.
func Scorecard(w io.Writer, result *benchmark.Scorecard, format string, full bool) error {
	card := report.Scorecard{Scorecard: result}
	if format == "json" {
		return table.WriteJSON(w, card.JSON())
	}
	own, gaps := card.Own(), card.Gaps("strongest", "Against the strongest reference", 1)
	details := []table.Table{card.Gaps("references", "Against every reference", len(card.References))}
	d := document{title: own.Title, verdict: []string{card.Verdict()}, caveats: card.Caveats(), open: 2}
	var data table.Data
	for _, r := range card.Results {
		v := report.All(r.Summary)
		tidy := v.Tidy()
		data.Columns = append([]string{"track"}, tidy.Columns...)
		for _, row := range tidy.Rows {
			data.Rows = append(data.Rows, append([]table.Field{table.Text(string(r.Track))}, row...))
		}
		for i, t := range v.Tables() {
			t.Name += "-" + string(r.Track)
			if full || i == 0 {
				details = append(details, t)
			}
		}
		gaps.Notes = append(gaps.Notes, "Cite: "+card.Citation(r))
		v.Sources = v.Sources[:1] // the references are built in
		d.repeat = append(d.repeat, v.HowToRepeat()...)
	}
	d.tables = []table.Table{own, gaps}
	switch {
	case format == "csv":
		return table.WriteCSV(w, data)
	case format != "text":
		d.tables = append(d.tables, details...)
	case full:
		d.tables = slices.Concat(details[1:], details[:1], d.tables)
	}
	return d.write(w, format)
}

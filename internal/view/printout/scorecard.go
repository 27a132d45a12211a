package printout

import (
	"fmt"
	"io"
	"slices"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/run/benchmark"
	"github.com/sweeplab/sweeplab/internal/view/report"
	"github.com/sweeplab/sweeplab/internal/view/table"
)

// Scorecard writes a benchmark's result in one of the Formats. Text has the scorecard alone, unless it is to be full.
func Scorecard(w io.Writer, card *benchmark.Scorecard, format string, full bool) error {
	if format == "json" {
		return table.WriteJSON(w, report.ScorecardJSON(card))
	}
	var (
		data      table.Data
		details   []table.Table
		summaries []*harness.Summary
	)
	scorecard := report.Scorecard(card)
	for _, r := range card.Results {
		tidy := report.Tidy(r.Summary)
		data.Columns = append([]string{"track"}, tidy.Columns...)
		for _, row := range tidy.Rows {
			data.Rows = append(data.Rows, append([]table.Field{table.Text(string(r.Track))}, row...))
		}
		details, summaries = append(details, report.Tables(r.Summary)...), append(summaries, r.Summary)
		scorecard.Notes = append(scorecard.Notes, "Cite: "+report.Citation(card, r))
	}
	switch {
	case format == "csv":
		return table.WriteCSV(w, data)
	case format != "text":
		title := fmt.Sprintf("%s in benchmark %d", card.Entrant.Name(), benchmark.Version)
		return document{title: title, tables: slices.Insert(details, 0, scorecard), summaries: summaries}.write(w, format)
	case full:
		return table.WriteText(w, append(details, scorecard)...)
	}
	return table.WriteText(w, scorecard)
}

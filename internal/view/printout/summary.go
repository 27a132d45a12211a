// Package printout words the results of the commands: a run's summary in each format,
// a dry run, the verdicts of compare and tune, a verification, a check, a contest, a scorecard,
// a review, a board's optimum and the list of solvers. The layout of a summary itself is package report's.
package printout

import (
	"io"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/view/report"
	"github.com/sweeplab/sweeplab/internal/view/table"
)

// Formats returns the formats of a summary and of a contest, the default first.
func Formats() []string { return []string{"text", "markdown", "csv", "latex", "json", "html"} }

// Summary writes all of a summary in one of the Formats.
func Summary(w io.Writer, summary *harness.Summary, format string) error {
	switch format {
	case "csv":
		return table.WriteCSV(w, report.Tidy(summary))
	case "json":
		return table.WriteJSON(w, report.JSON(summary))
	}
	return document{summary.Title, report.Conclusion(summary), report.Tables(summary), []*harness.Summary{summary}}.write(w, format)
}

// A document is tables for people. As a page it has all the rest too.
type document struct {
	title, conclusion string
	tables            []table.Table
	summaries         []*harness.Summary // to plot
}

func (d document) write(w io.Writer, format string) error {
	switch format {
	case "markdown":
		return table.WriteMarkdown(w, d.tables...)
	case "latex":
		return table.WriteLaTeX(w, d.tables...)
	case "html":
		return d.writePage(w)
	}
	return table.WriteText(w, d.tables...)
}

// Package printout writes the results of the commands: a run's summary in each format,
// a dry run, the verdict of tune, a verification, a check, a contest, a scorecard,
// a review, a board's optimum and the list of solvers. The layout of a summary itself is package report's.
package printout

import (
	"io"
	"slices"
	"strings"

	"github.com/sweeplab/sweeplab/internal/base/textfile"
	"github.com/sweeplab/sweeplab/internal/view/report"
	"github.com/sweeplab/sweeplab/internal/view/table"
)

// Formats returns the formats of a summary and of a contest, the default first.
func Formats() []string { return []string{"text", "markdown", "csv", "latex", "json", "html"} }

// Summary writes all of a view in one of the Formats.
func Summary(w io.Writer, v *report.View, format string) error {
	switch format {
	case "csv":
		return table.WriteCSV(w, v.Tidy())
	case "json":
		return table.WriteJSON(w, v.JSON())
	}
	return document{
		title: v.Title, verdict: append([]string{v.Verdict}, v.Details...), tables: v.Tables(), open: 1, repeat: v.HowToRepeat(), plotted: v, inches: v.Width,
	}.write(w, format)
}

// Table writes one table in one of the Formats, for a paper whose columns have so many inches.
func Table(w io.Writer, t table.Table, format string, inches float64) error {
	if format == "csv" {
		return table.WriteCSV(w, t.Data())
	}
	return document{title: t.Title, tables: []table.Table{t}, open: 1, inches: inches}.write(w, format)
}

// A document is tables for people, and their verdict. As a page it has all the rest too.
type document struct {
	title   string
	verdict []string // a sentence, and its details
	tables  []table.Table
	open    int // how many of the tables a page does not fold
	repeat  []string
	plotted *report.View // or nil
	inches  float64
}

func (d document) write(w io.Writer, format string) error {
	switch format {
	case "html":
		return d.writePage(w)
	case "text":
		if err := table.WriteText(w, d.tables...); err != nil || d.verdict == nil {
			return err
		}
		return writeVerdict(w, d.verdict)
	}
	d.tables[0].Notes = slices.Concat(d.tables[0].Notes, d.verdict)
	if format == "latex" {
		return table.WriteLaTeX(w, d.inches, d.tables...)
	}
	return table.WriteMarkdown(w, d.tables...)
}

func writeVerdict(w io.Writer, sentences []string) error {
	var text strings.Builder
	for _, sentence := range sentences {
		text.WriteString("\n" + textfile.Printable(sentence))
	}
	_, err := io.WriteString(w, text.String()+"\n")
	return err
}

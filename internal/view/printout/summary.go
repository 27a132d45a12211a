// Package printout writes the results of the commands: a run's summary in each format,
// a dry run, the verdict of tune, a verification, a check, a contest, a scorecard,
// a review, a board's optimum and the list of solvers. The layout of a summary itself is package report's.
package printout

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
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
	return summaryDocument(v).write(w, format)
}

func summaryDocument(v *report.View) document {
	return document{
		title: v.Title, verdict: append([]string{v.Verdict}, v.Details...), caveats: v.Caveats(),
		tables: v.Tables(), open: 1, repeat: v.HowToRepeat(), plotted: v, inches: v.Width,
	}
}

// Table writes one of a view's tables in any of the Formats but JSON. LaTeX refers to it by the label.
func Table(w io.Writer, v *report.View, name, label, format string) error {
	t, err := v.Table(name)
	if err != nil {
		return err
	} else if format == "csv" {
		return table.WriteCSV(w, v.TidyTable(name))
	}
	t.Name = label
	return document{title: t.Title, tables: []table.Table{t}, open: 1, inches: v.Width}.write(w, format)
}

// A document is tables for people, and their verdict. As a page it has all the rest too.
type document struct {
	title   string
	verdict []string // a sentence, and its details
	caveats []string // those of the first table's notes that qualify the verdict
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
		_, err := fmt.Fprintf(w, "\n%s\n", strings.Join(lists.Map(d.verdict, userfile.Printable), "\n"))
		return err
	}
	d.tables[0].Notes = slices.Concat(d.tables[0].Notes, d.verdict)
	if format == "latex" {
		return table.WriteLaTeX(w, d.inches, d.tables...)
	}
	return table.WriteMarkdown(w, d.tables...)
}

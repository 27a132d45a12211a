// Package printout words the results of the commands: a run's summary in each format,
// a dry run, the verdicts of compare and tune, a verification, a check, a contest, a scorecard,
// a review, a board's optimum and the list of solvers. The layout of a summary itself is package report's.
package printout

import (
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"strings"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/textfile"
	"github.com/sweeplab/sweeplab/internal/view/plots"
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
	return writeTables(w, report.Tables(summary), format, summary.Title, summary)
}

// writeTables writes tables in a format for people. A page has the title, and the summaries' plots too.
func writeTables(w io.Writer, tables []table.Table, format, title string, summaries ...*harness.Summary) error {
	switch format {
	case "markdown":
		return table.WriteMarkdown(w, tables...)
	case "latex":
		return table.WriteLaTeX(w, tables...)
	case "html": // the page too may land on a terminal
		for i := range tables {
			tables[i] = tables[i].Printable()
		}
		return writePage(w, textfile.Printable(title), tables, summaries)
	}
	return table.WriteText(w, tables...)
}

var (
	//go:embed page.html
	pageLayout string
	//go:embed page.css
	pageStyles template.CSS

	pageTemplate = template.Must(template.New("page").Parse(pageLayout))
)

type page struct {
	Title  string
	Styles template.CSS
	Tables []table.Table
	Plots  []plot
}

type plot struct {
	Kind, Title string
	SVG         template.HTML
}

// writePage writes the tables, and then every plot that the summaries have the data
// for, as one HTML file that needs neither scripts nor a network.
func writePage(w io.Writer, title string, tables []table.Table, summaries []*harness.Summary) error {
	p := page{Title: cmp.Or(title, "Minesweeper solvers compared"), Styles: pageStyles, Tables: tables}
	for n, summary := range summaries {
		for _, kind := range plots.Available(summary) {
			var file strings.Builder
			if err := plots.Write(&file, summary, kind, "svg"); err != nil {
				return err
			}
			// The XML prologue has no place in HTML. The chart has escaped its own text.
			_, rest, _ := strings.Cut(file.String(), "<svg")
			drawn := plot{kind, plots.Title(kind), template.HTML("<svg" + rest)}
			if len(summaries) > 1 {
				drawn.Kind, drawn.Title = fmt.Sprint(kind, "-", n+1), summary.Title+": "+drawn.Title
			}
			p.Plots = append(p.Plots, drawn)
		}
	}
	return pageTemplate.Execute(w, p)
}

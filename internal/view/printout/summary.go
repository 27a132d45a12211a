// Package printout writes the results of the commands: a run's summary in each format,
// a dry run, the verdict of tune, a verification, a check, a contest, a scorecard,
// a review, a board's optimum and the list of solvers. The layout of a summary itself is package report's.
package printout

import (
	"cmp"
	_ "embed" // for the page's files
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
	"github.com/sweeplab/sweeplab/internal/view/plots"
	"github.com/sweeplab/sweeplab/internal/view/report"
	"github.com/sweeplab/sweeplab/internal/view/table"
	"github.com/sweeplab/sweeplab/internal/view/webpage"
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

var (
	//go:embed page.html
	pageLayout string
	//go:embed page.css
	pageStyles string

	pageTemplate = template.Must(template.New("page").Funcs(template.FuncMap{"cellsOf": cellsOf, "fitsPhone": fitsPhone}).Parse(pageLayout))
)

// A phone shows the text of a plot of so many inches at about 11 pixels, and so many of a terminal's columns.
const phoneInches, phoneColumns = 3.5, 53

// A page has the answer in the open, and the rest folded.
type page struct {
	Title, Repeat    string
	Verdict, Caveats []string
	Styles           template.CSS
	Open, Folded     []table.Table
	Plots            []plot
}

type plot struct {
	plots.Kind
	Wide, Narrow template.HTML
	Caption      string
}

// cell is one of a table's, with the class that styles it.
type cell struct {
	Heading, Text, Class string
	Best                 bool
}

func cellsOf(t table.Table, row table.Row) []cell {
	return lists.Map(lists.Indices(row), func(i int) cell {
		c := cell{Heading: t.Columns[i].Heading}
		c.Text, c.Best = t.Columns[i].CutBest(row[i])
		switch {
		case i < t.NameColumn():
			c.Class = "key"
		case i == t.NameColumn():
			c.Class = "key name"
		case t.Columns[i].Numeric:
			c.Text, c.Class = strings.Replace(c.Text, "±", "\n±", 1), "number"
		}
		return c
	})
}

// fitsPhone reports whether a table is narrow enough once its cells are wrapped.
func fitsPhone(t table.Table) bool {
	const widestCell = 12 // the styles break a longer word
	breaks := strings.NewReplacer(table.Best, "", "±", " ±", "–", "– ")
	return t.Map(func(text string) string {
		words := strings.Fields(breaks.Replace(text))
		return strings.Repeat("x", min(widestCell, slices.Max(append(lists.Map(words, ansi.StringWidth), 0))))
	}).Width() <= phoneColumns
}

// page moves the caveats up to the verdict, and the title out of the first table's.
func (d document) page() page {
	tables := slices.Clone(d.tables)
	tables[0].Notes = slices.DeleteFunc(slices.Clone(tables[0].Notes), func(note string) bool { return slices.Contains(d.caveats, note) })
	tables[0].Title = strings.TrimLeft(strings.TrimPrefix(tables[0].Title, d.title), ": ")
	tables = lists.Map(tables, table.Table.Printable)
	return page{
		Title: cmp.Or(userfile.Printable(d.title), "Minesweeper solvers compared"), Repeat: strings.Join(lists.Map(d.repeat, userfile.Printable), "\n"),
		Verdict: lists.Map(d.verdict, userfile.Printable), Caveats: lists.Map(d.caveats, userfile.Printable),
		Styles: template.CSS(webpage.Styles + pageStyles), Open: tables[:d.open], Folded: tables[d.open:],
	}
}

// writePage writes one HTML file that needs neither scripts nor a network. It may land on a terminal too.
func (d document) writePage(w io.Writer) error {
	p := d.page()
	if d.plotted != nil {
		p.Plots = plotsOf(*d.plotted)
	}
	return pageTemplate.Execute(w, p)
}

// plotsOf draws each plot that the view has, for a wide screen and for a phone.
func plotsOf(v report.View) (drawn []plot) {
	const mostSolvers = 100
	cut := ""
	if len(v.Solvers) > mostSolvers {
		v.Solvers, cut = v.Solvers[:mostSolvers], fmt.Sprintf(" Only the first %d solvers are drawn.", mostSolvers)
	}
	for _, kind := range plots.Kinds {
		if wide, caption, err := drawSVG(&v, kind, plots.PageWidth); err == nil {
			narrow, _, _ := drawSVG(&v, kind, phoneInches)
			drawn = append(drawn, plot{kind, wide, narrow, caption + cut})
		}
	}
	return drawn
}

// Fragment writes a view's verdict, caveats and results as HTML for another page, such as a notebook.
func Fragment(w io.Writer, v *report.View) error {
	return pageTemplate.ExecuteTemplate(w, "answer", summaryDocument(v).page())
}

func drawSVG(v *report.View, kind plots.Kind, inches float64) (svg template.HTML, caption string, err error) {
	var file strings.Builder
	caption, err = plots.Write(&file, v, kind.Name, "svg", inches)
	// The XML prologue has no place in HTML. The chart has escaped its own text.
	_, rest, _ := strings.Cut(file.String(), "<svg")
	return template.HTML("<svg" + rest), caption, err
}

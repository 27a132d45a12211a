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

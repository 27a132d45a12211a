package printout

import (
	"cmp"
	_ "embed" // for the page's files
	"html/template"
	"io"
	"slices"
	"strings"

	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/base/textfile"
	"github.com/sweeplab/sweeplab/internal/view/look"
	"github.com/sweeplab/sweeplab/internal/view/plots"
	"github.com/sweeplab/sweeplab/internal/view/report"
	"github.com/sweeplab/sweeplab/internal/view/table"
)

var (
	//go:embed page.html
	pageLayout string
	//go:embed page.css
	pageStyles string

	pageTemplate = template.Must(template.New("page").Funcs(template.FuncMap{"cellsOf": cellsOf}).Parse(pageLayout))
)

// phoneWidth is that of a plot, in inches, whose text a phone shows at about 11 pixels.
const phoneWidth = 3.5

// A page has what matters most in the open, and the rest folded.
type page struct {
	Title        string
	Verdict      []string
	Styles       template.CSS
	Open, Folded []table.Table
	Plots        []plot
	Repeat       string
}

type plot struct {
	plots.Kind
	Wide, Narrow template.HTML
	Caption      string
}

// cell is one of a table's, with the classes that style it.
type cell struct {
	Text, Class string
	Best        bool
}

func cellsOf(t table.Table, row table.Row) []cell {
	return lists.Map(lists.Indices(row), func(i int) (c cell) {
		c.Text, c.Best = t.Columns[i].CutBest(row[i])
		switch {
		case t.Columns[i].Numeric:
			c.Text, c.Class = strings.Replace(c.Text, "±", " ±", 1), "number"
		case i == t.NameColumn(): // it stays in view while a wide table scrolls
			c.Class = "name"
		}
		return c
	})
}

// writePage writes one HTML file that needs neither scripts nor a network. It may land on a terminal too.
func (d document) writePage(w io.Writer) error {
	tables := lists.Map(d.tables, table.Table.Printable)
	p := page{
		Title: cmp.Or(textfile.Printable(d.title), "Minesweeper solvers compared"), Verdict: lists.Map(d.verdict, textfile.Printable),
		Styles: template.CSS(look.Styles + pageStyles), Open: tables[:d.open], Folded: tables[d.open:],
		Repeat: strings.Join(lists.Map(d.repeat, textfile.Printable), "\n"),
	}
	for _, kind := range plots.Kinds {
		if d.plotted == nil {
			break
		}
		wide, caption, err := drawSVG(d.plotted, kind, plots.PageWidth)
		if err != nil {
			continue // the run has no such plot
		}
		narrow, _, _ := drawSVG(d.plotted, kind, phoneWidth)
		p.Plots = append(p.Plots, plot{kind, wide, narrow, caption})
	}
	return pageTemplate.Execute(w, p)
}

// Fragment writes a view's results and its verdict as HTML for another page, such as a notebook.
func Fragment(w io.Writer, v *report.View) error {
	t, err := v.Table("results")
	if err != nil {
		return err
	}
	t.Notes = slices.Concat([]string{t.Title + "."}, t.Notes)
	if v.Test == nil {
		t.Notes = append(t.Notes, v.Verdict)
	}
	return pageTemplate.ExecuteTemplate(w, "table", t.Printable())
}

func drawSVG(v *report.View, kind plots.Kind, inches float64) (svg template.HTML, caption string, err error) {
	var file strings.Builder
	caption, err = plots.Write(&file, v, kind.Name, "svg", inches)
	// The XML prologue has no place in HTML. The chart has escaped its own text.
	_, rest, _ := strings.Cut(file.String(), "<svg")
	return template.HTML("<svg" + rest), caption, err
}

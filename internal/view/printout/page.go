package printout

import (
	"cmp"
	_ "embed" // for the page's files
	"fmt"
	"html/template"
	"io"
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

	pageTemplate = template.Must(template.New("page").Funcs(template.FuncMap{"classOf": classOf}).Parse(pageLayout))
)

// A page has what matters most in the open, and the rest folded.
type page struct {
	Title, Conclusion string
	Styles            template.CSS
	Lead              *plot
	Tables            []table.Table
	Plots             []plot
	Repeat            []string // lines
}

type plot struct {
	ID, Title string
	SVG       template.HTML
}

// classOf names the columns that stay in view while a wide table scrolls.
func classOf(c table.Column) string {
	if c.Numeric {
		return "number"
	}
	return map[string]string{"Solver": "solver", "Verdict": "verdict"}[c.Heading]
}

// writePage writes one HTML file that needs neither scripts nor a network. It may land on a terminal too.
func (d document) writePage(w io.Writer) error {
	p := page{
		Title: cmp.Or(textfile.Printable(d.title), "Minesweeper solvers compared"), Conclusion: d.conclusion,
		Styles: template.CSS(look.Styles + pageStyles), Tables: lists.Map(d.tables, table.Table.Printable),
	}
	for n, summary := range d.summaries {
		p.Repeat = append(p.Repeat, lists.Map(report.HowToRepeat(summary), textfile.Printable)...)
		for _, kind := range plots.Available(summary) {
			var file strings.Builder
			if err := plots.Write(&file, summary, kind, "svg"); err != nil {
				return err
			}
			// The XML prologue has no place in HTML. The chart has escaped its own text.
			_, rest, _ := strings.Cut(file.String(), "<svg")
			drawn := plot{kind, plots.Title(kind), template.HTML("<svg" + rest)}
			if len(d.summaries) > 1 {
				drawn.ID, drawn.Title = fmt.Sprint(kind, "-", n+1), summary.Title+": "+drawn.Title
			}
			if drawn.ID == "ranking" && d.conclusion != "" {
				p.Lead = &drawn
			} else {
				p.Plots = append(p.Plots, drawn)
			}
		}
	}
	return pageTemplate.Execute(w, p)
}

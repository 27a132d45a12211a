// Package plots draws a run's summary as plots for a paper.
//
// Each kind of plot selects figures from a view, or says what the run lacks. It is drawn
// as blocks of gonum plots, each with its legend beneath, and then the view's caveats.
// Its title and its method are left to the caption.
package plots

import (
	"fmt"
	"io"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"

	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/study/experiment"
	"github.com/sweeplab/sweeplab/internal/view/heatmap"
	"github.com/sweeplab/sweeplab/internal/view/report"
)

// A Kind is one of the named plots.
type Kind struct {
	Name, Title string
	// build's error completes "this run has no such plot: ".
	build func(*report.View, typesetter) (*figure, error)
}

// Kinds lists them all.
var Kinds = []Kind{
	{"ranking", "Ranking", ranking},
	{"differences", "Paired differences", differences},
	{"sweep", "Strength against a parameter", sweep},
	{"density", "Results by mine density", density},
	{"start", "Results by start cell", start},
	{"reach", "How far games get", reach},
	{"time", "Strength against time", strengthAgainstTime},
}

// Names returns those of the Kinds.
func Names() []string { return lists.Map(Kinds, func(k Kind) string { return k.Name }) }

var writers = map[string]func(io.Writer, *figure) error{"svg": writeSVG, "png": writePNG, "pdf": writePDF}

// Write draws a plot as svg, png or pdf, so many inches wide, and returns what its caption should
// say. The same view gives the same bytes. If the plot is not available, nothing is written.
func Write(w io.Writer, v *report.View, name, format string, inches float64) (caption string, err error) {
	i := slices.Index(Names(), name)
	if i < 0 {
		return "", experiment.Unknown("plot", name, Names())
	}
	if writers[format] == nil {
		return "", fmt.Errorf("unknown plot format %q: use svg, png or pdf", format)
	}
	t := typesetter{width: vg.Length(inches) * vg.Inch, viewerHasFonts: format == "svg"}
	f, err := Kinds[i].build(v, t)
	if err != nil {
		return "", fmt.Errorf("this run has no %s plot: %w", name, err)
	}
	caveats := slices.Concat(f.caveats, v.Caveats())
	if v.Test != nil {
		caveats = append(caveats, v.Verdict)
	}
	f.width, f.caveats = t.width, lists.Map(caveats, t.legible)
	return f.method + " There are " + v.SampleSize() + " for each solver.", writers[format](w, f)
}

func writeSVG(w io.Writer, f *figure) error {
	canvas := heatmap.NewSVG(f.size())
	f.draw(draw.New(canvas))
	_, err := canvas.WriteTo(w)
	return err
}

func writePNG(w io.Writer, f *figure) error {
	const printDPI, maxPixelsHigh = 300, 16_000
	width, height := f.size()
	dpi := max(1, min(printDPI, int(maxPixelsHigh*vg.Inch/height)))
	canvas := vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(dpi))
	f.draw(draw.New(canvas))
	_, err := vgimg.PngCanvas{Canvas: canvas}.WriteTo(w)
	return err
}

// Package plots draws a run's summary as plots for a paper.
//
// Each kind of plot turns the summary into a figure, or says what the run lacks.
// A figure is blocks of gonum plots, each with its legend beneath, and then a
// note on how to read them. It has no title, which is left to the caption.
package plots

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/view/report"
	"github.com/sweeplab/sweeplab/internal/view/svgfile"
)

type kind struct {
	name, title string
	// build's error completes "this run has no such plot: ".
	build func(*harness.Summary, typesetter) (*figure, error)
}

var kinds = []kind{
	{"ranking", "Ranking", ranking},
	{"differences", "Paired differences", differences},
	{"sweep", "Strength against a parameter", sweep},
	{"density", "Win rate against mine density", density},
	{"start", "Win rate by start cell", start},
	{"reach", "How far games get", reach},
	{"time", "Strength against time", strengthAgainstTime},
}

type format struct {
	typesetter
	write func(io.Writer, *figure) error
}

var formats = map[string]format{
	"svg": {typesetter{viewerHasFonts: true}, writeSVG},
	"png": {write: writePNG},
	"pdf": {write: writePDF},
}

// Kinds returns the name of every kind of plot.
func Kinds() []string { return lists.Map(kinds, func(k kind) string { return k.name }) }

// Title returns a heading for one of the Kinds.
func Title(name string) string {
	k, _ := lookUp(name)
	return k.title
}

// Available returns the Kinds for which the summary has the data.
func Available(summary *harness.Summary) []string {
	var names []string
	for _, k := range kinds {
		if _, err := k.build(summary, typesetter{}); err == nil {
			names = append(names, k.name)
		}
	}
	return names
}

// Write draws one of the Kinds as svg, png or pdf. The same summary gives the
// same bytes. If the plot is not available, nothing is written.
func Write(w io.Writer, summary *harness.Summary, kind, format string) error {
	k, err := lookUp(kind)
	if err != nil {
		return err
	}
	f, ok := formats[format]
	if !ok {
		return fmt.Errorf("unknown plot format %q: use svg, png or pdf", format)
	}
	fig, err := k.build(summary, f.typesetter)
	if err != nil {
		return fmt.Errorf("this run has no %s plot: %w", kind, err)
	}
	const mostNotes = 5
	notes := report.SolverNotes(summary)
	for _, note := range notes[:min(len(notes), mostNotes)] {
		fig.notes = append(fig.notes, f.legible(note))
	}
	fig.notes = append(fig.notes, leftOut(max(0, len(notes)-mostNotes), "further note", "on solvers")...)
	return f.write(w, fig)
}

func lookUp(name string) (kind, error) {
	i := slices.Index(Kinds(), name)
	if i < 0 {
		return kind{}, fmt.Errorf("unknown plot %q: use one of %s", name, strings.Join(Kinds(), ", "))
	}
	return kinds[i], nil
}

func writeSVG(w io.Writer, f *figure) error {
	canvas := svgfile.New(f.size())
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

// Package plots draws a run's summary as plots for a paper.
//
// Each kind of plot selects figures from a view, or says what the run lacks. It is drawn
// as blocks of gonum plots, each with its legend beneath, and then the view's caveats.
// Its title and its method are left to the caption.
//
// The kinds are in forest.go, sweep.go, start.go and boards.go. They draw with figure.go
// (layout and text), xy.go (series on two axes) and axis.go.
package plots

import (
	"fmt"
	"image"
	"image/color"
	"io"
	"math"
	"slices"
	"time"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/font"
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

func writePDF(w io.Writer, f *figure) error {
	width, height := f.size()
	doc := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: width.Points(), Ht: height.Points()}})
	epoch := time.Unix(0, 0).UTC()
	doc.SetCreationDate(epoch)
	doc.SetModificationDate(epoch)
	doc.SetCatalogSort(true)
	doc.AddUTF8FontFromBytes("sans", "", liberationsansregular.TTF)
	doc.SetFont("sans", "", 0)
	doc.AddPage()
	f.draw(draw.NewCanvas(pdfCanvas{doc, height.Points()}, width, height))
	return doc.Output(w)
}

// pdfCanvas stands in for gonum's vgpdf, which garbles all text but ASCII,
// embeds the whole font and stamps the time. Its y runs up, and fpdf's down.
type pdfCanvas struct {
	doc    *fpdf.Fpdf
	height float64
}

func (c pdfCanvas) at(p vg.Point) (x, y float64) { return p.X.Points(), c.height - p.Y.Points() }

func (c pdfCanvas) Push()                    { c.doc.TransformBegin() }
func (c pdfCanvas) Pop()                     { c.doc.TransformEnd() }
func (c pdfCanvas) Rotate(radians float64)   { c.doc.TransformRotate(radians*180/math.Pi, 0, c.height) }
func (c pdfCanvas) Translate(p vg.Point)     { c.doc.TransformTranslate(p.X.Points(), -p.Y.Points()) }
func (c pdfCanvas) Scale(x, y float64)       { c.doc.TransformScale(100*x, 100*y, 0, c.height) }
func (c pdfCanvas) SetLineWidth(w vg.Length) { c.doc.SetLineWidth(w.Points()) }
func (c pdfCanvas) Stroke(path vg.Path)      { c.paint(path, "D") }
func (c pdfCanvas) Fill(path vg.Path)        { c.paint(path, "F") }

func (c pdfCanvas) SetLineDash(pattern []vg.Length, offset vg.Length) {
	c.doc.SetDashPattern(lists.Map(pattern, vg.Length.Points), offset.Points())
}

func (c pdfCanvas) SetColor(ink color.Color) {
	n := color.NRGBAModel.Convert(ink).(color.NRGBA)
	r, g, b := int(n.R), int(n.G), int(n.B)
	c.doc.SetDrawColor(r, g, b)
	c.doc.SetFillColor(r, g, b)
	c.doc.SetTextColor(r, g, b)
	c.doc.SetAlpha(float64(n.A)/math.MaxUint8, "Normal")
}

func (c pdfCanvas) FillString(face font.Face, p vg.Point, text string) {
	c.doc.SetFontSize(face.Font.Size.Points())
	x, y := c.at(p)
	c.doc.Text(x, y, text)
}

func (c pdfCanvas) DrawImage(vg.Rectangle, image.Image) {
	c.doc.SetErrorf("a plot in PDF cannot hold a bitmap")
}

func (c pdfCanvas) paint(path vg.Path, style string) {
	for _, step := range path {
		switch step.Type {
		case vg.MoveComp:
			c.doc.MoveTo(c.at(step.Pos))
		case vg.LineComp:
			c.doc.LineTo(c.at(step.Pos))
		case vg.CloseComp:
			c.doc.ClosePath()
		default:
			c.doc.SetErrorf("a plot in PDF cannot hold a curve")
		}
	}
	c.doc.DrawPath(style)
}

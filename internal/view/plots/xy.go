package plots

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/base/lists"
)

// firstPanels returns as many as fit on a page, and a caveat that counts the rest.
func firstPanels[T any](all []T) (shown []T, caveats []string) {
	const most = 8
	shown = all[:min(len(all), most)]
	return shown, leftOut(len(all)-len(shown), "more panel", "of the run")
}

// A datum is a point with the panel and the series that it belongs to.
// The plots on two axes differ only in the data that they list.
type datum struct {
	panel  panel
	series seriesName
	point
}

type panel struct{ title, xTitle, yTitle string }

// A seriesName has the index of its style, which for a solver is its place in the run's plan.
type seriesName struct {
	label  string
	style  int
	manner manner
}

// xyFigure draws the data in order of appearance. Each panel's x axis is fitted by fitX, for the panel's width.
func (t typesetter) xyFigure(data []datum, fitX func(*plot.Plot, []datum, vg.Length)) *figure {
	panels, caveats := firstPanels(groupBy(data, func(d datum) panel { return d.panel }))
	bySeries := func(data []datum) [][]datum { return groupBy(data, func(d datum) seriesName { return d.series }) }
	names := lists.Map(bySeries(slices.Concat(panels...)), func(line []datum) seriesName { return line[0].series })
	b := t.grid(len(panels))
	for _, data := range panels {
		p := t.newPanel(data[0].panel, b.panelWidth(t.width))
		p.Add(&plotter.Grid{Vertical: gridLine, Horizontal: gridLine})
		fitX(p, data, b.panelWidth(t.width))
		fitLinear(&p.Y, lists.Map(data, func(d datum) harness.Estimate { return d.y }))
		for _, line := range slices.Backward(bySeries(data)) { // the first on top
			points := lists.Map(line, func(d datum) point { return d.point })
			slices.SortStableFunc(points, func(a, b point) int { return cmp.Compare(a.x.Value, b.x.Value) })
			p.Add(series{points, line[0].series, slices.Index(names, line[0].series) < namedSeries})
		}
		b.panels = append(b.panels, p)
		if p.X.Tick.Label.Rotation != 0 {
			b.panelHeight = max(b.panelHeight, t.grid(len(panels)).panelHeight+t.labelWidth()/2)
		}
	}
	b.legend = t.newLegend(names)
	return &figure{blocks: []block{b}, caveats: caveats}
}

func xsOf(data []datum) []harness.Estimate {
	return slices.DeleteFunc(lists.Map(data, func(d datum) harness.Estimate { return d.x }), func(x harness.Estimate) bool { return math.IsInf(x.Value, 0) })
}

func linearX(p *plot.Plot, data []datum, _ vg.Length) { fitLinear(&p.X, xsOf(data)) }

// groupBy gathers the items that have the same key, in order of appearance.
func groupBy[T any, K comparable](items []T, key func(T) K) [][]T {
	var groups [][]T
	index := map[K]int{}
	for _, item := range items {
		k := key(item)
		if _, seen := index[k]; !seen {
			index[k], groups = len(groups), append(groups, nil)
		}
		groups[index[k]] = append(groups[index[k]], item)
	}
	return groups
}

// varies reports whether the items have more than one key.
func varies[T any, K comparable](items []T, key func(T) K) bool { return len(groupBy(items, key)) > 1 }

type point struct{ x, y harness.Estimate }

// manner is a way to draw a series.
type manner int

const (
	dots       manner = iota // markers with error bars
	joinedDots               // the same on a line
	curve                    // a line in a band, with a few markers
	level                    // one value, as a line in a band across the panel, with no marker
)

// series is points in one style. It is a plot.Plotter.
type series struct {
	points []point
	seriesName
	named bool // or else it is one of many in grey
}

// newLegend names the first series, and counts the rest.
func (t typesetter) newLegend(names []seriesName) (l legend) {
	for _, name := range names[:min(len(names), namedSeries)] {
		l = append(l, legendEntry{t.label(name.label, max(t.labelWidth(), min(170, t.width-2*sampleWidth))), nthStyle(name.style), name.manner})
	}
	if len(names) > namedSeries {
		l = append(l, legendEntry{english.Count(len(names)-namedSeries, "other"), unnamed, names[namedSeries].manner})
	}
	return l
}

// Plot draws the series.
func (s series) Plot(c draw.Canvas, p *plot.Plot) {
	style := unnamed
	if s.named {
		style = nthStyle(s.style)
	}
	if s.manner == level {
		y := s.points[0].y
		s.points = []point{{exactly(p.X.Min), y}, {exactly(p.X.Max), y}}
	}
	at := func(x, y float64) vg.Point { return vg.Point{X: c.X(fraction(&p.X, x)), Y: c.Y(fraction(&p.Y, y))} }
	var middle, low, high []vg.Point
	for _, pt := range s.points {
		x, y := pt.x.Value, pt.y
		middle, low, high = append(middle, at(x, y.Value)), append(low, at(x, y.Low)), append(high, at(x, y.High))
	}
	if s.manner >= curve && s.named {
		slices.Reverse(high)
		c.FillPolygon(style.tint(), slices.Concat(low, high))
	}
	if s.manner != dots && len(middle) > 1 {
		c.StrokeLines(style.line(), middle)
	}
	// The markers of curves take turns, so that they show where curves coincide.
	stride := max(1, len(middle)/4)
	for i, pt := range s.points {
		if s.manner < curve {
			errorBar(c, style, low[i], high[i])
			errorBar(c, style, at(pt.x.Low, pt.y.Value), at(pt.x.High, pt.y.Value))
		} else if !s.named || s.manner == level || (i+5*s.style)%stride != 0 {
			continue
		}
		style.mark(c, middle[i])
	}
}

// errorBar draws a level or upright interval. An end at the canvas's edge has
// no cap, because the interval goes on.
func errorBar(c draw.Canvas, style style, from, to vg.Point) {
	if from == to {
		return
	}
	c.StrokeLines(style.thinLine(), []vg.Point{from, to})
	half := vg.Point{X: 2}
	if from.Y == to.Y {
		half = vg.Point{Y: 2}
	}
	inside := draw.Crop(c, 0.1, -0.1, 0.1, -0.1)
	for _, end := range []vg.Point{from, to} {
		if inside.Contains(end) {
			c.StrokeLines(style.thinLine(), []vg.Point{end.Sub(half), end.Add(half)})
		}
	}
}

var (
	noteInk  = color.Gray{Y: 0x50}
	gridLine = draw.LineStyle{Color: color.Gray{Y: 0xe4}, Width: 0.5}
)

// palette is Okabe and Ito's for colour-blind readers, less its faint yellow.
var palette = []color.NRGBA{
	{0x00, 0x72, 0xb2, 0xff}, {0xd5, 0x5e, 0x00, 0xff}, {0x00, 0x9e, 0x73, 0xff}, {0xcc, 0x79, 0xa7, 0xff},
	{0xe6, 0x9f, 0x00, 0xff}, {0x56, 0xb4, 0xe9, 0xff}, {0x00, 0x00, 0x00, 0xff},
}

// shape is a regular polygon, with a corner at an angle from the top.
type shape struct {
	corners int
	turn    float64
	radius  vg.Length
}

var (
	circle = shape{24, 0, 2.3}
	shapes = []shape{circle, {4, math.Pi / 4, 2.9}, {3, 0, 3.2}, {4, 0, 3}, {3, math.Pi, 3.2}, {3, math.Pi / 2, 3.2}}
	dashes = [][]vg.Length{nil, {5, 2}, {1.2, 1.6}, {6, 1.6, 1.2, 1.6}, {2.5, 2.5}}
)

// namedSeries is how many series a reader can tell apart without colour:
// each shape, filled and hollow.
const namedSeries = 12

// style sets a series apart by colour, marker and dashes at once.
type style struct {
	ink    color.NRGBA
	shape  shape
	hollow bool
	dashes []vg.Length
}

var unnamed = style{ink: color.NRGBA{0xc4, 0xc4, 0xc4, 0xff}, shape: shape{corners: circle.corners, radius: 1.4}}

// nthStyle repeats only after 420, since the numbers of colours, markers and dashes share no factor.
func nthStyle(n int) style {
	return style{palette[n%len(palette)], shapes[n%len(shapes)], n/len(shapes)%2 == 1, dashes[n%len(dashes)]}
}

func (s style) line() draw.LineStyle { return draw.LineStyle{Color: s.ink, Width: 1, Dashes: s.dashes} }

func (s style) thinLine() draw.LineStyle { return draw.LineStyle{Color: s.ink, Width: 0.7} }

func (s style) tint() color.NRGBA { return color.NRGBA{s.ink.R, s.ink.G, s.ink.B, 0x28} }

func (s style) mark(c draw.Canvas, at vg.Point) {
	outline := make([]vg.Point, s.shape.corners)
	for i := range outline {
		sin, cos := math.Sincos(s.shape.turn + 2*math.Pi*float64(i)/float64(len(outline)))
		outline[i] = at.Add(vg.Point{X: vg.Length(sin), Y: vg.Length(cos)}.Scale(s.shape.radius))
	}
	if !s.hollow {
		c.FillPolygon(s.ink, outline)
		return
	}
	c.FillPolygon(color.White, outline)
	c.StrokeLines(s.thinLine(), append(outline, outline[:2]...))
}

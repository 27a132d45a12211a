package plots

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/lists"
)

// maxPanels is how many panels fit on a page.
const maxPanels = 8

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

// xyFigure draws the data in order of appearance. Each panel's x axis is fitted by fitX, which may move its points.
func (t typesetter) xyFigure(data []datum, fitX func(*plot.Plot, []datum)) *figure {
	f := new(figure)
	panels := groupBy(data, func(d datum) panel { return d.panel })
	if n := len(panels); n > maxPanels { // spread evenly from the first to the last
		panels = lists.Map(lists.Indices(panels[:maxPanels]), func(i int) []datum { return panels[i*(n-1)/(maxPanels-1)] })
		f.caveats = leftOut(n-maxPanels, "more panel", "of the run")
	}
	bySeries := func(data []datum) [][]datum { return groupBy(data, func(d datum) seriesName { return d.series }) }
	names := lists.Map(bySeries(slices.Concat(panels...)), func(line []datum) seriesName { return line[0].series })
	b := t.grid(len(panels))
	for _, data := range panels {
		p := t.newPanel(data[0].panel, b.panelWidth(t.width))
		p.Add(&plotter.Grid{Vertical: gridLine, Horizontal: gridLine})
		fitX(p, data)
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
	if len(names) > 1 || names[0].label != "" {
		b.legend = t.newLegend(names)
	}
	f.blocks = []block{b}
	return f
}

func xsOf(data []datum) []harness.Estimate {
	return slices.DeleteFunc(lists.Map(data, func(d datum) harness.Estimate { return d.x }), func(x harness.Estimate) bool { return math.IsInf(x.Value, 0) })
}

func linearX(p *plot.Plot, data []datum) { fitLinear(&p.X, xsOf(data)) }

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

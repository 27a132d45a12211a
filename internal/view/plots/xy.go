package plots

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

	"github.com/sweeplab/sweeplab/harness"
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

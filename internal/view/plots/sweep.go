package plots

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/lists"
)

// swept is a parameter of one strategy, and the solvers that differ in it alone.
type swept struct {
	parameter string
	// lines has the solvers of each combination of the other settings.
	lines [][]harness.Standing
}

func sweep(s *harness.Summary, t typesetter) (*figure, error) {
	sweeps, omitted := fewEnough(findSweeps(s), "parameter")
	if len(sweeps) == 0 {
		return nil, errors.New("it needs two scored solvers of one strategy that differ in one parameter alone")
	}
	f := &figure{notes: append([]string{barsNote, sampleSize(s)}, omitted...)}
	for _, w := range sweeps {
		b := w.block(t, measureOf(s))
		if len(sweeps) > 1 {
			b.panelHeight -= 60
		}
		f.blocks = append(f.blocks, b)
	}
	return f, nil
}

func findSweeps(s *harness.Summary) []swept {
	var sweeps []swept
	scored := slices.DeleteFunc(slices.Clone(s.Standings), func(standing harness.Standing) bool { return !standing.Scored })
	for _, group := range groupBy(scored, func(s harness.Standing) string { return fmt.Sprintf("%q %d", s.Strategy, s.Revision) }) {
		for _, parameter := range slices.Sorted(maps.Keys(group[0].Settings)) {
			w := swept{parameter: parameter}
			w.lines = slices.DeleteFunc(groupBy(group, w.otherSettings), func(line []harness.Standing) bool { return !varies(line, w.value) })
			if len(w.lines) > 0 {
				sweeps = append(sweeps, w)
			}
		}
	}
	return sweeps
}

func (w swept) value(s harness.Standing) string { return s.Settings[w.parameter] }

func (w swept) otherSettings(s harness.Standing) string {
	others := maps.Clone(s.Settings)
	delete(others, w.parameter)
	return fmt.Sprintf("%q", others)
}

// lineLabels spell the settings in which the lines differ.
func (w swept) lineLabels() []string {
	settings := make([][]string, len(w.lines))
	for _, name := range slices.Sorted(maps.Keys(w.lines[0][0].Settings)) {
		value := func(line []harness.Standing) string { return line[0].Settings[name] }
		if name == w.parameter || !varies(w.lines, value) {
			continue
		}
		for i, line := range w.lines {
			settings[i] = append(settings[i], name+"="+value(line))
		}
	}
	return lists.Map(settings, func(differing []string) string { return strings.Join(differing, ", ") })
}

// values returns each value of the parameter once, ending with the first line's best.
func (w swept) values() []string {
	var values []string
	for _, same := range slices.Backward(groupBy(slices.Concat(w.lines...), w.value)) {
		values = append(values, w.value(same[0]))
	}
	return values
}

func (w swept) block(t typesetter, m measure) block {
	p := newPanel(t.label(w.lines[0][0].Strategy, pageWidth/2), t.label(w.parameter, pageWidth/2), m.title)
	b := grid([]*plot.Plot{p}, nil)
	manner, dodge := joinedDots, 0.0
	positions, numeric := parseNumbers(w.values())
	if numeric {
		fitNumbers(&p.X, positions)
		p.Add(newGrid())
	} else {
		positions = fitCategories(&b, t, w.values())
		p.Add(&plotter.Grid{Horizontal: gridLine})
		dodge = 0.3 / float64(len(w.lines))
		if len(w.lines) == 1 {
			manner = dots // nothing lies between categories: a line serves only to tell series apart
		}
	}
	lines := make([][]point, len(w.lines))
	for i, line := range w.lines {
		shift := dodge * (float64(i) - float64(len(lines)-1)/2)
		for _, standing := range line {
			lines[i] = append(lines[i], point{exactly(positions[w.value(standing)] + shift), m.of(standing)[0]})
		}
	}
	_, ys := coordinates(lines)
	fitLinear(&p.Y, ys)
	addSeries(p, manner, lines)
	if len(lines) > 1 {
		b.legend = newLegend(t, manner, w.lineLabels())
	}
	return b
}

// parseNumbers fails unless every value is a number that an axis can hold.
func parseNumbers(values []string) (map[string]float64, bool) {
	const limit = 1e100
	numbers := map[string]float64{}
	for _, value := range values {
		x, err := strconv.ParseFloat(value, 64)
		if size := math.Abs(x); err != nil || math.IsNaN(x) || size > limit || size > 0 && size < 1/limit {
			return nil, false
		}
		numbers[value] = x
	}
	return numbers, true
}

// fitNumbers uses a log scale if the positive numbers span decades and would
// crowd the start of a linear one.
func fitNumbers(axis *plot.Axis, positions map[string]float64) {
	sorted := slices.Sorted(maps.Values(positions))
	positive := slices.DeleteFunc(slices.Clone(sorted), func(x float64) bool { return x <= 0 })
	least, median, most := sorted[0], sorted[(len(sorted)-1)/2], sorted[len(sorted)-1]
	if least < 0 || len(positive) < 2 || most < 30*positive[0] || median > most/4 {
		fitLinear(axis, []harness.Estimate{exactly(least), exactly(most)})
	} else {
		fitLog(axis, []harness.Estimate{exactly(least), exactly(positive[0]), exactly(most)}, brief)
	}
}

// fitCategories spaces the values evenly along the block's panel, and turns
// their labels upright if they would touch.
func fitCategories(b *block, t typesetter, values []string) map[string]float64 {
	const yAxisWidth = 60
	axis, positions := &b.panels[0].X, map[string]float64{}
	var ticks plot.ConstantTicks
	var label vg.Point
	for i, value := range values {
		positions[value] = float64(i)
		ticks = append(ticks, plot.Tick{Value: float64(i), Label: t.label(value, labelWidth/2)})
		label = vg.Point{X: max(label.X, textWidth(ticks[i].Label)), Y: max(label.Y, textHeight(ticks[i].Label))}
	}
	axis.Min, axis.Max, axis.Tick.Marker = -0.5, float64(len(values))-0.5, ticks
	if n := vg.Length(len(values)); n*(label.X+3) > pageWidth-yAxisWidth {
		axis.Tick.Label.Rotation, axis.Tick.Label.XAlign, axis.Tick.Label.YAlign = math.Pi/2, draw.XRight-draw.XAlignment(3/label.X), draw.YCenter
		b.panelHeight += label.X
		b.minWidth = n*label.Y + yAxisWidth
	}
	return positions
}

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
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/view/report"
)

// A line is solvers of one strategy that differ in one parameter alone.
type line struct {
	parameter string
	solvers   []*harness.Standing
	name      seriesName
}

func (l line) value(s *harness.Standing) string { return s.Settings[l.parameter] }

// sweep has a panel for each parameter. The baseline, and any selected solver that is on no line, is a level.
func sweep(v *report.View, t typesetter) (*figure, error) {
	lines, categories := findLines(v.Solvers, v.Baseline), make(map[string][]string)
	for _, l := range lines {
		values := slices.Concat(categories[l.parameter], lists.Map(l.solvers, l.value))
		categories[l.parameter] = lists.Map(groupBy(values, func(value string) string { return value }), func(same []string) string { return same[0] })
	}
	levels := slices.DeleteFunc(slices.Clone(v.Solvers), func(s *harness.Standing) bool {
		return !v.Picked || slices.ContainsFunc(lines, func(l line) bool { return slices.Contains(l.solvers, s) })
	})
	if baseline := v.Standing(v.Baseline); baseline != nil && !slices.Contains(levels, baseline) {
		levels = append(levels, baseline)
	}
	var data []datum
	for _, b := range panelBoards(v) {
		for _, l := range lines {
			in := panel{v.Where(b), l.parameter, v.Quantity(b)}
			positions, numeric := positionsOf(categories[l.parameter])
			if !numeric && len(lines) == 1 { // nothing lies between categories: a line serves only to tell series apart
				l.name.manner = dots
			}
			add := func(s *harness.Standing, name seriesName, x float64) {
				if f := v.Figure(v.Shown, s.Label, b); f != nil {
					data = append(data, datum{in, name, point{exactly(x), report.Scaled(f)}})
				}
			}
			for _, s := range l.solvers {
				add(s, l.name, positions[l.value(s)])
			}
			for _, s := range levels {
				name := seriesOf(s, level)
				if s.Label == v.Baseline {
					name.label += " (baseline)"
				}
				add(s, name, math.Inf(1))
			}
		}
	}
	if !slices.ContainsFunc(data, func(d datum) bool { return d.series.manner != level }) {
		return nil, errors.New("it needs two scored solvers of one strategy that differ in one parameter alone")
	}
	return t.xyFigure(data, func(p *plot.Plot, data []datum, width vg.Length) {
		if values := categories[data[0].panel.xTitle]; isNumeric(values) {
			fitNumbers(&p.X, xsOf(data))
		} else {
			t.fitCategories(&p.X, values, width)
		}
	}).described("Bars and bands are 95% intervals."), nil
}

// findLines gives each line the style of its first solver but the baseline, and names it by the settings that set it apart.
func findLines(solvers []*harness.Standing, baseline string) (lines []line) {
	solvers = slices.SortedFunc(slices.Values(solvers), func(a, b *harness.Standing) int { return a.Entrant - b.Entrant })
	for _, group := range groupBy(solvers, func(s *harness.Standing) string { return fmt.Sprintf("%q %d", s.Strategy, s.Revision) }) {
		for _, parameter := range slices.Sorted(maps.Keys(group[0].Settings)) {
			others := func(s *harness.Standing) map[string]string {
				settings := maps.Clone(s.Settings)
				delete(settings, parameter)
				return settings
			}
			alike := groupBy(group, func(s *harness.Standing) string { return fmt.Sprintf("%q", others(s)) })
			alike = slices.DeleteFunc(alike, func(same []*harness.Standing) bool { return !varies(same, line{parameter: parameter}.value) })
			for _, same := range alike {
				label := family(same)
				for _, key := range slices.Sorted(maps.Keys(others(same[0]))) {
					if varies(alike, func(same []*harness.Standing) string { return same[0].Settings[key] }) {
						label += " " + key + "=" + same[0].Settings[key]
					}
				}
				first := same[slices.IndexFunc(same, func(s *harness.Standing) bool { return s.Label != baseline })]
				lines = append(lines, line{parameter, same, seriesName{label, first.Entrant, joinedDots}})
			}
		}
	}
	return lines
}

// family returns the label that a sweep was given, or else the strategy's name.
func family(solvers []*harness.Standing) string {
	head := func(s *harness.Standing) string {
		name, _, _ := strings.Cut(s.Label, ":")
		return name
	}
	if varies(solvers, head) || head(solvers[0]) == "exec" {
		return solvers[0].Strategy
	}
	return head(solvers[0])
}

// positionsOf places numbers at their values, and categories in their order.
func positionsOf(values []string) (positions map[string]float64, numeric bool) {
	positions, numeric = make(map[string]float64), isNumeric(values)
	for i, value := range values {
		positions[value] = float64(i)
		if numeric {
			positions[value], _ = strconv.ParseFloat(value, 64)
		}
	}
	return positions, numeric
}

// isNumeric reports whether every value is a number that an axis can hold.
func isNumeric(values []string) bool {
	const limit = 1e100
	return !slices.ContainsFunc(values, func(value string) bool {
		x, err := strconv.ParseFloat(value, 64)
		size := math.Abs(x)
		return err != nil || math.IsNaN(x) || size > limit || size > 0 && size < 1/limit
	})
}

// fitNumbers uses a log scale if the positive numbers span decades and would
// crowd the start of a linear one.
func fitNumbers(axis *plot.Axis, xs []harness.Estimate) {
	sorted := slices.Compact(slices.Sorted(slices.Values(lists.Map(xs, func(x harness.Estimate) float64 { return x.Value }))))
	positive := slices.DeleteFunc(slices.Clone(sorted), func(x float64) bool { return x <= 0 })
	if len(positive) < 2 || sorted[0] < 0 || slices.Max(sorted) < 30*positive[0] || sorted[(len(sorted)-1)/2] > slices.Max(sorted)/4 {
		fitLinear(axis, xs)
	} else {
		fitLog(axis, xs, brief)
	}
}

// fitCategories spaces the values evenly, turns their labels upright if they would touch, and leaves out those that still would.
func (t typesetter) fitCategories(axis *plot.Axis, values []string, width vg.Length) {
	const yAxisWidth = 50
	room := (width - yAxisWidth) / vg.Length(len(values))
	var ticks plot.ConstantTicks
	for i := 0; i < len(values); i += 1 + int(lineHeight/room) {
		label := t.label(values[i], t.labelWidth()/2)
		ticks = append(ticks, plot.Tick{Value: float64(i), Label: " " + label + " "}) // clear of its tick when upright
		if textWidth(label)+3 > room {
			axis.Tick.Label.Rotation, axis.Tick.Label.XAlign, axis.Tick.Label.YAlign = math.Pi/2, draw.XRight, draw.YCenter
		}
	}
	axis.Min, axis.Max, axis.Tick.Marker = -0.5, float64(len(values))-0.5, ticks
}

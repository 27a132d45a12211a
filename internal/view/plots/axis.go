package plots

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"github.com/sweeplab/sweeplab/harness"
)

// extent returns the least and greatest of the figures above a floor, intervals
// included and infinities left out. Without any, both are 1.
func extent(estimates []harness.Estimate, floor float64) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, e := range estimates {
		for _, x := range []float64{e.Low, e.Value, e.High} {
			if x > floor && !math.IsInf(x, 1) {
				low, high = min(low, x), max(high, x)
			}
		}
	}
	if low > high {
		return 1, 1
	}
	return low, high
}

// fitLinear gives the axis room for the estimates, and ticks at round numbers.
func fitLinear(axis *plot.Axis, estimates []harness.Estimate) {
	low, high := extent(estimates, math.Inf(-1))
	room := high/25 - low/25
	if room <= 1e-9*math.Abs(high) {
		room = max(math.Abs(high)/10, 0.1)
	}
	axis.Min, axis.Max = low-room, high+room
	axis.Tick.Marker = roundTicks(axis.Min, axis.Max, mostTicks)
}

const mostTicks = 7.5

// roundTicks are at most about so many multiples of 1, 2 or 5 times a power of ten.
func roundTicks(low, high, most float64) plot.ConstantTicks {
	least := high/most - low/most
	power := math.Pow10(int(math.Floor(math.Log10(least))))
	step := power
	for _, multiple := range []float64{2, 5, 10} {
		if step < least {
			step = multiple * power
		}
	}
	decimals := max(0, int(math.Ceil(-math.Log10(step)-1e-9)))
	var ticks plot.ConstantTicks
	for i := int64(math.Ceil(low / step)); float64(i)*step <= high; i++ {
		ticks = append(ticks, plot.Tick{Value: float64(i) * step, Label: fixed(float64(i)*step, decimals)})
	}
	return ticks
}

// fitLog gives the axis room for the estimates, on at least a decade. If one
// is zero, it gets a tick of its own at the start of the axis, after a gap.
func fitLog(axis *plot.Axis, estimates []harness.Estimate, spell func(float64) string) {
	low, high := extent(estimates, 0)
	decades := math.Log10(high) - math.Log10(low)
	room := math.Pow(10, max(decades/20, (1.1-decades)/2))
	axis.Min, axis.Max, axis.Scale = low/room, high*room, plot.LogScale{}

	var ticks plot.ConstantTicks
	stride := 1 + int(decades/9)
	for power := int(math.Floor(math.Log10(axis.Min))); math.Pow10(power) <= axis.Max; power++ {
		for digit := 1; digit <= 9 && power%stride == 0; digit++ {
			tick := plot.Tick{Value: float64(digit) * math.Pow10(power)}
			if digit == 1 || decades < 1.7 && (digit == 2 || digit == 5) {
				tick.Label = spell(tick.Value)
			}
			if tick.Value >= axis.Min && tick.Value <= axis.Max && (digit == 1 || stride == 1) {
				ticks = append(ticks, tick)
			}
		}
	}
	scale := " (log scale)"
	if slices.ContainsFunc(estimates, func(e harness.Estimate) bool { return e.Value == 0 }) {
		axis.Min /= math.Pow(axis.Max/axis.Min, 0.15)
		ticks, scale = append(ticks, plot.Tick{Value: axis.Min, Label: "0"}), " (log scale, but for 0)"
	}
	axis.Tick.Marker = ticks
	axis.Label.Text += scale
}

// fraction returns how far along the axis a value lies, from 0 to 1. What is off
// the axis, like zero on a log scale, goes to its end.
func fraction(axis *plot.Axis, x float64) float64 { return axis.Norm(min(max(x, axis.Min), axis.Max)) }

func logTime(p *plot.Plot, data []datum, _ vg.Length) {
	fitLog(&p.X, xsOf(data), func(seconds float64) string {
		switch {
		case seconds >= 1:
			return brief(seconds) + " s"
		case seconds >= 1e-3:
			return brief(seconds*1e3) + " ms"
		}
		return brief(seconds*1e6) + " µs"
	})
}

func fixed(x float64, decimals int) string {
	return strings.NewReplacer("+Inf", "∞", "Inf", "∞", "-", "−").Replace(strconv.FormatFloat(x, 'f', decimals, 64))
}

func brief(x float64) string { return strconv.FormatFloat(x, 'g', 6, 64) }

func exactly(x float64) harness.Estimate { return harness.Estimate{Value: x, Low: x, High: x} }

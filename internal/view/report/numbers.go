package report

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/view/table"
)

// unitOf shows a time to about three digits, in the unit that suits it.
func unitOf(f *harness.Figure) unit {
	u := units[f.Measure.Plain()]
	if f.Measure != harness.Seconds {
		return u
	}
	for _, sign := range []string{" ms", " µs"} {
		if f.Value*u.scale < 1 {
			u.scale, u.sign = 1000*u.scale, sign
		}
	}
	u.decimals = 2 - int(min(2, max(0, math.Log10(f.Value*u.scale))))
	return u
}

func (u unit) spell(x float64) string {
	return strings.Replace(strconv.FormatFloat(x*u.scale, 'f', u.decimals, 64), "+Inf", "∞", 1)
}

// withInterval shows a figure in two cells. A difference that rounds to zero
// keeps its sign, which tells whether the interval leaves zero out.
func withInterval(f *harness.Figure) table.Row {
	if f == nil {
		return table.Row{table.Unknown, table.Unknown}
	}
	u := unitOf(f)
	signed := func(x float64) string {
		if x > 0 {
			return "+" + u.spell(x)
		}
		return u.spell(x)
	}
	switch {
	case f.Against != "":
		return table.Row{signed(f.Value), signed(f.Low) + " to " + signed(f.High)}
	case isCount(f):
		return table.Row{english.Number(int64(f.Value)), ""}
	}
	return table.Row{u.spell(f.Value) + u.sign, u.spell(f.Low) + "–" + u.spell(f.High)}
}

// Spell returns a figure with its interval in brackets.
func Spell(f *harness.Figure) string {
	cells := withInterval(f)
	return strings.TrimSuffix(cells[0]+" ("+cells[1]+")", " ()")
}

func isCount(f *harness.Figure) bool { return units[f.Measure.Plain()].decimals == 0 }

// reach returns how far the interval goes from the value, on its wider side.
func reach(f *harness.Figure) float64 { return max(f.High-f.Value, f.Value-f.Low) }

// decimalsFor gives an uncertainty two digits, or one if that is 5 or more.
func decimalsFor(uncertainty float64) int {
	const most = 6
	return int(min(most, max(0, -math.Floor(math.Log10(uncertainty/5)))))
}

// plusMinus shows a figure in one cell, with the digits that an uncertainty warrants. Its own is rounded up.
func plusMinus(f *harness.Figure, uncertainty float64) string {
	if isCount(f) {
		return withInterval(f)[0]
	}
	u := unitOf(f)
	if f.Measure == harness.Seconds {
		uncertainty = reach(f)
	}
	u.decimals = decimalsFor(uncertainty * u.scale)
	steps := math.Pow10(u.decimals) * u.scale
	return u.spell(f.Value) + "±" + u.spell(math.Ceil(reach(f)*steps)/steps) + strings.TrimPrefix(u.sign, "%")
}

func pValue(p float64) string {
	switch {
	case math.IsNaN(p):
		return ""
	case p < 0.0001:
		return "<0.0001"
	}
	return fmt.Sprintf("%.4f", p)
}

// roughly rounds a count up to two digits, since it is no better known.
func roughly(n int64) string {
	unit := int64(1)
	for n/unit >= 100 {
		unit *= 10
	}
	return english.Number((n + unit - 1) / unit * unit)
}

package report

import (
	"math"
	"strconv"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/sweeplab/sweeplab/harness"
)

func whole(n int64) string { return message.NewPrinter(language.English).Sprint(n) }

func games(n int64) string {
	if n == 1 {
		return "1 game"
	}
	return whole(n) + " games"
}

func score(e harness.Estimate) (value, interval string) { return estimate(e, 1, 3, "") }

func percent(e harness.Estimate) (value, interval string) { return estimate(e, 100, 2, "%") }

// duration shows seconds to about three digits, in the unit that suits them.
func duration(e harness.Estimate) (value, interval string) {
	scale, unit := 1e6, " µs"
	switch {
	case e.Value >= 1:
		scale, unit = 1, " s"
	case e.Value >= 1e-3:
		scale, unit = 1e3, " ms"
	}
	decimals := 2
	for limit := 10.0; decimals > 0 && e.Value*scale >= limit; limit *= 10 {
		decimals--
	}
	return estimate(e, scale, decimals, unit)
}

// estimate shows a value with its unit, and its interval in the same unit.
func estimate(e harness.Estimate, scale float64, decimals int, unit string) (value, interval string) {
	spell := func(x float64) string {
		if math.IsInf(x, 1) {
			return "∞"
		}
		return strconv.FormatFloat(x*scale, 'f', decimals, 64)
	}
	return spell(e.Value) + unit, spell(e.Low) + "–" + spell(e.High)
}

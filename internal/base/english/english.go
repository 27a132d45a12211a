// Package english writes numbers as they stand in a sentence.
package english

import (
	"strconv"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// Number puts commas between the thousands.
func Number[N int | int64](n N) string { return message.NewPrinter(language.English).Sprint(n) }

// Count returns a number and its noun, as in "1 game", "2,000 games" or "3 guesses".
func Count[N int | int64](n N, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "s"):
		noun += "es"
	default:
		noun += "s"
	}
	return Number(n) + " " + noun
}

// Percent writes a share from 0 to 1. It never rounds a doubt to a certainty.
func Percent(share float64, decimals int) string {
	text := strconv.FormatFloat(100*share, 'f', decimals, 64)
	switch rounded, _ := strconv.ParseFloat(text, 64); {
	case rounded == 0 && share > 0:
		return "<" + text[:len(text)-1] + "1%"
	case rounded == 100 && share < 1:
		return ">" + strings.ReplaceAll(text[1:], "0", "9") + "%"
	}
	return text + "%"
}

// WholePercent returns a risk as a whole percentage, without the sign. Only a
// certainty is "0" or "100": any other risk is from "1" to "99".
func WholePercent(risk float64) string {
	const halfUp = 0.5 + 1e-9 // equal risks round alike, whatever their last bits
	percent := int(float64(100*risk) + halfUp)
	if 0 < risk && risk < 1 {
		percent = min(max(percent, 1), 99)
	}
	return strconv.Itoa(percent)
}

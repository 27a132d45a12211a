package solver

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Param is a setting that users give as NAME:key=value. Make one with
// [Float], [Int], [Bool], [Choice], [Subset] or [Text].
type Param struct {
	name, help string
	fallback   string
	accepts    string
	// parse returns the one spelling of a value that is recorded with results.
	parse func(string) (string, bool)
	// required says that there is no default.
	required bool
	// numbers is nil unless this is a Float or an Int.
	numbers *numbers
}

type numbers struct {
	low, high float64
	whole     bool
}

// Float returns a parameter that takes a number from low to high.
func Float(name, help string, fallback, low, high float64) Param {
	spell := func(x float64) string { return strconv.FormatFloat(x, 'g', -1, 64) }
	accepts := fmt.Sprintf("a number from %s to %s", spell(low), spell(high))
	span := &numbers{low: low, high: high}
	return Param{name: name, help: help, fallback: spell(fallback), accepts: accepts, numbers: span, parse: func(text string) (string, bool) {
		x, err := strconv.ParseFloat(text, 64)
		if x == 0 {
			x = 0 // -0 is the same setting
		}
		return spell(x), err == nil && low <= x && x <= high
	}}
}

// Int returns a parameter that takes a whole number from low to high.
func Int(name, help string, fallback, low, high int) Param {
	accepts := fmt.Sprintf("a whole number from %d to %d", low, high)
	span := &numbers{low: float64(low), high: float64(high), whole: true}
	return Param{name: name, help: help, fallback: strconv.Itoa(fallback), accepts: accepts, numbers: span, parse: func(text string) (string, bool) {
		n, err := strconv.Atoi(text)
		return strconv.Itoa(n), err == nil && low <= n && n <= high
	}}
}

// Bool returns a parameter that is true or false.
func Bool(name, help string, fallback bool) Param {
	return Param{name: name, help: help, fallback: strconv.FormatBool(fallback), accepts: "true or false", parse: func(text string) (string, bool) {
		on, err := strconv.ParseBool(text)
		return strconv.FormatBool(on), err == nil
	}}
}

// Choice returns a parameter that takes one of some words, by default the first.
func Choice(name, help, fallback string, others ...string) Param {
	words := append([]string{fallback}, others...)
	return Param{name: name, help: help, fallback: fallback, accepts: "one of " + strings.Join(words, ", "), parse: func(text string) (string, bool) {
		return text, slices.Contains(words, text)
	}}
}

// Subset returns a parameter that takes any of some words joined by +, in any order, or for none the word that is its default.
func Subset(name, help, none string, words ...string) Param {
	accepts := fmt.Sprintf("%s, or any of %s, joined by +", none, strings.Join(words, ", "))
	return Param{name: name, help: help, fallback: none, accepts: accepts, parse: func(text string) (string, bool) {
		if text == none {
			return text, true
		}
		given := strings.Split(text, "+")
		chosen := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return !slices.Contains(given, word) })
		return strings.Join(chosen, "+"), len(chosen) == len(given)
	}}
}

// Text returns a parameter that takes any line of text, and has no default.
func Text(name, help string) Param {
	return Param{name: name, help: help, required: true, accepts: "one line of text", parse: func(text string) (string, bool) {
		return text, utf8.ValidString(text) && !strings.ContainsFunc(text, unicode.IsControl)
	}}
}

// Name returns the parameter's key.
func (p Param) Name() string { return p.name }

// Help returns what the parameter does.
func (p Param) Help() string { return p.help }

// Default returns the value that applies when none is given.
func (p Param) Default() string { return p.fallback }

// Accepts says in words which values are allowed.
func (p Param) Accepts() string { return p.accepts }

// Range returns the limits of a [Float] or an [Int], and whether it is an Int.
// For any other parameter, ok is false.
func (p Param) Range() (low, high float64, whole, ok bool) {
	if p.numbers == nil {
		return 0, 0, false, false
	}
	return p.numbers.low, p.numbers.high, p.numbers.whole, true
}

func (p Param) canonical(text string) (string, error) {
	value, ok := p.parse(text)
	if !ok {
		return "", fmt.Errorf("bad value %q for %s: use %s", text, p.name, p.accepts)
	}
	return value, nil
}

// Settings holds a checked value for each parameter of a strategy. A name that
// the strategy does not have, or has with another type, reads as zero.
type Settings struct{ values map[string]string }

// Float returns the value of a Float or Int parameter.
func (s Settings) Float(name string) float64 {
	x, _ := strconv.ParseFloat(s.values[name], 64)
	return x
}

// Int returns the value of an Int parameter.
func (s Settings) Int(name string) int {
	n, _ := strconv.Atoi(s.values[name])
	return n
}

// Bool returns the value of a Bool parameter.
func (s Settings) Bool(name string) bool { return s.values[name] == "true" }

// Choice returns the value of a Choice parameter, or the words of a Subset joined by +.
func (s Settings) Choice(name string) string { return s.values[name] }

// Text returns the value of a Text parameter.
func (s Settings) Text(name string) string { return s.values[name] }

// Values returns every parameter's value as text.
func (s Settings) Values() map[string]string { return maps.Clone(s.values) }

package tune

import (
	"fmt"
	"math"
	"strconv"
)

// maxMagnitude keeps every whole number of a range exact in a float64.
const maxMagnitude = 1e15

// axis lays a parameter's range over the coordinates from 0 to 1.
type axis struct {
	key       string
	low, high float64
	whole     bool
}

func (a axis) String() string {
	limits := spell(a.low) + ".." + spell(a.high)
	if a.whole {
		return "the whole numbers " + limits
	}
	return limits
}

// spell avoids exponents, which a bot may not read, and -0.
func spell(x float64) string { return strconv.FormatFloat(x+0, 'f', -1, 64) }

func (a axis) check() error {
	switch {
	case !(math.Abs(a.low) <= maxMagnitude && math.Abs(a.high) <= maxMagnitude):
		return fmt.Errorf("the range of %s is too wide: write --param %[1]s=LOW..HIGH with numbers up to ±%g", a.key, maxMagnitude)
	case a.low >= a.high:
		return fmt.Errorf("the range %g..%g of %s leaves no choice: write LOW..HIGH with LOW below HIGH", a.low, a.high, a.key)
	case !a.holds(a.low) || !a.holds(a.high):
		return fmt.Errorf("the range %g..%g of %s ends in a fraction: use whole numbers", a.low, a.high, a.key)
	}
	return nil
}

func (a axis) holds(x float64) bool {
	return a.low <= x && x <= a.high && (!a.whole || x == math.Trunc(x))
}

// span returns the numbers at coordinate 0 and their distance from those at 1.
// Whole numbers reach half a step further, so that each has an equal share.
func (a axis) span() (first, width float64) {
	if a.whole {
		return a.low - 0.5, a.high - a.low + 1
	}
	return a.low, a.high - a.low
}

func (a axis) coordinate(x float64) float64 {
	first, width := a.span()
	return (x - first) / width
}

// value returns the setting nearest to a coordinate, rounded to a whole number
// or to at most a thousandth of the range.
func (a axis) value(coordinate float64) string {
	first, width := a.span()
	decimals := 0
	if !a.whole {
		decimals = max(0, 3-int(math.Floor(math.Log10(width))))
	}
	x, _ := strconv.ParseFloat(strconv.FormatFloat(first+float64(width*clamp(coordinate)), 'f', decimals, 64), 64)
	return spell(min(max(x, a.low), a.high))
}

func clamp(coordinate float64) float64 { return min(max(coordinate, 0), 1) }

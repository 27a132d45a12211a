package source

import (
	"fmt"
	"math"
	"regexp"
	"strconv"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/engine/grid"
)

// threeBV returns the fewest clicks that clear a layout without chords: one for
// each patch of zeros, and one for each safe cell that no such patch uncovers.
func threeBV(layout board.Layout) int {
	const noClick = 9 // more than any number: a mine, the border, or a cell that is open
	size := layout.Size()
	shape := grid.NewShape(size.Height, size.Width)
	numbers, around := grid.Fill[uint8](shape, 0, noClick), shape.Around()
	for cell := range size.Cells() {
		if i := shape.Index(cell.Row, cell.Col); layout.Mine(cell) {
			numbers[i] = noClick
			for _, offset := range &around {
				numbers[i+offset]++
			}
		}
	}
	clicks := size.SafeCells()
	var zeros []grid.Index
	for first, number := range numbers {
		if number != 0 {
			continue
		}
		numbers[first], zeros = noClick, append(zeros[:0], grid.Index(first))
		for n := 0; n < len(zeros); n++ {
			for _, offset := range &around {
				i := zeros[n] + offset
				if numbers[i] == 0 {
					zeros = append(zeros, i)
				}
				if numbers[i] < noClick {
					numbers[i] = noClick
					clicks--
				}
			}
		}
	}
	return clicks
}

// Range holds the values of 3BV from Min to Max, both included.
type Range struct{ Min, Max int }

// Any is the range that every layout is in.
var Any = Range{0, math.MaxInt}

var rangePattern = regexp.MustCompile(`^(\d{0,9})(\.\.(\d{0,9}))?$`)

// ParseRange reads N, MIN..MAX, MIN.. or ..MAX.
func ParseRange(text string) (Range, error) {
	match := rangePattern.FindStringSubmatch(text)
	if match == nil || match[1]+match[3] == "" {
		return Any, fmt.Errorf("bad range %q: use one number, or bounds as in 120..150, 120.. or ..150", text)
	}
	r := Any
	if low, err := strconv.Atoi(match[1]); err == nil {
		r.Min = low
	}
	if high, err := strconv.Atoi(match[3]); err == nil {
		r.Max = high
	} else if match[2] == "" {
		r.Max = r.Min
	}
	if r.Min > r.Max {
		return Any, fmt.Errorf("the range %s is empty: put the lower bound first", text)
	}
	return r, nil
}

func (r Range) String() string {
	switch {
	case r.Min == r.Max:
		return strconv.Itoa(r.Min)
	case r.Max == Any.Max:
		return fmt.Sprint(r.Min, " or more")
	case r.Min == Any.Min:
		return fmt.Sprint(r.Max, " or less")
	}
	return fmt.Sprint(r.Min, " to ", r.Max)
}

func (r Range) holds(n int) bool { return r.Min <= n && n <= r.Max }

// Check refuses a range that is out of reach of every layout of a size.
func (r Range) Check(size board.Size) error {
	if most := size.SafeCells(); r.Max < 1 || r.Min > most {
		return fmt.Errorf("no layout of %v has a 3BV of %v: it is at least 1, and at most the %d safe cells", size, r, most)
	}
	return nil
}

package board

import (
	"fmt"
	"regexp"
)

// Rule is a kind of guarantee about the first move.
type Rule uint8

// The start rules.
const (
	Contest Rule = iota // the centre and its neighbours are safe; the contest's limits and generator apply
	Safe                // one cell is safe: the classic rule
	Opening             // one cell and its neighbours are safe: the modern rule
	None                // nothing is guaranteed
)

// String returns the rule's name in lower case.
func (r Rule) String() string {
	if r > None {
		return fmt.Sprintf("Rule(%d)", r)
	}
	return [...]string{"contest", "safe", "opening", "none"}[r]
}

// Start says which cells hold no mine in any layout. The player is told, and
// still makes the first move. The zero Start is the contest's rule.
type Start struct {
	Rule Rule
	// Cell is the guaranteed cell. A Board fills it in under Contest, and sets
	// it to (-1, -1) under None.
	Cell Cell
	// Any, under Safe and Opening, moves the guarantee to whichever cell is opened
	// first, since the layout is dealt only then. A Board fills in Cell with the
	// recommended one: (0, 0) under Safe, and under Opening (2, 2), or (3, 3) on a
	// board of more than 256 cells, but never past the centre.
	Any bool
	// forced marks what Any becomes on a board with a Source: see [Position.ForcedCell].
	forced bool
}

var noStart = Start{Rule: None, Cell: Cell{-1, -1}}

var startPattern = regexp.MustCompile(`^(safe|opening)@(\d{1,9}), ?(\d{1,9})$`)

// ParseStart reads contest, none, safe@R,C or opening@R,C. Without a cell, safe
// (or classic) and opening (or modern) hold for any first cell.
func ParseStart(text string) (Start, error) {
	switch text {
	case "contest":
		return Start{Rule: Contest}, nil
	case "none":
		return noStart, nil
	case "safe", "classic":
		return Start{Rule: Safe, Any: true}, nil
	case "opening", "modern":
		return Start{Rule: Opening, Any: true}, nil
	}
	match := startPattern.FindStringSubmatch(text)
	if match == nil {
		return Start{}, fmt.Errorf("unknown start rule %q: use contest, safe, opening, safe@ROW,COL, opening@ROW,COL or none", text)
	}
	start := Start{Rule: Safe, Cell: Cell{digits(match[2]), digits(match[3])}}
	if match[1] == "opening" {
		start.Rule = Opening
	}
	return start, nil
}

// String returns the rule as ParseStart reads it.
func (s Start) String() string {
	if !s.Any && (s.Rule == Safe || s.Rule == Opening) {
		return fmt.Sprintf("%v@%d,%d", s.Rule, s.Cell.Row, s.Cell.Col)
	}
	return s.Rule.String()
}

// Guarantees reports whether the rule keeps mines off the cell. With Any, it
// answers for a game that begins at s.Cell.
func (s Start) Guarantees(c Cell) bool {
	switch s.Rule {
	case Safe:
		return c == s.Cell
	case Contest, Opening:
		return max(c.Row-s.Cell.Row, s.Cell.Row-c.Row, c.Col-s.Cell.Col, s.Cell.Col-c.Col) <= 1
	default:
		return false
	}
}

// on returns the start with its cell filled in, if a board of the size allows it.
func (s Start) on(size Size) (Start, error) {
	switch s.Rule {
	case Contest:
		return Start{Rule: Contest, Cell: size.Centre()}, checkContestLimits(size)
	case None:
		return noStart, nil
	case Safe, Opening:
		s.forced = false
		if s.Any {
			s.Cell = s.recommended(size)
		}
		if !size.Contains(s.Cell) {
			return s, fmt.Errorf("start %v is off board %v: use a row below %d and a column below %d", s, size, size.Height, size.Width)
		}
		return s, nil
	default:
		return s, fmt.Errorf("unknown start rule %v", s.Rule)
	}
}

// recommended must never change: solvers that open it first would play other games.
func (s Start) recommended(size Size) Cell {
	inset := 0
	if s.Rule == Opening {
		inset = 2
		if size.Height*size.Width > 256 {
			inset = 3
		}
	}
	return Cell{min(inset, size.Centre().Row), min(inset, size.Centre().Col)}
}

// appendGuaranteed appends the row-major numbers of the guaranteed cells, in order.
func (s Start) appendGuaranteed(numbers []int, size Size) []int {
	for row := s.Cell.Row - 1; row <= s.Cell.Row+1; row++ {
		for col := s.Cell.Col - 1; col <= s.Cell.Col+1; col++ {
			if cell := (Cell{row, col}); size.Contains(cell) && s.Guarantees(cell) {
				numbers = append(numbers, row*size.Width+col)
			}
		}
	}
	return numbers
}

func checkContestLimits(size Size) error {
	const minSide, maxSide, minSafe = 4, 100, 10
	if min(size.Height, size.Width) < minSide || max(size.Height, size.Width) > maxSide {
		return fmt.Errorf("board %v is outside the contest's limits: use sides from %d to %d, or another start rule", size, minSide, maxSide)
	}
	if size.Mines < 1 || size.SafeCells() < minSafe {
		return fmt.Errorf("board %v is outside the contest's limits: use 1 to %d mines, or another start rule", size, size.Height*size.Width-minSafe)
	}
	return nil
}

package experiment

import (
	"fmt"
	"math"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/limit"
	"github.com/sweeplab/sweeplab/internal/boards/source"
	"github.com/sweeplab/sweeplab/internal/store/runfolder"
)

// boardList gathers a file's boards.
type boardList struct {
	dir    string         // where relative paths start
	starts []*board.Start // for a board without its own, if the file gives any
	boards []board.Board
	labels []string
	places map[string]*node
}

func (r *reader) readBoards(root *node) (err error) {
	r.Starts, err = readStarts(root, nil)
	if err != nil {
		return err
	}
	l := boardList{dir: r.bots.Dir, starts: r.Starts, places: make(map[string]*node)}
	if err := root.listings("boards", func(n *node) error { return l.addNamed(n, l.starts) }, l.addTable); err != nil {
		return err
	}
	if len(l.boards) == 0 {
		for _, preset := range r.Plan.Boards {
			if err := l.add(preset.Name(), root.last("start"), l.starts); err != nil {
				return err
			}
		}
	}
	r.Plan.Boards, r.Plan.BoardLabels = l.boards, l.labels
	return nil
}

// readStarts returns a table's start rules, or else those that it inherits.
func readStarts(table *node, inherited []*board.Start) (starts []*board.Start, err error) {
	n := table.fields["start"]
	if n == nil {
		return inherited, nil
	}
	err = n.each(func(item *node) error {
		text, err := as[string](item, `a rule in quotes, as in "safe@0,0"`)
		if err != nil {
			return err
		}
		rule, err := board.ParseStart(text)
		starts = append(starts, &rule)
		return item.blame(err)
	})
	return starts, err
}

func (l *boardList) addTable(table *node) error {
	if err := table.checkTable("name", "size", "density", "start", "label"); err != nil {
		return err
	}
	starts, err := readStarts(table, l.starts)
	if err != nil {
		return err
	}
	first := len(l.boards)
	switch name, size, density := table.fields["name"], table.fields["size"], table.fields["density"]; {
	case name != nil && size == nil && density == nil:
		err = name.each(func(n *node) error { return l.addNamed(n, starts) })
	case name == nil && density != nil:
		err = size.each(func(size *node) error {
			return density.each(func(density *node) error { return l.addDense(size, density, starts) })
		})
	default:
		err = table.errorf("a [[board]] has either a name, or both a size and a density")
	}
	if label := table.fields["label"]; label != nil && err == nil {
		return l.label(first, label)
	}
	return err
}

// addDense adds the board of a size that has the number of mines nearest to a density.
func (l *boardList) addDense(size, density *node, starts []*board.Start) error {
	text, err := as[string](size, `rows by columns in quotes, as in "16x30"`)
	if err != nil {
		return err
	}
	var height, width int
	if _, err := fmt.Sscanf(text, "%dx%d", &height, &width); err != nil || text != fmt.Sprintf("%dx%d", height, width) {
		return size.errorf(`bad size %.40q: use rows by columns, as in "16x30"`, text)
	}
	share, _ := density.data.(float64)
	if !(share > 0 && share < 1) {
		return density.wrongType("a share of the cells between 0 and 1, as in 0.15")
	}
	return l.add(fmt.Sprintf("%s_%.0f", text, math.Round(share*float64(height)*float64(width))), density, starts)
}

// label names the boards from an index on, which may differ only in their starts.
func (l *boardList) label(first int, n *node) error {
	label, err := as[string](n, "text in quotes")
	if err != nil {
		return err
	}
	for i, b := range l.boards[first:] {
		if b.Name() != l.boards[first].Name() {
			return n.errorf("one label cannot name the boards %s and %s: give each a [[board]] of its own", l.boards[first].Name(), b.Name())
		}
		for other, taken := range l.labels[:first] {
			if taken == label && l.boards[other].Start().String() == b.Start().String() {
				return n.errorf("two boards are called %q: give one another label", label)
			}
		}
		l.labels[first+i] = label
	}
	return n.blame(runfolder.CheckLabel(label))
}

func (l *boardList) addNamed(n *node, starts []*board.Start) error {
	name, err := n.spelling(`a preset's number, or a name as in "16x30_99"`)
	if err != nil {
		return err
	}
	return l.add(name, n, starts)
}

func (l *boardList) add(name string, place *node, starts []*board.Start) error {
	if starts == nil {
		starts = []*board.Start{nil} // the board's default
	}
	if total := len(l.boards) + len(starts); total > limit.Boards {
		return place.errorf("this makes more than %d boards: split the study into several files", limit.Boards)
	}
	for _, start := range starts {
		b, err := source.Parse(name, start, l.dir)
		if err != nil {
			return place.blame(err)
		}
		if first := l.places[b.String()]; first != nil {
			return place.errorf("board %v is listed twice, first on line %d: list it once", b, first.line())
		}
		l.boards, l.places[b.String()] = append(l.boards, b), place
		l.labels = append(l.labels, source.Label(name, b))
	}
	return nil
}

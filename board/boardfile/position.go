package boardfile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
)

// Marked is a position with the marks that a player has put on it.
type Marked struct {
	Position board.Position
	// Flags are closed cells that are flagged, or shown as mines. They count
	// among the position's mines, and may be wrong.
	Flags []board.Cell

	// A link of the analyser may say not to trust its flags. IgnoreFlags is then set, and they are in Ignored in place of Flags.
	IgnoreFlags bool
	Ignored     []board.Cell
	// Objective is what such a link says to play for: score or win. It is empty if nothing says so.
	Objective string
}

// PositionOptions say what a plain grid does not. A .mine file needs none.
type PositionOptions struct {
	Dialect Dialect // needed if the grid's meaning depends on it
	Mines   int     // all of them, flagged or not; 0 if not given
	NoMines bool    // a Mines of 0 is given, and means none
}

func (o PositionOptions) givesMines() bool { return o.Mines != 0 || o.NoMines }

// An OptionError is an error of [ReadPosition] that other [PositionOptions] may mend.
// A program can add how its user sets the option.
type OptionError struct {
	error
	Option string // mines or dialect
}

// checkMines refuses a number of mines other than the one that a file gives.
func (o PositionOptions) checkMines(giver string, mines int) error {
	if !o.givesMines() || o.Mines == mines {
		return nil
	}
	return OptionError{fmt.Errorf("the %s gives %s, not %d: give no number of your own", giver, english.Count(mines, "mine"), o.Mines), "mines"}
}

// ReadPosition reads a .mine file, a plain grid, an array of integers with -1
// for a closed cell, or a link with analysis=CODE, which it never fetches. The name
// stands for r in errors. A file is taken for .mine if its name ends so, or if it starts with
// that format's header and no dialect is given, since 1x2x1 is a row of a plain grid too.
//
// Except in a link, it refuses a number, or a count of mines, for which there are too few closed
// cells. It does not check that a layout fits all the numbers together.
func ReadPosition(r io.Reader, name string, options PositionOptions) (Marked, error) {
	text, err := userfile.ReadText(r, maxFileSize)
	if err != nil {
		return Marked{}, locate(name, err)
	}
	marked, err := parsePosition(text, extension(name), options)
	return marked, locate(name, err)
}

func parsePosition(text, extension string, options PositionOptions) (Marked, error) {
	if strings.ContainsFunc(text, isBinary) && extension != ".mine" {
		return Marked{}, errors.New("not text, in UTF-8 or in UTF-16 with a byte-order mark: give a .mine file or a plain grid")
	}
	lines := splitLines(text)
	if !hasMineHeader(lines) { // below a .mine file's grid, a fence is part of a comment
		var err error
		lines, err = boardLines(lines)
		if err != nil {
			return Marked{}, err
		}
	}
	hasHeader := hasMineHeader(lines)
	switch {
	case !hasHeader && (IsLink(joinLines(lines)) || anyContent(lines, address)):
		return parseLink(joinLines(lines), options)
	case extension == ".hex":
		return Marked{}, errors.New("a .hex file is a layout, which has no open cells: give a position, as a .mine file or a plain grid")
	case extension == ".mine", hasHeader && options.Dialect == "":
		return parseMine(lines, options)
	}
	return parsePlain(lines, options)
}

// position reads digits and the zeros as open cells, and the rest as closed.
func (g grid) position(mines int, zeros, flags string) (Marked, error) {
	size := g.size(mines)
	numbers, closed := make([][]int, size.Height), 0
	for cell := range size.Cells() {
		number := board.Closed
		switch symbol := g.at(cell); {
		case '0' <= symbol && symbol <= '8':
			number = int(symbol - '0')
		case strings.IndexByte(zeros, symbol) >= 0:
			number = 0
		default:
			closed++
		}
		numbers[cell.Row] = append(numbers[cell.Row], number)
	}
	if mines > closed {
		return Marked{}, fmt.Errorf("%s cannot lie in %s: correct the count of mines", english.Count(mines, "mine"), english.Count(closed, "closed cell"))
	}
	position, err := board.NewPosition(numbers, mines)
	if err != nil {
		return Marked{}, err
	}
	for cell := range size.Cells() {
		if number, room := position.Number(cell), closedAround(position, cell); number > room {
			return Marked{}, g[cell.Row].errorf("the %d at %v cannot hold, as it touches %s: correct it, or its neighbours", number, cell, english.Count(room, "closed cell"))
		}
	}
	return Marked{Position: position, Flags: g.find(flags)}, nil
}

func closedAround(position board.Position, cell board.Cell) int {
	closed := 0
	for next := range position.Size().Neighbours(cell) {
		if position.Number(next) == board.Closed {
			closed++
		}
	}
	return closed
}

var minePattern = regexp.MustCompile(`^(\d{1,9})\s*[xX]\s*(\d{1,9})\s*[xX]\s*(\d{1,9})$`)

func hasMineHeader(lines []line) bool {
	first, _ := opening(lines)
	return minePattern.MatchString(first.content())
}

// A small m is a closed cell, and a capital one a flag.
const mineClosed, mineFlags = "Hhm?", "FfM"

var minePosition = alphabet{"012345678" + mineClosed + mineFlags, mineClosed, "write 0 to 8 for an open cell, H for a closed one and F for a flag"}

func parseMine(lines []line, options PositionOptions) (Marked, error) {
	header, rest := opening(lines)
	match := minePattern.FindStringSubmatch(header.content())
	if match == nil {
		return Marked{}, errors.New("no header: start with WIDTHxHEIGHTxMINES, as in 30x16x99")
	}
	number := func(group int) int {
		n, _ := strconv.Atoi(match[group]) // at most nine digits
		return n
	}
	size := board.Size{Width: number(1), Height: number(2), Mines: number(3)}
	rest, err := minePosition.closeHashes(rest, func(lines []line) []line {
		rows := slices.DeleteFunc(lists.Map(lines, minePosition.row), func(row line) bool { return len(row.text) != size.Width })
		return rows[:min(len(rows), size.Height)]
	})
	if err != nil {
		return Marked{}, err
	}
	g, err := minePosition.gridUnder(header, size, rest)
	if err := cmp.Or(err, options.checkMines("header", size.Mines)); err != nil {
		return Marked{}, err
	}
	marked, err := g.position(size.Mines, "", mineFlags)
	if err != nil {
		return Marked{}, err
	}
	for _, l := range rest {
		if match := startLine.FindStringSubmatch(l.content()); match != nil {
			marked.Position, err = withStart(marked.Position, match[1])
			if err != nil {
				return Marked{}, l.errorf("%w", err)
			}
		}
	}
	return marked, nil
}

// startLine stands below the grid, where other programs take it for a comment.
var startLine = regexp.MustCompile(`^start (contest|(?:safe|opening)@\d+,\d+)$`)

func withStart(position board.Position, rule string) (board.Position, error) {
	start, err := board.ParseStart(rule)
	if err != nil {
		return position, err
	}
	return position.WithStart(start)
}

// WritePosition writes a .mine file, in digits, H and F. If the start rule still
// guarantees a closed cell, a line such as "start safe@0,0" follows the grid.
func WritePosition(w io.Writer, marked Marked) error {
	size := marked.Position.Size()
	rows := []byte(strings.ReplaceAll(marked.Position.String(), "?", "H"))
	for _, flag := range marked.Flags {
		if !size.Contains(flag) || marked.Position.Number(flag) != board.Closed {
			return fmt.Errorf("the flag at %v is not on a closed cell of board %v", flag, size)
		}
		rows[flag.Row*(size.Width+1)+flag.Col] = 'F'
	}
	if start := marked.Position.Start(); len(marked.Position.Guaranteed()) > 0 {
		start.Any = false
		rows = fmt.Appendf(rows, "start %v\n", start)
	}
	_, err := fmt.Fprintf(w, "%dx%dx%d\n%s", size.Width, size.Height, size.Mines, rows)
	return err
}

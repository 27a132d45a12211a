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
	"github.com/sweeplab/sweeplab/internal/base/userfile"
)

// Marked is a position with the marks that a player has put on it.
type Marked struct {
	Position board.Position
	// Flags are closed cells that are flagged, or shown as mines. They count
	// among the position's mines, and may be wrong.
	Flags []board.Cell
}

// PositionOptions say what a plain grid does not. A .mine file needs none.
type PositionOptions struct {
	Dialect Dialect // needed if the grid's meaning depends on it
	Mines   int     // all of them, flagged or not; 0 if not given
	NoMines bool    // a Mines of 0 is given, and means none
}

func (o PositionOptions) givesMines() bool { return o.Mines != 0 || o.NoMines }

// ReadPosition reads a .mine file, a plain grid, an array of integers with -1
// for a closed cell, or a link with analysis=CODE, which it never fetches. The name stands for r in errors. A file is taken for .mine
// if its name ends so, or if it starts with that format's header and no dialect
// is given.
//
// But in a link, it refuses a number, or a count of mines, for which there are too few closed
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
		if err := refuseReplay(text, extension); err != nil {
			return Marked{}, fmt.Errorf("%w, and those as layouts: give a position, as a .mine file or a plain grid", err)
		}
		return Marked{}, errors.New("not text, in UTF-8 or in UTF-16 with a byte-order mark: give a .mine file or a plain grid")
	}
	lines := splitLines(text)
	if first, _ := opening(lines); !isMineHeader(first) { // below a .mine file's grid, a fence is part of a comment
		var err error
		if lines, err = unfence(lines); err != nil {
			return Marked{}, err
		}
	}
	first, _ := opening(lines)
	hasHeader := isMineHeader(first)
	drawn := isContestLayout(first) && !slices.ContainsFunc(lines, hasDigit)
	switch {
	case isHeading(first):
		return Marked{}, errSeveral(first)
	case !hasHeader && IsLink(joinLines(lines)):
		return parseLink(joinLines(lines), options)
	case extension == ".hex" || drawn || hasKey("RawVF_Version")(first) || !hasHeader && slices.ContainsFunc(lines, isRAWVF):
		return Marked{}, errors.New("this looks like a layout, which has no open cells: give a position, as a .mine file or a plain grid")
	case hasHeader && extension != ".mine":
		return parseMineOrPlain(lines, options)
	case !hasHeader && slices.ContainsFunc(lines, hasAddress):
		return Marked{}, refuseAddress(lines[slices.IndexFunc(lines, hasAddress)])
	case extension == ".mine":
		return parseMine(lines, options)
	}
	return parsePlain(lines, options)
}

// parseMineOrPlain reads a text that starts like 1x2x1, which is a header, and a row of a plain grid too.
func parseMineOrPlain(lines []line, options PositionOptions) (Marked, error) {
	named := options
	named.Dialect = cmp.Or(options.Dialect, DialectContest)
	mine, errMine := parseMine(lines, options)
	plain, errPlain := parsePlain(lines, named)
	switch {
	case options.Dialect == "" && errMine != nil && errPlain == nil:
		return Marked{}, fmt.Errorf("%w; if this is a plain grid with no header, use --dialect contest", errMine)
	case options.Dialect == "":
		return mine, errMine
	case errPlain != nil && errMine == nil:
		return Marked{}, fmt.Errorf("%w; if this is a .mine file, leave out --dialect", errPlain)
	}
	return plain, errPlain
}

func hasDigit(l line) bool { return strings.ContainsAny(l.content(), "012345678") }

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

func isMineHeader(l line) bool { return minePattern.MatchString(l.content()) }

// A small m is a closed cell, and a capital one a flag.
const mineClosed, mineFlags = "Hhm?", "FfM"

var minePosition = alphabet{"012345678" + mineClosed + mineFlags, mineClosed, "write 0 to 8 for an open cell, H for a closed one and F for a flag"}

// parseMine reads a .mine file.
func parseMine(lines []line, options PositionOptions) (Marked, error) {
	first, rest := opening(lines)
	const advice = "start with WIDTHxHEIGHTxMINES, as in 30x16x99"
	if first == (line{}) {
		return Marked{}, errors.New("no header: " + advice)
	}
	match := minePattern.FindStringSubmatch(first.content())
	if match == nil {
		return Marked{}, first.errorf("%.30q is no header: %s", first.content(), advice)
	}
	number := func(group int) int {
		n, _ := strconv.Atoi(match[group]) // at most nine digits
		return n
	}
	h := header{first, board.Size{Width: number(1), Height: number(2), Mines: number(3)}}
	rest, err := minePosition.closeHashes(rest, func(lines []line) []line { return minePosition.announced(h, lines) })
	if err != nil {
		return Marked{}, err
	}
	g, err := minePosition.gridUnder(h, rest)
	if err != nil {
		return Marked{}, err
	}
	if options.givesMines() && options.Mines != h.size.Mines {
		return Marked{}, h.errorf("the header gives %s, not %d: leave out --mines, or correct the header", english.Count(h.size.Mines, "mine"), options.Mines)
	}
	return g.position(h.size.Mines, "", mineFlags)
}

// WritePosition writes a .mine file, in digits, H and F. The format has no
// place for the position's start rule.
func WritePosition(w io.Writer, marked Marked) error {
	size := marked.Position.Size()
	rows := []byte(strings.ReplaceAll(marked.Position.String(), "?", "H"))
	for _, flag := range marked.Flags {
		if !size.Contains(flag) || marked.Position.Number(flag) != board.Closed {
			return fmt.Errorf("the flag at %v is not on a closed cell of board %v", flag, size)
		}
		rows[flag.Row*(size.Width+1)+flag.Col] = 'F'
	}
	_, err := fmt.Fprintf(w, "%dx%dx%d\n%s", size.Width, size.Height, size.Mines, rows)
	return err
}

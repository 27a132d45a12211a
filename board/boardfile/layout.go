package boardfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
)

// Format is a way to write a layout.
type Format string

// The formats that WriteLayout writes. MBF holds sides of at most 255.
const (
	FormatContest Format = "contest" // a line for each row, with + for a mine and - for a safe cell
	FormatMBF     Format = "mbf"     // bytes: width, height, a 16-bit count, and each mine's column and row
	FormatHex     Format = "hex"     // the bytes of MBF as hexadecimal text
)

var extensions = map[Format]string{FormatContest: ".txt", FormatMBF: ".mbf", FormatHex: ".hex"}

// ParseFormat reads contest, mbf or hex.
func ParseFormat(text string) (Format, error) {
	if format := Format(strings.ToLower(text)); extensions[format] != "" {
		return format, nil
	}
	return "", unknownFormat(text)
}

func unknownFormat(text string) error {
	return fmt.Errorf("unknown layout format %q: use contest, mbf or hex", text)
}

// Extension returns the usual end of a file's name, with its dot.
func (f Format) Extension() string { return extensions[f] }

// WriteLayout writes a layout, or nothing if the format cannot hold it.
func WriteLayout(w io.Writer, layout board.Layout, format Format) error {
	var data []byte
	var err error
	switch format {
	case FormatContest:
		data = []byte(layout.String())
	case FormatMBF:
		data, err = encodeMBF(layout)
	case FormatHex:
		data, err = encodeMBF(layout)
		data = fmt.Appendf(nil, "% x\n", data)
	default:
		err = unknownFormat(string(format))
	}
	if err != nil {
		return err
	}
	_, err = w.Write(data)
	return err
}

// ReadLayout reads a layout in any [Format], in rows of 0 and 1, or in a RAWVF replay.
// The content tells which it is. The name stands for r in errors, and its extension
// tells what a damaged file was meant to be.
func ReadLayout(r io.Reader, name string) (board.Layout, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxFileSize+1))
	if err != nil {
		return board.Layout{}, locate(name, err)
	}
	layout, err := parseLayout(data, extension(name))
	return layout, locate(name, err)
}

func extension(name string) string { return strings.ToLower(filepath.Ext(name)) }

func parseLayout(data []byte, extension string) (board.Layout, error) {
	// MBF comes first, since its sides can spell a byte-order mark.
	layout, notMBF := decodeMBF(data)
	if notMBF == nil {
		return layout, nil
	}
	text, _ := io.ReadAll(userfile.NewTextReader(bytes.NewReader(data))) // reading memory cannot fail
	lines := splitLines(string(text))
	binary := bytes.ContainsFunc(text, isBinary)
	replay := refuseReplay(string(text), extension)
	switch {
	case slices.ContainsFunc(lines, isRAWVF):
		return parseRAWVF(lines) // of any length, since the board comes before the events
	case binary && replay != nil:
		return board.Layout{}, fmt.Errorf("%w: convert it to RAWVF", replay)
	case len(data) > maxFileSize:
		return board.Layout{}, fmt.Errorf("larger than the limit of %d KiB; check that it is the right file", maxFileSize>>10)
	case binary && (extension == ".mbf" || extension == ".abf"):
		return board.Layout{}, notMBF
	case binary:
		return board.Layout{}, fmt.Errorf("neither text, in UTF-8 or in UTF-16 with a byte-order mark, nor MBF: %w; if it is a replay, convert it to RAWVF", notMBF)
	}
	lines, err := unfence(lines)
	if err != nil {
		return board.Layout{}, err
	}
	layout, err = parseTextLayout(lines, extension)
	if err != nil {
		// Two cells that count up are a row of zeros and ones.
		return board.Layout{}, cmp.Or(checkNotNumbered(lines, 3), checkNoSizeLine(lines), err)
	}
	return layout, nil
}

func parseTextLayout(lines []line, extension string) (board.Layout, error) {
	first, _ := opening(lines)
	drawn := isContestLayout(first)
	switch {
	case isHeading(first):
		return board.Layout{}, errSeveral(first)
	case isMineHeader(first):
		return board.Layout{}, errors.New("this is a position, which does not say where the mines are: give a layout")
	case slices.ContainsFunc(lines, hasMinusOne):
		return board.Layout{}, errors.New("this is a position, as -1 is a closed cell: give a layout, and " + bitLayout.advice)
	case hasAddress(first):
		return board.Layout{}, first.errorf("a layout is not read from a link: save it as a file, in MBF or with + for a mine and - for a safe cell")
	case hexPattern.MatchString(first.content()):
		return parseHexOrBits(lines, extension)
	case arrayStart.MatchString(first.content()), bitStart.MatchString(first.content()):
		return parseBits(lines)
	case extension == ".hex" && !drawn:
		return parseHex(lines)
	case extension == ".rawvf" && !drawn:
		return parseRAWVF(lines)
	}
	g, err := contestLayout.wholeGrid(lines)
	if err != nil {
		return board.Layout{}, err
	}
	if err := checkOneGrid(g); err != nil {
		return board.Layout{}, err
	}
	return g.layout("+")
}

var (
	bitLayout = alphabet{symbols: "01", advice: "write 1 for a mine and 0 for a safe cell"}
	bitStart  = regexp.MustCompile(`(?i)^"?([01]\b|[01]e[-+]|true|false)`)
	// bitRow has no spaces, which MBF in hex has between pairs of digits.
	bitRow = regexp.MustCompile(`^[01]{2,}$`)
)

// parseHexOrBits reads a text whose first line, such as 0100, may be bytes or cells.
func parseHexOrBits(lines []line, extension string) (board.Layout, error) {
	hex, errHex := parseHex(lines)
	if slices.ContainsFunc(withContent(lines), func(l line) bool { return !bitRow.MatchString(l.content()) }) {
		return hex, errHex
	}
	bits, errBits := parseBits(lines)
	switch {
	case errHex != nil:
		return bits, errBits
	case errBits == nil && extension != ".hex":
		return board.Layout{}, errors.New("this may be rows of 0 and 1, or MBF as hex: put spaces between the cells, or end the file's name in .hex")
	}
	return hex, nil
}

// parseBits reads an array of zeros and ones, or rows of them with nothing between the cells.
func parseBits(lines []line) (board.Layout, error) {
	var rows []line
	var err error
	if first, _ := opening(lines); bitRow.MatchString(first.content()) {
		rows = bitLayout.rows(lines)
		err = cmp.Or(checkNotFlat(rows), checkOneGrid(rows))
	} else {
		rows, err = layoutArray.rows(lines)
	}
	if err != nil {
		return board.Layout{}, err
	}
	g, err := bitLayout.wholeGrid(rows)
	if err != nil {
		return board.Layout{}, err
	}
	return g.layout("1")
}

// isHeading recognises the line that head and sweeplab generate print above each of several files.
func isHeading(l line) bool { return strings.HasPrefix(l.content(), "==> ") }

func errSeveral(heading line) error {
	return heading.errorf("this is the heading of one of several boards: give each its own file, as generate -o DIR does")
}

func isBinary(symbol rune) bool { return unicode.IsControl(symbol) && !unicode.IsSpace(symbol) }

var contestLayout = alphabet{symbols: "+-", advice: "write + for a mine and - for a safe cell"}

func isContestLayout(l line) bool { return strings.IndexAny(l.content(), contestLayout.symbols) == 0 }

func (g grid) layout(mine string) (board.Layout, error) {
	return board.NewLayout(len(g), len(g[0].text), g.find(mine))
}

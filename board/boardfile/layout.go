package boardfile

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/english"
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
// The content tells which it is. The name stands for r in errors.
func ReadLayout(r io.Reader, name string) (board.Layout, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxFileSize+1))
	if err != nil {
		return board.Layout{}, locate(name, err)
	}
	layout, err := parseLayout(data, extension(name))
	return layout, locate(name, err)
}

func parseLayout(data []byte, extension string) (board.Layout, error) {
	// MBF comes first, since its sides can spell a byte-order mark.
	layout, notMBF := decodeMBF(data)
	if notMBF == nil {
		return layout, nil
	}
	text, _ := io.ReadAll(userfile.NewTextReader(bytes.NewReader(data))) // reading memory cannot fail
	lines := splitLines(string(text))
	switch {
	case slices.ContainsFunc(lines, isRAWVF):
		return parseRAWVF(lines) // of any length, since the board comes before the events
	case len(data) > maxFileSize:
		return board.Layout{}, fmt.Errorf("larger than the limit of %d KiB; check that it is the right file", maxFileSize>>10)
	case bytes.ContainsFunc(text, isBinary):
		return board.Layout{}, fmt.Errorf("neither text, in UTF-8 or in UTF-16 with a byte-order mark, nor MBF: %w; if it is a replay, convert it to RAWVF", notMBF)
	}
	lines, err := boardLines(lines)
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
	switch start := first.content(); {
	case address.MatchString(start):
		return board.Layout{}, first.errorf("a layout is not read from a link: save it as a file, in MBF or with + for a mine and - for a safe cell")
	case hexPattern.MatchString(start):
		return parseHexOrBits(lines, extension)
	case arrayStart.MatchString(start), bitStart.MatchString(start):
		return layoutOf(layoutArray.grid(lines))
	case extension == ".hex" && strings.IndexAny(start, contestLayout.symbols) != 0:
		return parseHex(lines)
	}
	return layoutOf(contestLayout.grid(lines))
}

var (
	contestLayout = alphabet{symbols: "+-", advice: "write + for a mine and - for a safe cell"}
	bitLayout     = alphabet{symbols: "01", advice: "write 1 for a mine and 0 for a safe cell"}
	bitStart      = regexp.MustCompile(`(?i)^"?([01]\b|[01]e[-+]|true|false)`)
	// bitRow has no spaces, which MBF in hex has between pairs of digits.
	bitRow = regexp.MustCompile(`^[01]{2,}$`)
)

// parseHexOrBits reads a text whose first line, such as 0100, may be bytes or cells.
func parseHexOrBits(lines []line, extension string) (board.Layout, error) {
	hex, errHex := parseHex(lines)
	if slices.ContainsFunc(withContent(lines), func(l line) bool { return !bitRow.MatchString(l.content()) }) {
		return hex, errHex
	}
	g, errBits := bitLayout.grid(lines)
	bits, errBits := layoutOf(g, cmp.Or(g.checkNotFlat(), errBits))
	switch {
	case errHex != nil:
		return bits, errBits
	case errBits == nil && extension != ".hex":
		return board.Layout{}, errors.New("this may be rows of 0 and 1, or MBF as hex: put spaces between the cells, or end the file's name in .hex")
	}
	return hex, nil
}

// layoutOf takes the result of reading a grid in any of the layouts' alphabets.
func layoutOf(g grid, err error) (board.Layout, error) {
	if err != nil {
		return board.Layout{}, err
	}
	return board.NewLayout(len(g), len(g[0].text), g.find("+1*"))
}

const mbfHeaderSize = 4

func encodeMBF(layout board.Layout) ([]byte, error) {
	size := layout.Size()
	if max(size.Height, size.Width) > math.MaxUint8 {
		return nil, fmt.Errorf("MBF cannot hold board %v: use sides of at most %d, or the contest's format", size, math.MaxUint8)
	}
	data := binary.BigEndian.AppendUint16([]byte{byte(size.Width), byte(size.Height)}, uint16(size.Mines))
	for cell := range size.Cells() {
		if layout.Mine(cell) {
			data = append(data, byte(cell.Col), byte(cell.Row))
		}
	}
	return data, nil
}

func decodeMBF(data []byte) (board.Layout, error) {
	if len(data) < mbfHeaderSize {
		return board.Layout{}, fmt.Errorf("%d bytes are too few for MBF's header of %d: check that the file is whole", len(data), mbfHeaderSize)
	}
	size := board.Size{Width: int(data[0]), Height: int(data[1]), Mines: int(binary.BigEndian.Uint16(data[2:]))}
	if want := mbfHeaderSize + 2*size.Mines; len(data) != want {
		return board.Layout{}, fmt.Errorf("the header gives %s, which makes %d bytes, but there are %d: check that the file is whole", english.Count(size.Mines, "mine"), want, len(data))
	}
	var mines []board.Cell
	for pair := range slices.Chunk(data[mbfHeaderSize:], 2) {
		mine := board.Cell{Row: int(pair[1]), Col: int(pair[0])}
		if !size.Contains(mine) {
			return board.Layout{}, fmt.Errorf("a mine is in column %d and row %d, counted from 0, but the header gives width %d and height %d: correct one of them",
				mine.Col, mine.Row, size.Width, size.Height)
		}
		mines = append(mines, mine)
	}
	return board.NewLayout(size.Height, size.Width, mines)
}

// hexPattern matches the start of MBF as hex.
var hexPattern = regexp.MustCompile(`^[[:xdigit:]]{2}[[:xdigit:]\s]*$`)

func parseHex(lines []line) (board.Layout, error) {
	var data []byte
	for _, l := range lines {
		for word := range strings.FieldsSeq(l.content()) {
			decoded, err := hex.DecodeString(word)
			if err != nil {
				return board.Layout{}, l.errorf("%.20q is not MBF as hex: write two hexadecimal digits for each byte, as in 1e 10 00 63", word)
			}
			data = append(data, decoded...)
		}
	}
	layout, err := decodeMBF(data)
	if err != nil {
		return board.Layout{}, fmt.Errorf("read as MBF in hex: %w", err)
	}
	return layout, nil
}

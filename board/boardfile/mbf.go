package boardfile

import (
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/english"
)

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
		mines = append(mines, board.Cell{Row: int(pair[1]), Col: int(pair[0])})
	}
	if i := slices.IndexFunc(mines, func(c board.Cell) bool { return !size.Contains(c) }); i >= 0 {
		advice := "count rows and columns from 0"
		if _, err := board.NewLayout(size.Width, size.Height, mines); err == nil {
			advice = "they look swapped, so put the width first"
		}
		return board.Layout{}, fmt.Errorf("mine %d is in column %d and row %d, but the header gives width %d and height %d: %s",
			i+1, mines[i].Col, mines[i].Row, size.Width, size.Height, advice)
	}
	return board.NewLayout(size.Height, size.Width, mines)
}

// hexPattern matches the start of MBF as hex.
var hexPattern = regexp.MustCompile(`^[[:xdigit:]]{2}[[:xdigit:]\s]*$`)

func parseHex(lines []line) (board.Layout, error) {
	var data []byte
	for _, l := range lines {
		for word := range strings.FieldsSeq(l.content()) {
			var err error
			if data, err = hex.AppendDecode(data, []byte(word)); err != nil {
				return board.Layout{}, l.errorf("%.20q is not MBF as hex: write two hexadecimal digits for each byte, as in 1e 10 00 63", word)
			}
		}
	}
	layout, err := decodeMBF(data)
	if err != nil {
		return board.Layout{}, fmt.Errorf("read as MBF in hex: %w", err)
	}
	return layout, nil
}

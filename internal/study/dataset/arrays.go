package dataset

import (
	"archive/zip"
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/solver/prob"
)

// AppendView appends a position as learned agents see it: an int8 for each cell
// in row-major order, −1 if it is closed.
func AppendView(array []byte, position board.Position) []byte {
	size, first := position.Size(), len(array)
	array = slices.Grow(array, size.Height*size.Width)[:first+size.Height*size.Width]
	view := array[first:]
	for i := range view {
		view[i] = 0xff
	}
	UpdateView(view, position, 0)
	return array
}

// UpdateView brings a view up to date that shows only the first few cells to have opened.
func UpdateView(view []byte, position board.Position, shown int) {
	width := position.Size().Width
	for n := shown; n < position.Opened(); n++ {
		cell, number := position.Revealed(n)
		view[cell.Row*width+cell.Col] = byte(number)
	}
}

// AppendRisks appends each cell's chance of a mine as a float32.
func AppendRisks(array []byte, size board.Size, odds *prob.Odds) []byte {
	for cell := range size.Cells() {
		risk := odds.Mine(cell)
		rounded := float32(risk)
		if 0 < risk && risk < 1 { // only a certainty reads 0 or 1
			rounded = min(max(rounded, math.SmallestNonzeroFloat32), 1-0x1p-24)
		}
		array = binary.LittleEndian.AppendUint32(array, math.Float32bits(rounded))
	}
	return array
}

// An array grows by rows in a temporary file, since an .npz file holds its
// arrays one after another, each with its length in front.
type array struct {
	name, dtype string // as NumPy spells it
	rowShape    string // as in " 16, 30"
	file        *os.File
	rows        *bufio.Writer
}

func (a *array) open(dir string) (err error) {
	a.file, err = os.CreateTemp(dir, ".sweeplab-*.tmp")
	if err != nil {
		return err
	}
	_ = os.Remove(a.file.Name()) // so that not even a kill leaves it, except on Windows
	a.rows = bufio.NewWriterSize(a.file, 1<<18)
	return nil
}

// spare returns an empty slice to append the next row to.
func (a *array) spare() []byte { return a.rows.AvailableBuffer() }

func (a *array) add(row []byte) error {
	_, err := a.rows.Write(row)
	return err
}

func (a *array) close() {
	if a.file != nil {
		_, _ = a.file.Close(), os.Remove(a.file.Name())
	}
}

// header follows version 1.0 of the .npy format, which aligns the data to 64 bytes.
func (a *array) header(rows int64) []byte {
	const magic, lengthSize = "\x93NUMPY\x01\x00", 2
	text := fmt.Sprintf("{'descr': '%s', 'fortran_order': False, 'shape': (%d,%s), }", a.dtype, rows, a.rowShape)
	text += strings.Repeat(" ", 63-(len(magic)+lengthSize+len(text))%64) + "\n"
	return append(binary.LittleEndian.AppendUint16([]byte(magic), uint16(len(text))), text...)
}

// writeNPZ stores the arrays uncompressed, as numpy.savez does, and closes them.
func writeNPZ(w io.Writer, rows int64, arrays ...*array) error {
	modified := time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC) // the same bytes on any day
	buffered := bufio.NewWriterSize(w, 1<<18)
	archive := zip.NewWriter(buffered)
	for _, a := range arrays {
		member, err := archive.CreateHeader(&zip.FileHeader{Name: a.name + ".npy", Modified: modified})
		if err := cmp.Or(err, a.rows.Flush()); err != nil {
			return err
		}
		if _, err := io.Copy(member, io.MultiReader(bytes.NewReader(a.header(rows)), io.NewSectionReader(a.file, 0, math.MaxInt64))); err != nil {
			return err
		}
		a.close() // which frees its space for the next
	}
	return cmp.Or(archive.Close(), buffered.Flush())
}

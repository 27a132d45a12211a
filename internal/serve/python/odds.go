package python

import (
	"encoding/binary"
	"fmt"
	"math"
	"runtime"
	"slices"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/store/stats"
	"github.com/sweeplab/sweeplab/solver/prob"
)

// kindOdds asks for probabilities. It has the height, the width and the number of
// its first position in the caller's batch, then each position's mines, all as
// int64, and then their views. The answer has the probabilities as float64, and
// then a byte for each position: 1 if they are estimates.
const kindOdds = 'O'

// An oddsWorker works out the probabilities of one position after another, in memory that it reuses.
type oddsWorker struct {
	engine  prob.Engine
	numbers []int
	rows    [][]int
}

// ServeOdds answers requests for probabilities until the input ends.
func ServeOdds(link *Link) error {
	const cellsForAThread = 1 << 13 // fewer take less time than to wake it
	workers, frame := make([]oddsWorker, runtime.GOMAXPROCS(0)), newFrame(kindOdds)
	return link.serve(func(kind byte, request []byte) ([]byte, error) {
		var head struct{ Height, Width, First int64 }
		headSize, err := binary.Decode(request, binary.LittleEndian, &head)
		if err != nil || kind != kindOdds || min(head.Height, head.Width) < 1 || max(head.Height, head.Width) > maxPayload {
			return nil, errGarbled
		}
		cells := int(head.Height * head.Width)
		count := (len(request) - headSize) / (8 + cells)
		mines, views := request[headSize:], request[headSize+8*count:]
		size := count * (8*cells + 1)
		frame = slices.Grow(frame[:headerSize], size)[:headerSize+size]
		risks, estimated := frame[headerSize:], frame[len(frame)-count:]
		threads := max(1, min(len(workers), count, count*cells/cellsForAThread))
		return frame, shareOut(count, threads, func(thread, n int) error {
			view, w := views[n*cells:][:cells], &workers[thread]
			odds, err := w.odds(view, int(head.Width), int(binary.LittleEndian.Uint64(mines[8*n:])))
			if err != nil {
				return fmt.Errorf("position %d: %w", head.First+int64(n), err)
			}
			w.write(risks[8*n*cells:][:8*cells], odds)
			estimated[n] = byte(stats.OneIf(!odds.Exact()))
			return nil
		})
	})
}

func (w *oddsWorker) odds(view []byte, width, mines int) (*prob.Odds, error) {
	numbers := slices.Grow(w.numbers[:0], len(view))[:len(view)]
	for i, number := range view {
		numbers[i] = int(int8(number))
	}
	w.numbers, w.rows = numbers, slices.AppendSeq(w.rows[:0], slices.Chunk(numbers, width))
	position, err := board.NewPosition(w.rows, mines)
	if err != nil {
		return nil, err
	}
	return w.engine.Odds(position)
}

// write fills an array of float64 with the odds of the last view.
func (w *oddsWorker) write(array []byte, odds *prob.Odds) {
	clear(array)
	for row, numbers := range w.rows {
		for col, number := range numbers {
			if number == board.Closed {
				risk := odds.Mine(board.Cell{Row: row, Col: col})
				binary.LittleEndian.PutUint64(array[8*(row*len(numbers)+col):], math.Float64bits(risk))
			}
		}
	}
}

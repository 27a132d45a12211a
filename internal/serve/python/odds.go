package python

import (
	"encoding/binary"
	"fmt"
	"math"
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

// ServeOdds answers requests for probabilities until the input ends.
func ServeOdds(link *Link) error {
	var engine prob.Engine
	return link.serve(func(kind byte, request []byte) ([]byte, error) {
		var head struct{ Height, Width, First int64 }
		headSize, err := binary.Decode(request, binary.LittleEndian, &head)
		if err != nil || kind != kindOdds || min(head.Height, head.Width) < 1 || max(head.Height, head.Width) > maxPayload {
			return nil, errGarbled
		}
		cells := int(head.Height * head.Width)
		count := (len(request) - headSize) / (8 + cells)
		mines, views := request[headSize:], request[headSize+8*count:]
		answer, estimated := newFrame(kindOdds), make([]byte, count)
		for n := range count {
			position, err := parseView(views[n*cells:][:cells], int(head.Width), int(binary.LittleEndian.Uint64(mines[8*n:])))
			var odds *prob.Odds
			if err == nil {
				odds, err = engine.Odds(position)
			}
			if err != nil {
				return nil, fmt.Errorf("position %d: %w", head.First+int64(n), err)
			}
			for cell := range position.Size().Cells() {
				answer = binary.LittleEndian.AppendUint64(answer, math.Float64bits(odds.Mine(cell)))
			}
			estimated[n] = byte(stats.OneIf(!odds.Exact()))
		}
		return append(answer, estimated...), nil
	})
}

func parseView(view []byte, width, mines int) (board.Position, error) {
	numbers := make([]int, len(view))
	for i, number := range view {
		numbers[i] = int(int8(number))
	}
	return board.NewPosition(slices.Collect(slices.Chunk(numbers, width)), mines)
}

package python

import (
	"bytes"
	"encoding/binary"
	"fmt"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/study/dataset"
)

// resume puts every environment back where it was at an answer, of this process or another.
func (e *Envs) resume(request []byte) error {
	originsSize := 8 * len(e.envs)
	if len(request) != originsSize+len(e.answer)-headerSize {
		return e.errChanged()
	}
	copy(e.answer[headerSize:], request[originsSize:])
	return e.each(func(i int) error {
		env := &e.envs[i]
		env.origin = binary.LittleEndian.Uint64(request[8*i:])
		env.dealt = binary.LittleEndian.Uint64(e.dealt[8*i:])
		env.state = board.Outcome(e.states[i])
		if env.state != board.Playing {
			return nil
		}
		return e.reopen(i)
	})
}

// reopen deals a game in progress again, and opens the cells that its view shows.
func (e *Envs) reopen(i int) error {
	env, view := &e.envs[i], e.view(i)
	if err := env.deal(int64(binary.LittleEndian.Uint64(e.seeds[8*i:]))); err != nil {
		return err
	}
	env.steps = int(binary.LittleEndian.Uint16(e.steps[2*i:]))
	position := env.game.Position()
	width := position.Size().Width
	open := func(index int) {
		cell := board.Cell{Row: index / width, Col: index % width}
		if int8(view[index]) != board.Closed && position.Number(cell) == board.Closed {
			env.state = env.game.Open(cell)
		}
	}
	open(int(binary.LittleEndian.Uint16(e.firsts[2*i:]))) // the layout may depend on it
	for index := range view {
		open(index)
	}
	if env.state != board.Playing || !bytes.Equal(view, dataset.AppendView(nil, position)) {
		return e.errChanged()
	}
	return nil
}

func (e *Envs) errChanged() error {
	return fmt.Errorf("the layouts of board %v have changed since these games began: make a new environment", e.envs[0].Board)
}

package python

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
)

// The Python package's tests check the games themselves.

func newEnvs(t testing.TB, count int) *Envs {
	b, err := board.Parse("8x8_10", board.Start{Rule: board.Safe, Any: true})
	require.NoError(t, err)
	envs, err := NewEnvs(Rules{Board: b, IgnoreReopen: true}, count, 1)
	require.NoError(t, err)
	return envs
}

func TestARequestOfTheWrongSizeIsRefusedAndTheNextAnswered(t *testing.T) {
	var requests, answers bytes.Buffer
	python := NewLink(&answers, &requests)
	for _, frame := range [][]byte{
		newFrame(kindFacts), append(newFrame(kindReset), make([]byte, 8)...), append(newFrame(kindEcho), 7), append(newFrame(kindReset), make([]byte, 16)...),
	} {
		require.NoError(t, python.send(frame))
	}
	require.NoError(t, newEnvs(t, 2).Serve(NewLink(&requests, &answers)))
	var kinds []byte
	for kind, _, err := python.receive(); err == nil; kind, _, err = python.receive() {
		kinds = append(kinds, kind)
	}
	assert.Equal(t, []byte{kindFacts, kindRefusal, kindEcho, kindStep}, kinds)
}

func TestOtherEnvironmentsGoOnAlikeFromAnAnswer(t *testing.T) {
	const count = 20
	original, random := newEnvs(t, count), rand.New(rand.NewPCG(1, 2))
	var origins []byte
	for i := range count {
		require.NoError(t, original.reset(i, int64(i)))
		origins = binary.LittleEndian.AppendUint64(origins, uint64(i))
	}
	for range 30 {
		other := newEnvs(t, count)
		require.NoError(t, other.resume(slices.Concat(origins, original.answer[headerSize:])))
		for i := range 3 * count {
			cell := board.Cell{Row: random.IntN(8), Col: random.IntN(8)}
			require.NoError(t, original.step(i%count, cell))
			require.NoError(t, other.step(i%count, cell))
			require.Equal(t, original.answer, other.answer)
		}
	}
	assert.Error(t, original.resume(origins))
}

// BenchmarkStep times the Go side of a step of 1,024 environments, under random actions.
func BenchmarkStep(b *testing.B) {
	envs, random := newEnvs(b, 1024), rand.New(rand.NewPCG(1, 2))
	var actions []byte
	for range 1024 + 997 {
		actions = binary.LittleEndian.AppendUint32(actions, random.Uint32N(64))
	}
	for n := 0; b.Loop(); n++ {
		require.NoError(b, envs.each(func(i int) error { return envs.step(i, cellAt(actions, i+n%997, 8)) }))
	}
}

// Package python is the Go side of the Python package, which runs sweeplab as a
// child process. The two come in one wheel, so what they say is no public protocol.
//
// They exchange frames on the child's standard input and output: a byte for the
// kind, a uint32 for the length, and the payload. All numbers are little-endian.
// The child ends with its input, and so never outlives Python.
//
//	frames.go    the frames, and the loop that answers requests
//	poll.go      waiting for a quick request without going to sleep
//	episodes.go  the rules of one environment
//	envs.go      many of them in step, and going on from an earlier answer
//	odds.go      the probabilities of any position
//	run.go       runs, with a Python function as a solver
//	results.go   what a run, a review or a replay ends with
package python

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/sweeplab/sweeplab/board"
)

const (
	headerSize = 5
	maxPayload = 1 << 30

	kindEcho    = 'Y' // is answered with itself, so that Python can skip an answer that Ctrl-C cut short
	kindRefusal = 'E' // answers a request with an error's text
)

// Link is the two pipes to Python.
type Link struct {
	in      *bufio.Reader
	poller  poller // of in
	out     io.Writer
	sending sync.Mutex
	header  [headerSize]byte
	payload []byte
}

// NewLink returns the link over a child's input and output.
func NewLink(in io.Reader, out io.Writer) *Link {
	return &Link{in: bufio.NewReaderSize(in, 1<<16), poller: newPoller(in), out: out}
}

// newFrame returns a frame to append a payload to.
func newFrame(kind byte) []byte { return append(make([]byte, 0, 64), kind, 0, 0, 0, 0) }

func (l *Link) send(frame []byte) error {
	l.sending.Lock()
	defer l.sending.Unlock()
	binary.LittleEndian.PutUint32(frame[1:], uint32(len(frame)-headerSize))
	_, err := l.out.Write(frame)
	return err
}

func jsonFrame[T any](kind byte, value T) ([]byte, error) {
	payload, err := json.Marshal(value)
	return append(newFrame(kind), payload...), err
}

func sendJSON[T any](l *Link, kind byte, value T) error {
	frame, err := jsonFrame(kind, value)
	if err != nil {
		return err
	}
	return l.send(frame)
}

// receive returns a payload that lasts until the next call.
func (l *Link) receive() (kind byte, payload []byte, err error) {
	header := l.header[:]
	_, err = io.ReadFull(l.in, header)
	kind, size := header[0], int(binary.LittleEndian.Uint32(header[1:]))
	if err != nil || size > maxPayload {
		return 0, nil, cmp.Or(err, errGarbled)
	}
	l.payload = slices.Grow(l.payload[:0], size)[:size]
	_, err = io.ReadFull(l.in, l.payload)
	return kind, l.payload, err
}

var errGarbled = errors.New("the request is not one that this version knows: install the wheel again")

// serve answers each request with a frame, until the input ends.
func (l *Link) serve(answer func(kind byte, request []byte) ([]byte, error)) error {
	for {
		l.poller.wait()
		kind, request, err := l.receive()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		var frame []byte
		if kind == kindEcho {
			frame = append(newFrame(kindEcho), request...)
		} else {
			frame, err = answer(kind, request)
		}
		if err != nil {
			frame = append(newFrame(kindRefusal), err.Error()...)
		}
		if err := l.send(frame); err != nil {
			return err
		}
	}
}

// cellAt reads the n-th of some actions, each an int32 in row-major order.
func cellAt(actions []byte, n, width int) board.Cell {
	action := int(int32(binary.LittleEndian.Uint32(actions[4*n:])))
	return board.Cell{Row: action / width, Col: action % width}
}

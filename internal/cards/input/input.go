// Package input has what the games share in reading users' text.
package input

import (
	"context"
	"fmt"
	"iter"
	"strconv"
	"strings"
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Lines yields the lines that are not blank, trimmed, each with its number from 1.
// A line ends with LF, CRLF or CR.
func Lines(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number := 0
		for line := range strings.Lines(lineEnds.Replace(text)) {
			number++
			if line = strings.TrimSpace(line); line != "" && !yield(number, line) {
				return
			}
		}
	}
}

// Setting reads a bot's one setting, which is key=N with N from 1 to most.
func Setting(text, key string, most int) (int, error) {
	digits, found := strings.CutPrefix(text, key+"=")
	n, err := strconv.Atoi(digits)
	if !found || err != nil || n < 1 || n > most {
		return 0, fmt.Errorf("its one setting is %s=N, from 1 to %d", key, most)
	}
	return n, nil
}

// Await returns read's error, or the context's if that ends first. A read from a
// terminal or a pipe cannot be cancelled, so it is left behind: after an error,
// do not touch what read writes to.
func Await(ctx context.Context, read func() error) error {
	done := make(chan error, 1)
	go func() { done <- read() }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

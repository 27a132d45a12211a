package cli

import (
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/spf13/pflag"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/spec"
)

// parsedFlag is a flag that one of our parsers reads, so that a bad value gets
// a message with the remedy.
type parsedFlag[T any] struct {
	value *T
	parse func(string) (T, error)
	kind  string // what the help calls the value
	text  string
}

// parsed returns a flag that parses into value. The help gives shown as its default.
func parsed[T any](value *T, parse func(string) (T, error), kind, shown string) pflag.Value {
	return &parsedFlag[T]{value: value, parse: parse, kind: kind, text: shown}
}

func (f *parsedFlag[T]) String() string { return f.text }
func (f *parsedFlag[T]) Type() string   { return f.kind }

func (f *parsedFlag[T]) Set(text string) (err error) {
	f.text = text
	*f.value, err = f.parse(text)
	return err
}

// addSeedFlag keeps the seed's present value as the default; 0 stands for none.
func addSeedFlag(flags *pflag.FlagSet, seed *int64, help string) {
	flags.VarP(parsed(seed, board.ParseSeed, "SEED", strconv.FormatInt(*seed, 10)), "seed", "s", help)
}

func addStartFlag(flags *pflag.FlagSet, start *board.Start) {
	flags.Var(parsed(start, board.ParseStart, "RULE", start.String()), "start",
		"the cells without mines: contest, safe@ROW,COL, opening@ROW,COL or none")
}

func addClockFlag(flags *pflag.FlagSet, clock *time.Duration) {
	*clock = harness.ContestClock
	flags.VarP(parsed(clock, spec.ParseClock, "SECONDS", fmt.Sprint(clock.Seconds())), "clock", "t",
		"a solver's time for one game, or 0 for no clock")
}

// parseCount returns a parser of decimal numbers from 1 to limit.
func parseCount[N int | int64](limit N) func(string) (N, error) {
	return func(text string) (N, error) {
		n, err := strconv.ParseInt(text, 10, 64)
		if err != nil || n < 1 || n > int64(limit) {
			return 0, fmt.Errorf("bad number %q: use digits alone, from 1 to %d", text, limit)
		}
		return N(n), nil
	}
}

// parsePath refuses what an unset shell variable leaves, which would pass for no flag at all.
func parsePath(text string) (string, error) {
	if text == "" {
		return "", errors.New("the path is empty: give one, or leave out the flag")
	}
	return text, nil
}

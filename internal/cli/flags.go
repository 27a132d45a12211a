package cli

import (
	"fmt"
	"strconv"
	"time"

	"github.com/spf13/pflag"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/command"
)

func parsed[T any](value *T, parse func(string) (T, error), kind, shown string) pflag.Value {
	return command.Parsed(value, parse, kind, shown)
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
	flags.VarP(parsed(clock, command.ParseClock, "SECONDS", fmt.Sprint(clock.Seconds())), "clock", "t",
		"a solver's time for one game, or 0 for no clock")
}

// parseCount returns a parser of decimal numbers from 1 to limit.
func parseCount[N int | int64](limit N) func(string) (N, error) { return command.ParseRange(1, limit) }

func parsePath(text string) (string, error) { return command.ParsePath(text) }

package cli

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/command"
	"github.com/sweeplab/sweeplab/internal/base/limit"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/engine/guess"
	"github.com/sweeplab/sweeplab/internal/study/experiment"
)

func parsed[T any](value *T, parse func(string) (T, error), kind, shown string) pflag.Value {
	return command.Parsed(value, parse, kind, shown)
}

// addSeedFlag keeps the seed's present value as the default; 0 stands for none.
func addSeedFlag(flags *pflag.FlagSet, seed *int64, help string) {
	flags.VarP(parsed(seed, board.ParseSeed, "SEED", strconv.FormatInt(*seed, 10)), "seed", "s", help)
}

const startHelp = "the cells without mines: contest, safe[@ROW,COL], opening[@ROW,COL] or none"

// addStartFlag leaves the start nil unless it is given.
func addStartFlag(flags *pflag.FlagSet, start **board.Start) {
	flags.Var(parsed(start, parseStart, "RULE", board.Start{}.String()), "start", startHelp)
}

func parseStart(text string) (*board.Start, error) {
	start, err := board.ParseStart(text)
	return &start, err
}

func addClockFlag(flags *pflag.FlagSet, clock *time.Duration) {
	*clock = harness.ContestClock
	flags.VarP(parsed(clock, limit.ParseClock, "SECONDS", fmt.Sprint(clock.Seconds())), "clock", "t",
		"a solver's time for one game, or 0 for no clock")
}

func addWorkersFlag(flags *pflag.FlagSet, workers *int) {
	flags.VarP(parsed(workers, parseCount(limit.Workers), "WORKERS", ""), "workers", "j", "games to play at once (default one for each core)")
}

// addRunFlags adds the flags that do not change the games.
func addRunFlags(flags *pflag.FlagSet, options *harness.Options) {
	addWorkersFlag(flags, &options.Workers)
	flags.VarP(command.Path(&options.Dir, command.OutputFolder, "DIR"), "out", "o", "the folder for run.json and games.csv; a run that is there is resumed")
	flags.BoolVar(&options.SameSolver, "same-solver", false, "resume without first checking that the solver plays as it did")
	parseMoves := func(text string) (*bool, error) {
		keep, err := strconv.ParseBool(text)
		if err != nil {
			return nil, fmt.Errorf("bad value %q: use true or false", text)
		}
		return &keep, nil
	}
	flags.Var(parsed(&options.Moves, parseMoves, "bool", ""), "moves", "keep every solver's moves, or with =false none (default all but the built-in solvers')")
	flags.Lookup("moves").NoOptDefVal = "true"
}

// parseChoice returns a parser of a few words, in either letter case.
func parseChoice[Word ~string](kind string, choices ...Word) func(string) (Word, error) {
	return func(text string) (Word, error) {
		for _, choice := range choices {
			if strings.EqualFold(text, string(choice)) {
				return choice, nil
			}
		}
		return "", experiment.Unknown(kind, text, lists.Map(choices, func(choice Word) string { return string(choice) }))
	}
}

// parseCount returns a parser of decimal numbers from 1 to limit.
func parseCount[N int | int64](limit N) func(string) (N, error) { return command.ParseRange(1, limit) }

var parseObjective = parseChoice("objective", guess.Score, guess.Win)

func addObjectiveFlag(flags *pflag.FlagSet, objective *guess.Objective, help string) {
	flags.Var(parsed(objective, parseObjective, "GOAL", ""), "objective", help+": score or win (default score on the contest's boards, and otherwise win)")
}

// measures has the one that each objective raises.
var measures = map[guess.Objective]harness.Measure{guess.Score: harness.Score, guess.Win: harness.WinRate}

// argumentOrFlag returns the board or solver that was given as an argument or
// with the flag of that name, if either.
func argumentOrFlag(args []string, name string, flagged []string) ([]string, error) {
	switch {
	case len(flagged) == 0:
		return args, nil
	case len(args) > 0:
		return nil, usage(fmt.Errorf("the %s is given both as %q and with --%[1]s: give only one of them", name, args[0]))
	case len(flagged) > 1:
		return nil, usage(fmt.Errorf("this command takes one %s: give --%[1]s once", name))
	}
	return flagged, nil
}

// addOperand gives a command its one board or solver, as an argument or with the flag of that name.
func addOperand(cmd *cobra.Command, operand *string, name, ifMissing string) {
	flagged := cmd.Flags().StringArray(name, nil, "the `"+strings.ToUpper(name)+"`, in place of the argument")
	cmd.Args = cobra.MatchAll(atMost(1), func(_ *cobra.Command, args []string) error {
		given, err := argumentOrFlag(args, name, *flagged)
		if err != nil {
			return err
		}
		if len(given) == 0 {
			return seeHelp(cmd, errors.New(ifMissing))
		}
		*operand = given[0]
		return nil
	})
}

// Package cli is the cardlab command. Each game's commands are in files of its name.
//
// Results go to standard output; progress, warnings and errors to standard
// error. A command returns its error, marked with [command.Usage] if the command
// line was at fault, and Execute prints it.
package cli

import (
	"fmt"
	"io"
	"math"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sweeplab/sweeplab/internal/base/command"
	"github.com/sweeplab/sweeplab/internal/base/limit"
	"github.com/sweeplab/sweeplab/internal/base/version"
	"github.com/sweeplab/sweeplab/internal/cards/tournament"
)

const programName = "cardlab"

// Execute runs the command that the program's arguments name, and returns the exit status.
func Execute() int {
	root := &cobra.Command{
		Use:     programName,
		Short:   "Referee four card games, and rank their bots",
		Version: version.String(),
	}
	return command.Execute(command.Group(root, hercCommand(), poisonCommand(), pokerCommand(), tarokCommand()))
}

// say prints a message for the user as one line.
func say(stderr io.Writer, message string) { command.Say(stderr, programName, message) }

func warn(stderr io.Writer, message string) { say(stderr, "warning: "+message) }

const (
	maxTournamentDeals = 1_000_000_000
	// maxSeed is Herc's limit, which serves every game but Tarok.
	maxSeed = math.MaxInt32
)

// number returns a flag from low to high, whose default is the present value.
func number[N int | int64](value *N, low, high N, kind string) pflag.Value {
	return command.Parsed(value, command.ParseRange(low, high), kind, fmt.Sprint(*value))
}

func addSeedFlag(cmd *cobra.Command, seed *int64, usage string) {
	cmd.Flags().VarP(number(seed, 1, maxSeed, "SEED"), "seed", "s", usage)
}

// addDealFlags gives a command that plays on one worker -n, -s and --format, and
// takes its PreRun. The options are filled in by the time that the command runs.
func addDealFlags(cmd *cobra.Command, defaultDeals int64) *tournament.Options {
	options := &tournament.Options{Deals: defaultDeals, Seed: 1, Workers: 1, Warn: warn}
	flags := cmd.Flags()
	flags.VarP(number(&options.Deals, 1, maxTournamentDeals, "DEALS"), "deals", "n", "how many deals to play")
	addSeedFlag(cmd, &options.Seed, "decides the deals and the bots' chances")
	flags.Var(command.Parsed(&options.Format, tournament.ParseFormat, "FORMAT", "text"), "format", "text, markdown or csv")
	cmd.PreRun = func(cmd *cobra.Command, _ []string) { options.Progress = cmd.ErrOrStderr() }
	return options
}

// addTournamentFlags is addDealFlags, and -j.
func addTournamentFlags(cmd *cobra.Command, defaultDeals int64) *tournament.Options {
	options := addDealFlags(cmd, defaultDeals)
	options.Workers = 0
	cmd.Flags().VarP(number(&options.Workers, 1, limit.Workers, "WORKERS"), "workers", "j", "deals to play at once (default one for each core)")
	return options
}

// parseBots blames the command line for a name that is no bot's.
func parseBots[Entrant any](names []string, parse func(string) (Entrant, error)) (entrants []Entrant, err error) {
	for _, name := range names {
		entrant, err := parse(name)
		if err != nil {
			return nil, command.Usage(err)
		}
		entrants = append(entrants, entrant)
	}
	return entrants, nil
}

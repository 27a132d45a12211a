package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/progress"
	"github.com/sweeplab/sweeplab/internal/spec"
)

const maxWorkers = 4096

func runCommand(strategies spec.Catalogue) *cobra.Command {
	var (
		games   planFlags
		format  string
		options harness.Options
	)
	cmd := &cobra.Command{
		Use:   "run [FILE.toml]",
		Short: "Play solvers on the same boards, and rank them",
		Long: `Play every solver on the same boards, and rank them. By default this is the contest.

A game scores its board's weight times the share of the safe cells that it opened.
The presets weigh 1, 2, 4 and 8, and any other board 1.

` + boardHelp + "\n\n" + solverHelp,
		Example: `  sweeplab run
  sweeplab run --board 3 --solver baseline=csp --solver prob -n 100000
  sweeplab run --board 16x30_99 --start safe@0,0 -t 0 -o runs/classic`,
		Args: atMost(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			plan, err := games.plan(strategies, args...)
			if err != nil {
				return err
			}
			summary, err := runPlan(cmd, plan, options)
			if err != nil {
				return err
			}
			return writeSummary(cmd.OutOrStdout(), summary, format)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	games.addTo(flags)
	games.addShardFlag()
	addFormatFlag(flags, &format)
	flags.VarP(parsed(&options.Workers, parseCount(maxWorkers), "WORKERS", ""), "workers", "j", "games to play at once (default one for each core)")
	flags.VarP(parsed(&options.Dir, parsePath, "DIR", ""), "out", "o", "a new folder for run.json and games.csv")
	return cmd
}

// runPlan is harness.Run with progress and warnings on standard error.
func runPlan(cmd *cobra.Command, plan harness.Plan, options harness.Options) (*harness.Summary, error) {
	if cores := runtime.GOMAXPROCS(0); options.Workers > cores {
		warn(cmd.ErrOrStderr(), "-j %d is more workers than cores, which inflates times and may cause timeouts: use -j %d", options.Workers, cores)
	}
	bar := progress.Start(cmd.ErrOrStderr(), plan.Rows(), "games")
	defer bar.Close()

	warned := make([]bool, len(plan.Entrants))
	options.Command = shellLine(filepath.Base(os.Args[0]), os.Args[1:])
	options.Watch = func(records []harness.Record) error {
		for i := range records {
			if r := &records[i]; r.Fault != nil && !warned[r.Entrant] {
				warned[r.Entrant] = true
				warn(bar, "solver %s first failed on board %v, seed %d: %v", plan.Entrants[r.Entrant].Name(), plan.Boards[r.Board], r.Seed, r.Fault)
			}
		}
		bar.Add(len(records))
		return nil
	}
	summary, err := harness.Run(cmd.Context(), plan, options)
	if err != nil && cmd.Context().Err() != nil && options.Dir != "" {
		err = fmt.Errorf("%w: the games played so far are in %s", err, options.Dir)
	}
	return summary, err
}

var plainWord = regexp.MustCompile(`^[\w@%+:,./-][\w@%+:,./=-]*$`)

// shellLine writes a command so that a POSIX shell reads the same words.
func shellLine(program string, args []string) string {
	words := append([]string{program}, args...)
	for i, word := range words {
		if !plainWord.MatchString(word) {
			words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}

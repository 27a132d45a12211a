package cli

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/command"
	"github.com/sweeplab/sweeplab/internal/base/limit"
	"github.com/sweeplab/sweeplab/internal/study/contest"
	"github.com/sweeplab/sweeplab/internal/view/printout"
)

const defaultRounds = 100

func contestCommand() *cobra.Command {
	var (
		plan    = harness.Plan{Boards: board.Presets(), Games: defaultRounds, Seed: defaultSeed}
		options harness.Options
		format  string
	)
	cmd := &cobra.Command{
		Use:   "contest DIR",
		Short: "Judge a folder of Java entries",
		Long: `Compile every entry in DIR, let them and the random engine play, and rank them by
their total. An entry is a ZIP or a folder with a Stroj_NAME.java. A round is one game
on each of the four presets.

An entry that cannot play is listed with its error. One that breaks the naming rules, or
refers to threads, processes, files or reflection, plays and is flagged. A fault of the
machine, such as a full disk or a JVM that cannot start, ends the contest with status 1.

This needs a JDK on the PATH. Entries run with your rights.`,
		Example: `  sweeplab contest entries
  sweeplab contest entries -n 1000 -s 2021 -o runs/final --format markdown`,
		Args: atMost(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return usage(errors.New("no entries to judge: give their folder, as in 'sweeplab contest entries'"))
			}
			entries, err := buildEntries(cmd, args[0], options.Dir)
			if err != nil {
				return err
			}
			plan.Entrants = contest.Entrants(entries)
			if err := plan.Check(); err != nil {
				return usage(err)
			}
			warnOfOverlap(cmd, plan)
			summary, err := runWatched(cmd, plan, options)
			if err != nil {
				return err
			}
			return printout.Contest(cmd.OutOrStdout(), contest.Judge(entries, plan, summary), summary, format)
		},
	}
	flags := cmd.Flags()
	flags.VarP(parsed(&plan.Games, parseCount[int64](limit.Games), "GAMES", fmt.Sprint(defaultRounds)), "games", "n", "games on each preset, which is the number of rounds")
	addSeedFlag(flags, &plan.Seed, "the contest's seed, from which the games get theirs")
	addClockFlag(flags, &plan.Clock)
	addRunFlags(flags, &options)
	addFormatFlag(flags, &format)
	return cmd
}

func buildEntries(cmd *cobra.Command, dir, out string) ([]contest.Entry, error) {
	entries, err := contest.Find(dir, out)
	if err != nil {
		return nil, err
	}
	inputs := []string{dir}
	for _, entry := range entries {
		inputs = append(inputs, filepath.Join(dir, entry.File))
	}
	if err := command.Guard(cmd.Flags(), inputs...); err != nil {
		return nil, err
	}
	bar := command.StartBar(cmd.ErrOrStderr(), int64(len(entries)), "entries")
	defer bar.Close()
	return entries, contest.Build(cmd.Context(), entries, func() { bar.Advance(1, 0) })
}

package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/command"
	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/study/benchmark"
)

func mergeCommand() *cobra.Command {
	var dir string
	cmd := &cobra.Command{
		Use:   "merge DIR... -o DIR",
		Short: "Join the shards of a run",
		Long: `Join the folders of "run --shard I/N" into the folder that an unbroken run would have left.

Missing, unfinished, repeated and foreign shards are named, and then nothing is written.
A merge can be interrupted and repeated. The folders of bench are joined track by track.`,
		Example: "  sweeplab merge shards/* -o runs/study",
		RunE: func(cmd *cobra.Command, shards []string) error {
			if dir == "" {
				return seeHelp(cmd, errors.New("give the shards' folders, and -o with a folder for the whole run"))
			}
			if len(shards) == 0 {
				return usage(errors.New("no shard to merge: give the folder of each"))
			}
			first := benchmark.TracksIn(shards[0])
			for _, shard := range shards[1:] {
				if tracks := benchmark.TracksIn(shard); !slices.Equal(tracks, first) {
					return fmt.Errorf("%s has the benchmark's tracks %v, and %s has %v: let each shard play the same", shards[0], first, shard, tracks)
				}
			}
			for _, run := range runsIn(shards[0]) {
				if err := merge(cmd, lists.Map(shards, func(shard string) string { return within(shard, run) }), within(dir, run)); err != nil {
					return err
				}
			}
			return nil
		},
	}
	cmd.Flags().VarP(command.Path(&dir, command.OutputFolder, "DIR"), "out", "o", "the folder for the whole run")
	return cmd
}

func merge(cmd *cobra.Command, shards []string, dir string) error {
	if err := harness.Merge(cmd.Context(), shards, dir); err != nil {
		return err
	}
	run, err := harness.Open(dir)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "Merged %s into %s, with the digest %s.\n", english.Count(run.Plan.Rows(), "game"), dir, run.Digest)
	return err
}

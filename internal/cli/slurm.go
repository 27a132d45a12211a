package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/command"
	"github.com/sweeplab/sweeplab/internal/base/limit"
	"github.com/sweeplab/sweeplab/internal/base/process"
	"github.com/sweeplab/sweeplab/internal/study/experiment"
	"github.com/sweeplab/sweeplab/internal/study/slurm"
)

const maxShards = 100_000

func slurmCommand(strategies experiment.Catalogue) *cobra.Command {
	var (
		games planFlags
		ofRun []*pflag.Flag
		dir   string
		job   = slurm.Job{CPUs: 1}
	)
	cmd := &cobra.Command{
		Use:   "slurm FILE.toml --shards N -o DIR",
		Short: "Write a Slurm job that plays an experiment in shards",
		Long: `Write an array job with a task for each shard, a job that merges them into DIR/merged,
and DIR/submit.sh, which submits both. This command submits nothing.

If tasks fail, DIR/logs/merge.log lists them, and "DIR/submit.sh 2,5" resumes those.
Every node must see this program, the experiment file and DIR at the same paths.`,
		Example: "  sweeplab slurm study.toml --shards 100 --cpus 4 --time 2:00:00 --sbatch=--account=lab -o jobs/study",
		Args:    atMost(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 || job.Shards == 0 || dir == "" {
				return seeHelp(cmd, errors.New("give an experiment file, --shards and -o"))
			}
			plan, err := games.plan(strategies, args...)
			if err != nil {
				return err
			}
			plan.Shard = harness.Shard{Index: 1, Count: job.Shards}
			if err := cmp.Or(plan.Check(), job.Check()); err != nil {
				return usage(err)
			}
			warnOfOverlap(cmd, plan)
			job.Experiment, job.Flags = args[0], spellChanged(ofRun)
			return writeJob(cmd, job, dir)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	games.addTo(flags)
	flags.VisitAll(func(flag *pflag.Flag) { ofRun = append(ofRun, flag) })
	flags.Var(parsed(&job.Shards, parseCount(maxShards), "N", ""), "shards", "the number of tasks")
	flags.Var(parsed(&job.CPUs, parseCount(limit.Workers), "N", "1"), "cpus", "cores for each task")
	flags.StringVar(&job.Time, "time", "", "each task's time `LIMIT`: minutes, H:MM:SS or D-H:MM:SS")
	flags.StringVar(&job.Partition, "partition", "", "the `PARTITION` to run in")
	flags.StringArrayVar(&job.Options, "sbatch", nil, "a further `OPTION` for both jobs, as in --sbatch=--mem=2G; repeat for more")
	flags.VarP(command.Path(&dir, command.OutputFolder, "DIR"), "out", "o", "a folder for the scripts, the shards and the merged run")
	return cmd
}

// spellChanged returns the arguments that would set the flags as they are.
func spellChanged(flags []*pflag.Flag) (args []string) {
	for _, flag := range flags {
		if !flag.Changed {
			continue
		}
		values := []string{flag.Value.String()}
		if list, ok := flag.Value.(command.Repeatable); ok {
			values = list.GetSlice()
		}
		for _, value := range values {
			args = append(args, "--"+flag.Name+"="+value)
		}
	}
	return args
}

func writeJob(cmd *cobra.Command, job slurm.Job, dir string) (err error) {
	if job.Program, err = os.Executable(); err != nil {
		return err
	}
	if job.WorkDir, err = os.Getwd(); err != nil {
		return err
	}
	if job.Dir, err = filepath.Abs(dir); err != nil {
		return err
	}
	if strings.HasPrefix(job.Experiment, "-") {
		job.Experiment = "./" + job.Experiment
	}
	if err := job.Write(); err != nil {
		return err
	}
	if job.Shards > slurm.DefaultArrayLimit {
		warn(cmd.ErrOrStderr(), "most clusters take at most %d tasks in an array: use fewer shards, with more --cpus", slurm.DefaultArrayLimit)
	}
	if strings.Contains(job.Program, string(filepath.Separator)+"go-build") {
		warn(cmd.ErrOrStderr(), "the job runs %s, which go run may delete: build the program, and write the job with that", job.Program)
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "Submit the %d tasks with:\n  %s\nTheir run will be in %s.\n", job.Shards,
		process.JoinCommand(filepath.Join(job.Dir, slurm.SubmitScript)), filepath.Join(dir, slurm.MergedDir))
	return err
}

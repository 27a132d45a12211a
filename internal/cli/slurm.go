package cli

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"text/template"
	"unicode"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/command"
	"github.com/sweeplab/sweeplab/internal/base/limit"
	"github.com/sweeplab/sweeplab/internal/base/process"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
	"github.com/sweeplab/sweeplab/internal/study/experiment"
)

const maxShards = 100_000

func slurmCommand(strategies experiment.Catalogue) *cobra.Command {
	var (
		games planFlags
		ofRun []*pflag.Flag
		dir   string
		job   = slurmJob{CPUs: 1}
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
			if err := cmp.Or(plan.Check(), job.check()); err != nil {
				return usage(err)
			}
			warnOfOverlap(cmd, plan)
			job.Experiment, job.Flags = args[0], spellChanged(ofRun)
			return writeJob(cmd, job, dir)
		},
	}
	flags := cmd.Flags()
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

func writeJob(cmd *cobra.Command, job slurmJob, dir string) (err error) {
	job.Program, err = os.Executable()
	if err != nil {
		return err
	}
	job.WorkDir, err = os.Getwd()
	if err != nil {
		return err
	}
	job.Dir, err = filepath.Abs(dir)
	if err != nil {
		return err
	}
	if strings.HasPrefix(job.Experiment, "-") {
		job.Experiment = "./" + job.Experiment
	}
	if err := job.write(); err != nil {
		return err
	}
	if job.Shards > defaultArrayLimit {
		warn(cmd.ErrOrStderr(), "most clusters take at most %d tasks in an array: use fewer shards, with more --cpus", defaultArrayLimit)
	}
	if strings.Contains(job.Program, string(filepath.Separator)+"go-build") {
		warn(cmd.ErrOrStderr(), "the job runs %s, which go run may delete: build the program, and write the job with that", job.Program)
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "Submit the %d tasks with:\n  %s\nTheir run will be in %s.\n", job.Shards,
		process.JoinCommand(filepath.Join(job.Dir, submitScript)), filepath.Join(dir, mergedDir))
	return err
}

// defaultArrayLimit is the highest task number that Slurm takes unless its MaxArraySize is raised.
const defaultArrayLimit = 1000

// What a job's folder holds besides its logs and shards.
const (
	submitScript = "submit.sh"
	mergedDir    = "merged"
	// keptExperiment is what the tasks compare the experiment file with. They do
	// not run this copy, since the file's relative paths start from its own folder.
	keptExperiment = "submitted.toml"
)

//go:embed slurm
var slurmFiles embed.FS

var slurmScripts = template.Must(template.New("").Funcs(template.FuncMap{"quote": quoteForSbatch}).ParseFS(slurmFiles, "slurm/*"))

// A slurmJob is a run to be played on a cluster, as the scripts' templates take it.
// Its paths are absolute, and the same on every node.
type slurmJob struct {
	Dir     string // for the scripts, logs, shards and the merged run
	Program string // the sweeplab to run
	WorkDir string // where the relative paths in Flags start
	// Experiment is the path of the experiment file, which may start from WorkDir.
	Experiment string
	Flags      []string // of run, but for the shard, workers and folder

	Shards, CPUs    int
	Time, Partition string   // the cluster's defaults if empty
	Options         []string // further #SBATCH lines, for both jobs
}

var (
	timeLimit  = regexp.MustCompile(`^(\d+-)?\d+(:\d+){0,2}$`)
	partitions = regexp.MustCompile(`^[\w.+-]+(,[\w.+-]+)*$`)
	// ownOption matches the sbatch options that the scripts depend on.
	ownOption = regexp.MustCompile(`(^|\s)(--array|--dependency|--wrap|--chdir|--output|-[adDo])`)

	timeOption      = regexp.MustCompile(`(^|\s)(--time[=\s]|-t)`)
	partitionOption = regexp.MustCompile(`(^|\s)(--partition[=\s]|-p)`)
)

// check reports a setting that cannot stand in an #SBATCH line.
func (j slurmJob) check() error {
	if j.Time != "" && !timeLimit.MatchString(j.Time) {
		return fmt.Errorf("bad time limit %q: use minutes, H:MM:SS or D-H:MM:SS", j.Time)
	}
	if strings.Count(j.Time, ":") == 1 && !strings.Contains(j.Time, "-") { // sbatch reads minutes and seconds
		return fmt.Errorf("the time limit %q is ambiguous: write %[1]s:00 for hours and minutes, or 0:%[1]s for minutes and seconds", j.Time)
	}
	if j.Partition != "" && !partitions.MatchString(j.Partition) {
		return fmt.Errorf("bad partition %q: use a name that sinfo lists, or several with commas", j.Partition)
	}
	for _, option := range j.Options {
		if !strings.HasPrefix(option, "-") || strings.ContainsFunc(option, unicode.IsControl) {
			return fmt.Errorf("bad sbatch option %q: use one line, as in --mem=2G", option)
		}
		if ownOption.MatchString(option) {
			return fmt.Errorf("the sbatch option %q is one that the scripts set: leave it out", option)
		}
		if j.Time != "" && timeOption.MatchString(option) || j.Partition != "" && partitionOption.MatchString(option) {
			return fmt.Errorf("the sbatch option %q would override the time limit or the partition that is given too: give it once", option)
		}
	}
	return nil
}

// Name is that of both jobs, and of no other folder's: a merge waits for every job that has it.
func (j slurmJob) Name() string { return fmt.Sprintf("sweeplab-%.4x", sha256.Sum256([]byte(j.Dir))) }

// write creates the job's files. It changes none that is there already, and
// writes nothing if one of those differs.
func (j slurmJob) write() error {
	if strings.Contains(filepath.ToSlash(j.Dir), `\`) {
		return fmt.Errorf("%s has a backslash, which Slurm drops from the paths of logs: choose another folder", j.Dir)
	}
	files, err := j.files()
	if err != nil {
		return err
	}
	var missing []jobFile
	for _, f := range files {
		switch found, err := os.ReadFile(f.path); {
		case errors.Is(err, fs.ErrNotExist):
			missing = append(missing, f)
		case err != nil:
			return err
		case !bytes.Equal(found, f.text):
			return fmt.Errorf("%s belongs to another job: choose another folder or, to extend that job, delete its three scripts and %s", f.path, keptExperiment)
		}
	}
	if err := os.MkdirAll(j.Dir, 0o777); err != nil {
		return err
	}
	for _, f := range missing {
		if err := userfile.Create(f.path, f.text, f.mode); err != nil {
			return err
		}
	}
	return nil
}

type jobFile struct {
	path string
	text []byte
	mode fs.FileMode
}

func (j slurmJob) files() ([]jobFile, error) {
	text, err := os.ReadFile(j.Experiment)
	if err != nil {
		return nil, err
	}
	files := []jobFile{{filepath.Join(j.Dir, keptExperiment), text, 0o666}}
	for _, name := range []string{"array.sbatch", "merge.sbatch", submitScript} {
		var script bytes.Buffer
		if err := slurmScripts.ExecuteTemplate(&script, name, j); err != nil {
			return nil, err
		}
		// Git on Windows may have given the templates its own line ends.
		files = append(files, jobFile{filepath.Join(j.Dir, name), bytes.ReplaceAll(script.Bytes(), []byte("\r"), nil), 0o777})
	}
	return files, nil
}

var plainWord = regexp.MustCompile(`^[\w%+:,./=-]+$`)

// quoteForSbatch writes text as one word for bash, and on one line: sbatch refuses a
// carriage return, and takes orders from any line that begins #PBS or #BSUB.
func quoteForSbatch(text string) string {
	if plainWord.MatchString(text) {
		return text
	}
	var word strings.Builder
	for _, b := range []byte(text) {
		switch {
		case b == '\'':
			word.WriteString(`'\''`)
		case b < ' ':
			fmt.Fprintf(&word, `'$'\x%02x''`, b)
		default:
			word.WriteByte(b)
		}
	}
	return "'" + word.String() + "'"
}

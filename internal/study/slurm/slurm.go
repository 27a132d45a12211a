// Package slurm writes the files that play a run on a Slurm cluster: an array
// job with a task for each shard, a job that merges them, and a script that
// submits both.
package slurm

import (
	"bytes"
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

	"github.com/sweeplab/sweeplab/internal/base/userfile"
)

// DefaultArrayLimit is the highest task number that Slurm takes unless its MaxArraySize is raised.
const DefaultArrayLimit = 1000

// What a job's folder holds besides its logs and shards.
const (
	SubmitScript = "submit.sh"
	MergedDir    = "merged"
	// keptExperiment is what the tasks compare the experiment file with. They do
	// not run this copy, since the file's relative paths start from its own folder.
	keptExperiment = "submitted.toml"
)

//go:embed scripts
var scriptFiles embed.FS

var scripts = template.Must(template.New("").Funcs(template.FuncMap{"quote": quote}).ParseFS(scriptFiles, "scripts/*"))

// Job is a run to be played on a cluster. Its paths are absolute, and the same on every node.
type Job struct {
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

// Check reports a setting that cannot stand in an #SBATCH line.
func (j Job) Check() error {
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
func (j Job) Name() string { return fmt.Sprintf("sweeplab-%.4x", sha256.Sum256([]byte(j.Dir))) }

// Write creates the job's files. It changes none that is there already, and
// writes nothing if one of those differs.
func (j Job) Write() error {
	if strings.Contains(filepath.ToSlash(j.Dir), `\`) {
		return fmt.Errorf("%s has a backslash, which Slurm drops from the paths of logs: choose another folder", j.Dir)
	}
	files, err := j.files()
	if err != nil {
		return err
	}
	var missing []file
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

type file struct {
	path string
	text []byte
	mode fs.FileMode
}

func (j Job) files() ([]file, error) {
	experiment := j.Experiment
	if !filepath.IsAbs(experiment) {
		experiment = j.WorkDir + string(filepath.Separator) + experiment // Join would misread .. after a link
	}
	text, err := os.ReadFile(experiment)
	if err != nil {
		return nil, err
	}
	files := []file{{filepath.Join(j.Dir, keptExperiment), text, 0o666}}
	for _, name := range []string{"array.sbatch", "merge.sbatch", SubmitScript} {
		var script bytes.Buffer
		if err := scripts.ExecuteTemplate(&script, name, j); err != nil {
			return nil, err
		}
		// Git on Windows may have given the templates its own line ends.
		files = append(files, file{filepath.Join(j.Dir, name), bytes.ReplaceAll(script.Bytes(), []byte("\r"), nil), 0o777})
	}
	return files, nil
}

var plainWord = regexp.MustCompile(`^[\w%+:,./=-]+$`)

// quote writes text as one word for bash, and on one line: sbatch refuses a
// carriage return, and takes orders from any line that begins #PBS or #BSUB.
func quote(text string) string {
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

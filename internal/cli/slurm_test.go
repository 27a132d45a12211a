//go:build unix

package cli_test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
	"github.com/sweeplab/sweeplab/solver"
	"github.com/sweeplab/sweeplab/solver/builtin"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"sweeplab": func() { sweeplab.Main(stalling()) }})
}

// stalling plays as a built-in strategy, but in the task that STALL_TASK names
// it stops after a while, so that a kill is sure to find it in mid-run.
func stalling() solver.Strategy {
	strategy := builtin.All()[0]
	plain := strategy.New
	strategy.Name = "stalling"
	strategy.New = func(ctx context.Context, settings solver.Settings) (solver.Solver, error) {
		s, err := plain(ctx, settings)
		if task := os.Getenv("STALL_TASK"); task != "" && task == os.Getenv("SLURM_ARRAY_TASK_ID") {
			s = &staller{Solver: s, dismissed: ctx.Done()}
		}
		return s, err
	}
	return strategy
}

type staller struct {
	solver.Solver
	turns     int
	dismissed <-chan struct{}
}

func (s *staller) Choose(turn solver.Turn) (solver.Answer, error) {
	if s.turns++; s.turns > 200 {
		<-s.dismissed
	}
	return s.Solver.Choose(turn)
}

// awkward is text that a shell, sbatch or a template might take for more.
const awkward = "a b'\"$(touch oops)`touch oops`$HOME %j%%{{.}}*č\r\n#PBS -l x\n"

// study is a folder with an experiment, and a job that plays it in three shards.
type study struct {
	t                    *testing.T
	dir, experiment, job string
	flags, env           []string
}

func newStudy(t *testing.T, options ...string) *study {
	t.Helper()
	programtest.Need(t, "bash")
	s := &study{t: t, dir: filepath.Join(t.TempDir(), awkward), experiment: awkward + ".toml"}
	s.job = filepath.Join(s.dir, "job "+awkward)
	s.flags = []string{"--title", awkward, "--solver", "stalling", "--solver", "$x 'y'=prob", "-n", "1000", "--audit"}
	for _, setting := range os.Environ() { // nothing may lead to the user's own cluster
		if !strings.HasPrefix(setting, "SLURM") && !strings.HasPrefix(setting, "SBATCH") && !strings.HasPrefix(setting, "SCANCEL") {
			s.env = append(s.env, setting)
		}
	}
	require.NoError(t, os.Mkdir(s.dir, 0o777))
	s.edit("boards = [1]\nclock = 0\nseed = 7\n")
	s.must("sweeplab", append(s.slurmArgs(), options...)...)
	return s
}

func (s *study) slurmArgs() []string {
	return append([]string{"slurm", s.experiment, "--shards", "3", "-o", filepath.Base(s.job)}, s.flags...)
}

func (s *study) edit(text string) {
	require.NoError(s.t, os.WriteFile(filepath.Join(s.dir, s.experiment), []byte(text), 0o666))
}

func (s *study) try(program string, args ...string) (string, error) {
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env = s.dir, s.env
	output, err := cmd.CombinedOutput()
	return string(output), err
}

func (s *study) must(program string, args ...string) string {
	s.t.Helper()
	output, err := s.try(program, args...)
	require.NoError(s.t, err, output)
	return output
}

// read returns one of the job's files, or nothing if it is not there yet.
func (s *study) read(name string) string {
	text, _ := os.ReadFile(filepath.Join(s.job, name))
	return string(text)
}

func (s *study) assertMergedIsUnbroken() {
	s.t.Helper()
	s.must("sweeplab", append([]string{"run", s.experiment, "-o", "unbroken"}, s.flags...)...)
	unbroken, err := harness.Open(filepath.Join(s.dir, "unbroken"))
	require.NoError(s.t, err)
	merged, err := harness.Open(filepath.Join(s.job, "merged"))
	require.NoError(s.t, err)
	require.NoError(s.t, merged.Read(s.t.Context(), nil))
	assert.Equal(s.t, unbroken.Digest, merged.Digest)
	assert.Equal(s.t, unbroken.Plan, merged.Plan)
	assert.NoFileExists(s.t, filepath.Join(s.dir, "oops"))
}

func TestScriptsKeepUsersTextAndRefuseAnEditedExperiment(t *testing.T) {
	s := newStudy(t)
	array, merge := filepath.Join(s.job, "array.sbatch"), filepath.Join(s.job, "merge.sbatch")
	s.must("env", "SLURM_ARRAY_TASK_ID=1", "bash", array)
	s.must("env", "SLURM_ARRAY_TASK_ID=3", "bash", array)

	s.edit("boards = [1]\nclock = 0\nseed = 8\n")
	output, err := s.try("env", "SLURM_ARRAY_TASK_ID=2", "bash", array)
	require.Error(t, err)
	assert.Contains(t, output, s.experiment+" has changed since this job was written")
	output, err = s.try(merge)
	require.Error(t, err)
	assert.Contains(t, output, "missing of 3 shards: 2:")

	s.edit(s.read("submitted.toml"))
	s.must("env", "SLURM_ARRAY_TASK_ID=2", "bash", array)
	s.must(merge)
	s.assertMergedIsUnbroken()
}

func TestAnotherJobsFilesAreNeverOverwritten(t *testing.T) {
	s := newStudy(t)
	before := s.read("array.sbatch")
	s.must("sweeplab", s.slurmArgs()...)

	require.NoError(t, os.Remove(filepath.Join(s.job, "submitted.toml")))
	output, err := s.try("sweeplab", append(s.slurmArgs(), "-s", "9")...)
	require.Error(t, err)
	assert.Contains(t, output, "array.sbatch belongs to another job")
	assert.Equal(t, before, s.read("array.sbatch"))
	assert.Empty(t, s.read("submitted.toml"))
}

//go:build tools && unix

package cli_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
)

// testCluster returns the slurm.conf of the cluster that .ci/slurm has started.
func testCluster(t *testing.T) string {
	t.Helper()
	conf := os.Getenv("SWEEPLAB_TEST_SLURM")
	if conf == "" {
		programtest.Lack(t, "there is no test cluster: use .ci/slurm go test")
	}
	text, err := os.ReadFile(conf)
	require.NoError(t, err, "SWEEPLAB_TEST_SLURM names no test cluster: use .ci/slurm go test")
	require.Contains(t, string(text), "ClusterName=sweeplab-test\n")
	return conf
}

func (s *study) await(name, pattern string) {
	s.t.Helper()
	if !assert.Eventually(s.t, func() bool { return regexp.MustCompile(pattern).MatchString(s.read(name)) }, time.Minute, 20*time.Millisecond) {
		s.t.Fatalf("%s does not match %s: %s\n%s", name, pattern, s.read(name), s.must("scontrol", "show", "jobs"))
	}
}

func TestShardsOnSlurmWithOneTaskKilledAreTheUnbrokenRun(t *testing.T) {
	conf := testCluster(t)
	s := newStudy(t, "--time", "10", "--partition", "test", "--sbatch", `--comment="two words"`)
	s.env = append(s.env, "SLURM_CONF="+conf)
	submit := filepath.Join(s.job, "submit.sh")

	array := regexp.MustCompile(`as job (\d+)`).FindStringSubmatch(s.must("env", "STALL_TASK=2", submit))[1]
	t.Cleanup(func() { _, _ = s.try("scancel", array) }) // it is over already, unless the test failed
	s.await("shards/2/games.csv", `\nstalling,`)
	settings := s.must("scontrol", "show", "job", array+"_2")
	assert.Contains(t, settings, "TimeLimit=00:10:00")
	assert.Contains(t, settings, "Comment=two words")
	s.must("scancel", "--signal=KILL", "--full", array+"_2")
	s.await("logs/merge.log", "unfinished of 3 shards: 2:")
	kept := s.read("shards/2/games.csv")

	s.must(submit, "2")
	s.await("logs/merge.log", "Merged 2,000 games")
	assert.True(t, strings.HasPrefix(s.read("shards/2/games.csv"), kept))
	s.assertMergedIsUnbroken()
}

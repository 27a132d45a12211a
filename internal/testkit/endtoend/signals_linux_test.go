package endtoend

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// longPause is longer than the clock of the runs below.
const longPause = 700 * time.Millisecond

// A job is a referee's process, and the means to signal its bots.
type job struct{ pid int }

func (j job) signal(signal syscall.Signal) { _ = syscall.Kill(j.pid, signal) } // it may have finished

func (j job) signalBots(signal syscall.Signal) {
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", j.pid))
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			pid, _ := strconv.Atoi(child)
			job{pid}.signal(signal)
		}
	}
}

var accidents = []func(job){
	func(j job) { // Ctrl-Z, which does not reach the bots
		j.signal(syscall.SIGSTOP)
		time.Sleep(longPause)
		j.signal(syscall.SIGCONT)
	},
	func(j job) { // a suspended job
		j.signal(syscall.SIGSTOP)
		j.signalBots(syscall.SIGSTOP)
		time.Sleep(longPause)
		j.signalBots(syscall.SIGCONT)
		j.signal(syscall.SIGCONT)
	},
	func(j job) { // the end of a job's time
		j.signalBots(syscall.SIGTERM)
		time.Sleep(30 * time.Millisecond)
		j.signal(syscall.SIGTERM)
	},
	func(j job) { // a cancelled job
		j.signalBots(syscall.SIGKILL)
		time.Sleep(30 * time.Millisecond)
		j.signal(syscall.SIGKILL)
	},
	func(j job) { j.signal(syscall.SIGKILL) },
}

func TestARunStoppedTerminatedAndKilledHasTheDigestOfAnUnbrokenOne(t *testing.T) {
	for name, solver := range map[string]string{"built-in": "search:effort=1", "bot": "exec:guessbot"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			args := []string{"run", "--board", "4", "-t", "0.6", "-j", "2", "--solver", solver, "-o"}
			dir, random := t.TempDir(), rand.New(rand.NewPCG(5, 6))
			size := func() int64 {
				info, err := os.Stat(filepath.Join(dir, "games.csv"))
				if err != nil {
					return 0
				}
				return info.Size()
			}
			awaitRows := func() {
				before := max(size(), 200)
				require.Eventually(t, func() bool { return size() > before }, time.Minute, time.Millisecond)
				time.Sleep(time.Duration(random.Int64N(int64(20 * time.Millisecond))))
			}
			// The plan is too large to finish, so that every accident hits a run in progress.
			for _, i := range random.Perm(len(accidents)) {
				cmd := exec.CommandContext(t.Context(), "sweeplab", append(args, dir, "-n", "1000000")...)
				require.NoError(t, cmd.Start())
				awaitRows()
				if accidents[i](job{cmd.Process.Pid}); i < 2 {
					awaitRows()
					awaitRows()
					require.NoError(t, cmd.Process.Kill())
				}
				require.Error(t, cmd.Wait())
			}
			// Now it is cut down to a few more games than it has.
			games := strconv.Itoa(strings.Count(readFile(t, filepath.Join(dir, "games.csv")), "\n") + 10)
			manifest := filepath.Join(dir, "run.json")
			require.NoError(t, os.WriteFile(manifest, []byte(strings.ReplaceAll(readFile(t, manifest), "1000000", games)), 0o666))

			unbroken := t.TempDir()
			output(t, "", "", "sweeplab", append(args, dir, "-n", games)...)
			output(t, "", "", "sweeplab", append(args, unbroken, "-n", games)...)
			require.Equal(t, digestOf(t, unbroken), digestOf(t, dir))
		})
	}
}

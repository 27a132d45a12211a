package bot_test

import (
	"os"
	"os/exec"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
	"github.com/sweeplab/sweeplab/solver/bot"
)

const busyClock = 400 * time.Millisecond

// The bots and the other programs of these tests share one core, however many the machine has.
func init() {
	if len(os.Args) < 3 || os.Args[1] != "as-worker" {
		return
	}
	runtime.LockOSThread()
	think := map[string]func(){
		"half":  func() { useOneCore(busyClock / 2) },
		"child": func() { _ = exec.Command(testBinary(), "as-worker", "once").Run() },
		"over":  func() { useOneCore(busyClock * 2) },
		"sleep": func() { time.Sleep(busyClock * 2) },
		"spin":  func() { useOneCore(time.Minute) },
		"eight": func() {
			runtime.GOMAXPROCS(8)
			for range 7 {
				go spin()
			}
			spin()
		},
	}
	switch os.Args[2] {
	case "once":
		useOneCore(busyClock / 2)
	case "load":
		useOneCore(time.Minute)
	default:
		(&fakeBot{think: think[os.Args[2]]}).serve()
	}
	os.Exit(0)
}

func spin() {
	for began := time.Now(); time.Since(began) < time.Minute; {
		continue
	}
}

// useOneCore computes for so much processor time, on the first core that this program may use.
func useOneCore(length time.Duration) {
	var allowed, first unix.CPUSet
	_ = unix.SchedGetaffinity(0, &allowed)
	core := 0
	for !allowed.IsSet(core) {
		core++
	}
	first.Set(core)
	_ = unix.SchedSetaffinity(0, &first)
	used := func() time.Duration {
		var now unix.Timespec
		_ = unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &now)
		return time.Duration(now.Nano())
	}
	for end := used() + length; used() < end; {
		continue
	}
}

func playThinker(t *testing.T, act string, games int64, workers int) []gameRow {
	t.Helper()
	plan := planOf(games, execStrategy(t, testBinary()+" as-worker "+act, bot.Options{}))
	plan.Clock = busyClock
	got, err := playColumns(t.Context(), plan, workers)
	require.NoError(t, err)
	return got[0].rows
}

func quietRows(t *testing.T, games int64) []gameRow {
	t.Helper()
	got, err := playColumns(t.Context(), planOf(games, execStrategy(t, fakeBotCommand("good"), bot.Options{})), 1)
	require.NoError(t, err)
	return got[0].rows
}

func TestFourWorkersACoreCauseNoTimeout(t *testing.T) {
	programtest.Waits(t)
	assert.Equal(t, quietRows(t, 4), playThinker(t, "half", 4, 4))
}

func TestOtherProgramsCauseNoTimeoutAndExcuseNone(t *testing.T) {
	programtest.Waits(t)
	for range 2 {
		load := exec.CommandContext(t.Context(), testBinary(), "as-worker", "load")
		require.NoError(t, load.Start())
		t.Cleanup(func() { _ = load.Wait() })
	}
	for _, act := range programtest.Size([]string{"half"}, []string{"half", "child"}) {
		assert.Equal(t, quietRows(t, 1), playThinker(t, act, 1, 1), act)
	}
	for _, act := range programtest.Size([]string{"sleep"}, []string{"over", "sleep"}) {
		assert.Equal(t, []gameRow{{outcome: board.Timeout}}, playThinker(t, act, 1, 1), act)
	}
}

func TestABotThatSpinsTimesOut(t *testing.T) {
	programtest.Waits(t)
	for _, act := range programtest.Size([]string{"spin"}, []string{"spin", "eight"}) {
		assert.Equal(t, []gameRow{{outcome: board.Timeout}}, playThinker(t, act, 1, 1), act)
	}
}

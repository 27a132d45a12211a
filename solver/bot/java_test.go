//go:build tools

package bot_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/testkit/boardtest"
	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
	"github.com/sweeplab/sweeplab/solver/bot"
)

const javaRandomEngine = "s12345678.Stroj_Nakljucko"

func playJava(t testing.TB, class, path string, options bot.Options, games int64, workers int, boards ...board.Board) (records []harness.Record, err error) {
	t.Helper()
	strategy, err := bot.Java(class, path, options)
	if err != nil {
		return nil, err
	}
	plan := harness.Plan{Boards: boards, Entrants: []harness.Entrant{{Strategy: strategy}}, Games: games, Seed: 1, Clock: time.Minute}
	_, err = harness.Run(t.Context(), plan, harness.Options{Workers: workers, Watch: func(batch []harness.Record) error {
		records = append(records, batch...)
		return nil
	}})
	return records, err
}

// TestJava's parts share a cache, so that the bridge is compiled once.
func TestJava(t *testing.T) {
	programtest.NeedAwkwardJDK(t)
	t.Run("a fault costs one game", javaFaultsCostOneGame) // alone, as it sets a variable

	var parts sync.WaitGroup // t.Parallel is refused after t.Setenv
	for name, part := range map[string]func(*testing.T){
		"the random engine plays as under the original referee": javaRandomEnginePlays,
		"skupno is the contest's":                               javaSkupnoIsTheContests,
		"a late entry is told of its timeout":                   javaLateEntryIsTold,
		"compiled classes play, and unfit ones stop the run":    javaClassesPlay,
		"the starter wins games":                                javaStarterWins,
	} {
		parts.Go(func() { t.Run(name, part) })
	}
	parts.Wait()
	t.Run("without a JDK", func(t *testing.T) {
		t.Setenv("PATH", t.TempDir())
		_, err := playJava(t, javaRandomEngine, "testdata", bot.Options{}, 1, 1, board.Presets()[0])
		assert.ErrorContains(t, err, "no JDK on the PATH")
	})
}

func TestJavaThreadsOfEveryKindEndWithTheirGame(t *testing.T) {
	programtest.NeedVirtualThreads(t)
	deeds := []struct {
		code string
		left bool
	}{
		{"Thread.startVirtualThread(() -> {}).join();", false},
		{"try (var pool = Executors.newVirtualThreadPerTaskExecutor()) { pool.execute(() -> {}); }", false},
		{"java.util.stream.IntStream.range(0, 9999).parallel().sum();", false},
		{"Thread.startVirtualThread(() -> { while (true) {} });", true},
		{"Thread.startVirtualThread(sleep);", true},
		{"Executors.newVirtualThreadPerTaskExecutor().execute(sleep);", true},
		{"Thread.startVirtualThread(() -> new Thread(sleep).start()).join();", true},
		{"ForkJoinPool.commonPool().execute(sleep);", true},
		{"new ForkJoinPool().execute(sleep);", true},
		{"", false},
	}
	var cases strings.Builder
	var boards []board.Board
	for i, deed := range deeds {
		fmt.Fprintf(&cases, "case %d -> { %s }\n", 10+i, deed.code)
		b, err := board.New(board.Size{Height: 9, Width: 9, Mines: 10 + i}, board.Start{})
		require.NoError(t, err)
		boards = append(boards, b)
	}
	dir := programtest.Files{"Stroj_Threads.java": `package s1; import skupno.*; import java.util.concurrent.*;
public class Stroj_Threads implements Stroj {
	Runnable sleep = () -> { while (true) java.util.concurrent.locks.LockSupport.park(); };
	public void zacetek(int h, int w, int mines) {
		System.out.println("pid " + ProcessHandle.current().pid());
		try { switch (mines) {` + cases.String() + `} } catch (InterruptedException e) {}
	}
	public Polje izberi(int[][] s, long left) { return new Polje(4, 4); }
	public void konecIgre(boolean[][] m, int code, int opened) {}
}`}.Folder(t)

	var log strings.Builder
	records, err := playJava(t, "s1.Stroj_Threads", dir, bot.Options{Stderr: &log}, 1, 1, boards...)
	require.NoError(t, err)
	pids := regexp.MustCompile(`pid \d+`).FindAllString(log.String(), -1)
	require.Len(t, pids, len(deeds))
	for i, deed := range deeds[:len(deeds)-1] {
		assert.Equal(t, deed.left, pids[i] != pids[i+1], "a new JVM after %s", deed.code)
		assert.Equal(t, deed.left, strings.Contains(fmt.Sprint(records[i].Fault), "left threads running"), deed.code)
	}
}

func javaStarterWins(t *testing.T) {
	records, err := playJava(t, "starter.Stroj_Starter", "examples/java", bot.Options{Dir: "../.."}, 20, 1, board.Presets()[0])
	require.NoError(t, err)
	assert.True(t, slices.ContainsFunc(records, func(r harness.Record) bool { return r.Outcome == board.Win }))
	assert.False(t, slices.ContainsFunc(records, func(r harness.Record) bool { return r.Outcome.Forfeit() }))
}

func javaRandomEnginePlays(t *testing.T) {
	want, err := os.ReadFile("../builtin/testdata/referee-random-engine.csv")
	require.NoError(t, err)
	source, err := os.ReadFile("testdata/s12345678/Stroj_Nakljucko.java")
	require.NoError(t, err)
	handedIn := programtest.Files{
		`naloga\s12345678\Stroj_Nakljucko.java`:  "/* Naklju\xe8ko, in windows-1250: \x9a\x9e\xe8*/\r\n" + string(source),
		`naloga\s12345678\Stroj_Nakljucko.class`: "stale",
		`naloga\skupno\Polje.java`:               "package skupno; public class Polje {}",
	}.Zip(t)

	records, err := playJava(t, javaRandomEngine, handedIn, bot.Options{}, 100, 2, board.Presets()...)
	require.NoError(t, err)
	rows := "board,seed,outcome,opened,moves\n"
	for _, r := range records {
		rows += fmt.Sprintf("%d,%d,%v,%d,%d\n", r.Board+1, r.Seed, r.Outcome, r.Opened, r.Moves)
	}
	assert.Equal(t, string(want), rows)
}

func javaSkupnoIsTheContests(t *testing.T) {
	var log strings.Builder
	records, err := playJava(t, "hashed.Stroj_Hashed", "testdata", bot.Options{Stderr: &log}, 3, 1, board.Presets()[0])
	require.NoError(t, err)
	opened := make(map[int64]int)
	for _, r := range records {
		opened[r.Seed] = r.Opened
	}
	assert.Equal(t, map[int64]int{1: 56, 5: 53, 9: 47}, opened, "as under the original referee")
	assert.Contains(t, log.String(), "MINA of ZMAGA MINA NEVELJAVNO_POLJE ZE_ODPRTO_POLJE PREKORACITEV_CASA")

	entry, err := bot.Java("hashed.Stroj_Hashed", "testdata", bot.Options{})
	require.NoError(t, err)
	assert.Greater(t, entry.Revision, 1, "under revision 1 it opened other cells")
}

func javaLateEntryIsTold(t *testing.T) {
	const source = `package s1; import skupno.*;
public class Stroj_Late implements Stroj {
	int mines;
	public void zacetek(int h, int w, int m) { mines = m; }
	public Polje izberi(int[][] s, long left) {
		try { Thread.sleep(mines == 10 ? left + 50 : 600_000); } catch (InterruptedException e) {}
		return new Polje(4, 4);
	}
	public void konecIgre(boolean[][] m, int code, int opened) { System.out.println(Konstante.OPIS[code] + " " + opened); }
}`
	dir := programtest.Files{"Stroj_Late.java": source}.Folder(t)
	for preset, told := range []bool{true, false} { // on the second it never returns
		var log strings.Builder
		strategy, err := bot.Java("s1.Stroj_Late", dir, bot.Options{Stderr: &log})
		require.NoError(t, err)
		b := board.Presets()[preset]
		record, err := harness.Play(t.Context(), harness.Match{
			Entrant: harness.Entrant{Strategy: strategy}, Layout: boardtest.Deal(b, 1), Start: b.Start(), Seed: 1, Clock: 50 * time.Millisecond,
		})
		require.NoError(t, err)
		assert.Equal(t, board.Timeout, record.Outcome)
		assert.Equal(t, told, strings.Contains(log.String(), "PREKORACITEV_CASA 0"))
	}
}

func javaFaultsCostOneGame(t *testing.T) {
	moods := []struct {
		outcome board.Outcome
		fault   string
	}{ // from 30 mines on
		{board.Reopened, ""},
		{board.Crash, `^java.lang.IllegalStateException: two lines at moody.Stroj_Moody.zacetek\(Stroj_Moody.java:\d+\)$`},
		{board.Invalid, ""},
		{board.Crash, "^java.lang.ArrayIndexOutOfBoundsException"},
		{board.Crash, "NumberFormatException.*<clinit>"},
		{board.Reopened, ""}, // closes its output
		{board.Reopened, "too late at moody.Stroj_Moody.konecIgre"},
		{board.Crash, "exit status 0"},
		{board.Crash, "^java.lang.StackOverflowError"},
		{board.Crash, "^java.lang.OutOfMemoryError"},
		{board.Reopened, "left threads running"},
		{board.Reopened, ""},
	}
	boards := make([]board.Board, len(moods))
	for i := range boards {
		var err error
		boards[i], err = board.New(board.Size{Height: 9, Width: 11, Mines: 30 + i}, board.Start{})
		require.NoError(t, err)
	}
	t.Setenv("_JAVA_OPTIONS", "-Xmx32m") // quick to fill
	var log strings.Builder
	records, err := playJava(t, "moody.Stroj_Moody", "testdata/moody", bot.Options{Stderr: &log}, 1, 1, boards...)
	require.NoError(t, err)
	for i, want := range moods {
		r := records[i]
		assert.Equal(t, want.outcome, r.Outcome, "%d mines: %v", 30+i, r.Fault)
		assert.Equal(t, i != 1, r.Opened > 0, "%d mines: it keeps what it opened", 30+i)
		if want.fault == "" {
			assert.NoError(t, r.Fault)
		} else {
			assert.Regexp(t, want.fault, fmt.Sprint(r.Fault))
		}
	}

	pids := regexp.MustCompile(`pid \d+`).FindAllString(log.String(), -1)
	require.Len(t, pids, len(moods))
	assert.Equal(t, pids[0], pids[7], "an exception costs no JVM")
	assert.Len(t, slices.Compact(pids), 5, "an exit, the JVM's errors and threads each cost one")

	layout := ""
	for cell := range boards[0].Size().Cells() {
		layout += map[bool]string{true: "+", false: "-"}[boardtest.Deal(boards[0], records[0].Seed).Mine(cell)]
	}
	assert.Contains(t, log.String(), fmt.Sprintf("end true %d %s", records[0].Opened, layout))
}

func javaClassesPlay(t *testing.T) {
	const random = " extends s12345678.Stroj_Nakljucko "
	dir := programtest.Files{
		"Plain.java":     "package s12345678; public class Plain {}",
		"Hidden.java":    "package s12345678; class Hidden" + random + "{}",
		"Private.java":   "package s12345678; public class Private" + random + "{ private Private() {} }",
		"Stillborn.java": "package s12345678; public class Stillborn" + random + "{ public Stillborn() { throw new Error(\"unborn\"); } }",
		"Static.java":    "package s12345678; public class Static" + random + "{ static int n = Integer.parseInt(\"static\"); }",
	}.Folder(t)
	sources, _ := filepath.Glob(filepath.Join(dir, "*.java"))
	classes := t.TempDir()
	args := []string{"-J-XX:TieredStopAtLevel=1", "-d", classes, "-sourcepath", "../../internal/bots/jdk/minesweeper" + string(os.PathListSeparator) + "testdata"}
	text, err := exec.CommandContext(t.Context(), "javac", append(args, sources...)...).CombinedOutput()
	require.NoError(t, err, "%s", text)

	for _, path := range []string{"", "s12345678"} {
		records, err := playJava(t, javaRandomEngine, path, bot.Options{Dir: classes}, 1, 1, board.Presets()[0])
		require.NoError(t, err)
		assert.Equal(t, 51, records[0].Opened, "the original referee's first game")
	}
	for class, fault := range map[string]string{"Stillborn": "java.lang.Error: unborn", "Static": "NumberFormatException"} {
		records, err := playJava(t, "s12345678."+class, classes, bot.Options{}, 2, 1, board.Presets()[0])
		require.NoError(t, err)
		assert.Equal(t, board.Crash, records[1].Outcome)
		assert.ErrorContains(t, records[1].Fault, fault)
	}
	for class, reason := range map[string]string{
		"Plain": "class s12345678.Plain is no skupno.Stroj", "Hidden": "declare it public",
		"Private": "has no public constructor", "Absent": "no class s12345678.Absent",
	} {
		_, err := playJava(t, "s12345678."+class, classes, bot.Options{}, 1, 1, board.Presets()[0])
		assert.ErrorContains(t, err, reason)
	}
}

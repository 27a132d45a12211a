//go:build tools

package check

import (
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/bots/jdk"
	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
	"github.com/sweeplab/sweeplab/solver/bot"
)

// entry opens the centre and then the first closed cell, and runs a statement in konecIgre.
func entry(atEnd string) string {
	return `package s1; import skupno.*;
public class Stroj_A implements Stroj {
	public void zacetek(int h, int w, int m) {}
	public Polje izberi(int[][] s, long t) {
		int w = s[0].length, i = 0;
		if (s[s.length / 2][w / 2] < 0) return new Polje(s.length / 2, w / 2);
		while (s[i / w][i % w] >= 0) i++;
		return new Polje(i / w, i % w);
	}
	public void konecIgre(boolean[][] m, int code, int opened) { ` + atEnd + ` }
}`
}

func TestJavaEntries(t *testing.T) {
	programtest.NeedCachedJDK(t)
	check := func(t *testing.T, dir string) (Report, error) {
		strategy, err := bot.Java("s1.Stroj_A", dir, bot.Options{})
		require.NoError(t, err)
		return Run(t.Context(), harness.Entrant{Strategy: strategy}, generous)
	}

	sources := programtest.Files{
		"Stroj_A.java":   entry("System.out.println(Konstante.EXTRA);"),
		"Konstante.java": "package skupno; public class Konstante { public static String EXTRA; }",
	}.Folder(t)
	classes := t.TempDir()
	text, err := exec.CommandContext(t.Context(), "javac", "-J-XX:TieredStopAtLevel=1", "-d", classes, "-sourcepath", "../../bots/jdk/minesweeper",
		filepath.Join(sources, "Stroj_A.java"), filepath.Join(sources, "Konstante.java")).CombinedOutput()
	require.NoError(t, err, "%s", text)
	onWin := programtest.Files{"Stroj_A.java": entry(`if (code == Konstante.ZMAGA) throw new Error("won");`)}.Folder(t)

	var cases sync.WaitGroup // t.Parallel is refused after t.Setenv
	for _, c := range []struct{ dir, title, text, remedy string }{
		{classes, titleAfterGame, "NoSuchFieldError", remedyLinkage},
		{onWin, titleAfterGame, "won at s1.Stroj_A.konecIgre", "To see the game again"},
		{sources, titleStart, "variable EXTRA", "implements skupno.Stroj"},
	} {
		cases.Go(func() {
			t.Run(c.text, func(t *testing.T) {
				report, err := check(t, c.dir)
				require.NoError(t, err)
				assertFinding(t, report, c.title, c.text)
				assert.Contains(t, report.Findings[0].Remedy, c.remedy)
			})
		})
	}
	cases.Wait()

	t.Setenv("_JAVA_OPTIONS", "-Xmx1k")
	_, err = check(t, onWin)
	assert.ErrorIs(t, err, jdk.ErrMachine, "a JVM that cannot start is no finding")
}

//go:build tools

package contest

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/bots/jdk"
	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
)

// engine returns the source of a class that answers every turn with the same expression.
func engine(pkg, name, answer, members string) string {
	return "package " + pkg + "; import skupno.*; import java.util.*;\npublic class " + name + ` implements Stroj {
	public void zacetek(int h, int w, int m) {}
	public Polje izberi(int[][] s, long t) { return ` + answer + `; }
	public void konecIgre(boolean[][] m, int c, int o) {}
	` + members + "}"
}

const (
	innocent = `enum Colour { RED } record Pair(int a, String b) {}
	String fine(Colour c, Object o) throws Exception {
		System.out.println("forName " + new Pair(1, "java/lang/Thread") + o.getClass().getSimpleName());
		new java.io.PrintWriter(System.out).print(java.nio.charset.Charset.forName("UTF-8"));
		assert java.util.concurrent.ThreadLocalRandom.current().nextInt(2) < Runtime.getRuntime().freeMemory();
		switch (c) { case RED: return List.of(1).stream().map(n -> n + "!").map(String::trim).toList() + ""; }
		return new ThreadLocal<String>().get();
	}`
	guilty = `void never() throws Exception {
		new Thread().start(); List.of().parallelStream(); Runtime.getRuntime().exec("x");
		new java.io.PrintWriter("x"); java.nio.file.Files.readString(null); Class.forName("x").getMethods();
	}`
)

func TestContest(t *testing.T) {
	programtest.NeedJDK(t)
	const class = "Stroj_Naključko"
	dir := programtest.Files{
		"centre.zip":                 programtest.Files{"s1/" + class + ".java": engine("s1", class, "new Polje(s.length/2, s[0].length/2)", innocent)}.Zipped(t),
		"=1+1/s1/" + class + ".java": engine("s1", class, "null", guilty),
		"broken/upload.zip":          programtest.Files{"s3/Stroj_B.java": engine("s3", "Stroj_B", "missing", "")}.Zipped(t),
		"s4/Stroj_C.java":            "package s4; public class Stroj_C {}",
		"late.rar":                   "Rar!",
		".DS_Store":                  "",
		"run/games.csv":              "",
	}.Folder(t)
	entries, err := Find(dir, filepath.Join(dir, "run"))
	require.NoError(t, err)
	require.NoError(t, Build(t.Context(), entries, func() {}))
	plan := harness.Plan{Boards: board.Presets(), Entrants: Entrants(entries), Games: 2, Seed: 1}
	totals := make([]float64, len(plan.Entrants))
	summary, err := harness.Run(t.Context(), plan, harness.Options{Watch: func(records []harness.Record) error {
		for _, r := range records {
			b := plan.Boards[r.Board]
			totals[r.Entrant] += float64(b.Weight()*r.Opened) / float64(b.Size().SafeCells())
		}
		return nil
	}})
	require.NoError(t, err)
	results := Judge(entries, plan, summary)

	require.Len(t, results.Ranking, 3)
	random, centre, idle := results.Ranking[0], results.Ranking[1], results.Ranking[2]
	assert.Equal(t, "random", random.Solver)
	assert.InDelta(t, totals[0], random.Total, 1e-9)
	assert.Equal(t, "s1."+class+" (centre.zip)", centre.Solver)
	assert.InDelta(t, totals[2], centre.Total, 1e-9)
	assert.Positive(t, centre.Total)
	assert.Empty(t, centre.Flags)
	assert.Equal(t, []string{
		"threads: java.lang.Thread, java.util.List.parallelStream",
		"processes: java.lang.Process",
		"files: java.io.PrintWriter(String), java.nio.file.Files, java.nio.file.Path",
		"reflection: java.lang.Class.forName, java.lang.reflect.Method",
	}, idle.Flags)
	assert.EqualValues(t, 8, idle.Forfeits)
	assert.Equal(t, []Failure{
		{"s3.Stroj_B", "broken", filepath.FromSlash("s3/Stroj_B.java:4: cannot find symbol: variable missing"), []string{}},
		{"", "late.rar", "zip: not a valid zip file: give a folder, or pack it again as a ZIP", []string{}},
		{"s4.Stroj_C", "s4", "class s4.Stroj_C is no skupno.Stroj: implement that interface", []string{}},
	}, results.Failed)

	// The bridge is in the cache by now, so only the entries meet this fault.
	entries, err = Find(programtest.Files{"s5/Stroj_D.java": engine("s5", "Stroj_D", "null", "")}.Folder(t), "")
	require.NoError(t, err)
	t.Setenv("JDK_JAVA_OPTIONS", "-XX:+NoSuchOption") // javac does not read it
	err = Build(t.Context(), entries, func() {})
	assert.ErrorIs(t, err, jdk.ErrMachine)
	assert.ErrorContains(t, err, "NoSuchOption")
}

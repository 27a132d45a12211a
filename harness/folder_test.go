package harness_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
)

func TestAnInterruptedRunPlaysOnlyItsMissingGames(t *testing.T) {
	plan, dir := gamble(500, "a", "b"), t.TempDir()
	kept := interrupt(t, dir, plan, 50)
	kept = interrupt(t, dir, plan, kept+50)
	assert.Equal(t, plan.Rows()-kept, playInto(t, dir, plan))
	assertSameRun(t, finished(t, plan), dir)

	before := contents(t, dir)
	assert.Zero(t, playInto(t, dir, plan))
	assert.Equal(t, before, contents(t, dir))
}

func TestAFileTornAtAnyByteLosesOnlyItsTornRow(t *testing.T) {
	t.Parallel()
	for _, audit := range []bool{false, true} {
		plan := gamble(1, `ž,"q"`)
		plan.Audit = audit
		unbroken, dir := finished(t, plan), t.TempDir()
		rows := readFile(t, unbroken, "games.csv")
		unsealed := replacing(readDigest(t, unbroken), "")(readFile(t, unbroken, "run.json"))
		for size := 0; size < len(rows); size += programtest.Size(5, 1) {
			require.NoError(t, os.WriteFile(filepath.Join(dir, "run.json"), []byte(unsealed), 0o666))
			require.NoError(t, os.WriteFile(filepath.Join(dir, "games.csv"), []byte(rows[:size]), 0o666))
			whole := max(0, strings.Count(rows[:size], "\n")-1)
			records, err := readBack(t, dir)
			require.NoError(t, err, "%q", rows[:size])
			require.Len(t, records, whole, "%q", rows[:size])
			if audit && whole == 1 || size%25 == 0 { // a run waits for the disk, so not every size gets one
				require.Equal(t, plan.Rows()-int64(whole), playInto(t, dir, plan), "%q", rows[:size])
				assertSameRun(t, unbroken, dir)
			}
		}
	}
}

func TestExtendingAHardLinkedCopyLeavesTheOriginal(t *testing.T) {
	original, twin := finished(t, gamble(5, "a")), t.TempDir()
	before := contents(t, original)
	for name := range before {
		require.NoError(t, os.Link(filepath.Join(original, name), filepath.Join(twin, name)))
	}
	playInto(t, twin, gamble(9, "a"))
	assert.Equal(t, before, contents(t, original))
	assertSameRun(t, finished(t, gamble(9, "a")), twin)
}

func TestZerosLeftByAPowerCutAreATornRow(t *testing.T) {
	plan, dir := gamble(500, "a"), t.TempDir()
	kept := interrupt(t, dir, plan, 20)
	rewrite(t, dir, "games.csv", func(text string) string { return text + "a,1" + strings.Repeat("\x00", 1<<16) })
	assert.Equal(t, plan.Rows()-kept, playInto(t, dir, plan))
	assertSameRun(t, finished(t, plan), dir)
}

func TestAFinishedRunThatLostRowsSaysSoAndReplaysThem(t *testing.T) {
	plan := gamble(500, "a")
	unbroken := finished(t, plan)
	for _, torn := range []int{0, 5} {
		dir := copyOf(t, unbroken)
		rewrite(t, dir, "games.csv", func(text string) string {
			lines := strings.SplitAfter(text, "\n")
			return strings.Join(lines[:8], "") + lines[8][:torn]
		})
		_, err := readBack(t, dir)
		require.ErrorContains(t, err, "damaged: it has 7 of its 1000 rows")
		kept := interrupt(t, dir, plan, 20)
		assert.Equal(t, plan.Rows()-kept, playInto(t, dir, plan))
		assertSameRun(t, unbroken, dir)
	}
}

func TestAnyOtherChangeOfPlanIsRefusedByName(t *testing.T) {
	whole, part := finished(t, gamble(500, "a", "b")), t.TempDir()
	interrupt(t, part, gamble(500, "a", "b"), 10)
	for message, change := range map[string]func(*harness.Plan){
		"its seed is 1, not 2":                 func(p *harness.Plan) { p.Seed = 2 },
		"its clock is 0 s, not 1.5 s":          func(p *harness.Plan) { p.Clock = 1500 * time.Millisecond },
		"its audit is off, not on":             func(p *harness.Plan) { p.Audit = true },
		"it is a whole run, not shard 1/2":     func(p *harness.Plan) { p.Shard = harness.Shard{Index: 1, Count: 2} },
		"500 games a board, more than 499":     func(p *harness.Plan) { p.Games-- },
		"its boards are [1; 2], not [1; 2; 3]": func(p *harness.Plan) { p.Boards = board.Presets()[:3] },
		"not [1; 2 with start none]":           func(p *harness.Plan) { p.Boards[1] = parse(t, "2", board.Start{Rule: board.None}) },
		"solver b, which is now left out":      func(p *harness.Plan) { p.Entrants = gamblers("a", "c") },
		"solver a before b, not after":         func(p *harness.Plan) { p.Entrants = gamblers("b", "a") },
		"its solver b is gambler, not stub":    func(p *harness.Plan) { p.Entrants[1] = steady("b") },
		"its solver b has revision 1, not 2":   func(p *harness.Plan) { p.Entrants[1].Strategy.Revision = 2 },
		"its solver a has mood=0, not mood=3":  func(p *harness.Plan) { p.Entrants[0].Settings = map[string]string{"mood": "3"} },
		"a has mood=0, not no such setting":    func(p *harness.Plan) { p.Entrants[0].Strategy.Params = nil },
	} {
		plan := gamble(500, "a", "b")
		change(&plan)
		assertRefused(t, whole, plan, message)
		assertRefused(t, part, plan, message)
	}
}

func TestTitleBaselineAndSpeltOutDefaultsAreNoChangeOfPlan(t *testing.T) {
	plan := gamble(5, "a", "b")
	dir := finished(t, plan)
	plan.Title, plan.Baseline, plan.Entrants[0].Settings = "New", "b", map[string]string{"mood": "0"}
	assert.Zero(t, playInto(t, dir, plan))
	assertSameRun(t, finished(t, plan), dir)
}

func TestARunWithoutRowsGivesWayToAnotherPlan(t *testing.T) {
	audited := gamble(1, "old")
	audited.Audit = true
	dir := finished(t, audited)
	rewrite(t, dir, "run.json", replacing(readDigest(t, dir), ""))
	rewrite(t, dir, "games.csv", func(text string) string { return strings.SplitAfter(text, "\n")[0] })
	playInto(t, dir, gamble(3, "new"))
	assertSameRun(t, finished(t, gamble(3, "new")), dir)
}

func TestASecondWriterIsRefused(t *testing.T) {
	plan, dir := gamble(20, "a"), t.TempDir()
	var second error
	_, err := harness.Run(t.Context(), plan, harness.Options{Dir: dir, Watch: func([]harness.Record) error {
		_, second = harness.Run(t.Context(), plan, harness.Options{Dir: dir})
		return nil
	}})
	require.NoError(t, err)
	require.ErrorContains(t, second, "another run is writing to "+dir)
	assertSameRun(t, finished(t, plan), dir)
}

func TestANewerFormatIsRefusedUntouched(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "run.json"), []byte(`{"plan": [], "format": 3, "sweeplab": "v9.0.0"}`), 0o666))
	assertRefused(t, dir, gamble(1, "a"), "has format 3, and this sweeplab reads up to 2: install a newer one (it was written by v9.0.0)")
	assert.NoFileExists(t, filepath.Join(dir, ".lock"))
}

func TestDamageIsNamedWithItsPlace(t *testing.T) {
	plan := gamble(5, "a")
	unbroken := finished(t, plan)
	for message, damage := range map[string]func(string) string{
		"run.json:1: damaged: unexpected end":                      func(string) string { return "" },
		"run.json:2: damaged: invalid character '<'":               replacing("\n", "\n<<<<<<< HEAD\n"),
		"run.json:27: damaged: plan.games cannot be a JSON string": replacing(`"games": 5`, `"games": "5"`),
		"run.json: damaged: it names no format":                    replacing("format", "form"),
		"run.json: damaged: cannot play -5 games":                  replacing(`"games": 5`, `"games": -5`),

		"games.csv:1: damaged: its lines end in CR":                                                                   strings.NewReplacer("\n", "\r").Replace,
		"games.csv:1: damaged: the header has 12 columns, not 11":                                                     setField(1, 10, "cells,notes"),
		`games.csv:1: damaged: column 1 is called "solver;board`:                                                      func(text string) string { return strings.ReplaceAll(text, ",", ";") },
		`games.csv:3: damaged: the seed is "2E+00", not 2`:                                                            setField(3, 3, "2E+00"),
		`games.csv:4: damaged: the row begins "b,1,contest,5", but should be that of solver a on board 1 with seed 5`: setField(4, 0, "b"),
		`games.csv:5: damaged: moves is "-1"`:                                                                         setField(5, 6, "-1"),
		`games.csv:6: damaged: moves is "x"`:                                                                          func(text string) string { return replacing("\n", "\n\n")(setField(5, 6, "x")(text)) },
		"games.csv:3: damaged: the outcome win does not go with":                                                      setField(3, 4, "win"),
		"games.csv:7: damaged: the row has 12 fields, not 11":                                                         setField(7, 8, "0,0"),
		`games.csv:8: damaged: cells is "4,5", not a list of cells`:                                                   setField(8, 10, `"4,5"`),
		"games.csv:12: damaged: the plan has only 10 rows":                                                            func(text string) string { return text + "a\n" },
		"games.csv: damaged: the rows do not have the digest":                                                         setField(3, 6, "30"),
		// This quote swallows the rest of the file, which must not pass for a torn row.
		`games.csv:3: damaged: extraneous or missing "`: func(text string) string { return strings.TrimSpace(setField(3, 0, `"a`)(text)) },
	} {
		dir := copyOf(t, unbroken)
		name, _, _ := strings.Cut(message, ":")
		rewrite(t, dir, name, damage)
		_, err := readBack(t, dir)
		require.ErrorContains(t, err, filepath.Join(dir, name)+strings.TrimPrefix(message, name))
		assertRefused(t, dir, plan, message)
	}
}

func TestRowsResavedByOtherProgramsReadAndExtendAlike(t *testing.T) {
	unbroken, larger := finished(t, gamble(5, "ž", "=1")), gamble(7, "ž", "=1")
	rewrite(t, unbroken, "run.json", replacing(`"cores": `, `"cores": 99`))
	want, err := readBack(t, unbroken)
	require.NoError(t, err)
	crlf := strings.NewReplacer("\n", "\r\n").Replace
	for name, resave := range map[string]func(string) string{
		"git":         crlf,
		"Excel":       func(text string) string { return "\ufeff" + crlf(text+",,,,,,,,\n") },
		"R":           func(text string) string { return regexp.MustCompile(`[^,\n]+`).ReplaceAllString(text, `"$0"`) },
		"editor":      strings.TrimSpace,
		"blank lines": func(text string) string { return text + "\n\n" },
		"PowerShell": func(text string) string {
			wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
			return wide
		},
	} {
		t.Run(name, func(t *testing.T) {
			dir := copyOf(t, unbroken)
			rewrite(t, dir, "games.csv", resave)
			rewrite(t, dir, "run.json", func(text string) string { return "\ufeff" + crlf(text) })
			records, err := readBack(t, dir)
			require.NoError(t, err)
			assert.Equal(t, want, records)

			same := copyOf(t, dir)
			assert.Zero(t, playInto(t, same, gamble(5, "ž", "=1")))
			assert.Equal(t, contents(t, unbroken), contents(t, same))
			assert.EqualValues(t, 2*2*2, playInto(t, dir, larger))
			assertSameRun(t, finished(t, larger), dir)
		})
	}
}

func TestDraftsOfAKilledRunDoNotPileUp(t *testing.T) {
	plan, dir := gamble(5, "a"), t.TempDir()
	drafts := []string{filepath.Join(dir, ".run.json.XYZ.tmp"), filepath.Join(dir, ".run.json.ABC.tmp")}
	for _, draft := range drafts {
		require.NoError(t, os.WriteFile(draft, []byte(`{"torn`), 0o666))
	}
	playInto(t, dir, plan)
	for _, draft := range drafts {
		assert.NoFileExists(t, draft)
	}
}

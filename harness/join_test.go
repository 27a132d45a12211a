package harness_test

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
	"github.com/sweeplab/sweeplab/solver"
	"github.com/sweeplab/sweeplab/solver/builtin"
)

var classic = board.Start{Rule: board.Safe}

func labelled(label string, strategy solver.Strategy) harness.Entrant {
	return harness.Entrant{Label: label, Strategy: strategy}
}

// playedOn stores a run of 30 games on each of the named boards.
func playedOn(t *testing.T, names string, start board.Start, entrants ...harness.Entrant) (harness.Input, *harness.Summary) {
	t.Helper()
	plan := harness.Plan{Entrants: entrants, Games: 30, Seed: 1}
	for name := range strings.FieldsSeq(names) {
		b, err := harness.ParseBoard(name, start)
		require.NoError(t, err)
		plan.Boards = append(plan.Boards, b)
	}
	return storedInput(t, plan)
}

func labelsOf(summary *harness.Summary) (labels []string) {
	for _, standing := range summary.Standings {
		labels = append(labels, standing.Label)
	}
	return labels
}

// overlappingRuns differ in audits, titles, baselines, boards, and what their labels stand for.
func overlappingRuns(t *testing.T) (inputs []harness.Input) {
	t.Helper()
	one, two, sized := board.Presets()[0], board.Presets()[1], parse(t, "16x16_40", board.Start{})
	a, b, twin := labelled("a", builtin.Prob()), labelled("b", builtin.Simple()), labelled("my twin", builtin.Prob())
	late := failingOnce("Choose", func(context.Context) error { return solver.ErrTimeout }).entrant("p")
	for _, plan := range []harness.Plan{
		{Boards: []board.Board{one, two}, Entrants: []harness.Entrant{a, b, twin}, Seed: 1, Title: "One", Baseline: "a"},
		{Boards: []board.Board{two, one}, Entrants: []harness.Entrant{twin, b, a}, Seed: 1, Audit: true},
		{Boards: []board.Board{two, one}, Entrants: []harness.Entrant{b, a}, Seed: 9, Audit: true, Title: "Two", Baseline: "b"},
		{Boards: []board.Board{one, two}, Entrants: []harness.Entrant{labelled("a", builtin.Random()), steady("p")}, Seed: 1, Baseline: "a"},
		{Boards: []board.Board{one, two}, Entrants: []harness.Entrant{labelled("a", builtin.CSP()), late}, Seed: 1},
		{Boards: []board.Board{sized, one}, Entrants: []harness.Entrant{labelled("my\u00a0twin", builtin.Prob())}, Seed: 1},
	} {
		plan.Games = 6
		input, _ := storedInput(t, plan)
		inputs = append(inputs, input)
	}
	return inputs
}

// randomRows returns a header, and games that agree with any others unless the clock touched them.
func randomRows(random *rand.Rand) []string {
	labels, timed := []string{"a", "a (results.csv)", "my twin", "my\u00a0twin", "x"}, random.IntN(2) == 0
	rows := []string{"solver,board,seed,outcome,opened,clocked,estimated," + map[bool]string{true: "micros", false: "note"}[timed]}
	add := func(label string) {
		seed, clocked := 1+random.IntN(6), random.IntN(2)
		outcome, opened := "mine", 7*seed
		if clocked == 1 {
			outcome, opened = []string{"mine", "timeout"}[random.IntN(2)], opened+random.IntN(2)
		}
		name := []string{"1", "2", "9x9_10", "16x16_40"}[random.IntN(4)]
		rows = append(rows, fmt.Sprintf("%s,%s,%d,%s,%d,%d,%d,%d", label, name, seed, outcome, opened, clocked, random.IntN(2), random.IntN(1000)))
	}
	for range 80 {
		add(labels[random.IntN(len(labels))])
	}
	if random.IntN(4) == 0 {
		for i := range 33 {
			add(fmt.Sprint("M", i))
		}
	}
	return rows
}

func shuffle[T any](random *rand.Rand, items []T) {
	random.Shuffle(len(items), func(a, b int) { items[a], items[b] = items[b], items[a] })
}

func TestNothingDependsOnTheOrderOfInputsOrRows(t *testing.T) {
	t.Parallel()
	runs, files := overlappingRuns(t), foreignInputs(t, "", "", "")
	for seed := range uint64(programtest.Size(15, 60)) {
		random := rand.New(rand.NewPCG(seed, 0))
		shuffle(random, runs)
		inputs, tables := slices.Clone(runs[:random.IntN(len(runs)+1)]), map[string][]string{}
		for _, file := range files[:max(random.IntN(len(files)+1), 1-len(inputs))] {
			inputs, tables[file.Path] = append(inputs, file), randomRows(random)
		}
		reordered := func() *harness.Summary {
			shuffle(random, inputs)
			for _, input := range inputs {
				if rows := tables[input.Path]; rows != nil {
					shuffle(random, rows[1:])
					require.NoError(t, os.WriteFile(input.Path, []byte(strings.Join(rows, "\n")), 0o600))
				}
			}
			summary := summarized(t, "", inputs...)
			for i, input := range inputs {
				require.Equal(t, "…/"+filepath.Base(input.Path), summary.Sources[i].Path)
				summary.Sources[i].Path = input.Path
			}
			slices.SortFunc(summary.Sources, func(a, b harness.Provenance) int { return strings.Compare(a.Path, b.Path) })
			return summary
		}
		for first, i := reordered(), 0; i < 3; i++ {
			require.Equal(t, first, reordered(), "seed %d", seed)
		}
	}
}

func TestARepeatedGameKeepsItsAudit(t *testing.T) {
	plan := auditedPlan(board.Presets()[:2], 30, builtin.Prob())
	plan.Audit = false
	before, _ := storedInput(t, plan)
	plan.Audit = true
	audited, alone := storedInput(t, plan)
	got := summarized(t, "", before, audited)
	for _, m := range []harness.Measure{harness.Score.Adjusted(), harness.WinRate.Adjusted(), harness.Guesses, harness.NeedlessGuesses, harness.WonWithoutGuess} {
		require.NotNil(t, figure(got, 0, m, 1), m)
		assert.Equal(t, figure(alone, 0, m, 1), figure(got, 0, m, 1))
	}
}

func TestRunsNameTheTitleAndBaselineOnlyIfTheyAgree(t *testing.T) {
	runs := overlappingRuns(t)
	summary := summarized(t, "", runs[1], runs[0])
	assert.Equal(t, []string{"One", "a"}, []string{summary.Title, summary.Baseline})
	summary = summarized(t, "", runs[0], runs[2])
	assert.Empty(t, summary.Title+summary.Baseline)
	assert.Empty(t, summarized(t, "", runs[0], runs[3]).Baseline, "one label, but two solvers")
	assert.Equal(t, "a (run)", summarized(t, "", runs[1], runs[3]).Baseline)
}

func TestConflictingRowsAreRefusedWithBothLines(t *testing.T) {
	for text, lines := range map[string][2]int{
		"board,seed,won,opened\n1,1,1,71\n1,1,0,20\n":                                {2, 3},
		"board,seed,won,opened\n1,1,0,20\n1,5,1,71\n\n9x9_10,1,1,71\n":               {2, 5},
		"Title\nboard,seed,outcome,opened\n1,1,timeout,3\n1,1,crash,3\n1,1,mine,3\n": {4, 5},
		"board,seed,won,opened\n1,1,0,3\n1,1,0,3\n1,281474976710657,0,4":             {2, 4},
	} {
		inputs := foreignInputs(t, text)
		_, err := harness.Summarize(t.Context(), inputs, "")
		assert.ErrorContains(t, err, fmt.Sprintf("%s:%d and %[1]s:%[3]d both hold", inputs[0].Path, lines[0], lines[1]))
	}
}

func TestRunsThatDisagreeAreRefusedUnlessOneWasClocked(t *testing.T) {
	failing := func(fault error) harness.Input {
		plan := planOf(3, labelled("other", builtin.Prob()), failingOnce("Choose", func(context.Context) error { return fault }).entrant("a"))
		dir := filepath.Join(t.TempDir(), "run")
		_, err := harness.Run(t.Context(), plan, harness.Options{Dir: dir, Workers: 1})
		require.NoError(t, err)
		return harness.Input{Path: dir}
	}
	late, crashed := failing(solver.ErrTimeout), failing(assert.AnError)
	whole, alone := storedInput(t, planOf(3, steady("a")))

	_, err := harness.Summarize(t.Context(), []harness.Input{whole, crashed}, "")
	require.ErrorContains(t, err, filepath.Join(crashed.Path, "games.csv")+":3 and "+filepath.Join(whole.Path, "games.csv")+":2 both hold")

	summary := summarized(t, "", late, whole)
	assert.Equal(t, alone.Standings[0].Score, summary.Standing("a").Score)
	assert.Zero(t, summary.Find(harness.Key{Measure: harness.Clocked, Solver: "a"}).Value)
}

func TestWhichResultOfARepeatedGameCounts(t *testing.T) {
	const header = "board,seed,outcome,opened,clocked,micros\n"
	for name, c := range map[string]struct {
		texts                             []string
		opened, micros, clocked, forfeits int64
	}{
		"the one without the clock": {[]string{header + "1,1,win,71,TRUE,1\n1,1,mine,20,FALSE,9\n"}, 20, 9, 0, 0},
		"the furthest of clocked":   {[]string{header + "1,1,timeout,5,1,1\n1,1,timeout,8,1,9\n"}, 8, 9, 1, 1},
		"the shortest time":         {[]string{header + "1,1,mine,5,0,9\n1,1,mine,5,0,4\n"}, 5, 4, 0, 0},
		"the one that tells more":   {[]string{"board,seed,won,opened\n1,1,0,5\n", header + "1,1,crash,5,0,4\n"}, 5, 4, 0, 1},
	} {
		got := summarized(t, "", foreignInputs(t, c.texts...)...)
		of := func(m harness.Measure) *harness.Figure { return cmp.Or(figure(got, 0, m, 0), new(harness.Figure)) }
		assert.Equal(t, []int64{1, c.clocked, c.forfeits}, []int64{of(harness.WinRate).Games, int64(of(harness.Clocked).Value), int64(of(harness.Forfeits).Value)}, name)
		assert.InDelta(t, c.opened, 71*of(harness.Opened).Value, 1e-9, name)
		assert.InDelta(t, c.micros, 1e6*of(harness.Seconds).Value, 1e-9, name)
	}
}

func TestLabelsThatLookAlikeAreOneSolver(t *testing.T) {
	const plain = "my b\u00e9t"
	text := "solver,board,seed,won,opened\nmy bet,1,1,0,3\n"
	for i, label := range []string{"my\u00a0b\u00e9t", "my be\u0301t", plain, "my \u2009b\u00e9t", "\ufeffmy b\u200b\u00e9t\u00ad"} {
		text += fmt.Sprintf("%s,1,%d,1,71\n", label, i+1)
	}
	summary := summarized(t, "my\u202fbe\u0301t", foreignInputs(t, text)...)
	assert.Equal(t, []string{plain, "my bet"}, labelsOf(summary))
	assert.Equal(t, plain, summary.Baseline)
	assert.EqualValues(t, 5, figure(summary, 0, harness.WinRate, 0).Games)

	first, _ := playedOn(t, "1", classic, labelled("my bot", builtin.Prob()))
	second, _ := playedOn(t, "2", classic, labelled("my\u00a0bot", builtin.Prob()))
	other, _ := playedOn(t, "2", classic, labelled("my\u00a0bot", builtin.Random()))
	assert.Equal(t, []string{"my bot", "my\u00a0bot (run)"}, labelsOf(summarized(t, "", first, second, other)))
	assert.Equal(t, "my\u00a0bot", summarized(t, "my bot", second).Baseline)
}

func TestARunWithLabelsThatLookAlikeStaysWhole(t *testing.T) {
	plan := planOf(5, labelled("my\u00a0bot", builtin.Prob()), labelled("my bot", builtin.Prob()))
	input, played := storedInput(t, plan)
	assert.Equal(t, played.Standings, summarized(t, "", input, input).Standings)
	for _, label := range labelsOf(played) {
		assert.Equal(t, label, summarized(t, label, input).Baseline)
		assert.Equal(t, label, summarized(t, label, input, input).Baseline)
	}
	resumed, err := harness.Run(t.Context(), plan, harness.Options{Dir: input.Path})
	require.NoError(t, err)
	assert.Equal(t, played, resumed)
}

func TestAPresetIsPairedWithItsSize(t *testing.T) {
	strong, weak := labelled("strong", builtin.Prob()), labelled("weak", builtin.Simple())
	for _, prefix := range []string{"", "noguess:"} {
		_, together := playedOn(t, prefix+"2", classic, strong, weak)
		preset, weakAlone := playedOn(t, prefix+"2", classic, weak)
		sized, _ := playedOn(t, prefix+"16x16_40", classic, strong)

		summary := summarized(t, "", sized, preset)
		assert.Equal(t, together.Boards, summary.Boards)
		require.Equal(t, []string{"strong", "weak"}, labelsOf(summary))
		onBoard := harness.Key{Measure: harness.WinRate, Solver: "strong", Against: "weak"}
		assert.Equal(t, *together.Find(onBoard), *summary.Find(onBoard))
		assert.InDelta(t, together.Standings[0].Score.Value, summary.Standings[0].Score.Value, 1e-12, "by the preset's weight")
		assert.InDelta(t, weakAlone.Standings[0].Score.Value, summary.Standings[1].Score.Value, 1e-12)
		inAll := harness.Key{Measure: harness.Score, Solver: "strong", Against: "weak", Board: harness.AllBoards}
		assert.InDelta(t, together.Find(inAll).Value, summary.Find(inAll).Value, 1e-12)

		again, _ := playedOn(t, prefix+"16x16_40", classic, weak)
		once := summarized(t, "", again, preset)
		assert.EqualValues(t, 30, figure(once, 0, harness.WinRate, 0).Games)
		assert.InDelta(t, weakAlone.Standings[0].Score.Value, once.Standings[0].Score.Value, 1e-12)
	}
}

func TestAFileMaySpellTheContestsPresetsByTheirSizes(t *testing.T) {
	plan := planOfTwo(40, builtin.Prob(), builtin.Simple())
	text := "board,seed,outcome,opened\n"
	together := eachRecord(t, plan, func(r harness.Record) {
		if r.Entrant == 1 {
			text += fmt.Sprintf("%v,%d,%v,%d\n", plan.Boards[r.Board].Size(), r.Seed, r.Outcome, r.Opened)
		}
	})
	plan.Entrants = plan.Entrants[:1]
	ours, _ := storedInput(t, plan)
	summary := summarized(t, "", harness.Input{Path: foreignInputs(t, text)[0].Path, Label: "b"}, ours)
	assert.Equal(t, together.Boards, summary.Boards)
	assert.Equal(t, differences(t, together), differences(t, summary))
}

func TestARunWithAPresetAndItsSizeKeepsBoth(t *testing.T) {
	both, played := playedOn(t, "16x16_40 2", classic, labelled("a", builtin.Prob()))
	summary := summarized(t, "", both, both)
	assert.Equal(t, played.Boards, summary.Boards)
	assert.InDelta(t, played.Standings[0].Score.Value, summary.Standings[0].Score.Value, 1e-12)
}

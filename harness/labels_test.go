package harness_test

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/solver"
	"github.com/sweeplab/sweeplab/solver/builtin"
)

// renamed plays as simple does, under the name of a user's strategy, a policy or a program.
func renamed(name string) solver.Strategy {
	strategy := builtin.Simple()
	strategy.Name = name
	if strings.Contains(name, ":") {
		strategy.Program = &solver.Program{Fingerprint: func(solver.Settings) (map[string]string, error) { return map[string]string{"bot": "1"}, nil }}
	}
	return strategy
}

func assertHidesSecrets(t *testing.T, summary *harness.Summary) {
	t.Helper()
	shown := *summary
	shown.Sources = nil
	text, err := json.Marshal([]any{shown, summary.Sources[0].Run, summary.Sources[0].Path})
	require.NoError(t, err)
	assert.NotRegexp(t, "sk-|/home/", string(text))
}

// unmask rewrites a run of one solver as the releases that masked nothing stored it.
func unmask(t *testing.T, dir, label, command string) {
	t.Helper()
	hash := sha256.New()
	rewrite(t, dir, "games.csv", func(text string) string {
		return strings.ReplaceAll(text, label, command)
	})
	for _, row := range strings.Split(strings.TrimSpace(readFile(t, dir, "games.csv")), "\n")[1:] {
		fmt.Fprintln(hash, strings.Join(strings.Split(row, ",")[:7], ","))
	}
	rewrite(t, dir, "run.json", func(text string) string {
		return regexp.MustCompile(`sha256:\w+`).ReplaceAllString(strings.ReplaceAll(text, label, command), fmt.Sprintf("sha256:%x", hash.Sum(nil)))
	})
}

func TestAnOldRunWithASecretGoesOnAndIsReportedMasked(t *testing.T) {
	const command, label = "exec:env API_KEY=sk-1 /home/ann/bot", "exec:env API_KEY=*** …/bot"
	bot := harness.Entrant{Strategy: renamed(command)}
	options := harness.Options{Dir: t.TempDir(), Command: "sweeplab run --solver '" + command + "'"}
	_, err := harness.Run(t.Context(), planOf(3, bot), options)
	require.NoError(t, err)
	unmask(t, options.Dir, label, command)

	for _, baseline := range []string{label, command} {
		summary := summarized(t, baseline, harness.Input{Path: options.Dir})
		assert.Equal(t, label, summary.Baseline)
		assertHidesSecrets(t, summary)
	}
	later, _ := storedInput(t, planOf(1, bot))
	assert.Equal(t, []string{label, label + " (run)"}, slices.Sorted(slices.Values(labelsOf(summarized(t, "", later, harness.Input{Path: options.Dir})))))
	for _, path := range []string{options.Dir, filepath.Join(options.Dir, "run.json")} {
		run, err := harness.Open(path)
		require.NoError(t, err)
		_, err = run.Verify(t.Context(), harness.VerifyOptions{Strategies: []solver.Strategy{bot.Strategy}})
		require.NoError(t, err)
	}
	for _, plan := range []harness.Plan{planOf(5, bot), planOf(5, labelled("", builtin.Prob()), bot)} {
		plan.Baseline = command
		summary, err := harness.Run(t.Context(), plan, options)
		require.NoError(t, err)
		assertHidesSecrets(t, summary)
	}
	run, err := harness.Open(options.Dir)
	require.NoError(t, err)
	small := filepath.Join(t.TempDir(), "small")
	require.ErrorContains(t, run.Condense(t.Context(), small), `"`+label+`", which cannot be masked since the digest covers it`)
	assert.NoDirExists(t, small)
}

func TestSolversThatAreMaskedAlikeStayApart(t *testing.T) {
	first, second := labelled("", renamed("exec:/home/ann/v1/bot")), labelled("", renamed("exec:/home/ann/v2/bot"))
	options := harness.Options{Dir: t.TempDir()}
	_, err := harness.Run(t.Context(), planOf(2, second), options)
	require.NoError(t, err)
	plan := planOf(2, first, second)
	plan.Baseline = second.Strategy.Name
	summary, err := harness.Run(t.Context(), plan, options)
	require.NoError(t, err)
	assert.Equal(t, []string{"exec:…/bot (2)", "exec:…/bot"}, labelsOf(summary), "the stored one keeps its label")
	assert.Equal(t, "exec:…/bot", summary.Baseline)
	assert.NotEqual(t, summary.Standings[0].Strategy, summary.Standings[1].Strategy)
	assert.Equal(t, "exec:…/bot (2)", summarized(t, first.Strategy.Name, harness.Input{Path: options.Dir}).Baseline)
}

func TestASecretSettingIsMaskedAndNeverPlayed(t *testing.T) {
	own, bot := renamed("mine"), renamed("exec:bot --token {t}")
	own.Params, bot.Params = []solver.Param{solver.Text("api_key", "")}, []solver.Param{solver.Text("t", "")}
	for _, e := range []harness.Entrant{
		{Label: "mine:api_key=sk-1", Strategy: own, Settings: map[string]string{"api_key": "sk-1"}},
		{Label: "bot", Strategy: bot, Settings: map[string]string{"t": "sk-1"}},
	} {
		input, summary := storedInput(t, planOf(2, e))
		assertHidesSecrets(t, summary)
		run, err := harness.Open(input.Path)
		require.NoError(t, err)
		small := t.TempDir()
		require.NoError(t, run.Condense(t.Context(), small))
		text, err := os.ReadFile(filepath.Join(small, "run.json"))
		require.NoError(t, err)
		assert.NotContains(t, string(text), "sk-1")

		run, err = harness.Open(small)
		require.NoError(t, err)
		_, err = run.Verify(t.Context(), harness.VerifyOptions{Strategies: []solver.Strategy{e.Strategy}})
		assert.ErrorContains(t, err, "was published without a secret")
	}
}

// rebuilt makes a run that of another build of the user's program.
func rebuilt(t *testing.T, dir string) {
	t.Helper()
	rewrite(t, dir, "run.json", func(text string) string {
		return regexp.MustCompile(`"own_build": \{[^}]*\}`).ReplaceAllString(text, `"own_build": {"module": "example.com/lab", "commit": "abc123"}`)
	})
}

func TestRunsArePooledOnlyIfSurelyOfOneSolverOrUnderAGivenLabel(t *testing.T) {
	for _, c := range []struct {
		name, label string
		otherBuild  bool
		solvers     int
	}{
		{"python-policy", "policy", false, 2},
		{"python-policy", "net", false, 1},
		{"exec:python3 -m bot", "", false, 2},
		{"exec:python3 -m bot", "mybot", false, 1},
		{"java:s1.Stroj", "", false, 1},
		{"mine", "", false, 1},
		{"mine", "", true, 2},
		{"mine", "mine:depth=1", true, 2},
		{"mine", "v2", true, 1},
		{"simple", "", false, 1},
	} {
		plan := planOf(2, labelled(c.label, renamed(c.name)))
		first, _ := storedInput(t, plan)
		plan.Seed = 100
		second, _ := storedInput(t, plan)
		if c.otherBuild {
			rebuilt(t, second.Path)
		}
		assert.Len(t, summarized(t, "", first, second).Standings, c.solvers, c)
		assert.Len(t, summarized(t, "", second, harness.Input{Path: copyOf(t, second.Path)}).Standings, 1, c)
	}
}

func TestAnOwnBuildIsNamedAndNotMergedWithAnother(t *testing.T) {
	own := renamed("mine")
	shards := shardsOf(t, planOf(2, labelled("", own)), 2)
	require.NoError(t, harness.Merge(t.Context(), shards, t.TempDir()))
	rebuilt(t, shards[1])
	require.ErrorContains(t, harness.Merge(t.Context(), shards, t.TempDir()), "played by another build")

	_, err := harness.Run(t.Context(), shardOf(planOf(2, labelled("", own)), 2, 2), harness.Options{Dir: shards[1]})
	require.NoError(t, err, "this plays no new game, and so keeps the build")
	run, err := harness.Open(shards[1])
	require.NoError(t, err)
	edited, raised := own, own
	edited.New, raised.Revision = builtin.Random().New, own.Revision+1
	for _, strategy := range []solver.Strategy{{Name: own.Name}, edited, raised} {
		found, err := run.Verify(t.Context(), harness.VerifyOptions{Strategies: []solver.Strategy{strategy}})
		if err == nil { // its moves were checked without it
			err = found.Obstacle
		}
		assert.ErrorContains(t, err, "module example.com/lab at commit abc123")
	}
}

package printout_test

import (
	"cmp"
	"context"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/view/plots"
	"github.com/sweeplab/sweeplab/internal/view/printout"
	"github.com/sweeplab/sweeplab/internal/view/report"
	"github.com/sweeplab/sweeplab/solver"
	"github.com/sweeplab/sweeplab/solver/builtin"
)

// randomRun plays a small run of a kind, and returns what a later report makes of its folder.
func randomRun(t *testing.T, r *rand.Rand, kind string) *harness.Summary {
	start := board.Start{Rule: []board.Rule{board.Contest, board.Safe}[r.IntN(2)]}
	plan := harness.Plan{Games: 20 + r.Int64N(150), Seed: 1 + r.Int64N(1000), Audit: kind == "audited" || kind != "plain" && r.IntN(2) == 0}
	for _, name := range [][]string{{"1"}, {"1", "2"}, {"6x6_7"}, {"1", "6x6_7"}}[r.IntN(4)] {
		b, err := board.Parse(name, start)
		require.NoError(t, err)
		plan.Boards = append(plan.Boards, b)
	}
	strategies := []solver.Strategy{builtin.Prob(), builtin.Prob(), builtin.PSEQ(), builtin.CSP(), builtin.Simple(), builtin.Random()}
	for _, label := range []string{"Ash", "Elm", "Fir", "Oak"}[:2+r.IntN(3)] {
		plan.Entrants = append(plan.Entrants, harness.Entrant{Label: label, Strategy: strategies[r.IntN(len(strategies))]})
	}
	plan.Baseline = []string{"", "Elm"}[r.IntN(2)]
	options := harness.Options{Dir: t.TempDir(), Workers: 1}
	var played *harness.Summary
	switch kind {
	case "sequential":
		plan.Entrants = plan.Entrants[:2]
		finding, err := harness.Compare(t.Context(), plan, harness.Test{Wins: r.IntN(2) == 0, Margin: 0.2 * r.Float64()}, options)
		require.NoError(t, err)
		played = finding.Summary
	case "unfinished":
		ctx, interrupt := context.WithCancel(t.Context())
		defer interrupt()
		enough := plan.Games
		options.Watch = func(records []harness.Record) error {
			if records[len(records)-1].Game >= enough {
				interrupt()
			}
			return nil
		}
		plan.Games = 10_000_000
		_, err := harness.Run(ctx, plan, options)
		require.True(t, errors.Is(err, context.Canceled), err)
	default:
		var err error
		played, err = harness.Run(t.Context(), plan, options)
		require.NoError(t, err)
	}
	stored, err := harness.Summarize(t.Context(), []harness.Input{{Path: options.Dir}}, "")
	require.NoError(t, err)
	if played != nil {
		require.Equal(t, report.All(played).JSON(), report.All(stored).JSON())
	}
	return stored
}

var (
	markup    = regexp.MustCompile(`</?[a-z][^>]*>|\\[a-zA-Z]+`)
	noWord    = regexp.MustCompile(`[^A-Za-z0-9=]+`)
	rankedRow = regexp.MustCompile(`(=? ?\d+) (Ash|Elm|Fir|Oak) \d`)
	plotLabel = regexp.MustCompile(`\by="([-\d.]+)"[^>]*>(Ash|Elm|Fir|Oak)<`)
)

// words drops whatever a format adds to text, or spells in its own way.
func words(text string) string {
	return strings.TrimSpace(noWord.ReplaceAllString(html.UnescapeString(markup.ReplaceAllString(text, " ")), " "))
}

// An answer is what every format must agree on.
type answer struct {
	ranks   []string // as in "=1 Ash"
	verdict string
	caveats []string
}

// spellRanks marks the places that are shared.
func spellRanks(labels []string, places []int) []string {
	return lists.Map(lists.Indices(labels), func(i int) string {
		if slices.Contains(slices.Delete(slices.Clone(places), i, i+1), places[i]) {
			return fmt.Sprintf("=%d %s", places[i], labels[i])
		}
		return fmt.Sprintf("%d %s", places[i], labels[i])
	})
}

func answerInJSON(t *testing.T, text string) (a answer, labels []string) {
	var document struct {
		Verdict  string
		Caveats  []string
		PlacedBy string `json:"placed_by"`
		Solvers  []map[string]json.RawMessage
	}
	require.NoError(t, json.Unmarshal([]byte(text), &document))
	var places []int
	var figures []float64
	for _, s := range document.Solvers {
		var label string
		var place int
		var figure struct{ Value float64 }
		require.NoError(t, errors.Join(json.Unmarshal(s["label"], &label), json.Unmarshal(s["place"], &place), json.Unmarshal(s[document.PlacedBy], &figure)))
		assert.Equal(t, s["place"], s["rank"])
		labels, places, figures = append(labels, label), append(places, place), append(figures, -figure.Value)
	}
	assert.IsNonDecreasing(t, figures, "the order is that of the leading measure")
	return answer{spellRanks(labels, places), document.Verdict, document.Caveats}, labels
}

func answerInCSV(t *testing.T, text string) answer {
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	require.NoError(t, err)
	a := answer{caveats: []string{}}
	var labels []string
	var places []int
	for _, row := range rows {
		field := func(name string) string { return row[slices.Index(rows[0], name)] }
		switch field("metric") {
		case "place":
			place, err := strconv.Atoi(field("value"))
			require.NoError(t, err)
			labels, places = append(labels, field("solver")), append(places, place)
		case "verdict":
			a.verdict = field("note")
		case "caveat":
			a.caveats = append(a.caveats, field("note"))
		}
	}
	a.ranks = spellRanks(labels, places)
	return a
}

// fromTheTop returns the solvers that a plot names, each once.
func fromTheTop(svg string) (labels []string) {
	matches := plotLabel.FindAllStringSubmatch(svg, -1)
	depth := func(match []string) float64 {
		y, _ := strconv.ParseFloat(match[1], 64)
		return y
	}
	slices.SortStableFunc(matches, func(a, b []string) int { return cmp.Compare(depth(a), depth(b)) })
	for _, match := range matches {
		if !slices.Contains(labels, match[2]) {
			labels = append(labels, match[2])
		}
	}
	return labels
}

func checkFormatsAgree(t *testing.T, v *report.View) answer {
	texts := make(map[string]string)
	for _, format := range printout.Formats() {
		var text strings.Builder
		require.NoError(t, printout.Summary(&text, v, format))
		texts[format] = text.String()
	}
	want, labels := answerInJSON(t, texts["json"])
	assert.Equal(t, want, answerInCSV(t, texts["csv"]))

	screen, err := v.Screen("Add --full")
	require.NoError(t, err)
	texts["screen"] = screen
	texts["html"] = regexp.MustCompile(`(?s)<style.*?</style>|<details.*?</details>`).ReplaceAllString(texts["html"], "") // what is folded does not count
	for _, format := range []string{"screen", "text", "markdown", "latex", "html"} {
		text := words(texts[format])
		ranks := lists.Map(rankedRow.FindAllStringSubmatch(text, len(labels)), func(match []string) string {
			return strings.ReplaceAll(match[1], " ", "") + " " + match[2]
		})
		assert.Equal(t, want.ranks, ranks, format)
		for _, sentence := range append([]string{want.verdict}, want.caveats...) {
			assert.Contains(t, text, words(sentence), format)
		}
	}
	for _, name := range []string{"ranking", "differences", "reach"} {
		var svg strings.Builder
		_, err := plots.Write(&svg, v, name, "svg", plots.PageWidth)
		require.NoError(t, err)
		if name == "ranking" {
			assert.Equal(t, labels, fromTheTop(svg.String()))
		}
		for _, caveat := range want.caveats {
			assert.Contains(t, words(svg.String()), words(caveat), name)
		}
	}
	return want
}

func TestEveryFormatGivesTheSameAnswer(t *testing.T) {
	for kind, expected := range map[string][]string{
		"plain":      {"=1 ", "is best"},
		"audited":    {"=1 ", "is best", "ranked by adjusted_", "ranked by (score|win_rate)"},
		"sequential": {"undecided", "equal", "better|worse", "A sequential test"},
		"unfinished": {"Unfinished"},
	} {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			var seen strings.Builder
			for seed := range uint64(10) {
				v := report.All(randomRun(t, rand.New(rand.NewPCG(seed, 1)), kind))
				fmt.Fprintln(&seen, checkFormatsAgree(t, v), "ranked by", v.Measure)
				require.False(t, t.Failed(), "seed %d", seed)
			}
			for _, pattern := range expected {
				assert.Regexp(t, pattern, seen.String(), "the runs are too alike")
			}
		})
	}
}

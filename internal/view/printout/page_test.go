//go:build tools

package printout

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/engine/guess"
	"github.com/sweeplab/sweeplab/internal/insight/review"
	"github.com/sweeplab/sweeplab/internal/study/benchmark"
	"github.com/sweeplab/sweeplab/internal/study/contest"
	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
	"github.com/sweeplab/sweeplab/internal/testkit/replaytest"
	"github.com/sweeplab/sweeplab/internal/view/report"
	"github.com/sweeplab/sweeplab/solver/builtin"
)

const (
	markup    = `</title><img src="x.png"><script>window.ran = true</script>`
	longLabel = "constraint_satisfaction_with_random_guessing_and_no_spaces"
	unfold    = `Array.from(document.querySelectorAll("details")).every(d => d.open = true)`
)

// planOf has solvers that play alike, under the labels.
func planOf(boards []board.Board, labels ...string) harness.Plan {
	plan := harness.Plan{Boards: boards, Games: 10, Seed: 1}
	for _, label := range labels {
		plan.Entrants = append(plan.Entrants, harness.Entrant{Label: label, Strategy: builtin.CSP()})
	}
	return plan
}

func smallBoards(t *testing.T, n int) (boards []board.Board) {
	t.Helper()
	for i := range n {
		b, err := harness.ParseBoard(fmt.Sprintf("6x6_%d", i+3), board.Start{})
		require.NoError(t, err)
		boards = append(boards, b)
	}
	return boards
}

func play(t *testing.T, plan harness.Plan) *harness.Summary {
	t.Helper()
	summary, err := harness.Run(t.Context(), plan, harness.Options{Command: markup})
	require.NoError(t, err)
	return summary
}

func written(t *testing.T, write func(io.Writer) error) string {
	t.Helper()
	var text strings.Builder
	require.NoError(t, write(&text))
	return text.String()
}

func pageOf(t *testing.T, summary *harness.Summary) string {
	t.Helper()
	return written(t, func(w io.Writer) error { return Summary(w, report.All(summary), "html") })
}

func TestAPageKeepsUsersTextAsTextAndLoadsNothing(t *testing.T) {
	t.Parallel()
	labels := []string{"=1+1", "a|b", "50%_x", "<script>", "$x$", "Сапёр", "扫雷", "</svg><img src=y>", "&amp;", `"><b>`}
	plan := planOf(board.Presets()[:1], labels...)
	plan.Title = markup
	p := programtest.OpenPage(t, pageOf(t, play(t, plan)))

	assert.Equal(t, []string{markup, markup}, p.Texts("title, h1"))
	assert.Contains(t, p.Texts(".note"), "Command: "+markup)
	assert.Equal(t, labels, p.Texts("#table-results td.name"))
	assert.Contains(t, p.Texts("#conclusion")[0], "tie for first")
	assert.Equal(t, "right", programtest.Eval[string](p, `getComputedStyle(document.querySelector("td.number")).textAlign`))

	programtest.Eval[bool](p, unfold)
	drawn := `Array.from(document.querySelectorAll("svg")).filter(s => s.checkVisibility() && s.getBBox().height > 50).map(s => s.closest("figure").id)`
	assert.Equal(t, []string{"ranking", "differences", "reach", "time"}, programtest.Eval[[]string](p, drawn))
	for _, kind := range []string{"ranking", "reach", "time"} {
		assert.Subset(t, p.Texts("#"+kind+" svg text"), labels, kind)
	}

	assert.Empty(t, p.Texts("script, img"))
	assert.False(t, programtest.Eval[bool](p, `"ran" in window`))
	assert.Empty(t, p.Requests())
}

// illegible lists what a reader would have to zoom or to scroll sideways for, or cannot see at all.
const illegible = `(() => {
	const faults = [], shown = selector => Array.from(document.querySelectorAll(selector)).filter(e => e.checkVisibility() && e.textContent);
	if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
	for (const e of shown("main :is(p, h2, th, td, code, figcaption, text)")) {
		const scale = e.getScreenCTM ? Math.hypot(e.getScreenCTM().a, e.getScreenCTM().b) : 1;
		const pixels = parseFloat(getComputedStyle(e).fontSize) * scale;
		if (pixels < 10) faults.push(pixels + " pixels: " + e.textContent);
	}
	for (const cell of shown("th, td")) {
		scrollBy(0, cell.getBoundingClientRect().top - 10);
		const text = new Range();
		text.selectNodeContents(cell);
		for (const line of Array.from(text.getClientRects()).filter(line => line.width > 6)) {
			const ends = [line.left + 1, line.right - 5].map(x => document.elementFromPoint(x, line.top + line.height / 2));
			if (!ends.every(e => cell.contains(e))) faults.push("covered: " + cell.textContent);
		}
	}
	scrollTo(0, 0);
	return faults;
})()`

func TestEveryPageHasItsAnswerFirstAndIsLegibleOnAPhone(t *testing.T) {
	t.Parallel()
	audited := planOf(board.Presets(), "prob", "search:effort=2", "random")
	audited.Audit = true
	unfinished := play(t, planOf(smallBoards(t, 8), longLabel, "Probability with corner tie-breaks (ours, 2024)", "b"))
	unfinished.Sources[0].Run.Digest = ""
	compared, err := harness.Compare(t.Context(), planOf(board.Presets(), "a", "b"), harness.Test{}, harness.Options{})
	require.NoError(t, err)
	noGuess, err := harness.ParseBoard("noguess:6x6_4", board.Start{})
	require.NoError(t, err)
	toReview := review.Request{Plan: planOf(append(smallBoards(t, 5)[4:], noGuess), longLabel), Objective: guess.Win, Listed: 2}
	reviewed, err := review.Run(t.Context(), toReview, replaytest.Games(toReview.Plan), harness.Options{})
	require.NoError(t, err)
	request := benchmark.Request{Entrant: harness.Entrant{Label: longLabel, Strategy: builtin.Random()}, Tracks: benchmark.Tracks(), Quick: true}
	card, err := benchmark.Play(t.Context(), request, harness.Options{}, func(plan harness.Plan, options harness.Options) (*harness.Summary, error) {
		return harness.Run(t.Context(), plan, options)
	})
	require.NoError(t, err)
	card.Results[0].Luck = 5
	entries := planOf(board.Presets(), "s63200001.Stroj_Minolovec", "random")
	played := play(t, entries)
	judged := contest.Judge(nil, entries, played)
	judged.Failed = []contest.Failure{{File: "late.rar", Error: "not a valid ZIP: " + longLabel}}

	p := programtest.OpenPage(t, "") // one browser for all, since it is slow to start
	for name, want := range map[string]struct{ html, verdict, caveat, open string }{
		"audited":    {pageOf(t, play(t, audited)), "tie for first", "", "results"},
		"unfinished": {pageOf(t, unfinished), "tie for first", "Unfinished", "results"},
		"compare":    {pageOf(t, compared.Summary), "undecided", "sequential test", "results"},
		"review":     {written(t, func(w io.Writer) error { return Review(w, reviewed, "html") }), "has a regret of", "need not add up", "regret decisions"},
		"bench":      {written(t, func(w io.Writer) error { return Scorecard(w, card, "html", false) }), "You trail", "FLAGGED", "scorecard strongest"},
		"contest":    {written(t, func(w io.Writer) error { return Contest(w, judged, played, "html") }), "First place: s63200001", "", "ranking errors"},
	} {
		t.Run(name, func(t *testing.T) {
			programtest.Eval[bool](p, fmt.Sprintf("(document.open(), document.write(%q), document.close(), true)", want.html))
			assert.Contains(t, p.Texts("main > :first-child")[0], want.verdict)
			assert.Equal(t, want.open, programtest.Eval[string](p, `Array.from(document.querySelectorAll("main > section"), e => e.id.replace("table-", "")).join(" ")`))
			caveats := strings.Join(p.Texts("main > .caveat"), " ")
			assert.Contains(t, caveats, want.caveat)
			assert.Equal(t, want.caveat == "", caveats == "")
			assert.Contains(t, p.Texts("#repeat[open] code")[0], "\nsweeplab ")
			assert.LessOrEqual(t, len(p.Texts("details")), 12)

			programtest.Eval[bool](p, unfold)
			for _, screen := range [][2]int64{{390, 720}, {1366, 650}} {
				p.Resize(screen[0], screen[1])
				assert.Less(t, programtest.Eval[float64](p, `document.querySelector("td").getBoundingClientRect().top`), float64(screen[1]), "the first screen reaches the figures")
				assert.Empty(t, programtest.Eval[[]string](p, illegible), screen)
			}
		})
	}
}

func TestNamesStayInViewWhileATableScrolls(t *testing.T) {
	t.Parallel()
	p := programtest.OpenPage(t, pageOf(t, play(t, planOf(smallBoards(t, 14), strings.Fields("a b c d e f g h i j k l m n")...))))
	p.Resize(700, 650)
	require.Positive(t, programtest.Eval[float64](p, `(box => (box.scrollLeft = 1e4, box.scrollLeft))(document.querySelector(".scroll"))`))
	assert.True(t, programtest.Eval[bool](p, `(name => {
		const box = name.getBoundingClientRect();
		return document.elementFromPoint(box.left + 5, box.top + 5) === name && document.documentElement.scrollWidth <= innerWidth;
	})(document.querySelector("td.name"))`))
}

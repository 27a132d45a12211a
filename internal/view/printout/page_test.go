package printout

import (
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/testkit/browsertest"
	"github.com/sweeplab/sweeplab/internal/view/report"
	"github.com/sweeplab/sweeplab/internal/view/table"
	"github.com/sweeplab/sweeplab/solver/builtin"
)

const markup = `</title><img src="x.png"><script>window.ran = true</script>`

var labels = []string{"=1+1", "a|b", "50%_x", "<script>", "$x$", "Сапёр", "扫雷", "</svg><img src=y>", "&amp;"}

func render(t *testing.T) string {
	t.Helper()
	plan := harness.Plan{Boards: board.Presets()[:1], Games: 10, Seed: 1}
	var rows table.Section
	for _, label := range labels {
		plan.Entrants = append(plan.Entrants, harness.Entrant{Label: label, Strategy: builtin.PSEQ()})
		rows = append(rows, table.Row{label, strings.Repeat("1234 ", 30), "better"})
	}
	summary, err := harness.Run(t.Context(), plan, harness.Options{Command: markup})
	require.NoError(t, err)
	summary.Title = markup
	var html strings.Builder
	wide := table.Table{
		Title: markup, Columns: []table.Column{table.Words("Solver"), table.Numbers(markup), table.Words("Verdict")},
		Sections: []table.Section{rows[:2], rows[2:]}, Notes: []string{markup, "A second note."},
	}
	folded := table.Table{Title: "Folded"}
	require.NoError(t, document{markup, report.Conclusion(summary), []table.Table{wide, folded}, []*harness.Summary{summary}}.write(&html, "html"))
	return html.String()
}

func TestPageInChromium(t *testing.T) {
	p := browsertest.Open(t, render(t))

	assert.Equal(t, []string{markup, markup, markup, markup}, p.Texts("title, h1, #table-0 h2, th.number"))
	assert.Equal(t, []string{markup, "A second note."}, p.Texts("#table-0 .note"))
	assert.Equal(t, labels, p.Texts("td:first-child"))
	assert.Equal(t, "right", browsertest.Eval[string](p, `getComputedStyle(document.querySelector("td + td")).textAlign`))

	assert.Equal(t, []string{"conclusion", "ranking", "table-0", "repeat"}, browsertest.Eval[[]string](p, `Array.from(document.querySelectorAll("main > :not(details), details[open]"), e => e.id)`))
	assert.Contains(t, p.Texts("#conclusion")[0], "tie for first")
	assert.Subset(t, p.Texts("#repeat code"), []string{markup, "# a|b is pseq:filters=pseq, revision " + strconv.Itoa(builtin.PSEQ().Revision)})

	browsertest.Eval[bool](p, `Array.from(document.querySelectorAll("details")).every(d => d.open = true)`)
	drawn := `Array.from(document.querySelectorAll("figure svg")).filter(s => s.getBBox().height > 50).map(s => s.closest("figure").id)`
	assert.Equal(t, []string{"ranking", "differences", "reach", "time"}, browsertest.Eval[[]string](p, drawn))
	for _, kind := range []string{"ranking", "reach", "time"} {
		assert.Subset(t, p.Texts("#"+kind+" svg text"), labels, kind)
	}

	assert.Empty(t, p.Texts("script, img"))
	assert.False(t, browsertest.Eval[bool](p, `"ran" in window`))
	assert.Empty(t, p.Requests())

	const phone = 360
	p.Do(chromedp.EmulateViewport(phone, 700))
	assert.LessOrEqual(t, browsertest.Eval[int](p, `document.documentElement.scrollWidth`), phone, "only tables scroll sideways")
	inView := `Array.from(document.querySelectorAll("svg, td.solver, td.verdict"), e => e.getBoundingClientRect()).every(box => box.left >= 0 && box.right <= innerWidth)`
	assert.True(t, browsertest.Eval[bool](p, inView))
	assert.Positive(t, browsertest.Eval[float64](p, `(box => (box.scrollLeft = 1e4, box.scrollLeft))(document.querySelector(".scroll"))`))
	assert.True(t, browsertest.Eval[bool](p, inView))
}

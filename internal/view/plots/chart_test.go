package plots

import (
	"bytes"
	"fmt"
	"image/png"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/plot"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/study/experiment"
	"github.com/sweeplab/sweeplab/internal/view/report"
	"github.com/sweeplab/sweeplab/solver/builtin"
)

func TestAvailablePlotsOfRealRuns(t *testing.T) {
	one := []harness.Entrant{{Strategy: builtin.PSEQ()}}
	two := []harness.Entrant{one[0], {Label: "p", Strategy: builtin.PSEQ(), Settings: map[string]string{"filters": "p"}}}
	for want, plan := range map[string]harness.Plan{
		"ranking reach time":                   {Entrants: one, Boards: board.Presets()[:2]},
		"ranking differences sweep reach time": {Entrants: two, Boards: boards(t, "9x9_10 safe@0,0", "9x9_11 safe@0,1", "9x9_10 opening@1,1")},
		"ranking density reach time":           {Entrants: one, Boards: boards(t, "1 contest", "9x9_12 contest")},
		"ranking start reach time":             {Entrants: one, Boards: boards(t, "1 safe@0,0", "1 safe@4,4")},
	} {
		v := played(t, plan, 1)
		for _, kind := range Names() {
			if strings.Contains(want, kind) {
				assert.NotEmpty(t, read(t, v, kind, PageWidth).Texts)
				continue
			}
			assert.Contains(t, refusal(t, v, kind, "svg"), "this run has no "+kind+" plot: it needs ")
		}
	}
}

func TestRefusalsSayWhyAndWriteNothing(t *testing.T) {
	idle := report.All(harness.Plan{Boards: board.Presets(), Entrants: []harness.Entrant{{Strategy: builtin.PSEQ()}}}.Unplayed())
	for _, kind := range Names() {
		assert.Contains(t, refusal(t, idle, kind, "svg"), "this run has no "+kind+" plot: it needs ")
	}
	assert.Contains(t, refusal(t, idle, "pie", "svg"), `unknown plot "pie": use one of ranking, `)
	assert.Equal(t, `unknown plot format "gif": use svg, png or pdf`, refusal(t, idle, "ranking", "gif"))
}

func TestSameViewSameBytes(t *testing.T) {
	v := everyKind(t, "a", "b")
	for _, kind := range Names() {
		for _, format := range []string{"svg", "pdf"} {
			assert.True(t, bytes.Equal(drawn(t, v, kind, format, PageWidth), drawn(t, v, kind, format, PageWidth)), "%s.%s", kind, format)
		}
	}
	assert.Contains(t, string(drawn(t, v, "ranking", "pdf", PageWidth)), "/CreationDate (D:19700101")
	picture := drawn(t, v, "ranking", "png", PageWidth)
	assert.True(t, bytes.Equal(picture, drawn(t, v, "ranking", "png", PageWidth)))
	size, err := png.DecodeConfig(bytes.NewReader(picture))
	require.NoError(t, err)
	assert.Equal(t, 1950, size.Width, "6.5 inches at 300 dpi")
}

func TestLabelsStayText(t *testing.T) {
	v := everyKind(t, awkwardLabels...)
	for _, kind := range []string{"ranking", "density", "reach", "time"} {
		assert.Subset(t, read(t, v, kind, PageWidth).lines(), awkwardLabels, kind)
	}
	assert.Contains(t, read(t, only(t, v, "=1+1", "a|b"), "differences", PageWidth).lines(), "=1+1 − a|b")
	assert.Contains(t, read(t, only(t, v, "<script>"), "start", PageWidth).prose(), "Win rate (%) of <script> on 9x9_10, start safe")
}

func TestTextIsEightPointsAndStaysInTheFigureAtAnyWidth(t *testing.T) {
	long := everyKind(t, strings.Repeat("python3 solver.py --flag ", 20)+"end", strings.Repeat("W", 90), "扫雷 💣")
	for v, widths := range map[*report.View][]float64{long: {2, 3.3, 6.5, 12}, crowded(t): {3.3}} {
		for _, inches := range widths {
			for _, kind := range Names() {
				p := read(t, v, kind, inches)
				var width, height float64
				_, err := fmt.Sscanf(p.ViewBox, "0 0 %g %g", &width, &height)
				require.NoError(t, err)
				assert.InDelta(t, 72*inches, width, 0.01)
				for _, text := range p.Texts {
					assert.Contains(t, text.Style, "font-size:8px")
					inside := text.X >= 0 && text.X+textWidth(text.Text).Points() <= width && text.Y < 0 && -text.Y < height
					assert.True(t, inside, "%s at %g inches: %v", kind, inches, text)
				}
			}
		}
	}
}

func TestASolverKeepsItsColourAndMarkerWhateverIsSelected(t *testing.T) {
	v := everyKind(t, "a", "b", "c", "d")
	own := make(map[string]string)
	for _, label := range []string{"a", "b", "c", "d"} {
		markers := read(t, only(t, v, label), "ranking", PageWidth).markers()
		require.Len(t, markers, 1)
		assert.NotContains(t, slices.Collect(maps.Values(own)), markers[0])
		own[label] = markers[0]
	}
	for _, labels := range [][]string{{"d", "b"}, {"b", "c", "a"}} {
		want := lists.Map(labels, func(label string) string { return own[label] })
		for _, kind := range []string{"ranking", "density", "reach", "time"} {
			assert.ElementsMatch(t, want, read(t, only(t, v, labels...), kind, 3.3).markers(), kind)
		}
		assert.ElementsMatch(t, want[:len(want)-1], read(t, only(t, v, labels...), "differences", 3.3).markers())
	}
}

func TestMethodIsLeftToTheCaptionAndACaveatStaysInThePicture(t *testing.T) {
	v := everyKind(t, "a", "b")
	for _, kind := range Names() {
		caption, err := Write(new(bytes.Buffer), v, kind, "svg", PageWidth)
		require.NoError(t, err)
		assert.Regexp(t, "95% intervals.* 20 games a board", caption, kind)
		assert.NotRegexp(t, "intervals|Unfinished", read(t, v, kind, 3.3).prose(), kind)
	}
	v.Sources = []harness.Provenance{{Rows: 160, Run: &harness.RunInfo{}}} // without a digest
	for _, kind := range Names() {
		assert.Contains(t, read(t, v, kind, 3.3).prose(), "Unfinished: these are only the 160 games played so far.", kind)
	}
}

func TestRowsAreInOrderBesideTheirFigures(t *testing.T) {
	entrants := []harness.Entrant{{Strategy: builtin.Random()}, {Strategy: builtin.PSEQ()}}
	v := played(t, harness.Plan{Entrants: entrants, Boards: boards(t, "9x9_10 safe@0,0")}, 50)
	won := v.Find(harness.Key{Measure: harness.WinRate, Solver: "pseq"})
	p := read(t, v, "ranking", PageWidth)
	assert.Less(t, p.find(t, "pseq").Y, p.find(t, "random").Y)
	assert.Equal(t, p.find(t, "pseq").Y, p.find(t, fmt.Sprintf("%.2f%% (", 100*won.Value)).Y)
	assert.Subset(t, p.lines(), []string{"Win rate (%)", "9x9_10, start safe@0,0"})

	p = read(t, v, "differences", PageWidth)
	assert.Equal(t, p.find(t, "pseq − random").Y, p.find(t, fmt.Sprintf("+%.2f (", 100*won.Value)).Y, "random wins none")
	assert.Contains(t, p.lines(), "Difference in win rate (percentage points)")

	contest := played(t, harness.Plan{Entrants: entrants, Boards: board.Presets()}, 2)
	assert.Contains(t, read(t, contest, "ranking", PageWidth).lines(), "Score out of 15")
}

func TestHeatMapIsLaidOutLikeTheBoard(t *testing.T) {
	plan := harness.Plan{Entrants: []harness.Entrant{{Strategy: builtin.PSEQ()}}, Boards: boards(t, everyKindsBoards...)}
	v := played(t, plan, 300)
	rate := func(board int) string {
		return fmt.Sprintf("%.1f", 100*v.Find(harness.Key{Measure: harness.WinRate, Solver: "pseq", Board: board}).Value)
	}
	p := read(t, v, "start", PageWidth)
	corner, top, side := p.find(t, rate(0)), p.find(t, rate(1)), p.find(t, rate(2))
	assert.Equal(t, corner.Y, top.Y)
	assert.Less(t, corner.X, top.X)
	assert.Equal(t, corner.X, side.X)
	assert.Less(t, corner.Y, side.Y)
	assert.NotContains(t, p.lines(), rate(3), "a board with other mines")
}

func TestWhatIsLeftOutIsSaid(t *testing.T) {
	v := crowded(t)
	assert.Contains(t, read(t, v, "reach", PageWidth).lines(), "18 others")
	assert.Contains(t, read(t, v, "start", PageWidth).lines(), "Not shown: 22 more panels of the run.")
}

func TestSweepHasALineForEachOtherSetting(t *testing.T) {
	v := played(t, harness.Plan{Entrants: searches(), Boards: boards(t, "9x9_10 opening@2,2")}, 2)
	assert.Subset(t, read(t, v, "sweep", PageWidth).lines(), []string{
		"search objective=score", "search objective=win", "search effort=0", "search effort=1",
	})
}

func TestSweepShowsTheBaselineAsALevelLineEvenIfItIsNotSelected(t *testing.T) {
	entrants := slices.Insert(searches()[:2], 2, harness.Entrant{Label: "weak", Strategy: builtin.Random()})
	v := played(t, harness.Plan{Entrants: entrants, Boards: boards(t, "9x9_10 opening@2,2"), Baseline: "weak"}, 10)
	ink, _, _ := strings.Cut(read(t, only(t, v, "weak"), "ranking", PageWidth).markers()[0], " ")
	p := read(t, only(t, v, "search"), "sweep", PageWidth)
	assert.Contains(t, p.lines(), "weak (baseline)")
	i := slices.IndexFunc(p.Paths, func(line path) bool { return strings.Contains(line.Style, "stroke:"+ink) })
	require.GreaterOrEqual(t, i, 0)
	var left, right, y, sameY float64
	_, err := fmt.Sscanf(p.Paths[i].D, "M%f,%fL%f,%f", &left, &y, &right, &sameY)
	require.NoError(t, err)
	assert.Equal(t, y, sameY)
	assert.Greater(t, right-left, 400.0, "across the panel")
	assert.InDelta(t, -p.find(t, "0").Y, y, 4, "at its win rate")
}

func TestDensityOverlaysTheSizesForOneSolver(t *testing.T) {
	v := played(t, harness.Plan{
		Entrants: []harness.Entrant{{Strategy: builtin.PSEQ()}, {Strategy: builtin.Random()}},
		Boards:   boards(t, "6x6_3 safe@0,0", "6x6_6 safe@0,0", "8x8_6 safe@0,0", "8x8_12 safe@0,0"),
	}, 5)
	both, one := read(t, v, "density", PageWidth), read(t, only(t, v, "pseq"), "density", PageWidth)
	assert.Subset(t, both.lines(), []string{"6 × 6, start safe@0,0", "8 × 8, start safe@0,0", "pseq", "random"})
	assert.Equal(t, 2, strings.Count(both.prose(), "Mine density"))
	assert.Subset(t, one.lines(), []string{"pseq, start safe@0,0", "6 × 6", "8 × 8"})
	assert.Equal(t, 1, strings.Count(one.prose(), "Mine density"))
	assert.Len(t, one.markers(), 2)
}

func TestSelectedBoardsGetAPanelEach(t *testing.T) {
	v, err := everyKind(t, "a", "b").Select(t.Context(), experiment.Selection{Boards: []string{"9x9_20", "9x9_10 safe@0,4"}})
	require.NoError(t, err)
	for _, kind := range []string{"ranking", "differences", "sweep", "reach", "time"} {
		p := read(t, v, kind, 3.3)
		assert.Less(t, p.find(t, "9x9_20, start safe@0,0").Y, p.find(t, "9x9_10, start safe@0,4").Y, kind)
		assert.NotContains(t, p.prose(), "safe@4,0", kind)
	}
}

func TestLogScaleOnlyForValuesThatSpanDecades(t *testing.T) {
	for values, want := range map[string]string{
		"1 2 3 4": "", "1 25 50 75 100": "", "-1 1 10 1000": "", "0 1000": "",
		"1 10 100": " (log scale)", "0 0.01 0.1 1": " (log scale, but for 0)",
	} {
		placed, numeric := positionsOf(strings.Fields(values))
		require.True(t, numeric)
		positions := slices.Collect(maps.Values(placed))
		axis := &plot.New().X
		fitNumbers(axis, lists.Map(positions, exactly))
		assert.Equal(t, want, axis.Label.Text, values)
		for _, x := range positions {
			assert.True(t, x == 0 || math.Abs(axis.Norm(x)-0.5) < 0.5, values)
		}
	}
	for _, value := range []string{"pse", "NaN", "Inf", "1e308"} {
		assert.False(t, isNumeric([]string{"1", value}), value)
	}
}

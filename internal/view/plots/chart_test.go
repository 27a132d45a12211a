package plots

import (
	"bytes"
	"encoding/xml"
	"image/png"
	"math"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/plot"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
	"github.com/sweeplab/sweeplab/solver/builtin"
)

func drawn(t *testing.T, s *harness.Summary, kind, format string) []byte {
	t.Helper()
	var file bytes.Buffer
	require.NoError(t, Write(&file, s, kind, format))
	return file.Bytes()
}

// texts reads a plot back from SVG, and returns where each line of text begins, with y down.
func texts(t *testing.T, s *harness.Summary, kind string) map[string]struct{ X, Y float64 } {
	t.Helper()
	var svg struct {
		Texts []struct {
			X    float64 `xml:"x,attr"`
			Y    float64 `xml:"y,attr"`
			Text string  `xml:",chardata"`
		} `xml:"g>text"`
	}
	file := drawn(t, s, kind, "svg")
	require.NoError(t, xml.Unmarshal(file, &svg))
	require.NotRegexp(t, "NaN|Inf", string(file))
	places := map[string]struct{ X, Y float64 }{}
	for _, text := range svg.Texts {
		places[text.Text] = struct{ X, Y float64 }{text.X, text.Y}
	}
	return places
}

func TestAvailablePlotsOfRealRuns(t *testing.T) {
	one := []harness.Entrant{{Strategy: builtin.PSEQ()}}
	two := []harness.Entrant{one[0], {Label: "p", Strategy: builtin.PSEQ(), Settings: map[string]string{"filters": "p"}}}
	for want, plan := range map[string]harness.Plan{
		"ranking reach time":                   {Entrants: one, Boards: board.Presets()[:2]},
		"ranking differences sweep reach time": {Entrants: two, Boards: boards(t, "9x9_10 safe@0,0", "9x9_11 safe@0,1", "9x9_10 opening@1,1")},
		"ranking density reach time":           {Entrants: one, Boards: boards(t, "1 contest", "9x9_12 contest")},
		"ranking start reach time":             {Entrants: one, Boards: boards(t, "1 safe@0,0", "1 safe@4,4")},
	} {
		plan.Games, plan.Seed = 1, 1
		s, err := harness.Run(t.Context(), plan, harness.Options{})
		require.NoError(t, err)
		require.Equal(t, strings.Fields(want), Available(s))
		for _, kind := range Available(s) {
			assert.NotEmpty(t, texts(t, s, kind))
		}
	}
}

func TestRefusalsSayWhyAndWriteNothing(t *testing.T) {
	var file bytes.Buffer
	idle := &harness.Summary{Boards: board.Presets(), Standings: []harness.Standing{{Boards: make([]harness.BoardResult, 4)}}}
	assert.Empty(t, Available(idle))
	for _, kind := range Kinds() {
		assert.ErrorContains(t, Write(&file, idle, kind, "svg"), "this run has no "+kind+" plot: it needs ")
	}
	assert.ErrorContains(t, Write(&file, idle, "pie", "svg"), `unknown plot "pie": use one of ranking, `)
	assert.EqualError(t, Write(&file, idle, "ranking", "gif"), `unknown plot format "gif": use svg, png or pdf`)
	assert.Zero(t, file.Len())
}

func TestSameSummarySameBytes(t *testing.T) {
	s := ragged(t)
	for _, kind := range Kinds() {
		for _, format := range []string{"svg", "pdf"} {
			assert.True(t, bytes.Equal(drawn(t, s, kind, format), drawn(t, s, kind, format)), "%s.%s", kind, format)
		}
	}
	assert.Contains(t, string(drawn(t, s, "ranking", "pdf")), "/CreationDate (D:19700101")
	picture := drawn(t, s, "ranking", "png")
	assert.True(t, bytes.Equal(picture, drawn(t, s, "ranking", "png")))
	size, err := png.DecodeConfig(bytes.NewReader(picture))
	require.NoError(t, err)
	assert.Equal(t, 1950, size.Width, "6.5 inches at 300 dpi")
}

func TestLabelsStayText(t *testing.T) {
	s := everyKind(t, awkwardLabels...)
	for _, kind := range []string{"ranking", "density", "reach", "time"} {
		found := texts(t, s, kind)
		for _, label := range awkwardLabels {
			assert.Contains(t, found, label, kind)
		}
	}
	assert.Contains(t, texts(t, s, "differences"), "=1+1 − a|b")
	assert.Contains(t, texts(t, s, "start"), "<script> on 9x9_10, start safe")
}

func TestLabelsStayTextInPDF(t *testing.T) {
	programtest.Need(t, "pdftotext")
	cmd := exec.CommandContext(t.Context(), "pdftotext", "-enc", "UTF-8", "-", "-")
	cmd.Stdin = bytes.NewReader(drawn(t, everyKind(t, append(awkwardLabels, "雷💣")...), "ranking", "pdf"))
	text, err := cmd.Output()
	require.NoError(t, err)
	for _, label := range append(awkwardLabels, "[U+96F7][U+1F4A3]") {
		assert.Contains(t, string(text), label)
	}
}

func TestTextStaysInTheFigure(t *testing.T) {
	for _, s := range []*harness.Summary{ragged(t), crowded(t)} {
		for _, k := range kinds {
			f, err := k.build(s, formats["svg"].typesetter)
			require.NoError(t, err)
			width, height := f.size()
			for text, at := range texts(t, s, k.name) {
				inside := at.X >= 0 && at.X+textWidth(text).Points() <= width.Points() && at.Y < 0 && -at.Y < height.Points()
				assert.True(t, inside, "%s: %q at %v", k.name, text, at)
			}
		}
	}
}

func TestRowsAreInOrderBesideTheirFigures(t *testing.T) {
	s := everyKind(t, "best", "next")
	found := texts(t, s, "ranking")
	assert.Less(t, found["best"].Y, found["next"].Y)
	assert.Equal(t, found["next"].Y, found["74.00  (73.00 to 75.00)"].Y)
	assert.Contains(t, found, "Mean win rate (%)")
	contest := *s
	contest.Boards = board.Presets()
	found = texts(t, &contest, "ranking")
	assert.Equal(t, found["next"].Y, found["2.980  (2.970 to 2.990)"].Y)

	found = texts(t, s, "differences")
	for _, text := range []string{"best − next", "0.020  (−0.010 to 0.050)", "0.021  (0.016 to 0.026)", "luck-adjusted", "0.00"} {
		assert.Contains(t, found, text)
	}
}

func TestDifferencesOnOneBoardShowTheWinRateToo(t *testing.T) {
	const wins = "1.50  (0.50 to 2.50)"
	s := everyKind(t, "best", "next")
	s.Comparisons[0].Boards = slices.Repeat([]harness.BoardComparison{{WinRate: &harness.Difference{Estimate: around(0.015, 0.01)}}}, len(s.Boards))
	assert.NotContains(t, texts(t, s, "differences"), wins)
	s.Boards, s.Comparisons[0].Boards = s.Boards[:1], s.Comparisons[0].Boards[:1]
	assert.Contains(t, texts(t, s, "differences"), wins)
}

func TestHeatMapIsLaidOutLikeTheBoard(t *testing.T) {
	found := texts(t, everyKind(t, "only"), "start")
	corner, top, side := found["90.0"], found["80.0"], found["70.0"]
	assert.Equal(t, corner.Y, top.Y)
	assert.Less(t, corner.X, top.X)
	assert.Equal(t, corner.X, side.X)
	assert.Less(t, corner.Y, side.Y)
	assert.NotContains(t, found, "60.0", "a board with other mines")
}

func TestWhatIsLeftOutIsSaid(t *testing.T) {
	for kind, want := range map[string]string{
		"ranking":     "Not shown: 1 solver without games on every board.",
		"differences": "Not shown: 1 pair without shared games on every board.",
		"time":        "Not shown: 2 solvers without timed games on every board.",
	} {
		k, err := lookUp(kind)
		require.NoError(t, err)
		f, err := k.build(ragged(t), typesetter{})
		require.NoError(t, err)
		assert.Contains(t, f.notes, want)
	}
	assert.Contains(t, texts(t, crowded(t), "reach"), "48 others")
}

func TestSweepHasALineForEachOtherSetting(t *testing.T) {
	s := everyKind(t, strings.Split("abcdefghijklmnop", "")...)
	sweeps := findSweeps(s)
	require.Len(t, sweeps, 2)
	assert.Equal(t, "depth", sweeps[0].parameter)
	assert.Equal(t, []string{"width=0", "width=1"}, sweeps[0].lineLabels())
	assert.Equal(t, strings.Split("ijklmnop", ""), labels(sweeps[0].lines[1]))
	assert.Len(t, sweeps[1].lines, 8)
}

func TestLogScaleOnlyForValuesThatSpanDecades(t *testing.T) {
	for values, want := range map[string]string{
		"1 2 3 4": "", "1 25 50 75 100": "", "-1 1 10 1000": "", "0 1000": "",
		"1 10 100": " (log scale)", "0 0.01 0.1 1": " (log scale, but for 0)",
	} {
		positions, numeric := parseNumbers(strings.Fields(values))
		require.True(t, numeric)
		axis := &plot.New().X
		fitNumbers(axis, positions)
		assert.Equal(t, want, axis.Label.Text, values)
		for _, x := range positions {
			assert.True(t, x == 0 || math.Abs(axis.Norm(x)-0.5) < 0.5, values)
		}
	}
	for _, value := range []string{"pse", "NaN", "Inf", "1e308"} {
		_, numeric := parseNumbers([]string{"1", value})
		assert.False(t, numeric, value)
	}
}

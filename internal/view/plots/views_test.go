package plots

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/study/experiment"
	"github.com/sweeplab/sweeplab/internal/view/report"
	"github.com/sweeplab/sweeplab/solver/builtin"
	"github.com/sweeplab/sweeplab/solver/search"
)

var (
	awkwardLabels    = []string{"=1+1", "a|b", "50%_x", "<script>", "$x$", `(\)`, "Сапёр λ"}
	everyKindsBoards = []string{"9x9_10 safe@0,0", "9x9_10 safe@0,4", "9x9_10 safe@4,0", "9x9_20 safe@0,0"}
)

// boards reads pairs of a size and a start rule.
func boards(t *testing.T, pairs ...string) []board.Board {
	t.Helper()
	var list []board.Board
	for _, pair := range pairs {
		name, rule, _ := strings.Cut(pair, " ")
		start, err := board.ParseStart(rule)
		require.NoError(t, err)
		b, err := board.Parse(name, start)
		require.NoError(t, err)
		list = append(list, b)
	}
	return list
}

func played(t *testing.T, plan harness.Plan, games int64) *report.View {
	t.Helper()
	plan.Games, plan.Seed = games, 1
	summary, err := harness.Run(t.Context(), plan, harness.Options{})
	require.NoError(t, err)
	return report.All(summary)
}

// everyKind has the data for every plot, if there are two labels.
func everyKind(t *testing.T, labels ...string) *report.View {
	t.Helper()
	filters := strings.Fields("pseq p s e q ps pe pq se sq eq pse psq peq seq none")
	plan := harness.Plan{Boards: boards(t, everyKindsBoards...)}
	for i, label := range labels {
		plan.Entrants = append(plan.Entrants, harness.Entrant{Label: label, Strategy: builtin.PSEQ(), Settings: map[string]string{"filters": filters[i%len(filters)]}})
	}
	return played(t, plan, 20)
}

func crowded(t *testing.T) *report.View {
	t.Helper()
	labels := make([]string, 30)
	for i := range labels {
		labels[i] = fmt.Sprintf("search:depth=%d,width=%d", 1<<(i%8), i/8)
	}
	return everyKind(t, labels...)
}

// searches sweeps two parameters.
func searches() (entrants []harness.Entrant) {
	for _, objective := range []string{"win", "score"} {
		for _, effort := range []string{"0", "1"} {
			entrants = append(entrants, harness.Entrant{
				Label: "search:" + objective + effort, Strategy: search.Strategy(), Settings: map[string]string{"objective": objective, "effort": effort},
			})
		}
	}
	return entrants
}

func only(t *testing.T, v *report.View, solvers ...string) *report.View {
	t.Helper()
	v, err := v.Select(t.Context(), experiment.Selection{Solvers: solvers})
	require.NoError(t, err)
	return v
}

func drawn(t *testing.T, v *report.View, kind, format string, inches float64) []byte {
	t.Helper()
	var file bytes.Buffer
	_, err := Write(&file, v, kind, format, inches)
	require.NoError(t, err)
	return file.Bytes()
}

func refusal(t *testing.T, v *report.View, kind, format string) string {
	t.Helper()
	var file bytes.Buffer
	_, err := Write(&file, v, kind, format, PageWidth)
	require.Error(t, err, kind)
	require.Zero(t, file.Len())
	return err.Error()
}

// picture is a plot as read back from SVG, without its upright text.
type picture struct {
	ViewBox string `xml:"viewBox,attr"`
	Texts   []text `xml:"g>text"`
	Paths   []path `xml:"g>path"`
}

// text begins at a point whose y runs down to 0.
type text struct {
	X     float64 `xml:"x,attr"`
	Y     float64 `xml:"y,attr"`
	Style string  `xml:"style,attr"`
	Text  string  `xml:",chardata"`
}

type path struct {
	D     string `xml:"d,attr"`
	Style string `xml:"style,attr"`
}

func read(t *testing.T, v *report.View, kind string, inches float64) (p picture) {
	t.Helper()
	file := drawn(t, v, kind, "svg", inches)
	require.NoError(t, xml.Unmarshal(file, &p))
	require.False(t, bytes.Contains(file, []byte("NaN")) || bytes.Contains(file, []byte("Inf")), kind)
	return p
}

func (p picture) lines() []string { return lists.Map(p.Texts, func(t text) string { return t.Text }) }
func (p picture) prose() string   { return strings.Join(p.lines(), " ") }

// find returns the last line that begins so.
func (p picture) find(t *testing.T, prefix string) text {
	t.Helper()
	for _, line := range slices.Backward(p.Texts) {
		if strings.HasPrefix(line.Text, prefix) {
			return line
		}
	}
	require.Failf(t, "no such text", "%q in %q", prefix, p.lines())
	return text{}
}

// markers returns the colour and the number of sides of each kind of filled marker.
func (p picture) markers() (kinds []string) {
	for _, shape := range p.Paths {
		if ink, filled := strings.CutPrefix(shape.Style, "fill:"); filled && len(ink) == len("#000000") && ink != "#FFFFFF" {
			kinds = append(kinds, fmt.Sprint(ink, " ", strings.Count(shape.D, "L")))
		}
	}
	slices.Sort(kinds)
	return slices.Compact(kinds)
}

package terminal

import (
	"os"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/internal/insight/replay"
	"github.com/sweeplab/sweeplab/internal/testkit/replaytest"
)

func TestTheViewFitsTheScreenAndFollowsTheMove(t *testing.T) {
	selection := replay.Selection{Note: strings.Repeat("note ", 50), Timelines: []*replay.Timeline{
		replaytest.Timeline(t, "3", "contest", 215, "csp", strings.Repeat("扫雷", 100)+"=prob"),
		replaytest.Timeline(t, "120x110_2600", "opening@100,100", 1, "simple"),
		replaytest.Timeline(t, "1x2_1", "none", 1, "prob"),
	}}
	selection.Timelines[0].Warnings = []string{strings.Repeat("warning ", 50)}
	v := newViewer(selection, true)
	for _, size := range []tea.WindowSizeMsg{{Width: 1, Height: 1}, {Width: 50, Height: 20}, {Width: 80, Height: 24}, {Width: 200, Height: 50}} {
		v.Update(size)
		for range selection.Timelines {
			for _, key := range []string{"tab", "n", "right", "G", "left", "p", "d"} {
				v.press(key)
				view := ansi.Strip(v.View().Content)
				require.LessOrEqual(t, lipgloss.Width(view), size.Width)
				if size.Width == 1 {
					continue
				}
				require.LessOrEqual(t, lipgloss.Height(view), size.Height, view)
				marks := len(v.pictures[0].Marked)
				if len(v.timeline().Games) == 2 {
					marks += len(v.pictures[1].Marked)
				}
				boards, _, _ := strings.Cut(view, "chance of a mine")
				require.Equal(t, marks, strings.Count(boards, "[")+strings.Count(boards, ">"), view)
			}
		}
	}
}

func TestEightyColumnsTellTwoSolversApartAndNameTheFatalCell(t *testing.T) {
	long := strings.Repeat("long-", 20)
	timeline := replaytest.Timeline(t, "2", "contest", 686, long+"one=csp", long+"two=prob")
	v := newViewer(replay.Selection{Timelines: []*replay.Timeline{timeline}}, false)
	v.press("G")
	view := ansi.Strip(v.View().Content)
	assert.Regexp(t, `(?s)They part where \S+-one .*\s\S+-two\s.*6\.73%`, view)
	assert.Regexp(t, `-one  \d+ open +\S+-two  \d+ open\nThe end: mine at \(0, 0\), risk 15\.41% +The end: it wins`, view)
}

func TestSavingReplacesNoFile(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, c := range [][2]string{{"one", "a.mine"}, {"two", "a-2.mine"}, {"one", "a.mine"}, {"three", "a-3.mine"}} {
		name, err := saveNew("a.mine", []byte(c[0]))
		require.NoError(t, err)
		assert.Equal(t, c[1], name)
		data, err := os.ReadFile(name)
		require.NoError(t, err)
		assert.Equal(t, c[0], string(data))
	}
	_, err := saveNew("nowhere/a.mine", nil)
	assert.ErrorIs(t, err, os.ErrNotExist)
}

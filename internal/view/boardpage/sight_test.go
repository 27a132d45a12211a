//go:build tools

package boardpage_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/internal/insight/replay"
	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
	"github.com/sweeplab/sweeplab/internal/testkit/replaytest"
	"github.com/sweeplab/sweeplab/internal/view/boardpage"
)

const longLabel = "a-solver-with-a-rather-long-name-and-depth-"

func serveReplay(t *testing.T, note string, timelines ...*replay.Timeline) string {
	var html strings.Builder
	require.NoError(t, boardpage.WriteReplay(&html, replay.Selection{Note: note, Timelines: timelines}, boardpage.DefaultAnalyser))
	return programtest.Serve(t, html.String())
}

func TestEveryMoveIsInSightOnABoardThatStaysStill(t *testing.T) {
	t.Parallel()
	timelines := []*replay.Timeline{
		replaytest.Timeline(t, "3", "contest", 215, longLabel+"1=csp", longLabel+"2=prob"),
		replaytest.Timeline(t, "4", "contest", 4, "prob"),
		replaytest.Timeline(t, "50x50_450", "contest", 2, "prob"),
	}
	address := serveReplay(t, "The widest gaps in 200 games: "+longLabel+"1 scores more in 12, and "+longLabel+"2 in 31.", timelines...)
	programtest.OnScreens(t, func(t *testing.T, screen programtest.Screen) {
		p := screen.Visit(t, address)
		labels := p.Texts("h2")
		assert.Regexp(t, "depth-1$", labels[0])
		assert.Regexp(t, "depth-2$", labels[1])
		places := func() string {
			return programtest.Eval[string](p, `JSON.stringify(Array.from(document.querySelectorAll(".frame"), e => e.getBoundingClientRect()))`)
		}
		for i, timeline := range timelines {
			p.Choose("#shows", i)
			p.Screenshot(fmt.Sprint("first", i))
			first := places()
			for _, button := range []string{"#next-guess", "#end", "#back"} {
				if i == 0 {
					p.Click(button)
				} else { // quicker than a tap
					programtest.Eval[bool](p, fmt.Sprintf(`(document.querySelector(%q).click(), true)`, button))
				}
				p.RequireInSight("nav button:not([hidden]), .frame, .caption, .board .chosen")
				require.Equal(t, first, places(), "%s after %s", timeline.Title, button)
				require.Empty(t, programtest.Eval[[]string](p, `Array.from(document.querySelectorAll("html, .heading > *")).filter(e => e.scrollWidth > e.clientWidth).map(e => e.innerText)`), "nothing is cut")
			}
		}

		p.Choose("#shows", 0)
		p.Click("#end")
		p.Screenshot("end")
		lost := timelines[0].Games[1]
		fatal := lost.Moves[lost.End()-1]
		assert.Equal(t, fmt.Sprintf("The end: mine at %v, risk %.2f%%", fatal.Cell, 100*fatal.Risk), p.Texts(".caption")[1])

		programtest.Eval[bool](p, `(scrollTo(0, 1e4), true)`)
		p.Screenshot("lists")
		p.Click("tbody tr:last-child")
		p.RequireInSight(".caption, .board .chosen")
		assert.Contains(t, p.Texts(".caption")[0], p.Texts("tbody tr:last-child td:nth-child(2)")[0])
	}, programtest.Tablet)
}

//go:build tools && !js

package main

import (
	"bufio"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/internal/testkit/boardtest"
	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
)

func TestHabitsWork(t *testing.T) {
	const grid, gridAsFile = "HHH\nH1H\nHHH", "3x3x1\nHHH\nH1H\nHHH"
	checks{
		"Enter confirms the dialog, which is fresh the next time": func(p page) {
			p.open("#analysis=" + golfCode)
			p.Click("#open")
			p.typeInto("#text", strings.ReplaceAll(grid, "\n", kb.Enter))
			p.typeInto("#text-mines", "1.5"+kb.Enter)
			p.AwaitText("#refusal", "give a whole number")
			p.RequireInSight("#refusal", "#read")
			p.picture("dialog")
			p.typeInto("#text-mines", "1"+kb.Enter)
			p.requireShown(gridAsFile)

			p.Click("#open")
			p.Choose("#dialect", 1)
			p.Click("#cancel")
			p.Click("#open")
			assert.Empty(p.t, p.value("#text")+p.value("#text-mines")+p.value("#dialect")+p.Texts("#refusal")[0])
			p.give("golf.mine", golf)
			p.requireShown(golf)
		},
		"Ctrl-Z, Backspace and Escape": func(p page) {
			p.open("#analysis=" + golfCode)
			p.Click(cell(2))
			p.press("111")
			p.undoByKey()
			p.requireShown(strings.Replace(golf, "HHHHH", "HH11H", 1))
			p.awaitMarked(5, "cursor")
			p.press("12" + kb.Backspace + kb.Backspace + kb.ArrowRight + "1")
			p.requireShown(strings.Replace(golf, "HHHHH", "HH11H", 1))
			p.Click(cell(3))
			p.press(kb.Backspace)
			p.requireShown(strings.Replace(golf, "HHHHH", "HH1HH", 1))
			for _, focus := range []string{`#tools [value="2"]`, "#mines"} {
				p.Click(`#tools [value="1"]`)
				p.Click(focus)
				p.press(kb.Escape)
				p.AwaitText(`#tools [aria-pressed="true"]`, "Inspect")
			}
		},
		"a drag of the mouse is one step": func(p page) {
			p.open("#analysis=" + golfCode)
			p.Click(`#tools [value="F"]`)
			for n, event := range []input.DispatchMouseEventType{"mousePressed", "mouseMoved", "mouseReleased"} {
				x, y := p.middle(min(n, 1))
				call(p, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: event, X: x, Y: y, Button: "left", ClickCount: 1})
			}
			p.awaitMarked(0, "flag")
			p.awaitMarked(1, "flag")
			p.Click("#undo")
			p.requireShown(golf)
		},
		"a position that is pasted into a field opens": func(p page) {
			for link, field := range map[string]string{"#text=" + url.QueryEscape(gridAsFile): "#mines", opened: "#board"} {
				p.open(link)
				p.Click("#open")
				p.typeInto("#text", strings.ReplaceAll(golf, "\n", kb.Enter))
				p.shortcut("a", "selectAll")
				p.shortcut("c", "copy")
				p.Click("#cancel")
				p.Click(field)
				p.shortcut("v", "paste")
				p.requireShown(golf)
				assert.Equal(p.t, "5", p.value("#mines"))
			}
		},
		"a number that is refused does not stay": func(p page) {
			p.open("#analysis=" + golfCode)
			for _, mines := range []string{"1.5", "200"} {
				p.typeInto("#mines", mines+kb.Enter)
				p.AwaitText("#message", "a whole number of mines, from 0 to 19")
				assert.Equal(p.t, "5", p.value("#mines"))
				p.requireShown(golf)
			}
		},
		"JSMinesweeper's address is read": func(p page) {
			p.open("?board=5x4x5&analysis=" + golfCode)
			p.requireShown(golf)
		},
		"keys go on working after a click": func(p page) {
			p.open("#analysis=" + golfCode)
			p.Click("#moves button")
			p.press(kb.ArrowDown)
			p.awaitMarked(7, "cursor")
			p.Click("#trust")
			p.press("F")
			p.awaitMarked(7, "flag")

			p.open(lost)
			p.AwaitText("#guesses b", "It cost") // which moves the list
			p.Click("#guesses button")
			p.awaitMarked(20, "chosen")
			p.press(kb.ArrowDown)
			p.awaitMarked(29, "cursor")
			p.Click("#show-odds")
			p.press(kb.End)
			p.pressSpace()
			p.awaitAddress("moves=0.35")
		},
		"a click that changes nothing is no move": func(p page) {
			p.open(opened + ".-81")
			p.Click(cell(0))
			p.Click(cell(80))
			p.flag(79)
			p.awaitAddress("moves=0.-81.-80")
		},
		"web takes a game's link": func(p page) {
			web := sweeplab(p.t, "web", "http://127.0.0.1:8099/"+lost, "--no-open", "--listen", "127.0.0.1:0")
			output, err := web.StdoutPipe()
			require.NoError(p.t, err)
			require.NoError(p.t, web.Start())
			p.t.Cleanup(func() { _ = web.Wait() }) // the test's context has ended it
			address, err := bufio.NewReader(output).ReadString('\n')
			require.NoError(p.t, err)
			p.Do(chromedp.Navigate(strings.TrimSpace(address)))
			p.AwaitText("#outcome", "Lost: a mine at (2, 2)")
			p.awaitAddress(lost)
		},
		"the solver that was watched is named": watch,
	}.run(t, "server", bothScreens...)
}

func TestWhatMattersIsInSight(t *testing.T) {
	// Both are far from the corner that a phone shows first.
	corner := func(clues string) string {
		return "#text=" + url.QueryEscape("30x16x99\n"+strings.Repeat(strings.Repeat("H", 30)+"\n", 15)+strings.Repeat("H", 30-len(clues))+clues)
	}
	checks{
		"the best move": func(p page) {
			p.open(corner("0"))
			p.AwaitText("#show", "Best move")
			p.RequireInSight(".board .chosen", "#summary", "#show")
			p.give("", expert(p.t))
			p.requireShown(expert(p.t))
			p.AwaitText("#show", "Best move")
			p.RequireInSight(".board .chosen", "#summary", "#show")
			p.picture("best")
			p.Click(cell(4*30 + 5))
			p.AwaitText("#cell-value", "After it")
			p.RequireInSight("#cell-risk")
			p.Click("#moves tr:last-child button")
			p.RequireInSight(".board .cursor", "#cell-risk")
			p.picture("cell")
			p.run(`document.querySelector("#listing").scrollIntoView({block: "nearest"})`)
			p.RequireInSight("#moves td")
			p.picture("moves")
			assert.LessOrEqual(p.t, programtest.Eval[int64](p.Page, "document.documentElement.scrollWidth"), p.screen.Width)
		},
		"a clash and its reason": func(p page) {
			p.open(corner("40H"))
			p.AwaitText("#summary", "cannot")
			p.RequireInSight(".board .clash", "#summary")
			p.picture("clash")
		},
		"a hint, and a guess of the review": func(p page) {
			p.open("#board=expert&start=opening@8,24&seed=3")
			p.picture("new")
			p.Click(".board .chosen")
			p.AwaitText("#outcome", "Move 2")
			p.hinted()
			p.RequireInSight(".board .chosen", "#remark", "#hint")
			p.picture("game")

			b := boardtest.Board(p.t, "expert", "opening@8,24")
			cells := slices.Collect(b.Size().Cells())
			p.Click(cell(slices.IndexFunc(cells, boardtest.Deal(b, 3).Mine)))
			p.AwaitText("#remark", "lost, at a risk of")
			p.RequireInSight(".board .chosen", "#outcome")
			p.picture("lost")
			p.run(`document.querySelector("#play .frame").scrollLeft = 999, scrollTo(0, 9999)`)
			p.AwaitText("#guesses b", "It cost") // which moves the list
			p.Click("#guesses button")
			p.Await(`document.querySelector("#play .odds")`)
			p.AwaitText("#remark", "Move 2")
			p.RequireInSight(".board .chosen", "#remark")
			p.picture("review")
		},
	}.run(t, "server", bothScreens...)
}

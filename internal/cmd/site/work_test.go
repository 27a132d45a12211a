//go:build tools && !js

package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/testkit/boardtest"
	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
)

const (
	// In opened, (0, 0) is open. In easy it is too, and some cells are safe.
	opened = "#board=beginner&seed=45&moves=0"
	easy   = "#board=beginner&start=opening@0,0&seed=2&moves=0"
	// lost ends with a certain mine.
	lost = opened + ".20"
)

// hinted asks for a hint, and returns its cell.
func (p page) hinted() int {
	p.t.Helper()
	p.Click("#hint")
	p.AwaitText("#remark", ") is safe")
	return programtest.Eval[int](p.Page, `Array.from(document.querySelectorAll("#play .board div")).findIndex(e => e.matches(".chosen"))`)
}

// slide moves the game's slider with keys.
func (p page) slide(keys string) {
	p.run(`document.querySelector("#moment").focus()`)
	p.press(keys)
}

func TestNoWorkIsLostAndNoMoveMadeUp(t *testing.T) {
	checks{
		"a typed number outlives a click with a tool": func(p page) {
			p.open("#analysis=" + golfCode)
			p.Click(`#tools [value="1"]`)
			p.typeInto("#mines", "6")
			p.Click(cell(4))
			p.requireShown("5x4x6\nHHHH1\nH1HHH\nH3HHH\nHHHHH\n")
			p.typeInto("#width", "6")
			p.Click(cell(19))
			p.requireShown("6x4x6\nHHHH1H\nH1HHHH\nH3HHHH\nHHHH1H\n")
		},
		"a typed number outlives an answer": func(p page) {
			p.hold("moves")
			p.open("#analysis=" + golfCode)
			p.typeInto("#mines", "6")
			p.mend()
			p.AwaitText("#moves tbody", "proved")
			p.press(kb.Enter)
			p.requireShown(strings.Replace(golf, "x5", "x6", 1))
		},
		"undo never brings the example": func(p page) {
			p.open("#analysis=" + golfCode)
			p.Click("#undo")
			p.requireShown(golf)
			p.open(opened)
			p.Click(`#analyse[aria-disabled="false"]`)
			p.AwaitText("#summary", "safe")
			analysed := p.address()
			p.Click("#undo")
			assert.Equal(p.t, analysed, p.address())
		},
		"an arrow after a menu moves the cursor": func(p page) {
			p.open("#analysis=" + golfCode)
			p.export("5x4", "mine")
			p.press(kb.ArrowDown + kb.ArrowDown)
			p.awaitMarked(5, "cursor")
			p.pick("blank", "9 9 10")
			beginner := p.address()
			p.press(kb.ArrowDown + kb.ArrowDown)
			p.awaitMarked(9, "cursor")
			assert.Equal(p.t, beginner, p.address())

			p.run(`document.querySelector('[popovertarget="blank"]').focus()`)
			p.press(kb.Enter + kb.ArrowDown + kb.ArrowDown + kb.ArrowDown)
			assert.Equal(p.t, beginner, p.address(), "an arrow within a menu chooses nothing")
			p.press(kb.Enter + kb.ArrowDown)
			p.awaitMarked(0, "cursor")
			assert.Equal(p.t, "16", p.value("#width"))
		},
		"the click that closes a menu is no move": func(p page) {
			p.open(opened)
			p.Click(`[popovertarget="export"]`)
			p.Click(cell(72))
			p.flag(80)
			p.awaitAddress("moves=0.-81")
		},
		"later moves and the review can be had back": func(p page) {
			p.open(lost)
			p.AwaitText("#guesses b", "It cost") // which moves the list
			p.Click("#guesses button")
			p.awaitAddress(".20&at=1")
			p.Click(cell(0))
			p.Click(`#analyse[aria-disabled="false"]`)
			p.AwaitText("#summary", "safe")
			p.run("history.back()")
			p.AwaitText("#guesses", "sure to lose")
			p.awaitAddress(".20&at=1")

			p.flag(80)
			p.awaitAddress("moves=0.-81")
			p.Click("#restore")
			p.AwaitText("#guesses", "sure to lose")
			p.slide(kb.ArrowLeft)
			p.Await(`document.querySelector("#play .odds")`)
			p.flag(80)
			p.awaitAddress("moves=0.-81")
			p.run("history.back()")
			p.AwaitText("#guesses", "sure to lose")
		},
		"a guess's button outlasts the coming of its price, and so keeps a click": func(p page) {
			p.hold("cost")
			p.open(lost)
			p.AwaitText("#guesses b", "…")
			p.run(`window.pressed = document.querySelector("#guesses button")`)
			p.mend()
			p.AwaitText("#guesses b", "It cost")
			assert.True(p.t, programtest.Eval[bool](p.Page, "window.pressed.isConnected"))
		},
		"Space after a hint opens the hinted cell": func(p page) {
			p.open(easy)
			p.press(kb.ArrowDown + kb.End)
			p.hold("hint")
			p.Click("#hint")
			p.AwaitText("#remark", "Thinking")
			p.pressSpace()
			p.mend()
			safe := p.hinted()
			p.pressSpace()
			p.awaitAddress(fmt.Sprint("moves=0.", safe))

			p.open("#board=beginner&start=none&seed=1")
			p.pressSpace()
			p.press(kb.ArrowRight + "f")
			p.awaitAddress("moves=-2")
		},
		"a double click opens one cell": func(p page) {
			b := boardtest.Board(p.t, "beginner", "safe")
			layout, size := boardtest.Deal(b, 45), b.Size()
			for c := range size.Cells() {
				mines := slices.DeleteFunc(slices.Collect(size.Neighbours(c)), func(next board.Cell) bool { return !layout.Mine(next) })
				if c.Row < 6 || layout.Mine(c) || len(mines) != 1 {
					continue
				}
				link := fmt.Sprint(opened, ".", ^size.Index(mines[0]))
				p.open(link)
				p.doubleClick(size.Index(c))
				p.flag(8)
				p.awaitAddress(fmt.Sprint(link, ".", size.Index(c), ".-9"))
				return
			}
			p.t.Fatal("the layout has no such cell")
		},
		"clicks that failed are dropped": func(p page) {
			p.open(opened)
			p.hold("play")
			p.flag(80)
			p.flag(79)
			p.fail("play")
			p.AwaitText("#message", "does not answer")
			p.mend()
			p.flag(78)
			p.awaitAddress("moves=0.-79")
			p.Await(`document.querySelector("#message").hidden`)
		},
		"what failed says so and is asked again": func(p page) {
			for _, c := range []struct{ question, link, button, place, failure, success string }{
				{"odds", "#analysis=" + golfCode, "", "#summary", "No odds:", "360 layouts"},
				{"patterns", "#analysis=" + golfCode, "", "#patterns", "unknown", "50/50s: 0"},
				{"moves", "#analysis=" + golfCode, "", "#basis", "gave none", "Perfect play"},
				{"read", opened, "", "body", "does not answer", "Move 2"},
				{"play", opened, "", "#outcome", "No board", "Move 2"},
				{"hint", easy, "#hint", "#remark", "No hint", "is safe"},
				{"review", lost, "", "#risks", "No review", "You"},
				{"cost", lost, "", "#guesses", "No price", "It cost"},
			} {
				p.fail(c.question)
				p.load(c.link)
				if c.button != "" {
					p.Click(c.button)
				}
				p.AwaitText(c.place, c.failure)
				p.AwaitText("#message, #unread", "does not answer")
				p.awaitAddress(c.link)
				p.mend()
				p.press(kb.Shift)
				p.AwaitText(c.place, c.success)
			}
		},
		"sides that shrink and grow keep the clues": func(p page) {
			p.open("#analysis=" + golfCode)
			p.typeInto("#width", strings.Repeat(kb.ArrowDown, 4))
			p.requireShown("1x4x3\nH\nH\nH\nH\n")
			p.Fill("#height", "2")
			p.typeInto("#width", strings.Repeat(kb.ArrowUp, 4))
			p.Fill("#height", "4")
			p.requireShown(golf)
		},
	}.run(t, "server", bothScreens...)
}

func (p page) doubleClick(i int) {
	if p.screen.Touch {
		x, y := p.middle(i)
		p.Settle()
		// The touches say when they happened, so they are a double tap however busy the machine is.
		began := float64(time.Now().UnixMilli()) / 1000
		for n := range 4 {
			touch := input.DispatchTouchEventParams{Type: "touchEnd", TouchPoints: []*input.TouchPoint{}, Timestamp: input.TimeSinceEpoch(began + 0.05*float64(n))}
			if n%2 == 0 {
				touch.Type, touch.TouchPoints = "touchStart", []*input.TouchPoint{{X: x, Y: y}}
			}
			call(p, input.DispatchTouchEvent, touch)
		}
		return
	}
	p.Click(cell(i))
	p.awaitMarked(i, "open")
	p.Click(cell(i), chromedp.ClickCount(2))
}

func TestTheSiteSaysWhatItWaitsFor(t *testing.T) {
	checks{
		"a link stays while the engine does not load": func(p page) {
			p.fail("engine.wasm")
			p.load("#analysis=" + golfCode)
			p.AwaitText("#unread", "The engine did not load")
			assert.Empty(p.t, p.Texts(".board div"))
			p.mend()
			p.Click("#again")
			p.requireShown(golf)
		},
		"dealing is not silent, and can be given up": func(p page) {
			p.open(opened)
			p.deal("noguess:30x30_270", "", "1")
			p.AwaitText("#progress", "Dealing")
			p.RequireInSight("#progress")
			p.deal("5x5_3", "", "1")
			p.AwaitText("#dealt", "5x5_3")
			assert.Equal(p.t, []string{""}, p.Texts("#progress"))
		},
	}.run(t, "site", bothScreens...)
}

func TestRandomUseShowsTheOddsOfTheAddressOrNone(t *testing.T) {
	t.Parallel()
	programtest.OnScreens(t, func(t *testing.T, screen programtest.Screen) {
		p, random := visit(t, screen, "server"), rand.New(rand.NewPCG(uint64(screen.Width), 1))
		write := func() {
			p.Click(cell(random.IntN(12)))
			p.press(string("12HHHF"[random.IntN(6)]))
		}
		edits := []func(){
			write, write, p.undoByKey,
			func() { p.Click("#undo") },
			func() { p.Click("#redo") },
			func() { p.Click("#trust") },
			func() { p.Fill("#mines", fmt.Sprint(3+random.IntN(4))) },
			func() { p.Fill("#width", fmt.Sprint(3+random.IntN(4))) },
			p.Reload,
		}
		outcomes := map[string]int{}
		for range 50 {
			troubled := false
			if trouble := random.IntN(6); trouble < 3 {
				[]func(string){p.fail, p.fail, p.hold}[trouble]([]string{"odds", "odds", "read"}[random.IntN(3)])
				troubled = true
			}
			edits[random.IntN(len(edits))]()
			outcomes[p.requireTrue(troubled)]++
			p.mend()
			if random.IntN(2) == 0 || p.OutOfSight("#unread") == "" {
				p.press(kb.Shift)
				p.requireTrue(false)
			}
		}
		assert.Len(t, outcomes, 3, "each should occur: %v", outcomes)
	})
}

// requireTrue checks the first thing that the page says against its address, and returns which kind of thing that was.
// Only a page in trouble may have no odds.
func (p page) requireTrue(troubled bool) string {
	p.t.Helper()
	p.Await(fmt.Sprintf(`(window.seen = (summary => {
		if (!document.querySelector("#unread").hidden) return %t && !document.querySelector("#unread").textContent.includes("Starting") && ["unread", "", location.href];
		if (document.querySelector(".stale")) return false; // it is dimmed for a moment
		if (summary.textContent.startsWith("No odds")) return %[1]t && ["none", %[2]s, location.href];
		return summary.ariaBusy === "false" && ["odds", %[2]s, location.href];
	})(document.querySelector("#summary")))`, troubled, boardText))
	seen := programtest.Eval[[3]string](p.Page, "window.seen")
	withOdds, without := cellTexts(p.t, read(p.t, seen[2]))
	require.Equal(p.t, map[string]string{"odds": withOdds, "none": without}[seen[0]], seen[1], seen[2])
	return seen[0]
}

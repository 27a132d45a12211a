//go:build tools && !js

package main

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image/png"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/insight/analysis"
	"github.com/sweeplab/sweeplab/internal/testkit/boardtest"
	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
	"github.com/sweeplab/sweeplab/solver/builtin"
)

// tour uses each part of the page once, and so asks the engine every question.
var tour = checks{"enter": enter, "weigh moves": weighMoves, "paste": paste, "refuse": refuse, "export": export, "play": play, "watch": watch}

func TestEveryPartOfTheServersPage(t *testing.T) { tour.run(t, "server", programtest.Phone) }

func TestEveryPartOfTheSite(t *testing.T) { tour.run(t, "site", programtest.Laptop) }

// requireExactRisks compares the engine's odds with those of analyze, beyond the digits that a cell shows.
func (p page) requireExactRisks(text string) {
	marked := read(p.t, text)
	a, err := analysis.New(marked.Position, marked.Flags)
	require.NoError(p.t, err)
	var risks []float64
	for c := range marked.Position.Size().Cells() {
		risks = append(risks, a.Risk(c))
	}
	p.run(`Promise.all([import("./engine.js"), import("./state.js")]).then(([{ask}, {state}]) => ask("odds", state.study)).then(odds => window.exact = odds.risks)`)
	p.Await("window.exact")
	require.InDeltaSlice(p.t, risks, programtest.Eval[[]float64](p.Page, "window.exact"), 1e-12)
}

func enter(p page) {
	p.open("")
	p.Fill("#mines", "5")
	p.Fill("#width", "5")
	p.Fill("#height", "4")
	p.pick("blank", "H")
	p.Click(`#tools [value="1"]`)
	p.Click(cell(6))
	p.press(kb.ArrowDown + "3" + kb.Escape)
	p.requireShown(golf)
	assert.True(p.t, strings.HasSuffix(p.address(), "#analysis="+golfCode), p.address())

	p.Click(cell(15), chromedp.ButtonRight)
	flagged := strings.Replace(golf, "3HHH\nH", "3HHH\nF", 1)
	p.requireShown(flagged)
	p.Reload()
	p.requireShown(flagged)
	p.run("history.back()")
	p.requireShown(golf)
	p.Click("#undo")
	p.requireShown(flagged)
	p.Click("#redo")
	p.requireShown(golf)

	p.run(`navigator.clipboard.writeText = async text => window.copied = text`)
	p.Click("#share")
	p.AwaitText("#message", "The link is copied")
	assert.Equal(p.t, p.address(), programtest.Eval[string](p.Page, "window.copied"))
}

func weighMoves(p page) {
	p.open("#analysis=" + golfCode)
	p.AwaitText("#moves tbody tr:first-child", "(0, 2)2.2%79.2%proved")
	p.Click(cell(1))
	p.AwaitText("#cell-value", "77.8% of games are won (proved)")
	p.Click(cell(19))
	p.AwaitText("#cell-risk", "24.2%")
	p.AwaitText("#cell-value", "(proved)")
	p.Click(`#objectives [value="score"]`)
	p.AwaitText("#cell-value", "of the safe cells get opened")

	p.give("", "3x2x2\nHHH\n121\n")
	p.AwaitText("#summary", "1 layout")
	p.Click(cell(1))
	p.AwaitText("#cell-risk", "(0, 1) is safe, by ")
	assert.NotEmpty(p.t, p.Texts(".board .premise"))
	p.give("", "2x2x1\nHH\n11\n")
	p.Await(`document.querySelectorAll(".board .fifty.dead").length === 2`)
}

func paste(p page) {
	p.open("#analysis=" + golfCode)
	p.give("heatmap.mine", expert(p.t))
	p.requireShown(expert(p.t))
	p.requireExactRisks(expert(p.t))

	p.give("", "https://example.org/index.html?analysis="+golfCode)
	p.requireShown(golf)

	p.give("", "###\n#1#\n###")
	p.AwaitText("#refusal", "does not say how many mines")
	p.Fill("#text-mines", "1")
	p.Click("#read")
	p.requireShown("3x3x1\nHHH\nH1H\nHHH")

	p.give("", "http://127.0.0.1:1/#board=beginner&seed=77") // from a server that has stopped
	p.AwaitText("#dealt", "77")

	programtest.Eval[string](p.Page, fmt.Sprintf("location.hash = %q", "text="+url.PathEscape(golf))) // as a replay links
	p.requireShown(golf)
}

func refuse(p page) {
	p.open("#analysis=" + golfCode)
	const markup = `<img src="x" onerror="window.ran = true">`
	for given, message := range map[[2]string]string{
		{"", markup}:                                 "The text:1: ",
		{"<b>.mine", markup}:                         "<b>.mine: no header",
		{"", "?analysis=" + golfCode[:12]}:           "the link is damaged",
		{"", "300x1x1\n" + strings.Repeat("H", 300)}: "256",
	} {
		p.give(given[0], given[1])
		p.AwaitText("#refusal", message)
		assert.Equal(p.t, given[1], p.value("#text"))
		p.Click("#cancel")
		p.requireShown(golf)
	}
	assert.False(p.t, programtest.Eval[bool](p.Page, `"ran" in window || document.querySelectorAll("img, dialog b").length > 0`))

	p.Fill("#width", "257")
	p.AwaitText("#message", "from 1 to 256")
	p.requireShown(golf)
	p.Click(cell(0))
	p.press("7")
	p.AwaitText("#summary", "the 7 at (0, 0) cannot hold")
	p.Reload()
	p.AwaitText("#summary", "the 7 at (0, 0) cannot hold")
	assert.Equal(p.t, []string{"7"}, p.Texts(".clash"))

	p.load("#analysis=" + golfCode[:12])
	p.AwaitText("#unread", "the link is damaged")
	p.awaitAddress(golfCode[:12])
	p.give("", golf)
	p.requireShown(golf)
}

func export(p page) {
	p.open("#analysis=" + golfCode)
	p.Await(`document.querySelector("#editor .board .chosen")`)
	assert.Equal(p.t, golf, string(p.export("5x4", "mine")))
	var svg struct {
		Texts []string `xml:"g>g>text"`
	}
	require.NoError(p.t, xml.Unmarshal(p.export("5x4", "svg"), &svg))
	assert.Equal(p.t, p.Texts("#editor .board div"), svg.Texts)
	picture, err := png.Decode(bytes.NewReader(p.export("5x4", "png")))
	require.NoError(p.t, err)
	assert.NotEqual(p.t, picture.At(54, 54), picture.At(54, 198), "a safer cell has another shade")
}

func (p page) deal(name, start, seed string) {
	p.Fill("#board", name)
	p.Fill("#start", start)
	p.Fill("#seed", seed)
	p.Click("#deal button")
}

func play(p page) {
	b := boardtest.Board(p.t, "6x6_6", "opening@0,0")
	layout, cells := boardtest.Deal(b, 7), slices.Collect(b.Size().Cells())
	var game board.Game
	game.Reset(layout, b.Start())
	requireOpened := func() {
		p.Await(fmt.Sprintf(`document.querySelectorAll("#play .board .open").length === %d`, game.Position().Opened()))
	}
	p.open("#board=beginner&seed=1")
	p.deal("file:page_test.go", "none", "7")
	p.AwaitText("#message", "file:page_test.go")
	p.deal("6x6_6", "opening@0,0", "7")
	p.AwaitText("#remark", "(0, 0), is safe")
	p.Click(cell(0))
	game.Open(cells[0])
	requireOpened()

	// The flags around a number are set, and the number is clicked.
	closedAround := func(c board.Cell) []board.Cell {
		return slices.DeleteFunc(slices.Collect(b.Size().Neighbours(c)), func(next board.Cell) bool { return game.Position().Number(next) != board.Closed })
	}
	clue := slices.IndexFunc(cells, func(c board.Cell) bool { n := game.Position().Number(c); return n > 0 && len(closedAround(c)) > n })
	for _, next := range closedAround(cells[clue]) {
		if layout.Mine(next) {
			p.flag(slices.Index(cells, next))
		} else if game.Position().Number(next) == board.Closed {
			game.Open(next)
		}
	}
	p.Click(cell(clue))
	requireOpened()
	p.Reload()
	requireOpened()
	p.AwaitText("#counter", fmt.Sprint("Mines left: ", 6-game.Position().Number(cells[clue])))
	assert.Empty(p.t, p.Texts("#play .board :is(.mine, .odds)"))
	p.Click("#show-odds")
	p.Await(`document.querySelector("#play .odds")`)
	p.Click("#hint")
	p.AwaitText("#remark", "safe")

	mine := slices.IndexFunc(cells, func(c board.Cell) bool { return layout.Mine(c) && !slices.Contains(closedAround(cells[clue]), c) })
	p.Click(cell(mine))
	p.AwaitText("#outcome", fmt.Sprint("Lost: a mine at ", cells[mine]))
	p.AwaitText("#guesses li:last-child b", "It cost")
	p.Click("#guesses li:last-child button")
	p.Await(`document.querySelector("#play .chosen.odds")`)
	p.Click("#analyse")
	p.Await(`location.hash.startsWith("#analysis=")`)
	assert.Equal(p.t, game.Position().String(), read(p.t, p.address()).Position.String())
}

func watch(p page) {
	b := boardtest.Board(p.t, "6x6_7", "safe")
	record, err := harness.Play(p.t.Context(), harness.Match{Entrant: harness.Entrant{Strategy: builtin.All()[1]}, Layout: boardtest.Deal(b, 3), Start: b.Start(), Seed: 3})
	require.NoError(p.t, err)
	p.open("#board=6x6_7&start=safe&seed=3")
	p.AwaitText("#solver", builtin.All()[1].Name)
	p.Choose("#solver", 1)
	p.Click("#watch")
	p.AwaitText("#risks", builtin.All()[1].Name+" took")
	p.Reload()
	p.AwaitText("#risks", builtin.All()[1].Name+" took")
	assert.Len(p.t, p.Texts("#play .board .open"), record.Opened, "the game is that of play and run")
}

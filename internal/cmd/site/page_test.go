//go:build tools && !js

package main

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image/png"
	"net/url"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/board/boardfile"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/insight/analysis"
	"github.com/sweeplab/sweeplab/internal/testkit/boardtest"
	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
	"github.com/sweeplab/sweeplab/solver/builtin"
)

// The published position, of whose 360 layouts 285 are won from (0, 2).
const golf, golfCode = "5x4x5\nHHHHH\nH1HHH\nH3HHH\nHHHHH\n", "afaeaaafXlVxZ"

type page struct {
	*programtest.Page
	t testing.TB
}

func visit(t testing.TB, address string) page {
	p := page{programtest.Visit(t, address), t}
	p.Resize(1280, 800)
	p.Await(`document.querySelector("#unstarted").hidden`)
	return p
}

func cell(i int) string { return fmt.Sprintf("main:not([hidden]) .board div:nth-of-type(%d)", i+1) }

func (p page) address() string { return programtest.Eval[string](p.Page, "location.href") }

// give pastes a text, or drops it as a file if it has a name.
func (p page) give(name, text string) {
	programtest.Eval[bool](p.Page, fmt.Sprintf(`((name, text) => {
		const data = new DataTransfer();
		name ? data.items.add(new File([text], name)) : data.setData("text/plain", text);
		return document.body.dispatchEvent(name ? new DragEvent("drop", {dataTransfer: data, bubbles: true}) : new ClipboardEvent("paste", {clipboardData: data, bubbles: true}));
	})(%q, %q)`, name, text))
}

func read(t testing.TB, text string) boardfile.Marked {
	marked, err := boardfile.ReadPosition(strings.NewReader(text), "text", boardfile.PositionOptions{})
	require.NoError(t, err)
	return marked
}

// requireShown checks that the page comes to show a position with the odds of analyze, and that its address holds it.
func (p page) requireShown(text string) {
	p.t.Helper()
	want := read(p.t, text)
	a, err := analysis.New(want.Position, want.Flags)
	require.NoError(p.t, err)
	var texts []string
	var risks []float64
	for c := range want.Position.Size().Cells() {
		shown := strings.TrimPrefix(fmt.Sprint(want.Position.Number(c)), "0")
		if risks = append(risks, a.Risk(c)); want.Position.Number(c) == board.Closed {
			shown = strings.TrimPrefix(english.WholePercent(a.Risk(c)), "100")
		}
		texts = append(texts, shown)
	}
	p.Await(fmt.Sprintf(`!document.querySelector("#editor").hidden && Array.from(document.querySelectorAll("#editor .board div"), e => e.textContent).join() === %q`, strings.Join(texts, ",")))
	got := read(p.t, p.address())
	require.Equal(p.t, want.Position.String(), got.Position.String())
	require.Equal(p.t, want.Position.Size(), got.Position.Size())
	require.Equal(p.t, want.Flags, got.Flags)

	size, cells := want.Position.Size(), strings.Join(strings.Fields(text)[1:1+want.Position.Size().Height], "")
	programtest.Eval[bool](p.Page, fmt.Sprintf(`(window.risks = null, import("./engine.js").then(e => e.ask("odds", {position: {width: %d, height: %d, mines: %d, cells: %q}})).then(odds => window.risks = odds.risks), true)`,
		size.Width, size.Height, size.Mines, cells))
	p.Await("window.risks")
	require.InDeltaSlice(p.t, risks, programtest.Eval[[]float64](p.Page, "window.risks"), 1e-12)
}

func TestThePageInChromium(t *testing.T) {
	for name, start := range engines {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			address, stop := start(t)
			p := visit(t, address)
			for _, part := range []func(page){enter, weighMoves, paste, refuse, export, play, watch} {
				part(p)
			}
			for _, request := range p.Requests() {
				assert.Regexp(t, "^(blob:)?http://127.0.0.1:", request)
			}
			p.give("", golf)
			p.requireShown(golf)
			p.Resize(390, 700)
			assert.LessOrEqual(t, programtest.Eval[int](p.Page, "document.documentElement.scrollWidth"), 390)

			stop()
			p.Click(cell(19), chromedp.ButtonRight)
			if name == "server" {
				p.AwaitText("#message", "The server does not answer")
			} else {
				p.AwaitText("#summary", "1 certain mine")
			}
			assert.Equal(t, []board.Cell{{Row: 3, Col: 4}}, read(t, p.address()).Flags)
		})
	}
}

func enter(p page) {
	p.Fill("#mines", "5")
	p.Fill("#width", "5")
	p.Fill("#height", "4")
	p.Choose("#blank", 1)
	p.Click(`#tools [value="1"]`)
	p.Click(cell(6))
	p.Do(chromedp.KeyEvent(kb.ArrowDown + "3" + kb.Escape))
	p.requireShown(golf)
	assert.True(p.t, strings.HasSuffix(p.address(), "#analysis="+golfCode), p.address())

	p.Click(cell(15), chromedp.ButtonRight)
	flagged := strings.Replace(golf, "3HHH\nH", "3HHH\nF", 1)
	p.requireShown(flagged)
	p.Reload()
	p.requireShown(flagged)
	p.Click("#trust")
	p.AwaitText("#summary", "360 layouts")
	p.Click("#trust")
	programtest.Eval[bool](p.Page, "(history.back(), true)")
	p.requireShown(golf)
	p.Click("#undo")
	p.requireShown(flagged)
	p.Click("#redo")
	p.requireShown(golf)

	programtest.Eval[bool](p.Page, `(navigator.clipboard.writeText = async text => window.copied = text, true)`)
	p.Click("#share")
	p.AwaitText("#message", "The link is copied")
	assert.Equal(p.t, p.address(), programtest.Eval[string](p.Page, "window.copied"))
}

func weighMoves(p page) {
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
	expert, err := os.ReadFile("../../../docs/images/heatmap.mine")
	require.NoError(p.t, err)
	p.give("heatmap.mine", string(expert))
	p.requireShown(string(expert))
	p.AwaitText("#basis", "sharpening")
	first := p.Texts("#basis")[0]
	p.Await(fmt.Sprintf(`document.querySelector("#basis").textContent !== %q`, first))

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
	const markup = `<img src="x" onerror="window.ran = true">`
	for given, message := range map[[2]string]string{
		{"", markup}:                                 "The text:1: ",
		{"<b>.mine", markup}:                         "<b>.mine: no header",
		{"", "?analysis=" + golfCode[:12]}:           "the link is damaged",
		{"", "300x1x1\n" + strings.Repeat("H", 300)}: "256",
	} {
		p.give(given[0], given[1])
		p.AwaitText("#refusal", message)
		assert.Equal(p.t, given[1], programtest.Eval[string](p.Page, `document.querySelector("#text").value`))
		p.Click("#read + button")
		p.requireShown(golf)
	}
	assert.False(p.t, programtest.Eval[bool](p.Page, `"ran" in window || document.querySelectorAll("img, dialog b").length > 0`))

	p.Fill("#width", "257")
	p.AwaitText("#message", "from 1 to 256")
	p.requireShown(golf)
	p.Click(cell(0))
	p.Do(chromedp.KeyEvent("7"))
	p.AwaitText("#summary", "the 7 at (0, 0) cannot hold")
	p.Reload()
	p.AwaitText("#summary", "the 7 at (0, 0) cannot hold")
	assert.Equal(p.t, []string{"7"}, p.Texts(".clash"))
	p.give("", golf)
	p.requireShown(golf)
}

func export(p page) {
	p.Await(`document.querySelector("#editor .board .chosen")`)
	download := func(option int, ending string) []byte {
		return p.Download("position-5x4x5."+ending, func() { p.Choose("#export", option) })
	}
	assert.Equal(p.t, golf, string(download(1, "mine")))
	var svg struct {
		Texts []string `xml:"g>g>text"`
	}
	require.NoError(p.t, xml.Unmarshal(download(2, "svg"), &svg))
	assert.Equal(p.t, p.Texts("#editor .board div"), svg.Texts)
	picture, err := png.Decode(bytes.NewReader(download(3, "png")))
	require.NoError(p.t, err)
	assert.NotEqual(p.t, picture.At(54, 54), picture.At(54, 198), "a safer cell has another shade")
}

func (p page) deal(name, start, seed string) {
	p.Click("#to-play")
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
			p.Click(cell(slices.Index(cells, next)), chromedp.ButtonRight)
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
	p.deal("6x6_7", "safe", "3")
	p.AwaitText("#dealt", "6x6_7")
	p.Choose("#solver", 1)
	p.Click("#watch")
	p.AwaitText("#risks", "You took")
	assert.Len(p.t, p.Texts("#play .board .open"), record.Opened, "the game is that of play and run")
}

// BenchmarkEdit times a key's press until the frame after the new odds are on the board.
func BenchmarkEdit(b *testing.B) {
	expert, err := os.ReadFile("../../../docs/images/heatmap.mine")
	require.NoError(b, err)
	large := boardtest.Board(b, "100x100_1600", "opening@50,50")
	record, err := harness.Play(b.Context(), harness.Match{Entrant: harness.Entrant{Strategy: builtin.All()[1]}, Layout: boardtest.Deal(large, 1), Start: large.Start(), Transcribe: true})
	require.NoError(b, err)
	var game board.Game
	game.Reset(boardtest.Deal(large, 1), large.Start())
	for _, answer := range record.Transcript.Answers[:len(record.Transcript.Answers)/2] {
		game.Open(answer...)
	}
	var halfPlayed strings.Builder
	require.NoError(b, boardfile.WritePosition(&halfPlayed, boardfile.Marked{Position: game.Position()}))
	for _, engine := range []string{"server", "site"} {
		for _, position := range [][2]string{{"expert", string(expert)}, {"100x100", halfPlayed.String()}} {
			b.Run(engine+"/"+position[0], func(b *testing.B) {
				address, _ := engines[engine](b)
				p := visit(b, address)
				p.give("", position[1])
				p.requireShown(position[1])
				var times []float64
				for b.Loop() {
					programtest.Eval[bool](p.Page, timeAnEdit)
					p.Await("window.took")
					times = append(times, programtest.Eval[float64](p.Page, "window.took"))
				}
				slices.Sort(times)
				b.ReportMetric(times[len(times)/2], "median-ms")
				b.ReportMetric(times[len(times)*19/20], "p95-ms")
				b.ReportMetric(0, "ns/op")
			})
		}
	}
}

// timeAnEdit flags the first cell or takes its flag away, once the engine has had time to start on the moves.
const timeAnEdit = `(window.took = 0, setTimeout(() => {
	const began = performance.now(), summary = document.querySelector("#summary");
	document.querySelector("#editor .board div").dispatchEvent(new MouseEvent("contextmenu", {bubbles: true}));
	new MutationObserver((_, observer) => {
		if (summary.ariaBusy === "true") return;
		observer.disconnect();
		requestAnimationFrame(() => setTimeout(() => window.took = performance.now() - began));
	}).observe(summary, {attributes: true});
}, 400), true)`

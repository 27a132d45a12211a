//go:build tools

package boardpage_test

import (
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/insight/replay"
	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
	"github.com/sweeplab/sweeplab/internal/testkit/replaytest"
	"github.com/sweeplab/sweeplab/internal/view/boardpage"
)

const markup = `</title></script><!--<img src="x.png"><script>window.ran = true</script>&amp;扫雷`

// seen is one game as the page has drawn it, and the file that its button saves.
type seen struct {
	Caption, Progress, Name, Link string
	Texts, Classes                []string
}

// walk goes through a timeline by its buttons. It keeps each download from starting.
const walk = `(() => {
	let link;
	history.replaceState = () => {}; // too fast for a browser
	HTMLAnchorElement.prototype.click = function () { link = this; };
	const look = section => {
		section.querySelector(".save").click();
		const cells = Array.from(section.querySelectorAll(".board div"));
		return {
			Caption: section.querySelector(".caption").textContent, Progress: section.querySelector(".progress").textContent,
			Name: link.download, Link: link.href, Texts: cells.map(c => c.textContent), Classes: cells.map(c => c.className),
		};
	};
	const steps = [], forward = document.querySelector("#forward");
	for (document.querySelector("#start").click(); ; forward.click()) {
		steps.push(Array.from(document.querySelectorAll("main section"), look));
		if (forward.ariaDisabled === "true") return steps;
	}
})()`

func TestPageInChromium(t *testing.T) {
	t.Parallel()
	two := replaytest.Timeline(t, "8x11_18", "contest", 3, "simple", markup+"=prob")
	two.Title, two.Warnings = markup, []string{markup}
	require.Positive(t, two.Divergence)
	selection := replay.Selection{Note: markup, Timelines: []*replay.Timeline{
		two, replaytest.Timeline(t, "6x7_8", "opening@5,0", 2, "random"), replaytest.Timeline(t, "2x3_0", "none", 1, "prob"),
	}}
	var html strings.Builder
	require.NoError(t, boardpage.WriteReplay(&html, selection, boardpage.DefaultAnalyser))
	p := programtest.OpenPage(t, html.String())

	assert.Equal(t, []string{markup, markup, markup, markup, markup}, p.Texts("title, h1, #about .note, #warnings p, section + section .label"))
	assert.Equal(t, []string{two.Verdict()}, p.Texts(".verdict"))

	step := func() int { return programtest.Eval[int](p, `document.querySelector("#slider").valueAsNumber`) }
	assert.Equal(t, two.Divergence, step())
	for _, key := range []struct {
		name string
		step int
	}{{kb.Home, 0}, {kb.ArrowLeft, 0}, {kb.ArrowRight, 1}, {kb.End, two.Last()}, {"d", two.Divergence}, {kb.Home, 0}, {"n", two.Stops()[0]}, {"p", 0}} {
		p.Do(chromedp.KeyEvent(key.name))
		assert.Equal(t, key.step, step(), "%q", key.name)
	}
	p.Do(chromedp.Click("section + section tbody tr"))
	assert.Equal(t, two.StepOf(1, two.Games[1].Guesses()[0]), step())

	requireDownload(t, p, two, step())

	const phone = 360
	p.Do(chromedp.EmulateViewport(phone, 700))
	assert.LessOrEqual(t, programtest.Eval[int](p, `document.documentElement.scrollWidth`), phone)

	for i, timeline := range selection.Timelines {
		p.Choose("#shows", i)
		steps := programtest.Eval[[][]seen](p, walk)
		require.Len(t, steps, len(timeline.Steps))
		for step, games := range steps {
			require.Len(t, games, len(timeline.Games))
			for game, drawn := range games {
				require.Equal(t, timeline.FileName(game, step), drawn.Name)
				requireDrawn(t, timeline.Games[game], timeline.Steps[step][game], drawn)
			}
		}
	}
	assert.False(t, programtest.Eval[bool](p, `"ran" in window || document.images.length > 0`))
	assert.Empty(t, p.Requests())
}

func TestTheMoveTheAxesAndTheAddressKeepUp(t *testing.T) {
	t.Parallel()
	large, small := replaytest.Timeline(t, "4", "contest", 4, "csp", "prob"), replaytest.Timeline(t, "6x7_8", "opening@5,0", 2, "random")
	var html strings.Builder
	require.NoError(t, boardpage.WriteReplay(&html, replay.Selection{Timelines: []*replay.Timeline{large, small}}, "https://example.org/site/"))
	p := programtest.OpenPage(t, html.String())
	inView := func(selector string) bool {
		return programtest.Eval[bool](p, `Array.from(document.querySelectorAll("`+selector+`")).every(e => {
			const {x, y, width, height} = e.getBoundingClientRect();
			return document.elementFromPoint(x + width / 2, y + height / 2) === e;
		})`)
	}
	p.Resize(1280, 800)
	assert.True(t, inView(".board > *"), "both boards are whole on the first screen")
	p.Resize(390, 400)
	programtest.Eval[bool](p, `(frame => (frame.scrollIntoView(false), frame.scrollTo(1e4, 1e4), true))(document.querySelector(".frame"))`)
	assert.True(t, inView("section:first-of-type .board :is(:nth-last-child(1 of .column), :nth-last-child(1 of .row))"))
	p.Resize(1280, 800)

	guess := large.Games[0].Guesses()[0]
	p.Click("tbody tr")
	link := programtest.Eval[string](p, `document.querySelector(".analyse").href`)
	assert.Equal(t, "https://example.org/site/#text="+url.PathEscape(string(replay.MineFile(large.Games[0].After(guess)))), link)
	address := fmt.Sprintf("#game=1&step=%d", large.StepOf(0, guess))
	assert.Equal(t, address, programtest.Eval[string](p, "location.hash"))

	p.Click(".board div")
	const tooltip = `document.querySelector(".board div").title`
	assert.Contains(t, programtest.Eval[string](p, tooltip), "% a mine")
	p.Do(chromedp.KeyEvent(kb.Home))
	assert.Equal(t, "(0, 0)", programtest.Eval[string](p, tooltip))

	p.Click("tbody tr")
	p.Choose("#shows", 1)
	p.Do(chromedp.KeyEvent(kb.End))
	assert.Equal(t, []string{"Lost"}, p.Texts(".outcome"))
	p.Reload()
	assert.Equal(t, []string{small.Title, "Lost"}, p.Texts("h1, .outcome"))
	programtest.Eval[bool](p, `(history.back(), true)`)
	p.Await(`location.hash === "` + address + `" && document.querySelector("#shows").selectedIndex === 0`)
	assert.Equal(t, []string{large.Title, large.Games[0].Caption(guess)}, p.Texts("h1, section:first-of-type .caption"))
}

func requireDownload(t *testing.T, p *programtest.Page, timeline *replay.Timeline, step int) {
	t.Helper()
	file := p.Download(timeline.FileName(0, step), func() { p.Do(chromedp.KeyEvent("s")) })
	require.Equal(t, replay.MineFile(timeline.Games[0].After(timeline.Steps[step][0])), file)
}

func requireDrawn(t *testing.T, g *replay.Game, moment int, drawn seen) {
	t.Helper()
	require.Equal(t, g.Caption(moment), drawn.Caption)
	require.Equal(t, g.Progress(moment), drawn.Progress)
	file, err := url.PathUnescape(drawn.Link)
	require.NoError(t, err)
	require.Equal(t, "data:application/octet-stream,"+string(replay.MineFile(g.After(moment))), file)
	position, odds, i := g.After(moment), g.Odds(moment), 0
	marked, isMarked := g.Marked(moment)
	for cell := range position.Size().Cells() {
		text, classes := drawn.Texts[i], drawn.Classes[i]
		i++
		require.Equal(t, isMarked && cell == marked, strings.Contains(classes, "chosen"))
		require.Equal(t, moment == g.End() && g.Layout.Mine(cell), strings.Contains(classes, "mine"))
		switch number := position.Number(cell); {
		case number != board.Closed:
			require.Contains(t, classes, "open")
			require.Equal(t, strings.TrimPrefix(strconv.Itoa(number), "0"), text)
		case odds == nil:
			require.Empty(t, text)
		case odds.Mine(cell) == 1:
			require.Contains(t, classes, "certain")
		default:
			percent, err := strconv.Atoi(text)
			require.NoError(t, err)
			require.InDelta(t, 100*odds.Mine(cell), percent, 1, "%v at moment %d", cell, moment)
			require.Equal(t, odds.Mine(cell) == 0, percent == 0)
		}
	}
}

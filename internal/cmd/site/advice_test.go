//go:build tools && !js

package main

import (
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/board/boardfile"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/insight/analysis"
	"github.com/sweeplab/sweeplab/internal/testkit/boardtest"
	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
	"github.com/sweeplab/sweeplab/solver/builtin"
)

func TestTheAdviceIsRight(t *testing.T) {
	checks{
		"sharpening keeps the first move and only says more": sharpen,
		"a chord is priced as all its cells": func(p page) {
			p.open("#board=beginner&seed=276&moves=0.72.8.80.31.40.30.39.29.2.3.56.23.14.15.24.16.26.17.6.54.73")
			p.flag(63)
			p.flag(64)
			p.Click(cell(73))
			p.AwaitText("#guesses li:last-child", "sure to lose")
			p.AwaitText("#guesses li:last-child b", "50.0 points")
		},
		"a certain mine is a mistake": func(p page) {
			p.open("#board=beginner&seed=45")
			p.Click(cell(0))
			p.Click(cell(20))
			p.AwaitText("#risks", "a mistake")
			p.AwaitText("#risks", "no forced guess")
		},
		"a review's position is analysed with its figures": func(p page) {
			p.open("#board=beginner&seed=6")
			p.Click(cell(0))
			p.flag(1)
			p.Click(cell(0))
			p.Click("#guesses li:last-child button")
			p.Await(`document.querySelector("#play .odds")`)
			reviewed := strings.Join(p.Texts("#play .board div"), ",")
			require.Contains(p.t, reviewed, "33")
			for _, moment := range []string{"at the guess", "at the end"} {
				p.Click(`#analyse[aria-disabled="false"]`)
				p.Await(fmt.Sprintf("%s === %q", boardText, reviewed))
				p.AwaitText("#moves tbody", "%")
				assert.NotContains(p.t, p.Texts("#moves td:nth-child(2)"), "0%", moment)
				p.Click("#to-play")
				p.slide(kb.End)
				p.AwaitText("#outcome", "Lost")
			}
		},
		"a safe first move has no risk": func(p page) {
			p.open("#board=beginner&start=safe&seed=1")
			p.Click("#show-odds")
			p.Await(`document.querySelectorAll("#play .board .p0").length === 81`)
		},
		"a hint knows a wrong flag": func(p page) {
			p.open(easy)
			safe := p.hinted()
			p.flag(safe)
			p.awaitMarked(safe, "flag")
			p.Click("#hint")
			p.AwaitText("#remark", "flag is wrong")
		},
		"a link and an export carry the sender's question": func(p page) {
			flagged := strings.Replace(golf, "3HHH\nH", "3HHH\nF", 1)
			p.open("#text=" + url.QueryEscape(flagged))
			p.requireShown(flagged)
			trusting := p.address()
			p.Click("#trust")
			p.Click(`#objectives [value="score"]`)
			p.awaitAddress("&flags=ignore&objective=score")
			doubting := p.address()
			assert.Equal(p.t, golf, string(p.export("5x4", "mine")))

			p.give("", trusting)
			p.requireShown(flagged)
			p.AwaitText("#worth", "Wins")
			assert.Equal(p.t, flagged, string(p.export("5x4", "mine")))
			for _, receive := range []func(){func() { p.give("", doubting) }, p.Reload} {
				receive()
				p.AwaitText("#summary", "360 layouts")
				p.AwaitText("#worth", "Opens")
				assert.Equal(p.t, doubting, p.address())
			}
		},
		"old odds go while the new are slow": func(p page) {
			const other = "5x4x5\nHHHHH\nH4HHH\nH1HHH\nHHHHH\n"
			p.open("#analysis=" + golfCode)
			p.AwaitText("#moves tbody", "proved")
			p.hold("odds")
			p.give("", other)
			p.AwaitText("#summary", "No odds yet")
			assert.Empty(p.t, p.Texts("#editor .board :is(.odds, .chosen), #moves td"))
			p.mend()
			p.requireShown(other)
		},
		"a guaranteed cell that is still closed counts": func(p page) {
			p.open("#board=beginner&start=opening@4,4&seed=2&moves=0")
			p.Click("#show-odds")
			p.awaitMarked(40, "p0")
			inGame := strings.Join(p.Texts("#play .board div"), ",")
			p.Click(`#analyse[aria-disabled="false"]`)
			p.awaitAddress("&start=opening@4,4")
			p.Reload()
			p.Await(fmt.Sprintf("%s === %q", boardText, inGame))
			saved, _ := cellTexts(p.t, read(p.t, string(p.export("9x9", "mine"))))
			assert.Equal(p.t, inGame, saved)
			p.pick("blank", "H")
			p.Await(`!location.hash.includes("start=")`)
		},
		"the whole clash is marked": func(p page) {
			// Either clue could hold without the other.
			p.open("#text=" + url.QueryEscape("4x3x3\nHHHH\nH05H\nHHHH\n"))
			p.awaitMarked(5, "clash")
			p.awaitMarked(6, "clash")
		},
	}.run(t, "server", bothScreens...)
}

func sharpen(p page) {
	const link = "#analysis=ajajaaakclXclXoYsWS"
	p.load(link)
	p.AwaitText("#basis", "sharpening")
	rows := func() (cells, verdicts []string, basis string) {
		all := programtest.Eval[[][]string](p.Page, `["#moves td:first-child", "#moves td:last-child", "#basis"].map(s => Array.from(document.querySelectorAll(s), e => e.textContent))`)
		return all[0], all[1], all[2][0]
	}
	cells, verdicts, basis := rows()
	assert.Equal(p.t, []string{"Wins"}, p.Texts("#worth"))
	assert.Equal(p.t, firstMove(p.t, link), cells[0])
	assert.Contains(p.t, verdicts, "tied")
	p.Await(fmt.Sprintf(`document.querySelector("#basis").textContent !== %q`, basis))
	laterCells, laterVerdicts, _ := rows()
	assert.Equal(p.t, cells, laterCells)
	for n, verdict := range verdicts {
		assert.Contains(p.t, []string{"tied", laterVerdicts[n]}, verdict)
	}
}

// firstMove asks the command analyze.
func firstMove(t testing.TB, link string) string {
	output, err := sweeplab(t, "analyze", link, "--format", "json").Output()
	require.NoError(t, err)
	var found struct{ Best board.Cell }
	require.NoError(t, json.Unmarshal(output, &found))
	return found.Best.String()
}

// guesses returns positions in which a solver had no safe cell.
func guesses(t *testing.T, count int) (positions []string) {
	for seed := int64(1); len(positions) < count; seed++ {
		b := boardtest.Board(t, []string{"3x4_3", "4x4_3", "3x5_3", "9x9_10"}[seed%4], "safe")
		layout := boardtest.Deal(b, seed)
		record, err := harness.Play(t.Context(), harness.Match{Entrant: harness.Entrant{Strategy: builtin.All()[1]}, Layout: layout, Start: b.Start(), Seed: seed, Transcribe: true})
		require.NoError(t, err)
		var game board.Game
		game.Reset(layout, b.Start())
		for n, answer := range record.Transcript.Answers {
			a, err := analysis.New(game.Position(), nil)
			require.NoError(t, err)
			if n > 0 && len(a.Safe) == 0 {
				var text strings.Builder
				require.NoError(t, boardfile.WritePosition(&text, boardfile.Marked{Position: game.Position()}))
				positions = append(positions, text.String())
			}
			game.Open(answer...)
		}
		slices.Sort(positions)
		positions = slices.Compact(positions)
	}
	return positions[:count]
}

func TestBothPagesAndAnalyzeNameTheSameFirstMove(t *testing.T) {
	t.Parallel()
	programtest.ShareBrowser(t)
	positions, headings := guesses(t, 50), map[string]string{"win": "Wins", "score": "Opens"}
	linkTo := func(position, objective string) string {
		return "#text=" + url.QueryEscape(position) + "&objective=" + objective
	}
	wanted := map[string]string{} // by link
	for _, position := range positions {
		for objective := range headings {
			wanted[linkTo(position, objective)] = firstMove(t, linkTo(position, objective))
		}
	}
	for _, engine := range []string{"server", "site"} {
		t.Run(engine, func(t *testing.T) {
			p, kinds := visit(t, programtest.Laptop, engine), map[bool]int{}
			for _, position := range positions {
				for objective, heading := range headings {
					link := linkTo(position, objective)
					withOdds, _ := cellTexts(t, read(t, position))
					p.give("", link)
					p.Await(fmt.Sprintf(`%s === %q && document.querySelector("#worth").textContent === %q && document.querySelector("#moves td")`, boardText, withOdds, heading))
					shown := p.Texts("#moves td:first-child, #basis")
					require.Equal(t, wanted[link], shown[0], "for the %s, in\n%s", objective, position)
					kinds[strings.Contains(shown[len(shown)-1], "Estimated")]++
				}
			}
			t.Log("estimated:", kinds[true])
			assert.Greater(t, min(kinds[true], kinds[false]), 20, "both estimated and proved moves should occur: %v", kinds)
		})
	}
}

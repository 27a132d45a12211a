package boardpage

import (
	_ "embed"
	"html/template"
	"io"
	"math"
	"regexp"
	"strings"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/insight/analysis"
	"github.com/sweeplab/sweeplab/internal/insight/replay"
	"github.com/sweeplab/sweeplab/internal/view/webpage"
)

var (
	//go:embed page.html
	layout string
	//go:embed page.css
	replayStyles string
	//go:embed page.js
	replayScript string

	pageTemplate = template.Must(template.New("replay").Parse(layout))
	imports      = regexp.MustCompile(`(?m)^import .*\n`)
)

type content struct {
	Title, Note string
	Styles      template.CSS
	Script      template.JS
	Data        pageData
}

type pageData struct {
	Timelines       []timelineData `json:"shows"`
	Analyser        string         `json:"analyser"`
	DefaultAnalyser string         `json:"defaultAnalyser"`
}

// A plain sweeplab web listens at AnalyserAddress if it can, so a position opens there unless the page is told otherwise.
const (
	AnalyserAddress = "127.0.0.1:8099"
	DefaultAnalyser = "http://" + AnalyserAddress + "/"
)

// WriteReplay writes the page, whose positions open in the analyser at that address.
func WriteReplay(w io.Writer, selection replay.Selection, analyser string) error {
	return pageTemplate.Execute(w, content{
		Title: selection.Timelines[0].Title, Note: selection.Note,
		Styles: template.CSS(webpage.Styles + boardStyles() + replayStyles), Script: template.JS(webpage.Script + boardScript + imports.ReplaceAllString(replayScript, "")),
		Data: pageData{lists.Map(selection.Timelines, newTimelineData), analyser, DefaultAnalyser},
	})
}

// The script is given these types as JSON. A cell is its index in row-major order.
type (
	timelineData struct {
		Title    string   `json:"title"`
		Summary  string   `json:"summary"` // for the menu of games
		Warnings []string `json:"warnings"`
		Verdict  string   `json:"verdict"`

		Height int `json:"height"`
		Width  int `json:"width"`
		Mines  int `json:"mines"`

		Games      []gameData    `json:"games"`
		Steps      []replay.Step `json:"steps"`
		Stops      []int         `json:"stops"`
		Divergence int           `json:"parting"`
		First      int           `json:"first"`
	}

	gameData struct {
		Label   string      `json:"label"`
		Short   string      `json:"short"`
		Layout  string      `json:"layout"` // each cell's number, or * for a mine
		Result  string      `json:"result"`
		Ending  string      `json:"ending"`
		Outcome string      `json:"outcome"` // in words, for the end
		Stem    string      `json:"stem"`
		Moves   []int       `json:"moves"`
		Opens   []int       `json:"opens"` // by cell: the first moment at which it is open, or 0
		Fatal   int         `json:"fatal"` // the mine that was hit, or −1
		Guesses []guessData `json:"guesses"`

		// While one of the Guaranteed cells is closed, a .mine file ends with the StartLine.
		Guaranteed []int  `json:"guaranteed"`
		StartLine  string `json:"startLine"`
	}

	guessData struct {
		Moment  int    `json:"moment"`
		Step    int    `json:"step"`
		Cell    string `json:"cell"`
		Risk    string `json:"risk"`
		Lowest  string `json:"lowest"`
		Remark  string `json:"remark"`
		Caption string `json:"caption"`
		Blunder bool   `json:"blunder"`

		Counted bool  `json:"counted"`
		Safest  []int `json:"safest,omitempty"`
		// From one guess to the next, few probabilities change but the one that
		// all cells far from a clue have in common. Changes lists the others as
		// pairs: the distance from the last cell listed, and the new value.
		Common  int   `json:"common"`
		Changes []int `json:"changes"`
	}
)

const (
	certain = 10000 // probabilities are in hundredths of a percent
	common  = -1    // in Changes, stands for each guess's Common
	// maxSafest is how many cells may tie for the lowest risk and still be marked.
	maxSafest = 16
)

func newTimelineData(s *replay.Timeline) timelineData {
	size := s.Games[0].Layout.Size()
	d := timelineData{
		Title: s.Title, Warnings: append([]string{}, s.Warnings...), Verdict: s.Verdict(),
		Height: size.Height, Width: size.Width, Mines: size.Mines,
		Steps: s.Steps, Stops: append([]int{}, s.Stops()...), Divergence: s.Divergence, First: s.First,
	}
	var standings []string
	for i, g := range s.Games {
		d.Games = append(d.Games, newGameData(s, i))
		standings = append(standings, s.ShortLabel(i, replay.LabelWidth)+" "+g.Standing())
	}
	d.Summary = s.Title + ": " + strings.Join(standings, ", ")
	return d
}

func outcomeOf(g *replay.Game) string {
	if g.Outcome == board.Win {
		return "Won"
	}
	return "Lost"
}

func symbols(layout board.Layout) string {
	var text []byte
	for cell := range layout.Size().Cells() {
		symbol := byte('0')
		for next := range layout.Size().Neighbours(cell) {
			if layout.Mine(next) {
				symbol++
			}
		}
		if layout.Mine(cell) {
			symbol = '*'
		}
		text = append(text, symbol)
	}
	return string(text)
}

func newGameData(s *replay.Timeline, game int) gameData {
	g := s.Games[game]
	size, first, last := g.Layout.Size(), g.After(0), g.After(g.End())
	d := gameData{
		Label: g.Label, Short: s.ShortLabel(game, replay.LabelWidth), Layout: symbols(g.Layout),
		Result: g.Result(), Ending: g.Caption(g.End()), Outcome: outcomeOf(g), Stem: s.FileStem(game),
		Moves: []int{}, Opens: make([]int, size.Height*size.Width), Fatal: -1, Guesses: []guessData{},
		Guaranteed: append([]int{}, lists.Map(first.Guaranteed(), size.Index)...),
		StartLine:  strings.SplitAfterN(string(replay.MineFile(first)), "\n", size.Height+2)[size.Height+1], // after the header and the grid
	}
	for moment, move := range g.Moves {
		d.Moves = append(d.Moves, size.Index(move.Cell))
		for n := g.Opened(moment); n < g.Opened(moment+1); n++ {
			cell, _ := last.Revealed(n)
			d.Opens[size.Index(cell)] = moment + 1
		}
	}
	if cell, ok := g.Marked(g.End()); ok {
		d.Fatal = size.Index(cell)
	}
	known := make(map[board.Cell]int)
	for _, moment := range g.Guesses() {
		guess := g.Guess(moment)
		data := guessData{
			Moment: moment, Step: s.StepOf(game, moment), Cell: guess.Cell, Risk: guess.Risk, Lowest: guess.Lowest,
			Remark: guess.Remark, Caption: g.Caption(moment), Blunder: guess.Blunder, Changes: []int{},
		}
		data.addOdds(g, known)
		d.Guesses = append(d.Guesses, data)
	}
	return d
}

// addOdds lists what differs from the known values, and brings them up to date.
// A cell that has none is common.
func (d *guessData) addOdds(g *replay.Game, known map[board.Cell]int) {
	odds := g.Odds(d.Moment)
	d.Counted = odds != nil
	if !d.Counted {
		return
	}
	size, position := g.Layout.Size(), g.After(d.Moment)
	if safest := odds.Safest(); len(safest) <= maxSafest {
		for _, cell := range safest {
			d.Safest = append(d.Safest, size.Index(cell))
		}
	}
	listed := 0
	for cell := range size.Cells() {
		if position.Number(cell) != board.Closed {
			continue
		}
		value := hundredths(odds.Mine(cell))
		if !analysis.TouchesClue(position, cell) && !g.Start.Guarantees(cell) {
			d.Common, value = value, common
		}
		if was, ok := known[cell]; ok && was != value || !ok && value != common {
			d.Changes = append(d.Changes, size.Index(cell)-listed, value)
			known[cell], listed = value, size.Index(cell)
		}
	}
}

// hundredths never rounds a doubt to a certainty.
func hundredths(p float64) int {
	value := int(math.Round(p * certain))
	if 0 < p && p < 1 {
		return min(max(value, 1), certain-1)
	}
	return value
}

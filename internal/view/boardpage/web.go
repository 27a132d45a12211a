// Package replaypage writes replays as one HTML file, which needs no network.
package boardpage

import (
	_ "embed"
	"html/template"
	"io"

	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/insight/replay"
	"github.com/sweeplab/sweeplab/internal/view/webpage"
)

var (
	//go:embed page.html
	layout string
	//go:embed page.css
	replayStyles string
	//go:embed page.js
	script string

	pageTemplate = template.Must(template.New("replay").Parse(layout))
)

type content struct {
	Title, Note string
	Styles      template.CSS
	Script      template.JS
	Data        pageData
}

type pageData struct {
	Timelines []timelineData `json:"shows"`
	Analyser  string         `json:"analyser"`
}

// DefaultAnalyser is where a position opens, unless the page is told of another analyser.
const DefaultAnalyser = "http://127.0.0.1:8099/"

// WriteReplay writes the page, whose positions open in the analyser at that address.
func WriteReplay(w io.Writer, selection replay.Selection, analyser string) error {
	return pageTemplate.Execute(w, content{
		Title: selection.Timelines[0].Title, Note: selection.Note,
		Styles: template.CSS(webpage.Styles + Styles() + replayStyles), Script: template.JS(Script + script),
		Data: pageData{lists.Map(selection.Timelines, newShowData), analyser},
	})
}

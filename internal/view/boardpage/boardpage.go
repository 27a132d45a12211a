// Package boardpage holds the two pages that draw a board, both with board.js. A replay is
// one HTML file, which needs no network: replay.go. The analyser's page, in static, has no
// logic of the game, and asks package analyser:
//
//	state.js    the one state, which controls change and all else follows
//	address.js  writing it to the address and the history
//	answers.js  the answers that the state needs, each under its own question
//	engine.js   asking the server, or the workers of worker.js
//	main.js     drawing, after every change and every answer
//	opening.js  the address, and what is pasted or dropped
//	saving.js   a position as a .mine file or a picture
//	keys.js     where a key goes
//	dom.js      helpers
//
// Each mode has three more:
//
//	         changes   controls   drawing
//	Analyse  edits.js  editor.js  advice.js
//	Play     game.js   play.js    scene.js
package boardpage

import (
	"bytes"
	"embed"
	"fmt"
	"strings"

	"github.com/sweeplab/sweeplab/internal/view/heatmap"
	"github.com/sweeplab/sweeplab/internal/view/webpage"
)

var (
	// boardScript is a module that imports nothing, so that a page may hold it inline.
	//
	//go:embed board.js
	boardScript string
	//go:embed board.css
	styles string
)

// boardStyles returns those that boardScript needs, with the heat map's shade for each percentage.
func boardStyles() string {
	var (
		shades strings.Builder
		fills  []string
	)
	for percent := range 101 {
		s := heatmap.ShadeOf(float64(percent) / 100)
		fmt.Fprintf(&shades, ".p%d { --fill: %s; color: %s; }\n", percent, heatmap.Hex(s.Fill), heatmap.Hex(s.Ink))
		fills = append(fills, heatmap.Hex(s.Fill))
	}
	return fmt.Sprintf("%s%s.scale { background: linear-gradient(to right, %s); }\n", styles, &shades, strings.Join(fills[1:100], ", "))
}

//go:embed static
var static embed.FS

// Engine says whom the page asks.
type Engine string

// The engines. For Wasm, engine.wasm and Go's wasm_exec.js must lie beside the page.
const (
	Server Engine = "server"
	Wasm   Engine = "wasm"
)

// AnalyserFiles returns the page's, by name.
func AnalyserFiles(engine Engine) map[string][]byte {
	files := webpage.PageFiles(static)
	files["look.css"], files["board.js"] = []byte(webpage.Styles+boardStyles()), []byte(boardScript)
	files["index.html"] = bytes.Replace(files["index.html"], []byte("{{engine}}"), []byte(engine), 1)
	return files
}

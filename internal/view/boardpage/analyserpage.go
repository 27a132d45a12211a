// Package analyserpage holds the analyser's page. It has no logic of the game, and asks package analyser.
//
//	main.js     the two modes, the address and the menus
//	editor.js   entering a position
//	advice.js   its odds, proofs and moves
//	play.js     playing, watching and the review afterwards
//	engine.js   asking the server, or the workers of worker.js
//	opening.js  pasted and dropped positions
//	saving.js   a position as a link, a .mine file or a picture
//	dom.js      helpers
package boardpage

import (
	"bytes"
	"embed"

	"github.com/sweeplab/sweeplab/internal/view/webpage"
)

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
	files["look.css"], files["board.js"] = []byte(webpage.Styles+Styles()), []byte(Script)
	files["index.html"] = bytes.Replace(files["index.html"], []byte("{{engine}}"), []byte(engine), 1)
	return files
}

package printout

import (
	"fmt"
	"io"
	"math"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/engine/optimum"
	"github.com/sweeplab/sweeplab/internal/view/table"
)

type jsonCell struct {
	Row int `json:"row"`
	Col int `json:"col"`
}

// Optimum writes the best play of a board, as text or json.
func Optimum(w io.Writer, b board.Board, found optimum.Result, format string) error {
	if format == "json" {
		return table.WriteJSON(w, struct {
			Board   string   `json:"board"`
			Start   string   `json:"start"`
			Proved  bool     `json:"proved"`
			Wins    int      `json:"wins,string"`
			Layouts int      `json:"layouts,string"`
			Rate    float64  `json:"win_rate"`
			AtMost  float64  `json:"win_rate_at_most"`
			First   jsonCell `json:"first"`
		}{b.Name(), b.Start().String(), found.Proved, found.Wins, found.Layouts, found.Rate(), found.AtMost, jsonCell(found.First)})
	}
	verdict := "Proved: no way to play wins more."
	if !found.Proved {
		verdict = fmt.Sprintf("Not proved best: the time ran out. Another first cell may win up to %.3f%%.", math.Ceil(1e5*found.AtMost)/1e3)
	}
	_, err := fmt.Fprintf(w, "Board %s, start %v\nOpening %v first, perfect play wins %s of %s: %s.\n%s\n", b.Name(), b.Start(),
		found.First, english.Number(found.Wins), english.Count(found.Layouts, "layout"), english.Percent(found.Rate(), 3), verdict)
	return err
}

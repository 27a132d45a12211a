package harness

import (
	"crypto/sha256"
	"encoding/csv"
	"encoding/hex"
	"hash"
	"strconv"
	"strings"

	"github.com/sweeplab/sweeplab/internal/sheet"
)

const gamesHeader = "solver,board,start,seed,outcome,opened,moves,micros,clocked\n"

// rowEncoder spells records as the rows of games.csv, and keeps their digest:
// the SHA-256 of each row up to its moves, followed by a newline.
type rowEncoder struct {
	entrants, boards []string // their fields in CSV, each with a comma after it
	hash             hash.Hash
	clocked          int64
	text, hashed     []byte
}

func newRowEncoder(plan Plan) *rowEncoder {
	e := &rowEncoder{hash: sha256.New()}
	for _, entrant := range plan.Entrants {
		e.entrants = append(e.entrants, csvFields(sheet.Text(entrant.Name())))
	}
	for _, b := range plan.Boards {
		e.boards = append(e.boards, csvFields(b.Name(), b.Start().String()))
	}
	return e
}

func csvFields(fields ...string) string {
	var text strings.Builder
	_ = csv.NewWriter(&text).WriteAll([][]string{fields}) // a Builder takes every write
	return strings.TrimSuffix(text.String(), "\n") + ","
}

// encode returns the records' rows, which last until the next call.
func (e *rowEncoder) encode(records []Record) []byte {
	text, hashed := e.text[:0], e.hashed[:0]
	for i := range records {
		r, rowStart := &records[i], len(text)
		text = append(append(text, e.entrants[r.Entrant]...), e.boards[r.Board]...)
		text = strconv.AppendInt(text, r.Seed, 10)
		text = append(append(text, ','), r.Outcome.String()...)
		text = appendNumber(appendNumber(text, int64(r.Opened)), int64(r.Moves))
		hashed = append(append(hashed, text[rowStart:]...), '\n')
		text = appendNumber(appendNumber(text, r.Time.Microseconds()), count(r.Clocked))
		text = append(text, '\n')
		e.clocked += count(r.Clocked)
	}
	e.hash.Write(hashed)
	e.text, e.hashed = text, hashed
	return text
}

func appendNumber(text []byte, n int64) []byte { return strconv.AppendInt(append(text, ','), n, 10) }

func (e *rowEncoder) digest() string { return "sha256:" + hex.EncodeToString(e.hash.Sum(nil)) }

package python

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/study/benchmark"
	"github.com/sweeplab/sweeplab/internal/view/printout"
	"github.com/sweeplab/sweeplab/internal/view/report"
)

// What the child sends during a run, beside a policy's questions.
const (
	kindProgress = 'P' // two int64: the games done, and all
	kindResult   = 'D' // JSON: the report, as one screen, as all its tables and as figures
)

// A Run is the Python side of a run.
type Run struct {
	link    *Link
	actions chan []byte
}

// NewRun returns a run, and a context that ends when Python stops listening.
func NewRun(ctx context.Context, link *Link) (*Run, context.Context) {
	r := &Run{link: link, actions: make(chan []byte, 1)}
	ctx, stop := context.WithCancelCause(ctx)
	go func() {
		for {
			kind, payload, err := link.receive()
			if err != nil || kind != kindActions {
				stop(errors.New("stopped from Python"))
				return
			}
			r.actions <- slices.Clone(payload)
		}
	}()
	return r, ctx
}

// Progress returns a watcher of so many records, which tells Python how far they have got.
func (r *Run) Progress(total int64) func([]harness.Record) error {
	var (
		done int
		told time.Time
	)
	return func(records []harness.Record) error {
		if done += len(records); time.Since(told) > 100*time.Millisecond {
			told = time.Now()
			frame := binary.LittleEndian.AppendUint64(newFrame(kindProgress), uint64(done))
			_ = r.link.send(binary.LittleEndian.AppendUint64(frame, uint64(total))) // if Python is gone, the context ends
		}
		return nil
	}
}

// Finish sends the result.
func (r *Run) Finish(summary *harness.Summary) error {
	var tables, html strings.Builder
	v := report.All(summary)
	text, err := v.Screen("Print .tables")
	if err := cmp.Or(err, printout.Summary(&tables, v, "text"), printout.Fragment(&html, v)); err != nil {
		return err
	}
	folders := lists.Map(summary.Sources, func(from harness.Provenance) string { return from.Dir })
	return sendJSON(r.link, kindResult, result[report.Document]{text, tables.String(), html.String(), v.JSON(), folders})
}

// FinishBenchmark sends a scorecard as the result.
func (r *Run) FinishBenchmark(card *benchmark.Scorecard) error {
	var text, tables strings.Builder
	if err := cmp.Or(printout.Scorecard(&text, card, "text", false), printout.Scorecard(&tables, card, "text", true)); err != nil {
		return err
	}
	return sendJSON(r.link, kindResult, result[report.ScorecardDocument]{text.String(), tables.String(), "", report.Scorecard{Scorecard: card}.JSON(), nil})
}

type result[Report report.Document | report.ScorecardDocument] struct {
	Text   string `json:"text"`
	Tables string `json:"tables"`
	HTML   string `json:"html"`
	Report Report `json:"report"`
	// Folders has each source's run folder, whose path the report masks.
	Folders []string `json:"folders"`
}

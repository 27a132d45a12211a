package python

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/insight/review"
	"github.com/sweeplab/sweeplab/internal/study/benchmark"
	"github.com/sweeplab/sweeplab/internal/view/printout"
	"github.com/sweeplab/sweeplab/internal/view/report"
)

// A result is what every kind of result has: its text, and HTML for a notebook.
type result struct {
	Text string `json:"text"`
	HTML string `json:"html"`
}

type runResult struct {
	result
	Tables string          `json:"tables"`
	Report report.Document `json:"report"`
	// Paths has each source's folder or file, which the report masks.
	Paths []string `json:"paths"`
	// Temporary tells Python to read the folder before it ends the child, which then removes it.
	Temporary bool `json:"temporary"`
}

type benchmarkResult struct {
	result
	Tables string                   `json:"tables"`
	Report report.ScorecardDocument `json:"report"`
}

type reviewResult struct {
	result
	Report json.RawMessage `json:"report"`
}

// Finish sends the result of a run, whose folder may be a temporary one.
func (r *Run) Finish(summary *harness.Summary, temporary bool) error {
	paths := lists.Map(summary.Sources, func(from harness.Provenance) string { return from.Dir })
	if temporary {
		summary.Sources[0].Path = "" // so that the report names no folder that is gone
	}
	var tables, html strings.Builder
	v := report.All(summary)
	text, err := v.Screen("Print .tables")
	if err := cmp.Or(err, printout.Summary(&tables, v, "text"), printout.Fragment(&html, v)); err != nil {
		return err
	}
	return sendJSON(r.link, kindResult, runResult{result{text, html.String()}, tables.String(), v.JSON(), paths, temporary})
}

// FinishBenchmark sends a scorecard as the result.
func (r *Run) FinishBenchmark(card *benchmark.Scorecard) error {
	var text, tables strings.Builder
	if err := cmp.Or(printout.Scorecard(&text, card, "text", false), printout.Scorecard(&tables, card, "text", true)); err != nil {
		return err
	}
	return sendJSON(r.link, kindResult, benchmarkResult{result{Text: text.String()}, tables.String(), report.Scorecard{Scorecard: card}.JSON()})
}

// FinishReview sends a review as the result.
func (r *Run) FinishReview(found *review.Review) error {
	var text, html, figures strings.Builder
	if err := cmp.Or(printout.Review(&text, found, "text"), printout.ReviewFragment(&html, found), printout.Review(&figures, found, "json")); err != nil {
		return err
	}
	return sendJSON(r.link, kindResult, reviewResult{result{text.String(), html.String()}, json.RawMessage(figures.String())})
}

// FinishReplay sends a replay's text and its page as the result.
func (r *Run) FinishReplay(text, page string) error {
	return sendJSON(r.link, kindResult, result{text, page})
}

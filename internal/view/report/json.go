package report

import (
	"cmp"
	"math"
	"slices"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/boards/source"
	"github.com/sweeplab/sweeplab/internal/study/benchmark"
)

// documentFormat is raised when a field of Document is removed or changes its meaning.
const documentFormat = 2

// Document is a summary as JSON. Every field is always there, and null if it is unknown.
type Document struct {
	Format      int              `json:"format"`
	Title       string           `json:"title"`
	Baseline    string           `json:"baseline"`
	PlacedBy    string           `json:"placed_by"`
	Verdict     string           `json:"verdict"`
	Caveats     []string         `json:"caveats"`
	MaxScore    float64          `json:"max_score"`
	Boards      []jsonBoard      `json:"boards"`
	Solvers     []jsonSolver     `json:"solvers"`
	Comparisons []jsonComparison `json:"comparisons"`
	Published   []jsonPublished  `json:"published"`
	Sources     []jsonSource     `json:"sources"`
	Notes       []string         `json:"notes"`
}

type jsonEstimate struct {
	Value float64  `json:"value"`
	Low   *float64 `json:"low"`
	High  *float64 `json:"high"`
}

type jsonBoardName struct {
	Board string `json:"board"`
	Start string `json:"start"`
}

type jsonBoard struct {
	jsonBoardName
	Label  string `json:"label"`
	Size   string `json:"size"`
	Weight int    `json:"weight"`
}

type jsonSolver struct {
	Label           string            `json:"label"`
	Rank            *int              `json:"rank"`
	Place           *int              `json:"place"` // the same
	TiedWith        []string          `json:"tied_with"`
	Strategy        *string           `json:"strategy"`
	Revision        *int              `json:"revision"`
	Settings        map[string]string `json:"settings"`
	Assisted        *bool             `json:"referee_deduced"`
	MaxScore        float64           `json:"max_score"`
	Score           *jsonEstimate     `json:"score"`
	AdjustedScore   *jsonEstimate     `json:"adjusted_score"`
	WinRate         *jsonEstimate     `json:"mean_win_rate"`
	AdjustedWinRate *jsonEstimate     `json:"adjusted_mean_win_rate"`
	Seconds         *jsonEstimate     `json:"seconds"`
	Boards          []jsonResult      `json:"boards"`
}

type jsonResult struct {
	jsonBoardName
	Games     int64                             `json:"games"`
	Forfeits  *int64                            `json:"forfeits"`
	Clocked   int64                             `json:"clocked"`
	Estimated int64                             `json:"estimated"`
	WinRate   *jsonEstimate                     `json:"win_rate"`
	Opened    *jsonEstimate                     `json:"opened"`
	Seconds   *jsonEstimate                     `json:"seconds"`
	Audit     map[harness.Measure]*jsonEstimate `json:"audit"`
}

type jsonComparison struct {
	Solver          string                `json:"solver"`
	Against         string                `json:"against"`
	Score           *jsonDifference       `json:"score"`
	AdjustedScore   *jsonDifference       `json:"adjusted_score"`
	WinRate         *jsonDifference       `json:"mean_win_rate"`
	AdjustedWinRate *jsonDifference       `json:"adjusted_mean_win_rate"`
	Boards          []jsonBoardComparison `json:"boards"`
}

type jsonBoardComparison struct {
	jsonBoardName
	WinRate         *jsonDifference `json:"win_rate"`
	AdjustedWinRate *jsonDifference `json:"adjusted_win_rate"`
	Opened          *jsonDifference `json:"opened"`
	AdjustedOpened  *jsonDifference `json:"adjusted_opened"`
}

type jsonDifference struct {
	jsonEstimate
	Games   int64           `json:"games"`
	P       *float64        `json:"p"`
	Holm    *float64        `json:"holm_p"`
	Verdict harness.Verdict `json:"verdict"`
	Needed  *int64          `json:"games_needed"`
}

type jsonPublished struct {
	Solver string `json:"solver"`
	jsonBoardName
	WinRate *jsonEstimate `json:"win_rate"`
	Games   *int64        `json:"games"`
	Source  string        `json:"source"`
}

type jsonSource struct {
	Path     string   `json:"path"`
	Rows     int64    `json:"rows"`
	Repeated int64    `json:"repeated"`
	Run      *jsonRun `json:"run"`
}

type jsonRun struct {
	Command       string   `json:"command"`
	Version       string   `json:"version"`
	Machine       string   `json:"machine"`
	Finished      bool     `json:"finished"`
	Digest        *string  `json:"digest"`
	Games         int64    `json:"games"`
	Seed          int64    `json:"seed"`
	NextSeed      *int64   `json:"next_seed"`
	Clock         *float64 `json:"clock_seconds"`
	Audit         bool     `json:"audit"`
	Shard         *string  `json:"shard"`
	StoppedByTest bool     `json:"stopped_by_test"`
}

// ScorecardDocument is a scorecard as JSON.
type ScorecardDocument struct {
	Version    int                           `json:"benchmark"`
	Solver     string                        `json:"solver"`
	Quick      bool                          `json:"quick"`
	Paired     bool                          `json:"paired"`
	Assisted   bool                          `json:"referee_deduced"`
	Flagged    bool                          `json:"flagged"`
	Verdict    string                        `json:"verdict"`
	Tracks     map[benchmark.Track]jsonTrack `json:"tracks"`
	References []benchmark.Entry             `json:"references"`
}

type jsonTrack struct {
	Document
	Figures  []jsonFigure `json:"figures"`
	Luck     float64      `json:"luck"`
	Flagged  bool         `json:"flagged"`
	Digest   string       `json:"digest"`
	Citation string       `json:"citation"`
}

type jsonFigure struct {
	Name string `json:"name"`
	jsonEstimate
	Adjusted *jsonEstimate `json:"adjusted"`
	// These name the references, by where they stand against the solver.
	Above []string `json:"above"`
	Level []string `json:"level"`
	Below []string `json:"below"`
}

// JSON returns the view in the shape that it has as JSON.
func (v *View) JSON() Document {
	caveats := append([]string{}, v.Caveats()...)
	return Document{
		Format: documentFormat, Title: v.Title, Baseline: v.Baseline, MaxScore: v.MaxScore,
		PlacedBy: metricOf(harness.Key{Measure: v.Measure, Board: harness.AllBoards}), Verdict: v.Verdict, Caveats: caveats,
		Boards: lists.Map(v.OnBoards, func(b int) jsonBoard {
			return jsonBoard{v.nameJSON(b), v.BoardLabels[b], source.Size(v.Boards[b]), v.Boards[b].Weight()}
		}),
		Solvers: lists.Map(v.Solvers, v.solverJSON), Comparisons: lists.Map(v.Pairs(), v.comparisonJSON),
		Published: lists.Map(v.placedRates(), func(r publishedRate) jsonPublished {
			return jsonPublished{r.Solver, v.nameJSON(r.Board), estimateJSON(&r.Figure), unlessZero(r.Games), r.source}
		}),
		Sources: lists.Map(v.Sources, func(s harness.Provenance) jsonSource { return jsonSource{s.Path, s.Rows, s.Repeated, runJSON(s.Run)} }),
		Notes:   slices.Concat(v.statistics(), v.Details, caveats),
	}
}

func (v *View) nameJSON(board int) jsonBoardName {
	return jsonBoardName{Board: v.Boards[board].Name(), Start: v.Boards[board].Start().String()}
}

func (v *View) solverJSON(s *harness.Standing) jsonSolver {
	total := func(m harness.Measure) *jsonEstimate { return estimateJSON(v.Figure(m, s.Label, harness.AllBoards)) }
	solver := jsonSolver{
		Label: s.Label, Rank: unlessZero(s.Rank), Place: unlessZero(s.Rank), TiedWith: []string{},
		Strategy: unlessZero(s.Strategy), Revision: unlessZero(s.Revision), Settings: s.Settings,
		Assisted: s.Assisted, MaxScore: v.MaxScore, Seconds: total(harness.Seconds),
		Score: total(harness.Score), AdjustedScore: total(harness.Score.Adjusted()),
		WinRate: total(harness.WinRate), AdjustedWinRate: total(harness.WinRate.Adjusted()),
		Boards: lists.Map(v.OnBoards, func(b int) jsonResult { return v.resultJSON(s, b) }),
	}
	if s.Settings == nil {
		solver.Settings = map[string]string{}
	}
	for i := range v.Standings {
		if other := v.Standings[i].Label; s.TiedWith(other) {
			solver.TiedWith = append(solver.TiedWith, other)
		}
	}
	return solver
}

func (v *View) resultJSON(s *harness.Standing, board int) jsonResult {
	of := func(m harness.Measure) *jsonEstimate { return estimateJSON(v.Figure(m, s.Label, board)) }
	count := func(m harness.Measure) int64 { return int64(cmp.Or(of(m), new(jsonEstimate)).Value) }
	result := jsonResult{
		jsonBoardName: v.nameJSON(board), Games: s.Reached[board][0], Clocked: count(harness.Clocked), Estimated: count(harness.Estimated),
		WinRate: of(harness.WinRate), Opened: of(harness.Opened), Seconds: of(harness.Seconds),
	}
	if of(harness.Forfeits) != nil || s.Strategy != "" {
		result.Forfeits = new(count(harness.Forfeits))
	}
	if of(harness.Guesses) != nil {
		result.Audit = make(map[harness.Measure]*jsonEstimate)
		for _, m := range slices.Concat(auditMeasures, []harness.Measure{harness.WinRate.Adjusted(), harness.Opened.Adjusted()}) {
			result.Audit[m] = of(m)
		}
	}
	return result
}

func (v *View) comparisonJSON(p Pair) jsonComparison {
	of := func(m harness.Measure, board int) *jsonDifference {
		d := v.Difference(m, p, board)
		if d == nil {
			return nil
		}
		return &jsonDifference{*estimateJSON(d), d.Games, ifFinite(d.P), ifFinite(d.Holm), d.Verdict, unlessZero(d.Needed)}
	}
	const all, score, won = harness.AllBoards, harness.Score, harness.WinRate
	return jsonComparison{
		p.Solver, p.Against, of(score, all), of(score.Adjusted(), all), of(won, all), of(won.Adjusted(), all),
		lists.Map(v.OnBoards, func(b int) jsonBoardComparison {
			return jsonBoardComparison{v.nameJSON(b), of(won, b), of(won.Adjusted(), b), of(score, b), of(score.Adjusted(), b)}
		}),
	}
}

func runJSON(r *harness.RunInfo) *jsonRun {
	if r == nil {
		return nil
	}
	run := &jsonRun{
		Command: r.Command, Version: r.Version, Machine: r.Machine, Finished: r.Digest != "", Digest: unlessZero(r.Digest),
		StoppedByTest: r.StoppedByTest,
		Games:         r.Games, Seed: r.Seed, NextSeed: unlessZero(r.NextSeed()), Clock: unlessZero(r.Clock.Seconds()), Audit: r.Audit,
	}
	if r.Shard.Count > 0 {
		run.Shard = new(r.Shard.String())
	}
	return run
}

func estimateJSON(f *harness.Figure) *jsonEstimate {
	if f == nil {
		return nil
	}
	return &jsonEstimate{Value: f.Value, Low: ifFinite(f.Low), High: ifFinite(f.High)}
}

func ifFinite(x float64) *float64 {
	if math.IsInf(x, 0) || math.IsNaN(x) {
		return nil
	}
	return &x
}

func unlessZero[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}

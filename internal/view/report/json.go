package report

import (
	"cmp"
	"math"
	"slices"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/boards/source"
)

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

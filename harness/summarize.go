package harness

import (
	"context"
	"errors"
	"math"

	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/base/process"
	"github.com/sweeplab/sweeplab/internal/store/ranking"
	"github.com/sweeplab/sweeplab/internal/store/stats"
	"github.com/sweeplab/sweeplab/solver"

	"github.com/sweeplab/sweeplab/internal/store/runfolder"
	"github.com/sweeplab/sweeplab/internal/store/tally"
)

// Input is stored games to sum up.
type Input struct {
	// Path is a run folder, or a CSV file of games played elsewhere. That needs the
	// columns board and seed, and either cells, or opened with won or outcome. It may have
	// start, solver and micros, and others are ignored. Its seeds must mean sweeplab's layouts.
	Path string
	// Label names the solver of a file that has no solver column; by default the file's name does.
	Label string
	// Text, if not empty, is the contents of such a file, and Path only names it.
	Text string
	// Audit, if set, has the games audited from their moves, unless they were as they were played.
	Audit *AuditOptions
}

// AuditOptions says how to audit stored games.
type AuditOptions struct {
	// Strategies play again the games whose moves were not kept, as in [Stored.Recover].
	Strategies []solver.Strategy
	// Progress, if set, is told of each further number of games, one call at a time.
	Progress func(games int)
}

func (in Input) forTally() *tally.Input {
	input := &tally.Input{Path: in.Path, Label: in.Label, Text: in.Text}
	if in.Audit == nil {
		return input
	}
	input.Audit = &tally.Audit{
		Recover: func(ctx context.Context, run *runfolder.Run, rows []runfolder.Row) error {
			return recoverRows(ctx, run, rows, in.Audit.Strategies)
		},
		Progress: func(games int) {
			if in.Audit.Progress != nil {
				in.Audit.Progress(games)
			}
		},
	}
	return input
}

// Summarize sums up stored games. It starts no solver.
//
// Games on the same board with the same seed are paired, wherever they come
// from, and none is counted twice. On a board from files, games on the same
// layout are, whatever their seeds. A preset and the board of its size are one,
// unless a run has both. Two results of one game are an error, unless the clock
// touched one.
//
// Labels that look alike are one. A label that stands for different solvers in
// different inputs gets the input's name added. So does one that the user did not
// give, if the solvers may differ, as policies and bots may. If the baseline is
// empty, that of the runs applies, unless they name different ones.
//
// Only the order of the summary's Sources depends on the order of the inputs, and
// nothing on that of a file's rows.
//
// A run that was condensed, see [Stored.Condense], can be summed up alone.
//
// One run is read in constant memory. Several inputs take 40 bytes for each game.
func Summarize(ctx context.Context, inputs []Input, baseline string) (*Summary, error) {
	if len(inputs) == 0 {
		return nil, errors.New("nothing to sum up: give a run folder")
	}
	joined := lists.Map(inputs, Input.forTally)
	t, err := tally.Sum(ctx, joined, baseline)
	if err != nil {
		return nil, err
	}
	sources := make([]Provenance, len(joined))
	for i, in := range joined {
		sources[i] = Provenance{Path: publicPath(in.Path), Rows: in.Rows}
		if in.Run != nil {
			sources[i] = provenance(&in.Run.Manifest, in.Run.Dir, in.Rows)
		}
		sources[i].Repeated = in.Repeated
	}
	return summaryOf(t, sources...), nil
}

// Unplayed returns the summary that a plan has before its first game.
func (p Plan) Unplayed() *Summary { return summaryOf(tally.New(p.stored())) }

func provenance(m *runfolder.Manifest, dir string, rows int64) Provenance {
	return Provenance{Path: publicPath(dir), Dir: dir, Rows: rows, Run: &RunInfo{
		Command: process.Mask(m.Command), Version: m.Version, Machine: m.Machine.String(), Digest: m.Digest, StoppedByTest: m.Stopped,
		Plan: planOf(m.Plan.Masked()),
	}}
}

func publicPath(path string) string { return process.MaskValue("", process.Relative(path, "")) }

var measureOf = [tally.Metrics]Measure{Opened, WinRate, Opened.Adjusted(), WinRate.Adjusted()}

// summaryOf turns the sums into figures and ranks them, with no secret or absolute path among their names.
func summaryOf(t *tally.Tally, sources ...Provenance) *Summary {
	plan := t.Plan.Masked()
	s := &Summary{
		Title: plan.Title, Boards: plan.Boards, BoardLabels: plan.BoardLabels(), MaxScore: tally.NewWeights(plan.Boards).MaxScore(),
		Measure: planOf(plan).Leading(), Sources: sources,
	}
	if t.Baseline >= 0 {
		s.Baseline = plan.Solvers[t.Baseline].Label
	}
	if plan.Test != nil {
		s.Test = &Test{Wins: s.Measure == WinRate, Margin: plan.Test.Margin, Alpha: plan.Test.Alpha}
	}
	for i, who := range plan.Solvers {
		standing := Standing{Label: who.Label, Entrant: i, Strategy: who.Name, Revision: who.Revision, Settings: who.Settings, Assisted: who.Assisted}
		standing.Verdicts = make(map[string]Verdict)
		s.addEntrant(standing, &t.Solvers[i])
	}
	s.chooseAdjustment()
	for m := range tally.Metrics {
		s.addDifferences(t, m, []int{AllBoards})
		s.addDifferences(t, m, lists.Indices(s.Boards))
	}
	s.index = make(map[Key]int, len(s.Figures))
	for i := range s.Figures {
		s.index[s.Figures[i].Key] = i
	}
	for _, p := range t.Pairs {
		one, other := &s.Standings[p.Solver], &s.Standings[p.Against]
		if lead := s.Lead(one.Label, other.Label); lead != nil {
			one.Verdicts[other.Label], other.Verdicts[one.Label] = lead.Verdict, s.Lead(other.Label, one.Label).Verdict
		}
	}
	s.rank()
	return s
}

// meanOf estimates a metric on a board or on all, if the series has it.
func meanOf(series *tally.Series, m tally.Metric, board int) (mean stats.Mean, known bool) {
	if board == AllBoards {
		return series.Total(m)
	}
	return series.Mean(board, m)
}

func figureOf(series *tally.Series, m tally.Metric, key Key, mean stats.Mean) Figure {
	key.Measure = measureOf[m].On(key.Board)
	f := Figure{Key: key, Estimate: Estimate(mean.Interval()), Games: mean.Count()}
	if m != m.Plain() {
		plain, _ := meanOf(series, m.Plain(), key.Board)
		f.Noisier = mean.StandardError() >= plain.StandardError()
	}
	return f
}

func (s *Summary) addEntrant(standing Standing, sums *tally.Solver) {
	for b := AllBoards; b < len(s.Boards); b++ {
		for m := range tally.Metrics {
			mean, known := meanOf(&sums.Series, m, b)
			if !known {
				continue
			}
			f := figureOf(&sums.Series, m, Key{Solver: standing.Label, Board: b}, mean)
			if m == tally.Won && (b != AllBoards || len(s.Boards) == 1) { // Wilson's interval is the better one
				f.Estimate = Estimate(stats.Rate(sums.Counts[max(b, 0)].Wins, f.Games))
			}
			if f.Measure == Score {
				standing.Score = f.Estimate
			}
			s.Figures = append(s.Figures, f)
		}
		if b != AllBoards {
			s.addCounts(&standing, b, &sums.Counts[b])
		}
	}
	if seconds, known := sums.Seconds(); known {
		s.Figures = append(s.Figures, Figure{Key: Key{Seconds, standing.Label, "", AllBoards}, Estimate: Estimate(seconds.Interval()), Games: seconds.Count()})
	}
	s.Standings = append(s.Standings, standing)
}

// addCounts adds the figures that are not compared between entrants.
func (s *Summary) addCounts(standing *Standing, board int, c *tally.Counts) {
	standing.Reached = append(standing.Reached, c.Reached())
	add := func(m Measure, known bool, value stats.Interval) {
		if known && c.Games > 0 {
			s.Figures = append(s.Figures, Figure{Key: Key{m, standing.Label, "", board}, Estimate: Estimate(value), Games: c.Games})
		}
	}
	add(Seconds, c.Seconds.N > 0, c.Seconds.Mean(0, math.Inf(1)).Interval())
	// Games played elsewhere may not tell a forfeit from a mine.
	add(Forfeits, standing.Strategy != "" || c.Forfeits > 0, stats.Exactly(c.Forfeits))
	add(Clocked, true, stats.Exactly(c.Clocked))
	add(Estimated, true, stats.Exactly(c.Estimated))
	if c.Guesses.N == c.Games {
		add(Guesses, true, c.Guesses.MeanCount().Interval())
		add(NeedlessGuesses, true, c.Needless.MeanCount().Interval())
		add(CertainMines, true, stats.Rate(c.CertainMines, c.Games))
		add(WonWithoutGuess, c.Unguessed.Of == c.Games, stats.Rate(c.Unguessed.Wins, c.Games))
	}
}

// chooseAdjustment decides for the whole summary, so that no table sets an adjusted figure beside a plain one.
// Every board counts: a solver may be weak on one alone, and its adjusted rate there is mostly noise.
// A sequential test of two fixed its figures before the first game, so their errors do not count.
func (s *Summary) chooseAdjustment() {
	plain, adjusted, fixed := 0, 0, s.Test != nil && len(s.Standings) == 2
	for _, f := range s.Figures {
		if f.Measure == s.Measure.On(f.Board) {
			plain++
		} else if f.Measure == s.Measure.Adjusted().On(f.Board) && (!f.Noisier || fixed) {
			adjusted++
		}
	}
	if adjusted == plain && plain > 0 {
		s.Measure = s.Measure.Adjusted()
	}
}

// addDifferences adds those of every pair in a metric on some boards, which are corrected together.
func (s *Summary) addDifferences(t *tally.Tally, m tally.Metric, boards []int) {
	var figures []Figure
	var differences []ranking.Difference
	for i := range t.Pairs {
		p := &t.Pairs[i]
		for _, b := range boards {
			mean, known := meanOf(&p.Series, m, b)
			if !known {
				continue
			}
			f := figureOf(&p.Series, m, Key{Solver: s.Standings[p.Solver].Label, Against: s.Standings[p.Against].Label, Board: b}, mean)
			figures = append(figures, f)
			differences = append(differences, ranking.Difference{Mean: mean, Margin: s.margin(f.Key), WithBaseline: p.Against == t.Baseline})
		}
	}
	var decisions []ranking.Decision
	if s.Test == nil {
		decisions = ranking.Decide(differences)
	} else {
		decisions = ranking.DecideSequentially(differences, s.Test.Alpha)
	}
	for i, d := range decisions {
		f := &figures[i]
		f.Estimate, f.Verdict = Estimate(d.Interval), Verdict(d.Verdict)
		f.P, f.Holm, f.Needed = d.P, d.Holm, d.Needed
	}
	s.Figures = append(s.Figures, figures...)
}

// margin returns the sequential test's for a difference. It holds for the ranking's measure alone.
func (s *Summary) margin(key Key) float64 {
	switch {
	case s.Test == nil:
		return 0
	case key.Measure == s.Measure && (key.Board == AllBoards || len(s.Boards) == 1):
		return s.Test.Margin
	case key.Measure == s.Measure.On(key.Board) && len(s.Boards) == 1:
		return s.Test.Margin / s.MaxScore
	}
	return 0
}

// rank orders the standings. Those without games on every board come last, with no rank.
func (s *Summary) rank() {
	var results []ranking.Result
	var unranked []Standing
	entrants := s.Standings
	for i, e := range entrants {
		if f := s.Find(Key{s.Measure, e.Label, "", AllBoards}); f != nil {
			results = append(results, ranking.Result{Solver: i, Leading: f.Value, Score: e.Score.Value})
		} else {
			unranked = append(unranked, e)
		}
	}
	ranks := ranking.Rank(results, func(solver, against int) ranking.Verdict {
		return ranking.Verdict(entrants[solver].Verdicts[entrants[against].Label])
	})
	s.Standings = nil
	for i, r := range results {
		entrants[r.Solver].Rank = ranks[i]
		s.Standings = append(s.Standings, entrants[r.Solver])
	}
	s.Standings = append(s.Standings, unranked...)
}

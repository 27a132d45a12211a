// Package review prices a player's guesses: it says from transcripts what each decision cost.
// Package engine/guess chooses the reference's guess, and engine/judge weighs a move's risk.
//
// The reference is the strategy search, with its defaults for the objective. A decision's regret is
// what the reference's choice is worth, less what the solver's is, when the reference plays on
// from both. Summed over the solver's games, regrets have the mean of the reference's result less
// the solver's: each is the step from one of the solver's positions to the next in what the
// reference would make of it (Kakade and Langford's performance difference lemma, 2002).
//
//	review.go    many games: the sums, and the costliest decisions
//	decision.go  one game: the decisions in which the solver and the reference differ
//	value.go     what two choices are worth
package review

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"slices"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/base/pool"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
	"github.com/sweeplab/sweeplab/internal/engine/guess"
	"github.com/sweeplab/sweeplab/internal/insight/replay"
	"github.com/sweeplab/sweeplab/internal/store/stats"
	"github.com/sweeplab/sweeplab/internal/store/tally"
)

// maxGames is the most shards that a plan may have.
const maxGames = 100_000

// Request says what to review.
type Request struct {
	Plan      harness.Plan // of one solver
	Objective guess.Objective
	// Listed is the number of decisions to value closely.
	Listed int
	// Source is the folder or file that holds the games, as the user typed it. It is empty if they are played now.
	Source string
}

// Check reports why the request cannot be met.
func (r Request) Check() error {
	if len(r.Plan.Entrants) != 1 {
		return errors.New("a review is of one solver: name it with --solver")
	} else if r.Plan.Games > maxGames {
		return fmt.Errorf("%s are too many to review: use at most %s", english.Count(r.Plan.Games, "game"), english.Number(maxGames))
	}
	return nil
}

// Review is what a solver's decisions cost in a game: a share of the games, or of the safe cells.
// Of several boards it is the mean, for the score by their weights.
type Review struct {
	Request
	Total   Part
	ByKind  [Kinds]Part
	ByStage [Stages]Part
	ByBoard []Part
	// Costliest has the largest regret first.
	Costliest []Decision
	// Uncounted is the number of moves that were passed over, in positions too tangled to count.
	Uncounted int64
}

// A Part is some of the decisions that differ from the reference's, and their regret a game.
type Part struct {
	Decisions int64
	Regret    stats.Interval
}

// Games hands over the records of a plan in its order, each with its transcript.
type Games func(ctx context.Context, take func([]harness.Record) error) error

// Run reviews the request's games. The options' Watch sees each once that is done.
func Run(ctx context.Context, request Request, games Games, options harness.Options) (*Review, error) {
	if err := request.Check(); err != nil {
		return nil, err
	}
	r := &Review{Request: request}
	workers, sums := cmp.Or(options.Workers, runtime.GOMAXPROCS(0)), newSums(request)
	add := func(g game) error {
		sums.add(g)
		r.Uncounted += g.uncounted
		r.shortlist(g.decisions, sums.weights)
		if options.Watch == nil {
			return nil
		}
		return options.Watch([]harness.Record{g.record})
	}
	err := games(ctx, func(records []harness.Record) error {
		return inParallel(ctx, request, workers, records, (*reviewer).review, add)
	})
	if err != nil {
		return nil, err
	}
	sums.fill(r)
	suspects := r.Costliest
	r.Costliest = nil
	err = inParallel(ctx, request, workers, suspects, (*reviewer).valueClosely, func(d Decision) error {
		r.Costliest = append(r.Costliest, d)
		return nil
	})
	slices.SortStableFunc(r.Costliest, func(a, b Decision) int {
		return cmp.Compare(sums.weights[b.Board]*b.Regret.Value, sums.weights[a.Board]*a.Regret.Value)
	})
	return r, err
}

// shortlist keeps the decisions that look costliest.
func (r *Review) shortlist(decisions []Decision, weights []float64) {
	r.Costliest = slices.DeleteFunc(append(r.Costliest, decisions...), func(d Decision) bool { return d.suspected <= 0 })
	slices.SortStableFunc(r.Costliest, func(a, b Decision) int {
		return cmp.Compare(weights[b.Board]*b.suspected, weights[a.Board]*a.suspected)
	})
	r.Costliest = r.Costliest[:min(len(r.Costliest), r.Listed)]
}

// inParallel gives each worker a reviewer, and delivers the results in the order of the jobs.
func inParallel[Job, Result any](
	ctx context.Context, request Request, workers int, jobs []Job, do func(*reviewer, context.Context, Job) (Result, error), deliver func(Result) error,
) error {
	newWorker := func() pool.Worker[Result] {
		r, failed := newReviewer(request)
		return pool.Each[Result](func(ctx context.Context, job int64) (result Result, err error) {
			if failed != nil {
				return result, failed
			}
			return do(r, ctx, jobs[job])
		})
	}
	return pool.Run(ctx, 0, int64(len(jobs)), workers, newWorker, func(results []Result) (err error) {
		for n := 0; n < len(results) && err == nil; n++ {
			err = deliver(results[n])
		}
		return err
	})
}

// The places of a board's sums.
const (
	firstKind  = 1 // after the total
	firstStage = firstKind + int(Kinds)
	parts      = firstStage + int(Stages)
)

// sums holds the regrets of whole games, since the decisions of one are not independent.
type sums struct {
	weights   []float64 // by board; they add up to 1
	regrets   [][parts]stats.Sample
	decisions [][parts]int64
}

func newSums(request Request) *sums {
	boards := request.Plan.Boards
	s := &sums{regrets: make([][parts]stats.Sample, len(boards)), decisions: make([][parts]int64, len(boards))}
	weights := tally.NewWeights(boards)
	s.weights = weights[tally.Won]
	if request.Objective == guess.Score {
		s.weights = lists.Map(weights[tally.ShareOpened], func(w float64) float64 { return w / weights.MaxScore() })
	}
	return s
}

func (s *sums) add(g game) {
	var regrets [parts]float64
	for _, d := range g.decisions {
		for _, part := range [...]int{0, firstKind + int(d.Kind), firstStage + int(d.Stage)} {
			regrets[part] += d.Regret.Value
			s.decisions[g.record.Board][part]++
		}
	}
	for part, regret := range regrets {
		s.regrets[g.record.Board][part].Add(regret)
	}
}

// meanRegret allows for games that the sample has missed, of up to half a win more or less. A whole one is rare even for a blunder.
func meanRegret(regrets stats.Sample) stats.Mean {
	mean := regrets.Mean(-1, 1).Value
	return regrets.Mean(mean-0.5, mean+0.5)
}

// asShare ends an interval where a difference of two shares must.
func asShare(mean stats.Mean) stats.Interval {
	i := mean.Interval()
	return stats.Interval{Value: i.Value, Low: min(max(i.Low, -1), i.Value), High: max(min(i.High, 1), i.Value)}
}

func (s *sums) fill(r *Review) {
	var all [parts]Part
	for part := range all {
		means := lists.Map(s.regrets, func(regrets [parts]stats.Sample) stats.Mean { return meanRegret(regrets[part]) })
		all[part].Regret = asShare(stats.WeightedSum(means, s.weights, stats.Sample{}))
		for b, mean := range means {
			all[part].Decisions += s.decisions[b][part]
			if part == 0 {
				r.ByBoard = append(r.ByBoard, Part{s.decisions[b][part], asShare(mean)})
			}
		}
	}
	r.Total, r.ByKind, r.ByStage = all[0], [Kinds]Part(all[firstKind:]), [Stages]Part(all[firstStage:])
}

// savedName matches the names that SavePositions gives, and no others.
var savedName = regexp.MustCompile(`^\d{2,3}-seed\d+-move\d+\.mine$`)

// SavePositions saves the costliest decisions as .mine files, in place of those
// of an earlier review. It makes the folder if need be, and leaves its other files.
func (r *Review) SavePositions(dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if entry.Type().IsRegular() && savedName.MatchString(entry.Name()) {
			if err := os.Remove(userfile.Resolve(entry.Name(), dir)); err != nil {
				return err
			}
		}
	}
	for n, d := range r.Costliest {
		name := fmt.Sprintf("%02d-seed%d-move%d.mine", n+1, d.Seed, d.Move)
		if err := userfile.Create(userfile.Resolve(name, dir), replay.MineFile(d.position(d.transcript.Start)), 0o666); err != nil {
			return err
		}
	}
	return nil
}

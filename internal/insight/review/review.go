// Package review prices a player's guesses: it says from transcripts what each decision cost.
// Package engine/guess chooses the reference's guess, and engine/judge weighs a move's risk.
//
// The reference is the strategy search, with its defaults for the objective. A decision's regret is
// what the reference's choice is worth, less what the solver's is, when the reference plays on
// from both. Summed over the solver's games, regrets have the mean of the reference's result less
// the solver's: each is the step from one of the solver's positions to the next in what the
// reference would make of it (Kakade and Langford's performance difference lemma, 2002).
//
//	review.go     many games: the sums, and the costliest decisions
//	decision.go   one game: the decisions in which the solver and the reference differ
//	reasoning.go  the least that a missed deduction would have taken
//	value.go      what two choices are worth
//	positions.go  the costliest decisions as .mine files
package review

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/base/pool"
	"github.com/sweeplab/sweeplab/internal/engine/guess"
	"github.com/sweeplab/sweeplab/internal/store/stats"
	"github.com/sweeplab/sweeplab/internal/store/tally"
)

// maxGames is the most shards that a plan may have, which limits the games that are played for a review.
const maxGames = 100_000

// Request says what to review.
type Request struct {
	Plan      harness.Plan // of one solver, which need not be able to play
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
	} else if r.Source == "" && r.Plan.Games > maxGames {
		return fmt.Errorf("%s are too many to review: use at most %s", english.Count(r.Plan.Games, "game"), english.Number(maxGames))
	}
	return nil
}

// Review is what a solver's decisions cost in a game: a share of the games, or of the safe cells.
// Of several boards it is the mean, for the score by their weights.
type Review struct {
	Request
	Total  Part
	ByKind [Kinds]Part
	// ByReasoning splits the kinds that are missed deductions.
	ByReasoning [Kinds][Reasonings]Part
	ByStage     [Stages]Part
	// ByBoard has the plan's boards that had any game. Only those count.
	ByBoard []BoardPart
	// Costliest has the largest regret first, and only regrets above 0.
	Costliest []Decision
	// Uncounted is the number of moves that were passed over, in positions too tangled to count.
	Uncounted int64
}

// A Part is some of the decisions that differ from the reference's, and their regret a game.
type Part struct {
	Decisions int64
	// InAGame is their mean number, with each board counting equally.
	InAGame float64
	Regret  stats.Interval
}

// A BoardPart is the decisions on one board, in the games that the review was given.
type BoardPart struct {
	Part
	Board int // of the plan
	Games int64
}

// Games hands over records of a plan in its order, each with its transcript.
type Games func(ctx context.Context, take func([]harness.Record) error) error

// Run reviews the request's games. The options' Watch sees each once that is done.
func Run(ctx context.Context, request Request, games Games, options harness.Options) (*Review, error) {
	if err := request.Check(); err != nil {
		return nil, err
	}
	r := &Review{Request: request}
	workers := cmp.Or(options.Workers, runtime.GOMAXPROCS(0))
	sums, weights := make(sums, len(request.Plan.Boards)), weightsOf(request.Plan.Boards, request.Objective)
	add := func(g game) error {
		sums[g.record.Board].add(slices.DeleteFunc(slices.Clone(g.decisions), func(d Decision) bool { return d.Chord != nil }))
		r.Uncounted += g.uncounted
		r.shortlist(g.decisions, weights)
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
	if err := sums.fill(r); err != nil {
		return nil, err
	}
	suspects := r.Costliest
	r.Costliest = nil
	err = inParallel(ctx, request, workers, suspects, (*reviewer).valueClosely, func(d Decision) error {
		if d.Regret.Value > rounding {
			r.Costliest = append(r.Costliest, d)
		}
		return nil
	})
	slices.SortStableFunc(r.Costliest, func(a, b Decision) int {
		return cmp.Compare(weights[b.Board]*b.Regret.Value, weights[a.Board]*a.Regret.Value)
	})
	return r, err
}

// shortlist keeps the decisions that look costliest, each once.
func (r *Review) shortlist(decisions []Decision, weights []float64) {
	for _, d := range decisions {
		if d.suspected > 0 && !d.inChord && !slices.ContainsFunc(r.Costliest, d.repeats) {
			r.Costliest = append(r.Costliest, d)
		}
	}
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
	firstKind      = 1 // after the total
	firstStage     = firstKind + int(Kinds)
	firstReasoning = firstStage + int(Stages)
	parts          = firstReasoning + int(Kinds)*int(Reasonings)
)

func reasoningsOf(kind Kind) int { return firstReasoning + int(kind)*int(Reasonings) }

// sums are by board.
type sums []boardSums

// boardSums holds the regrets of whole games, since the decisions of one are not independent.
type boardSums struct {
	games     int64
	regrets   [parts]stats.Sample
	decisions [parts]int64
}

// weightsOf returns how much each board counts. That adds up to 1.
func weightsOf(boards []board.Board, objective guess.Objective) []float64 {
	weights := tally.NewWeights(boards)
	if objective == guess.Score {
		return lists.Map(weights[tally.ShareOpened], func(w float64) float64 { return w / weights.MaxScore() })
	}
	return weights[tally.Won]
}

// add takes the decisions of one game.
func (s *boardSums) add(decisions []Decision) {
	var regrets [parts]float64
	for _, d := range decisions {
		places := []int{0, firstKind + int(d.Kind), firstStage + int(d.Stage)}
		if d.Kind.MissedDeduction() {
			places = append(places, reasoningsOf(d.Kind)+int(d.Reasoning))
		}
		for _, part := range places {
			regrets[part] += d.Regret.Value
			s.decisions[part]++
		}
	}
	s.games++
	for part, regret := range regrets {
		s.regrets[part].Add(regret)
	}
}

// meanRegret allows for games that the sample has missed, of up to half a win more or less. A whole one is rare even for a blunder.
func meanRegret(regrets stats.Sample) stats.Mean {
	const half = 0.5
	pairs := float64(regrets.N * max(regrets.N-1, 1))
	return regrets.Mean(-1, 1).AllowingAtMost(math.Sqrt(2 * half * half / pairs))
}

// part returns one part of the decisions over these boards, which have games.
func (s sums) part(place int, weights []float64) Part {
	var p Part
	for _, b := range s {
		p.Decisions += b.decisions[place]
		p.InAGame += float64(b.decisions[place]) / float64(b.games) / float64(len(s))
	}
	means := lists.Map(s, func(b boardSums) stats.Mean { return meanRegret(b.regrets[place]) })
	p.Regret = stats.WeightedSum(means, weights, stats.Sample{}).Interval()
	for _, share := range []*float64{&p.Regret.Value, &p.Regret.Low, &p.Regret.High} {
		*share = min(max(*share, -1), 1) // a few lucky games can sum to more than any player loses
	}
	return p
}

func (s sums) fill(r *Review) error {
	var played sums
	for n, b := range s {
		if b.games > 0 {
			played = append(played, b)
			r.ByBoard = append(r.ByBoard, BoardPart{sums{b}.part(0, []float64{1}), n, b.games})
		}
	}
	if len(played) == 0 {
		return errors.New("there is no game to review")
	}
	weights := weightsOf(r.Boards(), r.Objective)
	var all [parts]Part
	for place := range all {
		all[place] = played.part(place, weights)
	}
	r.Total, r.ByKind, r.ByStage = all[0], [Kinds]Part(all[firstKind:]), [Stages]Part(all[firstStage:])
	for kind := range Kinds {
		r.ByReasoning[kind] = [Reasonings]Part(all[reasoningsOf(kind):])
	}
	return nil
}

// Boards returns those of ByBoard.
func (r *Review) Boards() []board.Board {
	return lists.Map(r.ByBoard, func(p BoardPart) board.Board { return r.Plan.Boards[p.Board] })
}

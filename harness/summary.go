package harness

import (
	"time"

	"github.com/sweeplab/sweeplab/board"
)

// Estimate is a measured value and its 95% interval.
type Estimate struct{ Value, Low, High float64 }

// Summary holds every figure of the comparison table. Its labels, commands and
// settings are masked as by [Entrant.Name].
type Summary struct {
	Title  string
	Boards []board.Board
	// MaxScore is the score of a round in which every game is won: 15 in the contest.
	MaxScore float64
	// Standings are ranked by score, best first. Those without a score come last.
	Standings []Standing
	// Baseline is the label that the others are compared with. If it is empty,
	// each is compared with the next in the ranking.
	Baseline string
	// Comparisons are in the order of the standings.
	Comparisons []Comparison
	// Sources says where the games came from.
	Sources []Provenance
}

// Standing is how one entrant did.
type Standing struct {
	Label string
	// Strategy, Revision and Settings are empty for games played elsewhere.
	Strategy string
	Revision int
	Settings map[string]string
	// Assisted says whether the referee did the entrant's deducing. It is nil for
	// games played elsewhere, and for runs of version 0.1.0.
	Assisted *bool
	// Scored says that the entrant has games on every board. Otherwise it has
	// no Score, AdjustedScore or Seconds.
	Scored bool
	// Score is the mean score of a round.
	Score Estimate
	// OutOf is 0 unless the entrant's runs played a preset of the summary by its
	// size, with weight 1. It then stands for Summary.MaxScore, and the entrant is
	// ranked by its share of it.
	OutOf float64
	// AdjustedScore has luck taken out. It is nil unless every game was audited,
	// and no board has a [board.Source].
	AdjustedScore *Estimate
	// Seconds is the time on the solver's clock for a round, or nil if unknown.
	Seconds *Estimate
	// Boards is in the order of Summary.Boards.
	Boards []BoardResult
	// Overall is zero unless the entrant is Scored.
	Overall Overall
}

// Overall is how an entrant did on all boards together, beside every other entrant.
type Overall struct {
	// WinRate is averaged over the boards.
	WinRate Estimate
	// AdjustedWinRate has luck taken out. It is nil if Standing.AdjustedScore is.
	AdjustedWinRate *Estimate
	// Leads holds the entrant's figures minus another's, by the other's label.
	// Of more than 32 entrants, only the pairs with the baseline are there.
	Leads map[string]Lead
}

// Lead is one entrant's figures minus another's. A difference is nil without the
// games for it, as in a [Comparison]. Its Holm is corrected over all pairs, but for
// a pair with the baseline over those alone.
type Lead struct {
	Score, AdjustedScore, WinRate, AdjustedWinRate *Difference
}

// BoardResult is how one entrant did on one board. With no Games, all else is zero.
type BoardResult struct {
	Games     int64
	Forfeits  int64 // games lost to anything but a mine
	Clocked   int64 // games that the clock touched
	Estimated int64 // games with a position that was too tangled to count
	WinRate   Estimate
	Opened    Estimate  // the share of safe cells open at the end
	Seconds   *Estimate // on the solver's clock, for one game; nil if unknown
	// Reached[i] is the share of games that opened at least i/(len(Reached)−1) of the safe cells.
	Reached []Estimate
	// Audit is nil unless every game was audited.
	Audit *AuditResult
}

// AuditResult sums up the audits of one entrant on one board.
type AuditResult struct {
	Guesses, Needless Estimate // for one game
	CertainMines      Estimate // the share of games lost on a certain mine
	// WinRate and Opened have luck taken out. They are nil on a board with a [board.Source].
	WinRate, Opened *Estimate
}

// Comparison is one entrant's figures minus another's, on the games that both played.
type Comparison struct {
	Label, Against string
	// Score is nil unless the two share games on every board, and weigh the boards alike.
	Score *Difference
	// AdjustedScore is nil unless, besides, all those games were audited.
	AdjustedScore *Difference
	// Boards is in the order of Summary.Boards.
	Boards []BoardComparison
}

// BoardComparison is a Comparison on one board. A difference is nil without the games for it.
type BoardComparison struct {
	WinRate, AdjustedWinRate *Difference
}

// Difference is a paired difference, and the test of whether it is real.
type Difference struct {
	Estimate
	// Games is the number of pairs; for a score, those on the board with the fewest.
	Games int64
	// P is the two-sided p-value of no difference.
	P float64
	// Holm is P corrected for all comparisons of the same kind: those with the
	// baseline or, without one, those between any two entrants.
	Holm float64
	// Needed is how many games a board a fresh run of the two would take to show
	// a difference of this size four times in five. It is 0 if no number would.
	Needed int64
}

// Provenance describes where some of a summary's games came from: a run, or a
// file of games played elsewhere.
type Provenance struct {
	// Path names the input in a report, and so is never absolute. It is empty for a run without a folder.
	Path string
	// Dir is a run's folder as it was given, to read it by. It is not for publishing.
	Dir string
	// Rows is the number of games read, and Repeated how many of those were left
	// out because they had been counted already.
	Rows, Repeated int64
	// Run is nil for games played elsewhere.
	Run *RunInfo
}

// RunInfo is what a reader needs to repeat a run.
type RunInfo struct {
	// Command is Options.Command, and Version that of the sweeplab which played last.
	Command, Version, Machine string
	// Digest is empty if the run is unfinished.
	Digest                string
	Games, Seed, NextSeed int64
	Clock                 time.Duration
	Audit                 bool
	Shard                 Shard
	// StoppedByTest says that Compare ended the run at its verdict, which the
	// summary's intervals and p-values do not allow for.
	StoppedByTest bool
}

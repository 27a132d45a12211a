package report

import (
	"github.com/sweeplab/sweeplab/harness"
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

package contest

import (
	"github.com/sweeplab/sweeplab/harness"
)

// Results is how a contest ended. It has the shape that it has as JSON.
type Results struct {
	Rounds   int64     `json:"rounds"`
	Seed     int64     `json:"seed"`
	MaxTotal float64   `json:"max_total"`
	Ranking  []Place   `json:"ranking"`
	Failed   []Failure `json:"failed"`
}

// Place is how an engine did. The random engine has no File.
type Place struct {
	Rank   int     `json:"rank"`
	Solver string  `json:"solver"`
	File   string  `json:"file"`
	Total  float64 `json:"total"`
	// Low and High are the 95% interval of the total to expect from as many rounds.
	Low      float64  `json:"low"`
	High     float64  `json:"high"`
	Forfeits int64    `json:"forfeits"`
	Flags    []string `json:"flags"`
}

// Failure is an entry that did not play.
type Failure struct {
	Solver string   `json:"solver"`
	File   string   `json:"file"`
	Error  string   `json:"error"`
	Flags  []string `json:"flags"`
}

// Judge joins the entries with the summary of their plan's games.
func Judge(entries []Entry, plan harness.Plan, summary *harness.Summary) Results {
	rounds := float64(plan.Games)
	r := Results{Rounds: plan.Games, Seed: plan.Seed, MaxTotal: rounds * summary.MaxScore, Failed: []Failure{}}
	byLabel := make(map[string]Entry)
	for _, e := range entries {
		if byLabel[e.label] = e; e.Err != nil {
			r.Failed = append(r.Failed, Failure{e.Class, e.File, e.Err.Error(), append([]string{}, e.Flags...)})
		}
	}
	for i, s := range summary.Standings {
		e := byLabel[s.Label]
		place := Place{Rank: i + 1, Solver: s.Label, File: e.File, Total: rounds * s.Score.Value, Flags: append([]string{}, e.Flags...)}
		if i > 0 && s.Score.Value == summary.Standings[i-1].Score.Value {
			place.Rank = r.Ranking[i-1].Rank
		}
		place.Low, place.High = rounds*s.Score.Low, rounds*s.Score.High
		for b := range summary.Boards {
			place.Forfeits += int64(summary.Find(harness.Key{Measure: harness.Forfeits, Solver: s.Label, Board: b}).Value)
		}
		r.Ranking = append(r.Ranking, place)
	}
	return r
}

package printout

import (
	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/engine/guess"
	"github.com/sweeplab/sweeplab/internal/insight/review"
	"github.com/sweeplab/sweeplab/internal/store/runfolder"
	"github.com/sweeplab/sweeplab/internal/view/table"
)

type jsonReview struct {
	Solver    string          `json:"solver"`
	Reference string          `json:"reference"`
	Objective guess.Objective `json:"objective"`
	Games     int64           `json:"games"`
	Seed      int64           `json:"seed"`
	Regret    jsonInterval    `json:"regret"`
	Kinds     []jsonPart      `json:"kinds"`
	Stages    []jsonPart      `json:"stages"`
	Boards    []jsonPart      `json:"boards"`
	Uncounted int64           `json:"uncounted"`
	Decisions []jsonDecision  `json:"decisions"`
}

type jsonInterval struct {
	Value float64 `json:"value"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

type jsonPart struct {
	Name      string       `json:"name"`
	Decisions int64        `json:"decisions"`
	Regret    jsonInterval `json:"regret"`
}

type jsonDecision struct {
	Board     string       `json:"board"`
	Start     string       `json:"start"`
	Seed      int64        `json:"seed"`
	Move      int          `json:"move"`
	Kind      string       `json:"kind"`
	Stage     string       `json:"stage"`
	Chosen    *jsonChoice  `json:"chosen"`
	Reference jsonChoice   `json:"reference"`
	Regret    jsonInterval `json:"regret"`
	Proved    bool         `json:"proved"`
	Layouts   int          `json:"layouts"`
	Replay    string       `json:"replay"`
}

type jsonChoice struct {
	jsonCell
	Risk  float64 `json:"risk"`
	Value float64 `json:"value"`
}

func reviewJSON(r *review.Review) jsonReview {
	parts := func(names []part, parts []review.Part) []jsonPart {
		return lists.Map(lists.Indices(parts), func(n int) jsonPart { return jsonPart{names[n].key, parts[n].Decisions, jsonInterval(parts[n].Regret)} })
	}
	choice := func(c review.Choice) jsonChoice { return jsonChoice{jsonCell(c.Cell), c.Risk, c.Value} }
	masked := runfolder.MaskBoards(r.Plan.Boards)
	boards := lists.Map(masked, func(b board.Board) part { return part{key: b.String()} })
	return jsonReview{
		Solver: r.Plan.Entrants[0].Name(), Reference: reference(r), Objective: r.Objective, Games: r.Plan.Games, Seed: r.Plan.Seed,
		Regret: jsonInterval(r.Total.Regret), Uncounted: r.Uncounted,
		Kinds: parts(kinds[:], r.ByKind[:]), Stages: parts(stages[:], r.ByStage[:]), Boards: parts(boards, r.ByBoard),
		Decisions: lists.Map(r.Costliest, func(d review.Decision) jsonDecision {
			b := masked[d.Board]
			decision := jsonDecision{
				Board: b.Name(), Start: b.Start().String(), Seed: d.Seed, Move: d.Move, Kind: kinds[d.Kind].key, Stage: stages[d.Stage].key,
				Reference: choice(d.Reference), Regret: jsonInterval(d.Regret), Proved: d.Layouts == 0, Layouts: d.Layouts, Replay: replayCommand(r, d),
			}
			if d.Kind != review.Forfeit {
				decision.Chosen = new(choice(d.Chosen))
			}
			return decision
		}),
	}
}

// reviewData has a row for each part of the regret.
func reviewData(r *review.Review) table.Data {
	data, d := table.Data{Columns: []string{"by", "name", "decisions", "value", "low", "high"}}, reviewJSON(r)
	add := func(by string, parts ...jsonPart) {
		for _, p := range parts {
			data.Rows = append(data.Rows, []table.Field{
				table.Text(by), table.Text(p.Name), table.Int(p.Decisions), table.Float(p.Regret.Value), table.Float(p.Regret.Low), table.Float(p.Regret.High),
			})
		}
	}
	add("all", jsonPart{"all", r.Total.Decisions, d.Regret})
	add("kind", d.Kinds...)
	add("stage", d.Stages...)
	add("board", d.Boards...)
	return data
}

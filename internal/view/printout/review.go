package printout

import (
	"cmp"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/base/process"
	"github.com/sweeplab/sweeplab/internal/boards/source"
	"github.com/sweeplab/sweeplab/internal/engine/guess"
	"github.com/sweeplab/sweeplab/internal/insight/review"
	"github.com/sweeplab/sweeplab/internal/store/runfolder"
	"github.com/sweeplab/sweeplab/internal/study/experiment"
	"github.com/sweeplab/sweeplab/internal/study/tune"
	"github.com/sweeplab/sweeplab/internal/view/report"
	"github.com/sweeplab/sweeplab/internal/view/table"
)

// A part has a name for programs, and one for people.
type part struct{ key, words string }

var (
	kinds = [review.Kinds]part{
		review.CertainMine: {"certain_mine", "a certain mine"},
		review.SafeMissed:  {"safe_cell_missed", "a guess while a cell was safe"},
		review.Riskier:     {"needlessly_risky", "a needlessly risky guess"},
		review.LessUseful:  {"less_useful", "as safe, but less useful"},
		review.Forfeit:     {"forfeit", "a forfeit"},
	}
	stages = [review.Stages]part{
		review.Opening: {"opening", "in the first tenth of the board"},
		review.Middle:  {"middle", "in between"},
		review.Ending:  {"ending", "in the last tenth"},
	}
)

// Review writes what a solver's decisions cost, in one of the Formats.
func Review(w io.Writer, r *review.Review, format string) error {
	switch format {
	case "json":
		return table.WriteJSON(w, reviewJSON(r))
	case "csv":
		return table.WriteCSV(w, reviewData(r))
	}
	d := reviewDocument(r)
	d.repeat = repeatReview(r)
	return d.write(w, format)
}

// ReviewFragment writes a review's verdict, caveats and tables as HTML for another page, such as a notebook.
func ReviewFragment(w io.Writer, r *review.Review) error {
	return pageTemplate.ExecuteTemplate(w, "answer", reviewDocument(r).page())
}

func reviewDocument(r *review.Review) document {
	d := document{title: "Review of " + r.Plan.Entrants[0].Name(), verdict: []string{reviewVerdict(r)}, caveats: reviewCaveats(r)}
	d.tables = []table.Table{regretTable(r)}
	if len(r.Costliest) > 0 {
		d.tables = append(d.tables, decisionTable(r))
	}
	d.open = len(d.tables)
	return d
}

func reviewCaveats(r *review.Review) (notes []string) {
	if r.Uncounted > 0 {
		notes = append(notes, fmt.Sprintf("Left out: %s in positions too tangled to count.", english.Count(r.Uncounted, "move")))
	}
	if slices.ContainsFunc(r.Plan.Boards, func(b board.Board) bool { return !b.Uniform() }) {
		notes = append(notes, "Moves are valued on every layout that fits, so on noguess: and file: boards the regrets need not add up.")
	}
	return notes
}

// repeatReview writes the plan out as an experiment file, since flags cannot give each board its own start rule.
func repeatReview(r *review.Review) []string {
	e := r.Plan.Entrants[0]
	s := portable(e)
	file := experiment.WrittenOf(harness.Plan{Games: r.Plan.Games, Seed: r.Plan.Seed, Clock: r.Plan.Clock, Boards: runfolder.MaskBoards(r.Plan.Boards)})
	file.Solvers = []experiment.WrittenTable{{Name: s.Name, Label: e.Name(), Params: s.Settings}}
	name := process.JoinCommand(path.Join(s.Dir, "repeat-review.toml")) // a bot runs in the file's folder
	return strings.Split(fmt.Sprintf("cat > %s <<'END'\n%sEND\nsweeplab review %[1]s --objective %[3]s --top %d", name, file, r.Objective, r.Listed), "\n")
}

// reviewVerdict gives the whole regret, and the kind of decision that has most of it.
func reviewVerdict(r *review.Review) string {
	all := r.Total.Regret
	text := fmt.Sprintf("%s has a regret of %s points a game (95%% interval %s to %s)", r.Plan.Entrants[0].Name(), points(all.Value), points(all.Low), points(all.High))
	if all.Low <= 0 {
		return text + ": these games do not show that it loses anything."
	}
	worst := slices.MaxFunc(lists.Indices(r.ByKind[:]), func(a, b int) int { return cmp.Compare(r.ByKind[a].Regret.Value, r.ByKind[b].Regret.Value) })
	return text + ". Its costliest kind of decision is “" + kinds[worst].words + "”."
}

func reference(r *review.Review) string {
	if r.Objective == guess.Score {
		return "search"
	}
	return "search:objective=" + string(r.Objective)
}

func points(share float64) string { return fmt.Sprintf("%+.2f", 100*share) }

func regretTable(r *review.Review) table.Table {
	row := func(name string, p review.Part) table.Row {
		return table.Row{
			name, fmt.Sprintf("%.2f", float64(p.Decisions)/float64(r.Plan.Rows())), points(p.Regret.Value), points(p.Regret.Low) + " to " + points(p.Regret.High),
		}
	}
	section := func(names []part, parts []review.Part) (rows table.Section) {
		for n, p := range parts {
			if p.Decisions > 0 {
				rows = append(rows, row(names[n].words, p))
			}
		}
		return rows
	}
	unit := "of the safe cells"
	if r.Objective == guess.Win {
		unit = "of win rate"
	}
	where := report.All(r.Plan.Unplayed()).Where(harness.AllBoards)
	t := table.Table{
		Name:     "regret",
		Title:    fmt.Sprintf("Regret of %s against %s; %s", r.Plan.Entrants[0].Name(), reference(r), english.Count(r.Plan.Rows(), "game")),
		Columns:  []table.Column{table.Words("Decisions that differ"), table.Numbers("In a game"), table.Numbers("Regret"), table.Numbers("95% interval")},
		Sections: []table.Section{{row("all", r.Total)}},
		Notes:    []string{"Regret is what they lose in a game, in percentage points " + unit + ".", "Played on " + where + "."},
	}
	if r.Total.Decisions > 0 {
		t.Sections = append(t.Sections, section(kinds[:], r.ByKind[:]), section(stages[:], r.ByStage[:]))
	}
	if len(r.ByBoard) > 1 {
		var rows table.Section
		for b, p := range r.ByBoard {
			p.Decisions *= int64(len(r.ByBoard)) // for a game on this board
			rows = append(rows, row("on board "+runfolder.MaskBoards(r.Plan.Boards)[b].String(), p))
		}
		t.Sections = append(t.Sections, rows)
		if r.Objective == guess.Score {
			t.Notes = append(t.Notes, "The boards count by their weights.")
		}
	}
	t.Notes = append(t.Notes, reviewCaveats(r)...)
	return t
}

func decisionTable(r *review.Review) table.Table {
	t := table.Table{
		Name: "decisions", Title: "The costliest decisions",
		Columns: []table.Column{
			table.Numbers(""), table.Words("Opened"), table.Numbers("Risk"), table.Numbers("Value"),
			table.Words("Reference"), table.Numbers("Risk"), table.Numbers("Value"), table.Numbers("Regret"), table.Numbers("95% interval"),
		},
		Sections: make([]table.Section, 1),
	}
	cells := func(c review.Choice) table.Row {
		return table.Row{c.Cell.String(), english.Percent(c.Risk, 0), english.Percent(c.Value, 1)}
	}
	for n, d := range r.Costliest {
		chosen, interval := cells(d.Chosen), fmt.Sprintf("%+.1f to %+.1f", 100*d.Regret.Low, 100*d.Regret.High)
		if d.Kind == review.Forfeit {
			chosen[0], chosen[1] = "forfeit", table.Unknown
		}
		if d.Layouts == 0 {
			interval = "proved"
		}
		t.Sections[0] = append(t.Sections[0], slices.Concat(table.Row{strconv.Itoa(n + 1)}, chosen, cells(d.Reference), table.Row{fmt.Sprintf("%+.1f", 100*d.Regret.Value), interval}))
		t.Notes = append(t.Notes, fmt.Sprintf("%d: %s", n+1, replayCommand(r, d)))
	}
	return t
}

// replayCommand leaves out what is the default.
func replayCommand(r *review.Review, d review.Decision) string {
	b := r.Plan.Boards[d.Board]
	name, move := b.Name(), strconv.Itoa(d.Move)
	if list := source.ListOf(b); list != nil {
		name = process.Mask(process.Relative("file:"+list.Path(int(d.Game)), ""))
	}
	if d.Kind == review.Forfeit {
		move = "last"
	}
	e := r.Plan.Entrants[0]
	s := portable(e)
	solver := s.Name
	if e.Strategy.Program != nil {
		solver = process.FillPlaceholders(solver, s.Settings)
	} else if len(e.Settings) > 0 {
		solver += ":" + tune.Values(s.Settings).String()
	}
	words := []string{"sweeplab", "replay", "--board", name}
	if usual, err := source.ParseSeeded(name, nil); err != nil || usual.Start().Rule != b.Start().Rule {
		words = append(words, "--start", b.Start().String())
	}
	words = append(words, "-s", strconv.FormatInt(d.Seed, 10), "--solver", solver, "--move", move)
	if r.Plan.Clock != harness.ContestClock {
		words = append(words, "-t", fmt.Sprint(r.Plan.Clock.Seconds()))
	}
	if filepath.Clean(s.Dir) != "." {
		words = append(words, "--from", s.Dir)
	}
	return process.JoinCommand(words...)
}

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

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
	kindKeys = [review.Kinds]string{
		review.CertainMine: "certain_mine",
		review.SafeMissed:  "safe_cell_missed",
		review.Riskier:     "needlessly_risky",
		review.SameRisk:    "less_useful",
		review.Safer:       "safer",
		review.FirstCell:   "first_cell",
		review.Forfeit:     "forfeit",
	}
	reasoningKeys = [review.Reasonings]string{
		review.StartRule: "start_rule",
		review.OneClue:   "one_clue",
		review.TwoClues:  "two_clues",
		review.MoreClues: "more_clues",
		review.MineCount: "mine_count",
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
	if slices.ContainsFunc(r.Boards(), func(b board.Board) bool { return !b.Uniform() }) {
		notes = append(notes, "Moves are valued on every layout that fits, so on noguess: and file: boards the regrets need not add up.")
	}
	return notes
}

// gamesReviewed returns their number, and the most on one board.
func gamesReviewed(r *review.Review) (all, most int64) {
	for _, b := range r.ByBoard {
		all, most = all+b.Games, max(most, b.Games)
	}
	return all, most
}

// repeatReview names the stored games. Others it writes out as an experiment file, since flags cannot give each board its own start rule.
func repeatReview(r *review.Review) []string {
	e := r.Plan.Entrants[0]
	if r.Source != "" {
		words := []string{"sweeplab", "review", r.Source, "--solver", e.Name()}
		for _, b := range runfolder.MaskBoards(r.Boards()) {
			words = append(words, "--board", b.Name())
		}
		_, most := gamesReviewed(r)
		return []string{fmt.Sprintf("%s -n %d --objective %s --top %d", process.JoinCommand(words...), most, r.Objective, r.Listed)}
	}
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
	worst := review.Kind(costliest(r.ByKind[:]))
	text += ". Its costliest kind of decision is “" + worst.String() + "”"
	if worst.MissedDeduction() {
		text += ", above all one " + worst.By(review.Reasoning(costliest(r.ByReasoning[worst][:])))
	}
	return text + "."
}

func costliest(parts []review.Part) int {
	return slices.MaxFunc(lists.Indices(parts), func(a, b int) int { return cmp.Compare(parts[a].Regret.Value, parts[b].Regret.Value) })
}

func reference(r *review.Review) string {
	if r.Objective == guess.Score {
		return "search"
	}
	return "search:objective=" + string(r.Objective)
}

func points(share float64) string { return fmt.Sprintf("%+.2f", 100*share) }

func regretRow(name string, p review.Part) table.Row {
	return table.Row{name, fmt.Sprintf("%.2f", p.InAGame), points(p.Regret.Value), points(p.Regret.Low) + " to " + points(p.Regret.High)}
}

// appendIfAny adds the row of a part that has decisions.
func appendIfAny(rows table.Section, name string, p review.Part) table.Section {
	if p.Decisions == 0 {
		return rows
	}
	return append(rows, regretRow(name, p))
}

func playedOn(r *review.Review) string {
	plan := harness.Plan{Boards: r.Boards(), Entrants: r.Plan.Entrants}
	if r.Plan.BoardLabels != nil {
		plan.BoardLabels = lists.Map(r.ByBoard, func(b review.BoardPart) string { return r.Plan.BoardLabels[b.Board] })
	}
	return report.All(plan.Unplayed()).Where(harness.AllBoards)
}

func regretTable(r *review.Review) table.Table {
	unit := "of the safe cells"
	if r.Objective == guess.Win {
		unit = "of win rate"
	}
	games, most := gamesReviewed(r)
	t := table.Table{
		Name:     "regret",
		Title:    fmt.Sprintf("Regret of %s against %s; %s", r.Plan.Entrants[0].Name(), reference(r), english.Count(games, "game")),
		Columns:  []table.Column{table.Words("Decisions that differ"), table.Numbers("In a game"), table.Numbers("Regret"), table.Numbers("95% interval")},
		Sections: []table.Section{{regretRow("all", r.Total)}},
		Notes:    []string{"Regret is what they lose in a game, in percentage points " + unit + ".", "Played on " + playedOn(r) + "."},
	}
	if r.Total.Decisions > 0 {
		var byKind, byStage table.Section
		for kind := range review.Kinds {
			byKind = appendIfAny(byKind, kind.String(), r.ByKind[kind])
			for reasoning := range review.Reasonings {
				byKind = appendIfAny(byKind, "… "+kind.By(reasoning), r.ByReasoning[kind][reasoning])
			}
		}
		for stage, p := range r.ByStage {
			byStage = appendIfAny(byStage, stages[stage].words, p)
		}
		t.Sections = append(t.Sections, byKind, byStage)
	}
	if len(r.ByBoard) > 1 {
		var rows table.Section
		uneven := games < most*int64(len(r.ByBoard))
		for n, b := range runfolder.MaskBoards(r.Boards()) {
			name := "on board " + b.String()
			if uneven {
				name += ", " + english.Count(r.ByBoard[n].Games, "game")
			}
			rows = append(rows, regretRow(name, r.ByBoard[n].Part))
		}
		t.Sections = append(t.Sections, rows)
		if r.Objective == guess.Score {
			t.Notes = append(t.Notes, "The boards count by their weights.")
		} else if uneven {
			t.Notes = append(t.Notes, "The boards count equally.")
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
		t.Notes = append(t.Notes, fmt.Sprintf("%d is %s.", n+1, d.Description()))
	}
	for n, d := range r.Costliest {
		t.Notes = append(t.Notes, fmt.Sprintf("%d: %s", n+1, replayCommand(r, d)))
	}
	return t
}

// replayCommand leaves out what is the default.
func replayCommand(r *review.Review, d review.Decision) string {
	move := strconv.Itoa(d.Move)
	if d.Kind == review.Forfeit {
		move = "last"
	}
	if r.Source == "" {
		return playAgainCommand(r, d, move)
	}
	boards := runfolder.MaskBoards(r.Plan.Boards)
	b := boards[d.Board]
	words := []string{"sweeplab", "replay", r.Source, "--solver", r.Plan.Entrants[0].Name(), "--board", b.Name()}
	if slices.ContainsFunc(boards, func(other board.Board) bool { return other.Name() == b.Name() && other.Start() != b.Start() }) {
		words = append(words, "--start", b.Start().String())
	}
	return process.JoinCommand(append(words, "-s", strconv.FormatInt(d.Seed, 10), "--move", move)...)
}

func playAgainCommand(r *review.Review, d review.Decision, move string) string {
	b := r.Plan.Boards[d.Board]
	name := b.Name()
	if list := source.ListOf(b); list != nil {
		name = process.Mask(process.Relative("file:"+list.Path(int(d.Game)), ""))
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
	Seed      int64           `json:"seed,omitempty"`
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
	Games     int64        `json:"games,omitempty"`     // of a board
	Reasoning []jsonPart   `json:"reasoning,omitempty"` // of a missed deduction
}

func partJSON(name string, p review.Part) jsonPart {
	return jsonPart{Name: name, Decisions: p.Decisions, Regret: jsonInterval(p.Regret)}
}

type jsonDecision struct {
	Board     string       `json:"board"`
	Start     string       `json:"start"`
	Seed      int64        `json:"seed"`
	Move      int          `json:"move"`
	Kind      string       `json:"kind"`
	Reasoning string       `json:"reasoning,omitempty"`
	Stage     string       `json:"stage"`
	Chosen    *jsonChoice  `json:"chosen"`
	Chord     []jsonCell   `json:"chord,omitempty"`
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
	_, most := gamesReviewed(r)
	j := jsonReview{
		Solver: r.Plan.Entrants[0].Name(), Reference: reference(r), Objective: r.Objective, Games: most, Seed: r.Plan.Seed,
		Regret: jsonInterval(r.Total.Regret), Uncounted: r.Uncounted,
		Decisions: lists.Map(r.Costliest, func(d review.Decision) jsonDecision { return decisionJSON(r, d) }),
	}
	for kind := range review.Kinds {
		p := partJSON(kindKeys[kind], r.ByKind[kind])
		if kind.MissedDeduction() {
			p.Reasoning = lists.Map(lists.Indices(reasoningKeys[:]), func(n int) jsonPart { return partJSON(reasoningKeys[n], r.ByReasoning[kind][n]) })
		}
		j.Kinds = append(j.Kinds, p)
	}
	for stage, p := range r.ByStage {
		j.Stages = append(j.Stages, partJSON(stages[stage].key, p))
	}
	for n, b := range runfolder.MaskBoards(r.Boards()) {
		p := partJSON(b.String(), r.ByBoard[n].Part)
		p.Games = r.ByBoard[n].Games
		j.Boards = append(j.Boards, p)
	}
	return j
}

func decisionJSON(r *review.Review, d review.Decision) jsonDecision {
	choice := func(c review.Choice) jsonChoice { return jsonChoice{jsonCell(c.Cell), c.Risk, c.Value} }
	b := runfolder.MaskBoards(r.Plan.Boards)[d.Board]
	j := jsonDecision{
		Board: b.Name(), Start: b.Start().String(), Seed: d.Seed, Move: d.Move, Kind: kindKeys[d.Kind], Stage: stages[d.Stage].key,
		Reference: choice(d.Reference), Regret: jsonInterval(d.Regret), Proved: d.Layouts == 0, Layouts: d.Layouts, Replay: replayCommand(r, d),
	}
	if d.Kind != review.Forfeit {
		j.Chosen, j.Chord = new(choice(d.Chosen)), lists.Map(d.Chord, func(c board.Cell) jsonCell { return jsonCell(c) })
	}
	if d.Kind.MissedDeduction() {
		j.Reasoning = reasoningKeys[d.Reasoning]
	}
	return j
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
	add("all", partJSON("all", r.Total))
	add("kind", d.Kinds...)
	add("stage", d.Stages...)
	add("board", d.Boards...)
	for _, kind := range d.Kinds {
		add(kind.Name, kind.Reasoning...)
	}
	return data
}

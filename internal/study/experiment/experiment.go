// Package experiment makes a plan from what a user writes: an experiment file, as
// docs/run/experiments.md describes, or the name of a solver. Every mistake in a file is reported with its line.
//
//	experiment.go  a file's settings, tables and plots; writing a file
//	document.go    TOML values that know their lines
//	boards.go      a file's boards
//	solvers.go     its solvers and sweeps
//	catalogue.go   a solver as users spell it
//	stored.go      the solvers and boards of a stored plan
//	dryrun.go      how long a plan would take
package experiment

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/pelletier/go-toml/v2"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/limit"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
	"github.com/sweeplab/sweeplab/internal/boards/source"
	"github.com/sweeplab/sweeplab/solver/bot"
)

// maxFileSize bounds the text. The limits on boards and solvers are checked as
// it is read, so that a huge product is never expanded.
const maxFileSize = 256 << 10

var fileKeys = []string{"title", "games", "seed", "clock", "audit", "baseline", "start", "boards", "board", "solvers", "solver", "table", "plot"}

// Experiment is a plan, and what flags need in order to change it.
type Experiment struct {
	Plan harness.Plan
	// Starts are the rules for a board that has none of its own, if the file gives any.
	Starts []*board.Start
	// HasGames says that the file gives the number of games.
	HasGames bool
	// Outputs are the tables and plots of a paper, with their files relative to the run's folder.
	Outputs []Output
}

// Default returns what an empty file means: the contest, with every strategy.
func Default(strategies Catalogue, games int64) Experiment {
	plan := harness.Plan{Boards: board.Presets(), Entrants: strategies.Entrants(), Games: games, Seed: 1, Clock: harness.ContestClock}
	return Experiment{Plan: plan}
}

// Load reads and checks a file. What the file leaves out is as in [Default].
// Its bots work in the file's folder, where the paths of its boards start too.
func Load(path string, strategies Catalogue, games int64, bots bot.Options) (Experiment, error) {
	text, err := readText(path)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return Experiment{}, fmt.Errorf("%s: %w: give the path of an experiment file", path, failure.Err)
	} else if err != nil {
		return Experiment{}, fmt.Errorf("%s: %w", path, err)
	}
	root, err := (&document{path, text}).parse()
	if err != nil {
		return Experiment{}, err
	}
	bots.Dir, _ = filepath.Split(path)
	r := reader{Experiment: Default(strategies, games), strategies: strategies, bots: bots}
	err = r.read(root)
	return r.Experiment, err
}

func readText(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	return userfile.ReadText(file, maxFileSize)
}

// reader changes the default experiment into the file's.
type reader struct {
	Experiment
	strategies Catalogue
	bots       bot.Options
}

func (r *reader) read(root *node) error {
	for _, field := range root.inOrder() {
		if err := r.readSetting(field); err != nil {
			return err
		}
	}
	if err := r.readBoards(root); err != nil {
		return err
	}
	r.HasGames = root.fields["games"] != nil
	if !r.HasGames {
		r.Plan.Games = source.DefaultGames(r.Plan.Boards, r.Plan.Games)
	}
	if err := r.readSolvers(root); err != nil {
		return err
	}
	return cmp.Or(r.readOutputs(root), r.check(root))
}

func (r *reader) readSetting(n *node) (err error) {
	switch n.key {
	case "title":
		r.Plan.Title, err = as[string](n, "text in quotes")
	case "games":
		r.Plan.Games, err = as[int64](n, "a whole number, as in 20_000")
	case "seed":
		r.Plan.Seed, err = as[int64](n, "a whole number, as in 1")
	case "clock":
		r.Plan.Clock, err = readClock(n)
	case "audit":
		r.Plan.Audit, err = as[bool](n, "true or false")
	case "baseline":
		r.Plan.Baseline, err = as[string](n, "a solver's label in quotes")
	default:
		if !slices.Contains(fileKeys, n.key) {
			err = n.blame(Unknown("key", n.key, fileKeys))
		}
	}
	return err
}

func readClock(n *node) (time.Duration, error) {
	switch n.data.(type) {
	case int64, float64:
		clock, err := limit.ParseClock(fmt.Sprint(n.data))
		return clock, n.blame(err)
	default:
		return 0, n.wrongType("a number of seconds, as in 2.5, or 0 for none")
	}
}

// check has the harness check the plan, and finds the line at fault by giving
// it one more setting at a time.
func (r *reader) check(root *node) error {
	plan := harness.Plan{Boards: r.Plan.Boards, Entrants: r.Plan.Entrants, Games: 1, Seed: 1}
	if err := plan.Check(); err != nil {
		return root.last("boards", "board", "solvers", "solver").blame(err)
	}
	plan.Games = r.Plan.Games
	if err := plan.Check(); err != nil {
		return root.last("games").blame(err)
	}
	if err := CheckBaseline(r.Plan); err != nil {
		return root.last("baseline").blame(err)
	}
	return root.last("seed").blame(r.Plan.Check())
}

// Selection says what a table or a plot shows. Its zero value is everything.
type Selection struct {
	Solvers, Boards []string
	Measure         string
	// Published is the path of a file of other people's win rates.
	Published string
	// Width is in inches.
	Width float64
}

// An Output is a table or a plot to be saved.
type Output struct {
	IsPlot     bool
	Name, File string
	Selection
	// Place is the file and the line that ask for it, if any.
	Place string
}

// ParseWidth reads the width of a plot or of a paper's column.
func ParseWidth(text string) (float64, error) {
	const least, most = 2, 40
	inches, err := strconv.ParseFloat(text, 64)
	if err != nil || !(inches >= least && inches <= most) {
		return 0, fmt.Errorf("bad width %q: use a number of inches from %d to %d, as in 3.3", text, least, most)
	}
	return inches, nil
}

func (r *reader) readOutputs(root *node) error {
	for _, field := range root.inOrder() {
		if field.key != "table" && field.key != "plot" {
			continue
		}
		if err := field.each(r.readOutput); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) readOutput(table *node) error {
	if err := table.checkTable("name", "file", "solver", "board", "measure", "published", "width"); err != nil {
		return err
	}
	out := Output{IsPlot: table.key == "plot", Place: table.place()}
	for _, field := range table.inOrder() {
		if err := field.each(func(item *node) error { return r.readOutputKey(&out, item, field.items != nil) }); err != nil {
			return err
		}
	}
	if !filepath.IsLocal(out.File) {
		return cmp.Or(table.fields["file"], table).errorf(`the file %q does not lie beneath the run's folder: give a relative path, as in file = "tables/main.tex"`, out.File)
	}
	r.Outputs = append(r.Outputs, out)
	return nil
}

func (r *reader) readOutputKey(out *Output, n *node, listed bool) error {
	text, err := n.spelling("text in quotes, or a number")
	switch {
	case err != nil:
	case n.key == "solver":
		out.Solvers = append(out.Solvers, text)
	case n.key == "board":
		out.Boards = append(out.Boards, text)
	case listed:
		return n.errorf("%s cannot be a list: write another [[table]] or [[plot]]", n.key)
	case n.key == "name":
		out.Name = text
	case n.key == "file":
		out.File = filepath.FromSlash(text)
	case n.key == "measure":
		out.Measure = text
	case n.key == "published":
		out.Published = userfile.Resolve(text, r.bots.Dir)
	default:
		out.Width, err = ParseWidth(text)
		err = n.blame(err)
	}
	return err
}

// Written is an experiment file for a reader to save. It prints as TOML, without what is not set.
type Written struct {
	Games    int64          `toml:"games,omitempty"`
	Seed     int64          `toml:"seed,omitempty"`
	Clock    *float64       `toml:"clock,omitempty"`
	Audit    bool           `toml:"audit,omitempty"`
	Baseline string         `toml:"baseline,omitempty"`
	Boards   []WrittenTable `toml:"board,omitempty"`
	Solvers  []WrittenTable `toml:"solver"`
}

// WrittenTable is a [[board]] or a [[solver]].
type WrittenTable struct {
	Name   string            `toml:"name"`
	Start  string            `toml:"start,omitempty"`
	Label  string            `toml:"label,omitempty"`
	Params map[string]string `toml:"params,inline,omitempty"`
}

// WrittenOf returns the file of a plan, but for its title and its shard.
func WrittenOf(plan harness.Plan) Written {
	return Written{
		Games: plan.Games, Seed: plan.Seed, Clock: new(plan.Clock.Seconds()), Audit: plan.Audit, Baseline: plan.Baseline,
		Boards: lists.Map(plan.Boards, func(b board.Board) WrittenTable { return WrittenTable{Name: b.Name(), Start: b.Start().String()} }),
		Solvers: lists.Map(plan.Entrants, func(e harness.Entrant) WrittenTable {
			return WrittenTable{Name: e.Strategy.Name, Label: e.Label, Params: e.Settings}
		}),
	}
}

func (w Written) String() string {
	text, _ := toml.Marshal(w) // it holds only text and numbers
	return string(text)
}

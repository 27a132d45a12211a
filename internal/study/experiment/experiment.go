// Package experiment reads experiment files: plans written in TOML, as
// docs/run/experiments.md describes. Every mistake is reported with its line.
package experiment

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/limit"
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
	return Experiment{
		Plan: harness.Plan{Boards: board.Presets(), Entrants: strategies.Entrants(), Games: games, Seed: 1, Clock: harness.ContestClock},
	}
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
	if err := r.read(root); err != nil {
		return Experiment{}, err
	}
	return r.Experiment, nil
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
	if r.HasGames = root.fields["games"] != nil; !r.HasGames {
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

// last returns the last of a table's fields with one of the keys, or else the table.
func (n *node) last(keys ...string) *node {
	for _, field := range slices.Backward(n.inOrder()) {
		if slices.Contains(keys, field.key) {
			return field
		}
	}
	return n
}

// listings visits the items of the short form, as in boards = […], and the
// tables of the long one, as in [[board]], in the order of the file.
func (n *node) listings(plural string, item, table func(*node) error) (err error) {
	for _, field := range n.inOrder() {
		switch field.key {
		case plural:
			err = field.each(item)
		case strings.TrimSuffix(plural, "s"):
			err = field.each(table)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

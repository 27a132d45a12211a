package experiment

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/base/process"
	"github.com/sweeplab/sweeplab/internal/boards/source"
	"github.com/sweeplab/sweeplab/solver"
	"github.com/sweeplab/sweeplab/solver/bot"
)

// StrategiesOf finds a stored plan's strategies. One that is unknown or masked stays as
// stored, so that Verify checks the digest before it names the strategy.
func (c Catalogue) StrategiesOf(plan harness.Plan, bots bot.Options) ([]solver.Strategy, error) {
	strategies := make([]solver.Strategy, len(plan.Entrants))
	for i, e := range plan.Entrants {
		if process.IsMasked(e.Strategy.Name) {
			strategies[i] = e.Strategy
			continue
		}
		found, err := c.Strategy(e.Strategy.Name, optionsFor(e, bots))
		if err == nil && found.Name != e.Strategy.Name { // the random engine stands in for a class of its name
			err = errors.New("its class is missing")
		}
		switch {
		case err == nil:
			strategies[i] = found
		case isProgram(e.Strategy.Name):
			return nil, fmt.Errorf("cannot replay solver %s: %w; --from gives the folder with its files", e.Name(), err)
		default:
			strategies[i] = e.Strategy
		}
	}
	return strategies, nil
}

// WithoutPrograms is StrategiesOf, but that outside programs stay as stored too.
func (c Catalogue) WithoutPrograms(plan harness.Plan) []solver.Strategy {
	return lists.Map(plan.Entrants, func(e harness.Entrant) solver.Strategy {
		if i := c.index(e.Strategy.Name); i >= 0 {
			return c[i]
		}
		return e.Strategy
	})
}

// DescribePrograms spells out each outside program that a stored plan would run.
// It masks nothing, since the user is to decide by it whether they may run.
func DescribePrograms(plan harness.Plan, bots bot.Options) (lines []string) {
	for _, e := range plan.Entrants {
		if !isProgram(e.Strategy.Name) {
			continue
		}
		line := fmt.Sprintf("solver %q is the program %q in the folder %q", e.Name(), e.Strategy.Name, cmp.Or(optionsFor(e, bots).Dir, "."))
		for _, key := range slices.Sorted(maps.Keys(e.Settings)) {
			line += fmt.Sprintf(", with %q for %q", e.Settings[key], "{"+key+"}")
		}
		lines = append(lines, line)
	}
	return lines
}

// optionsFor falls back on the folder that the run used, if it is still there.
func optionsFor(e harness.Entrant, bots bot.Options) bot.Options {
	if program := e.Strategy.Program; bots.Dir == "" && program != nil {
		if info, err := os.Stat(program.Dir); err == nil && info.IsDir() {
			bots.Dir = program.Dir
		}
	}
	return bots
}

// PickEntrants finds a stored plan's solvers by their labels. A run of one or two needs none.
func PickEntrants(plan harness.Plan, wanted []string) (entrants []int, err error) {
	labels := labelsOf(plan)
	if len(wanted) == 0 {
		if len(labels) > 2 {
			return nil, fmt.Errorf("the run has %d solvers: choose one or two with --solver, of %.300s", len(labels), strings.Join(labels, ", "))
		}
		return lists.Indices(labels), nil
	}
	for _, label := range wanted {
		i := indexOf(plan, label)
		if i < 0 { // a masked label answers to its command
			i = slices.IndexFunc(plan.Entrants, func(e harness.Entrant) bool { return e.Strategy.Name == label && process.IsMasked(e.Label) })
		}
		if i < 0 {
			return nil, Unknown("solver of the run", label, labels)
		} else if slices.Contains(entrants, i) {
			return nil, fmt.Errorf("solver %s is given twice: give it once, or give another", label)
		}
		entrants = append(entrants, i)
	}
	return entrants, nil
}

// PickBoards finds a stored plan's boards by their names and their start. Either may be nil, for any.
func PickBoards(plan harness.Plan, wanted []string, start *board.Start) ([]int, error) {
	names := lists.Map(plan.Boards, board.Board.Name)
	boards, err := Pick("board of the run", wanted, names, func(i int, name string) bool {
		return names[i] == source.StoredName(name) || names[i] == process.Mask(name) || process.Mask(names[i]) == name
	})
	slices.Sort(boards)
	if err != nil || start == nil {
		return boards, err
	}
	boards = slices.DeleteFunc(boards, func(i int) bool {
		restarted, err := source.WithStart(plan.Boards[i], *start)
		return err != nil || restarted.Start() != plan.Boards[i].Start()
	})
	if len(boards) == 0 {
		return nil, fmt.Errorf("the run has no such board under start %v: leave out --start", start)
	}
	return boards, nil
}

// Pick returns the indices that the wanted names stand for: those of that name, or else all that answer to it.
func Pick(kind string, wanted, names []string, answers func(i int, name string) bool) (chosen []int, err error) {
	if len(wanted) == 0 {
		return lists.Indices(names), nil
	}
	for _, name := range wanted {
		found := slices.DeleteFunc(lists.Indices(names), func(i int) bool { return names[i] != name })
		if len(found) == 0 {
			found = slices.DeleteFunc(lists.Indices(names), func(i int) bool { return !answers(i, name) })
		}
		if len(found) == 0 {
			return nil, Unknown(kind, name, slices.Compact(slices.Clone(names)))
		}
		chosen = append(chosen, slices.DeleteFunc(found, func(i int) bool { return slices.Contains(chosen, i) })...)
	}
	return chosen, nil
}

// indexOf finds an entrant by its label as it was given, or else as it is shown.
func indexOf(plan harness.Plan, label string) int {
	if i := slices.IndexFunc(plan.Entrants, func(e harness.Entrant) bool { return e.Label == label }); i >= 0 {
		return i
	}
	return slices.Index(labelsOf(plan), label)
}

func labelsOf(plan harness.Plan) []string { return lists.Map(plan.Entrants, harness.Entrant.Name) }

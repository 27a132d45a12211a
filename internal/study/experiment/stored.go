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
func PickBoards(plan harness.Plan, wanted []string, start *board.Start) (boards []int, err error) {
	wanted = slices.Clone(wanted)
	for i, name := range wanted {
		wanted[i] = source.StoredName(name)
		for _, b := range plan.Boards {
			if b.Name() == process.Mask(name) || process.Mask(b.Name()) == name {
				wanted[i] = b.Name()
			}
		}
	}
	startsAsWanted := func(b board.Board) bool {
		if start == nil {
			return true
		}
		restarted, err := source.WithStart(b, *start)
		return err == nil && restarted.Start() == b.Start()
	}
	var names []string
	for i, b := range plan.Boards {
		if !slices.Contains(names, b.Name()) {
			names = append(names, b.Name())
		}
		if (len(wanted) == 0 || slices.Contains(wanted, b.Name())) && startsAsWanted(b) {
			boards = append(boards, i)
		}
	}
	for _, name := range wanted {
		if !slices.Contains(names, name) {
			return nil, Unknown("board of the run", name, names)
		}
	}
	if len(boards) == 0 {
		return nil, fmt.Errorf("the run has no such board under start %v: leave out --start", start)
	}
	return boards, nil
}

// indexOf finds an entrant by its label as it was given, or else as it is shown.
func indexOf(plan harness.Plan, label string) int {
	if i := slices.IndexFunc(plan.Entrants, func(e harness.Entrant) bool { return e.Label == label }); i >= 0 {
		return i
	}
	return slices.Index(labelsOf(plan), label)
}

func labelsOf(plan harness.Plan) []string { return lists.Map(plan.Entrants, harness.Entrant.Name) }

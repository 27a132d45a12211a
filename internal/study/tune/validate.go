package tune

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/boards/source"
)

// The entrants of a validation.
const (
	tunedEntrant = iota
	startEntrant
)

// Validation returns the run of the fitted values, its first entrant, against
// the starting ones. Its seeds follow the last generation's; if those are used
// up, its Seed is 0. On a board from files, its layouts follow the search's.
func (t Tuning) Validation(fitted Values, games int64) (harness.Plan, error) {
	label := func(role string) string { return strings.TrimSpace(t.Space.start.Label + " " + role) }
	plan := t.plan(t.Plan.Seed, t.Space.entrant(label("tuned"), fitted), t.Space.entrant(label("start"), nil))
	for n := 0; n < t.Generations && plan.Seed != 0; n++ {
		plan.Seed = plan.NextSeed()
	}
	plan.Games, plan.Baseline = games, plan.Entrants[startEntrant].Label
	plan.Title = cmp.Or(plan.Title, "The tuned settings against the starting ones")
	var err error
	plan.Boards, err = t.unseenBoards(games)
	return plan, err
}

// unseenBoards returns the boards without the layouts from files that the search plays.
func (t Tuning) unseenBoards(games int64) ([]board.Board, error) {
	boards := slices.Clone(t.Plan.Boards)
	for i, b := range boards {
		list := source.ListOf(b)
		if list == nil {
			continue
		}
		if games > list.Len()-t.Plan.Games {
			return nil, fmt.Errorf("board %s has layouts for %d games, too few for %d in the search and %d others in the validation: add layouts, or lower -n or --validate",
				b.Name(), list.Len(), t.Plan.Games, games)
		}
		rest, err := list.After(t.Plan.Games)
		if err == nil {
			boards[i], err = rest.Board(b.Start())
		}
		if err != nil {
			return nil, err
		}
	}
	return boards, nil
}

// ValidationDir returns the run folder inside a tuning's folder, if it has one.
func ValidationDir(dir string) string {
	if dir == "" {
		return ""
	}
	return filepath.Join(dir, "validation")
}

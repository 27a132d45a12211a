package harness

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"time"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/pool"
)

const maxWorkers = 4096

// Options are the settings of a run that do not change its games.
type Options struct {
	// Workers is the number of games played at once; by default, one for each core.
	Workers int
	// Dir is the run folder to write, if any. It must not hold another run.
	Dir string
	// Command is how the run was asked for. The run folder keeps it for readers.
	Command string
	// Watch, if set, is shown every record in the plan's order, one call at a
	// time. The slice is reused afterwards. An error stops the run.
	Watch func([]Record) error
}

func (o Options) workers() (int, error) {
	if o.Workers < 0 || o.Workers > maxWorkers {
		return 0, fmt.Errorf("cannot use %d workers: use 1 to %d", o.Workers, maxWorkers)
	}
	if o.Workers == 0 {
		return runtime.GOMAXPROCS(0), nil
	}
	return o.Workers, nil
}

// Run plays the plan's games and sums them up. A forfeited game is a result,
// not an error.
func Run(ctx context.Context, plan Plan, options Options) (*Summary, error) {
	workers, err := options.workers()
	if err := firstError(plan.Check(), err); err != nil {
		return nil, err
	}
	var out *folder
	if options.Dir != "" {
		if out, err = createFolder(options.Dir, plan, options.Command); err != nil {
			return nil, err
		}
	}
	totals := newTally(plan)
	shared := newTournament(plan)
	err = pool.Run(ctx, 0, plan.Rows(), workers, shared.hire, func(records []Record) error {
		totals.add(records)
		if out != nil {
			if err := out.append(records); err != nil {
				return err
			}
		}
		if options.Watch != nil {
			return options.Watch(records)
		}
		return nil
	})
	if out != nil {
		err = firstError(err, out.close())
	}
	if err != nil {
		return nil, err
	}
	return totals.summary(), nil
}

// Match is a single game on a given layout.
type Match struct {
	Entrant Entrant
	Layout  board.Layout
	// Start is what the entrant is told, and must be true of the layout.
	Start board.Start
	// Seed is the game's seed, from which the solver's random number comes.
	Seed int64
	// Clock limits the entrant's choices. Zero turns it off.
	Clock time.Duration
}

func (m Match) checkLayout() error {
	size, start := m.Layout.Size(), m.Start
	if size == (board.Size{}) {
		return errors.New("the layout is empty: deal one from a board, or make it with board.NewLayout")
	}
	if start.Rule == board.Contest {
		start.Cell = size.Centre()
	}
	if start.Rule != board.None && !size.Contains(start.Cell) {
		return fmt.Errorf("start %v is off board %v: use another start rule", start, size)
	}
	for cell := range size.Cells() {
		if start.Guarantees(cell) && m.Layout.Mine(cell) {
			return fmt.Errorf("start %v guarantees %v, which holds a mine: use the start rule none", start, cell)
		}
	}
	return nil
}

// Play referees one game as Run does.
func Play(ctx context.Context, match Match) (Record, error) {
	plan := Plan{Entrants: []Entrant{match.Entrant}, Clock: match.Clock}
	if err := firstError(checkClock(plan.Clock), plan.checkEntrants(), match.checkLayout()); err != nil {
		return Record{}, err
	}
	shared := newTournament(plan)
	shared.schedule = func(int64) Record { return Record{Seed: match.Seed} }
	shared.deal = func(*Record) (board.Layout, board.Start) { return match.Layout, match.Start }
	w := shared.hire()
	defer w.Close()
	var records [1]Record
	_, err := w.Do(ctx, 0, records[:])
	return records[0], err
}

package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/store/runfolder"
)

// Match is a single game on a given layout.
type Match struct {
	Entrant Entrant
	Layout  board.Layout
	// Start is what the entrant is told, and must be true of the layout. With Any,
	// the layout gives only the size: the mines are dealt from Seed for the first cell.
	Start board.Start
	// Seed is the game's seed, from which the solver's random number comes.
	Seed int64
	// Clock limits the entrant's choices. Zero turns it off.
	Clock time.Duration
	// Transcribe gives the record a [Transcript], and its Cells.
	Transcribe bool
}

func (m Match) deal() (deal, error) {
	if m.Start.Any {
		b, err := board.New(m.Layout.Size(), m.Start)
		return deal{undealt: &b}, err
	}
	return deal{layout: m.Layout, start: m.Start}, m.checkLayout()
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
	dealt, err := match.deal()
	if err := cmp.Or(runfolder.CheckClock(plan.Clock.Seconds()), plan.checkStrategies(), err); err != nil {
		return Record{}, err
	}
	shared := &games{ // with no replays, since the caller may be showing the game as it goes
		entrants: plan.Entrants, clock: match.Clock, transcribe: match.Transcribe, keepsMoves: []bool{match.Transcribe},
		schedule: func(int64) Record { return Record{Seed: match.Seed} },
		deal:     func(*Record) (deal, error) { return dealt, nil },
	}
	w := shared.newWorker()
	defer w.Close()
	var records [1]Record
	_, err = w.Do(ctx, 0, records[:])
	return records[0], err
}

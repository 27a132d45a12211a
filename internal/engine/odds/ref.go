package odds

import (
	"errors"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/engine/frontier"
)

// ErrStale says that a table has moved on since a user was given it.
var ErrStale = errors.New("the odds are stale: they last only until their engine or WhatIf is used again")

// A Ref is a table as it was when a user was given it. Tables are reused, so
// only this can tell that it has moved on. prob.Odds is defined as this type.
type Ref struct {
	table *Table
	// before is the table that this one was supposed on, or nil.
	before *Ref
}

// Ref returns the table as it is until the next call of Outdate.
func (t *Table) Ref() *Ref {
	const atOnce = 256 // so that a game allocates next to nothing
	if t.ref == nil {
		if len(t.spareRefs) == 0 {
			t.spareRefs = make([]Ref, atOnce)
		}
		t.ref, t.spareRefs = &t.spareRefs[0], t.spareRefs[1:]
		t.ref.table = t
	}
	return t.ref
}

// RefAfter is Ref for a table that was supposed on another, and so lasts no longer than that.
func (t *Table) RefAfter(before *Ref) *Ref {
	t.Ref().before = before
	return t.ref
}

// Outdate says that the table is about to change.
func (t *Table) Outdate() { t.ref = nil }

// Table returns the table as it is now.
func (r *Ref) Table() *Table { return r.table }

// Exact returns the table, unless it has moved on or holds estimates.
func (r *Ref) Exact() (*Table, error) {
	if r == nil || r.table == nil {
		return nil, errors.New("there are no odds: get them from prob.Analyze, an Engine, a WhatIf or a Turn")
	}
	for at := r; at != nil; at = at.before {
		if at.table.ref != at {
			return nil, ErrStale
		}
	}
	if r.table.estimated {
		return nil, frontier.ErrTooWide
	}
	return r.table, nil
}

// RestsOn reports whether the table is another, or was supposed on it.
func (r *Ref) RestsOn(t *Table) bool { return r != nil && (r.table == t || r.before.RestsOn(t)) }

// Tidied returns an exact table that is tidy: this one, or else a copy in scratch. To tidy
// this one would spoil what has been supposed on it.
func (t *Table) Tidied(scratch *Table) (*Table, error) {
	if !t.untidy {
		return t, nil
	}
	return scratch, scratch.Copy(t)
}

// Copy makes t an exact and tidy table of another's position. The other must not change while t is in use.
func (t *Table) Copy(other *Table) error {
	t.state.Branch(&other.state)
	err := t.WeighOrEstimate()
	if err == nil && t.estimated { // from which no layouts can be listed or drawn
		return frontier.ErrTooWide
	}
	return err
}

// Position returns what the player sees, under no start rule.
func (t *Table) Position() board.Position {
	state := &t.state
	rows := make([][]int, state.Size.Height)
	for cell := range state.Size.Cells() {
		number := board.Closed
		if i := state.Index(cell); state.Status(i) == frontier.Open {
			missing, _ := state.Needs(i)
			number = missing + state.CountAround(i, frontier.Mine)
		}
		if cell.Col == 0 {
			rows[cell.Row] = make([]int, state.Size.Width)
		}
		rows[cell.Row][cell.Col] = number
	}
	position, _ := board.NewPosition(rows, state.Size.Mines) // it was read from one
	return position
}

// Package window shows a run of Herc in a browser, and takes people's cards from it.
//
// The referee sets the pace: a [Window] is an observer that waits after each move. The page
// keeps nothing of its own. It asks for the next scene, draws it and asks again, so a
// reload or a second tab shows the same.
package herc

import (
	"context"
	"sync"
	"time"
)

// A Window follows one run, which waits for it until the context ends.
type Window struct {
	ctx    context.Context
	delays Delays
	// Each of these holds at most one answer from the page.
	opened, next chan struct{}
	cards        chan Card

	mutex   sync.Mutex
	table   table
	changed chan struct{} // is closed, and replaced, with each change of the table
}

// New returns a window that shows the bots' hands, unless it is to hide them.
func New(ctx context.Context, delays Delays, hide bool) *Window {
	return &Window{
		ctx: ctx, delays: delays, table: table{hide: hide}, changed: make(chan struct{}),
		opened: make(chan struct{}, 1), next: make(chan struct{}, 1), cards: make(chan Card, 1),
	}
}

// update changes the table, and wakes the pages that wait for that.
func (w *Window) update(change func(*table)) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	change(&w.table)
	w.publish()
}

func (w *Window) publish() {
	w.table.version++
	close(w.changed)
	w.changed = make(chan struct{})
}

func receive[T any](ctx context.Context, from <-chan T) (value T, err error) {
	select {
	case value = <-from:
	case <-ctx.Done():
	}
	return value, context.Cause(ctx)
}

// pause ends early with the run, as the referee then finds for itself.
func (w *Window) pause(delay time.Duration) { _, _ = receive(w.ctx, time.After(delay)) }

// Person returns the entrant who clicks cards. One serves all the seats that people take.
func (w *Window) Person() Entrant {
	return Chooser(func(view *View, _ uint64) (Card, error) {
		w.update(func(t *table) { t.asked = new(*view) })
		return receive(w.ctx, w.cards)
	}).Person()
}

// Dealt holds the first game back until a page is there to see it.
func (w *Window) Dealt(number int64, entrants [Seats]Entrant, game Game) {
	w.update(func(t *table) { t.deal(number, entrants, game) })
	if number == 1 {
		_, _ = receive(w.ctx, w.opened)
	}
}

// Played shows a card, and then the way of a whole trick to its winner.
func (w *Window) Played(turn Turn) {
	var byBot bool
	w.update(func(t *table) { t.play(turn); byBot = !t.entrants[turn.Seat].Person })
	if byBot {
		w.pause(w.delays.afterBot)
	}
	if turn.Completed != nil {
		w.pause(w.delays.beforeMoving)
		w.update((*table).takeTrick)
		w.pause(w.delays.beforeClearing)
		w.update((*table).clearTrick)
	}
}

// Ended shows the result until someone asks for the next game.
func (w *Window) Ended(result Result, totals Points) error {
	w.update(func(t *table) { t.result, t.totals = &result, totals })
	_, err := receive(w.ctx, w.next)
	return err
}

package herc

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/sweeplab/sweeplab/internal/base/userfile"
	"github.com/sweeplab/sweeplab/internal/view/webpage"
)

// A Window shows one run in a browser, and takes people's cards from it.
//
// The referee sets the pace: the window is an observer that waits after each move, until the
// context ends. The page keeps nothing of its own. It asks for the next scene, draws it and
// asks again, so a reload or a second tab shows the same.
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

// NewWindow returns a window that shows the bots' hands, unless it is to hide them.
func NewWindow(ctx context.Context, delays Delays, hide bool) *Window {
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

//go:embed static
var static embed.FS

// PageFiles returns the window's files, by name.
func PageFiles() map[string][]byte { return webpage.PageFiles(static) }

// A request names the scene that its page shows, so that a click never counts for a later one.
type request struct {
	Version int64  `json:"version"`
	Card    string `json:"card"`
}

var errStale = errors.New("the table has changed since")

// ServeHTTP answers the page. "scene" waits for another scene than the request's,
// "play" takes a person's card, and "next" begins the next game.
func (w *Window) ServeHTTP(out http.ResponseWriter, r *http.Request) {
	body, ok := webpage.ReadBody(out, r)
	if !ok {
		return
	}
	var asked request
	err := json.Unmarshal(body, &asked)
	switch {
	case err != nil:
	case r.URL.Path == "scene":
		w.serveScene(out, r, asked.Version)
	case r.URL.Path == "play":
		err = w.act(asked.Version, func(t *table) error { return w.play(t, asked.Card) })
	case r.URL.Path == "next":
		err = w.act(asked.Version, w.nextGame)
	default:
		http.NotFound(out, r)
	}
	if errors.Is(err, errStale) {
		http.Error(out, err.Error(), http.StatusConflict)
	} else if err != nil {
		http.Error(out, err.Error(), http.StatusUnprocessableEntity)
	}
}

func (w *Window) serveScene(out http.ResponseWriter, r *http.Request, shown int64) {
	select {
	case w.opened <- struct{}{}:
	default:
	}
	for {
		w.mutex.Lock()
		s, changed := w.table.scene(), w.changed
		w.mutex.Unlock()
		if s.Version != shown && s.Game > 0 {
			out.Header().Set("Content-Type", "application/json")
			_ = json.NewEncoder(out).Encode(s) // if the page is gone, there is nobody to tell
			return
		}
		if _, err := receive(r.Context(), changed); err != nil {
			http.Error(out, "the referee has stopped: start it again in the terminal", http.StatusServiceUnavailable)
			return
		}
	}
}

func (w *Window) act(version int64, action func(*table) error) error {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if version != w.table.version {
		return errStale
	}
	if err := action(&w.table); err != nil {
		return err
	}
	w.publish()
	return nil
}

func (w *Window) play(t *table, name string) error {
	if t.asked == nil {
		return errors.New("it is no person's turn")
	}
	card, err := t.asked.ParseLegal(name)
	if err == nil {
		t.asked = nil
		w.cards <- card
	}
	return err
}

func (w *Window) nextGame(t *table) error {
	if t.result == nil {
		return errors.New("the game is not over")
	}
	if !t.left {
		t.left = true
		w.next <- struct{}{}
	}
	return nil
}

// DelaysFile is the original's name for it, and MaxDelaysFile its largest size.
const (
	DelaysFile    = "cakanje.txt"
	MaxDelaysFile = 1 << 20
)

const longestDelay = time.Hour

// Delays give people time to follow the game. They are on nobody's clock.
type Delays struct {
	afterBot, beforeMoving, beforeClearing time.Duration
}

// DefaultDelays are the original's.
var DefaultDelays = Delays{500 * time.Millisecond, 750 * time.Millisecond, 750 * time.Millisecond}

// ParseDelays reads lines of KEY = MILLISECONDS, with # comments. A missing key keeps its default.
func ParseDelays(text string) (Delays, error) {
	d, seen := DefaultDelays, make(map[*time.Duration]bool)
	for number, line := range userfile.Lines(text) {
		line, _, _ = strings.Cut(line, "#")
		if strings.TrimSpace(line) == "" {
			continue
		}
		if err := d.set(line, seen); err != nil {
			return d, fmt.Errorf("line %d: %w", number, err)
		}
	}
	return d, nil
}

func (d *Delays) set(line string, seen map[*time.Duration]bool) error {
	const afterBot, beforeMoving, beforeClearing = "CAKANJE_PO_RACUNALNIKOVI_POTEZI", "CAKANJE_PRED_PREMIKOM_STIHA", "CAKANJE_PRED_ZAPRTJEM_STIHA"
	key, value, found := strings.Cut(line, "=")
	key, value = strings.TrimSpace(key), strings.TrimSpace(value)
	delay := map[string]*time.Duration{afterBot: &d.afterBot, beforeMoving: &d.beforeMoving, beforeClearing: &d.beforeClearing}[strings.ToUpper(key)]
	ms, err := strconv.ParseInt(value, 10, 64)
	switch {
	case !found:
		return errors.New("write KEY = MILLISECONDS")
	case delay == nil:
		return fmt.Errorf("unknown key %.60q: use %s, %s or %s", key, afterBot, beforeMoving, beforeClearing)
	case err != nil || ms < 0 || ms > longestDelay.Milliseconds():
		return fmt.Errorf("%.20q is no delay: give whole milliseconds from 0 to %d", value, longestDelay.Milliseconds())
	case seen[delay] && delay.Milliseconds() != ms:
		return fmt.Errorf("%s has another value above: keep one", key)
	}
	*delay, seen[delay] = time.Duration(ms)*time.Millisecond, true
	return nil
}

package herc

import (
	"embed"
	"encoding/json"
	"errors"
	"net/http"

	"github.com/sweeplab/sweeplab/internal/view/webpage"
)

//go:embed static
var static embed.FS

// Files returns the page's, by name.
func Files() map[string][]byte { return webpage.PageFiles(static) }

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
			http.Error(out, "the referee has stopped", http.StatusServiceUnavailable)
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
	} else if !t.left {
		t.left = true
		w.next <- struct{}{}
	}
	return nil
}

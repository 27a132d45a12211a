package herc

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func post(w *Window, name, body string) *httptest.ResponseRecorder {
	answer, r := httptest.NewRecorder(), httptest.NewRequestWithContext(w.ctx, http.MethodPost, "/", strings.NewReader(body))
	r.URL.Path = name
	w.ServeHTTP(answer, r)
	return answer
}

// settled returns the scene once the referee waits.
func settled(t *testing.T, w *Window) (s scene) {
	post(w, "scene", "{}")
	synctest.Wait()
	require.NoError(t, json.Unmarshal(post(w, "scene", "{}").Body.Bytes(), &s))
	return s
}

// start plays seed 1, with a person in seat 1.
func start(t *testing.T, delays Delays) *Window {
	ctx, stop := context.WithCancel(t.Context())
	w, first := NewWindow(ctx, delays, true), Chooser(func(v *View, _ uint64) (Card, error) { return v.Legal().first(), nil }).entrant("first")
	ended := make(chan error)
	go func() {
		ended <- Run{Entrants: [...]Entrant{first, w.Person(), first, first}, Dealer: Shuffled(1), Games: 2}.Play(ctx, w)
	}()
	t.Cleanup(func() {
		stop()
		assert.ErrorIs(t, <-ended, context.Canceled)
	})
	return w
}

func TestEachDelayHasItsPlace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := start(t, Delays{afterBot: time.Second, beforeMoving: 10 * time.Second, beforeClearing: 100 * time.Second})
		time.Sleep(time.Hour) // nothing happens before a page is open
		began := time.Now()
		var got []string
		for s := settled(t, w); len(got) < 7; s = settled(t, w) {
			got = append(got, fmt.Sprint(time.Since(began), " ", s.Stage, " ", s.Seats[0].Played, s.Seats[1].Played, s.Seats[2].Played, s.Seats[3].Played, " ", s.Seats[3].Captured))
			if len(s.Seats[1].Legal) > 0 {
				post(w, "play", fmt.Sprintf(`{"version": %d, "card": "s9"}`, s.Version))
			} else {
				post(w, "scene", fmt.Sprintf(`{"version": %d}`, s.Version))
			}
		}
		assert.Equal(t, []string{
			"0s playing s5 0", "1s playing s5 0", "1s playing s5s9sQ 0", "2s complete s5s9sQsA 0",
			"13s taken s5s9sQsA 40", "1m53s playing sK 40", "1m54s playing s3sK 40",
		}, got)
	})
}

func TestOnlyALegalCardOfThePresentSceneCounts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := start(t, Delays{})
		s := settled(t, w)
		require.Equal(t, []string{"s9", "s8"}, s.Seats[1].Legal)
		for _, c := range []struct {
			name, card string
			age        int64
			want       string
		}{
			{"play", "pA", 0, "follow suit"}, {"play", "sA", 0, "you do not hold sA"}, {"play", "joker", 0, "no card"},
			{"play", "s9", 1, "has changed"}, {"next", "", 0, "not over"}, {"deal", "", 0, "not found"},
		} {
			answer := post(w, c.name, fmt.Sprintf(`{"version": %d, "card": %q}`, s.Version-c.age, c.card))
			assert.GreaterOrEqual(t, answer.Code, http.StatusBadRequest)
			assert.Contains(t, answer.Body.String(), c.want)
		}
		assert.Equal(t, s, settled(t, w))
	})
}

func TestParseDelays(t *testing.T) {
	got, err := ParseDelays("# čakanje\n\n cakanje_pred_premikom_stiha=20 # ms\nCAKANJE_PRED_ZAPRTJEM_STIHA\t= 0")
	require.NoError(t, err)
	assert.Equal(t, Delays{500 * time.Millisecond, 20 * time.Millisecond, 0}, got)
	const key = "CAKANJE_PO_RACUNALNIKOVI_POTEZI"
	for text, want := range map[string]string{
		key: "line 1: write KEY", "\nCAKANJE = 1": `line 2: unknown key "CAKANJE"`, key + "=-1": "no delay", key + "=1.500": "no delay",
		key + "=3600001": "from 0 to 3600000", key + "=1\n" + key + "=2": "another value",
	} {
		_, err := ParseDelays(text)
		assert.ErrorContains(t, err, want)
	}
}

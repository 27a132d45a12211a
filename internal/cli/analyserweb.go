// Package analyserweb puts the analyser behind HTTP, with limits on its work.
package cli

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/sweeplab/sweeplab/internal/view/webpage"
)

const (
	// atOnce leaves room for a page's quick questions beside its slow one, in two tabs.
	atOnce   = 4
	patience = 30 * time.Second
)

var errTooLong = errors.New("that takes too long: the analyser allows 30 seconds")

// Handler has a question's name for its path. The work ends when nobody waits for it.
func Handler(answer func(ctx context.Context, name string, question []byte) ([]byte, error)) http.Handler {
	working := make(chan struct{}, atOnce)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		question, ok := webpage.ReadBody(w, r)
		if !ok {
			return
		}
		ctx, cancel := context.WithTimeoutCause(r.Context(), patience, errTooLong)
		defer cancel()
		select {
		case working <- struct{}{}:
			defer func() { <-working }()
		case <-ctx.Done():
			http.Error(w, "the analyser is busy: try again", http.StatusServiceUnavailable)
			return
		}
		found, err := answer(ctx, r.URL.Path, question)
		if err != nil {
			http.Error(w, err.Error(), http.StatusUnprocessableEntity)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(found) // if the page is gone, there is nobody to tell
	})
}

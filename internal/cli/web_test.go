package cli

import (
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/internal/serve/analyser"
	"github.com/sweeplab/sweeplab/internal/view/webpage"
)

func serve(t *testing.T, answer func(context.Context, string, []byte) ([]byte, error)) string {
	server, err := webpage.Listen(t.Context(), webpage.DefaultAddress)
	require.NoError(t, err)
	go func() {
		_ = server.Serve(t.Context(), map[string][]byte{"index.html": []byte("the page")}, Handler(answer))
	}()
	return server.URL()
}

func TestRefusals(t *testing.T) {
	address := serve(t, new(analyser.Analyser).Answer)
	own := strings.TrimSuffix(address, "/")
	const small = `"position": {"width": 2, "height": 1, "mines": 1, "cells": "HH"}`
	for _, c := range []struct {
		path, body, header, value string
		status                    int
		says                      string
	}{
		{"", "", "Accept", "*/*", 200, "the page"},
		{"", "", "Host", "localhost:1", 200, "the page"},
		{"", "", "Host", "other.example", 403, "only at"},
		{"", "", "Host", "192.0.2.1", 403, "only at"},
		{"analyserweb.go", "", "Accept", "*/*", 404, ""},
		{"api/odds", "", "Accept", "*/*", 405, ""},
		{"api/odds", "{" + small + "}", "Origin", own, 200, "[0.5,0.5]"},
		{"api/odds", "{" + small + "}", "Origin", "http://other.example", 403, "its own page"},
		{"api/odds", "{" + small + "}", "Origin", "http://127.0.0.1:1", 403, "its own page"},
		{"api/odds", "{" + small + "}", "Origin", "null", 403, "its own page"},
		{"api/odds", "{" + small + "}", "Sec-Fetch-Site", "cross-site", 403, "its own page"},
		{"api/odds", strings.Repeat(" ", webpage.MaxBody+1), "Origin", own, 413, "2 MiB"},
		{"api/odds", `{"position": {"width": 257, "height": 1}}`, "Origin", own, 422, "1 to 256"},
		{"api/odds", `{"position": {"width": 2, "height": 1, "cells": "H9"}}`, "Origin", own, 422, "not those of the board"},
		{"api/odds", "{", "Origin", own, 422, "cannot be read"},
		{"api/moves", `{"objective": "win", "games": 20001, ` + small + "}", "Origin", own, 422, "20,000 games"},
		{"api/moves", `{"objective": "win", "cell": 2, ` + small + "}", "Origin", own, 422, "no cell 2"},
		{"api/play", `{"board": "file:analyserweb.go", "seed": "1"}`, "Origin", own, 422, "board"},
		{"api/play", `{"board": "1", "seed": "1", "actions": [-82]}`, "Origin", own, 422, "no cell 81"},
		{"api/watch", `{"game": {"board": "1", "seed": "1"}, "solver": "exec:true"}`, "Origin", own, 422, "no solver"},
	} {
		request, err := http.NewRequestWithContext(t.Context(), map[bool]string{true: "GET", false: "POST"}[c.body == ""], address+c.path, strings.NewReader(c.body))
		require.NoError(t, err)
		if request.Header.Set(c.header, c.value); c.header == "Host" {
			request.Host = c.value
		}
		response, err := http.DefaultClient.Do(request)
		require.NoError(t, err)
		text, err := io.ReadAll(response.Body)
		require.NoError(t, errors.Join(err, response.Body.Close()))
		assert.Equal(t, c.status, response.StatusCode, "%s with %s", c.path, c.value)
		assert.Contains(t, string(text), c.says)
	}
}

func TestAnAbandonedAnalysisStops(t *testing.T) {
	began, ended := make(chan struct{}), make(chan error, 1)
	address := serve(t, func(ctx context.Context, name string, question []byte) ([]byte, error) {
		close(began)
		found, err := new(analyser.Analyser).Answer(ctx, name, question)
		ended <- err
		return found, err
	})
	// These games would take many minutes.
	question := `{"game": {"board": "256x256_8000", "start": "opening", "seed": "1"}, "objective": "score", "games": 20000}`
	ctx, abandon := context.WithCancel(t.Context())
	go func() {
		<-began
		time.Sleep(300 * time.Millisecond) // to be among the games
		abandon()
	}()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address+"api/moves", strings.NewReader(question))
	require.NoError(t, err)
	_, err = http.DefaultClient.Do(request)
	require.ErrorIs(t, err, context.Canceled)
	select {
	case err := <-ended:
		assert.ErrorIs(t, err, context.Canceled)
	case <-time.After(patience - 5*time.Second):
		t.Fatal("the engine works on")
	}
}

//go:build tools && !js

package main

import (
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/internal/cli"
	"github.com/sweeplab/sweeplab/internal/serve/analyser"
	"github.com/sweeplab/sweeplab/internal/view/boardpage"
	"github.com/sweeplab/sweeplab/internal/view/webpage"
	"github.com/sweeplab/sweeplab/solver/builtin"
)

const asCommand = "SWEEPLAB_TEST_AS_COMMAND"

func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		os.Exit(cli.Execute(builtin.All()))
	}
	m.Run()
}

// sweeplab returns the command, which ends with the test at the latest.
func sweeplab(t testing.TB, args ...string) *exec.Cmd {
	self, err := os.Executable()
	require.NoError(t, err)
	command := exec.CommandContext(t.Context(), self, args...)
	command.Env = append(os.Environ(), asCommand+"=1")
	return command
}

// A host serves the page, and can have trouble with one question or file.
type host struct {
	url string

	mu      sync.Mutex
	failing string
	held    string
	release chan struct{}
}

// startHost takes server or site. It serves the latter from a folder that is not the root.
func startHost(t testing.TB, engine string) *host {
	h := &host{release: make(chan struct{})}
	if engine == "site" {
		files := make(fstest.MapFS)
		for name, contents := range site(t) {
			files["a/folder/"+name] = &fstest.MapFile{Data: contents}
		}
		server := httptest.NewServer(h.troubled(http.FileServerFS(files)))
		t.Cleanup(server.Close)
		h.url = server.URL + "/a/folder/"
		return h
	}
	ctx, cancel := context.WithCancel(t.Context())
	server, err := webpage.Listen(ctx, webpage.DefaultAddress)
	require.NoError(t, err)
	var serving sync.WaitGroup
	serving.Go(func() {
		engine := analyser.Analyser{Strategies: builtin.All()}
		assert.NoError(t, server.Serve(ctx, boardpage.AnalyserFiles(boardpage.Server), h.troubled(cli.Handler(engine.Answer))))
	})
	t.Cleanup(serving.Wait)
	t.Cleanup(cancel)
	h.url = server.URL()
	return h
}

// fail breaks off the requests of a name, and those that were held.
func (h *host) fail(name string) { h.set(name, "") }

// hold keeps the requests of a name waiting.
func (h *host) hold(name string) { h.set("", name) }

func (h *host) mend() { h.set("", "") }

func (h *host) set(failing, held string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	close(h.release)
	h.failing, h.held, h.release = failing, held, make(chan struct{})
}

func (h *host) trouble(name string) (fails, waits bool, release <-chan struct{}) {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.failing == name, h.held == name, h.release
}

func (h *host) troubled(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fails, waits, release := h.trouble(path.Base(r.URL.Path))
		if waits {
			<-release
			fails, _, _ = h.trouble(path.Base(r.URL.Path))
		}
		if fails {
			panic(http.ErrAbortHandler)
		}
		next.ServeHTTP(w, r)
	})
}

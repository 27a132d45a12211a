//go:build tools && !js

package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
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

var built = sync.OnceValues(func() (map[string][]byte, error) {
	scratch, err := os.MkdirTemp("", "site")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	dir := filepath.Join(scratch, "dist", "site")
	if err := write(context.Background(), dir); err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(dir)
	files := make(map[string][]byte)
	for _, entry := range entries {
		contents, errRead := os.ReadFile(filepath.Join(dir, entry.Name()))
		files[entry.Name()], err = contents, errors.Join(err, errRead)
	}
	return files, err
})

func site(t testing.TB) map[string][]byte {
	files, err := built()
	require.NoError(t, err)
	return files
}

func startServer(t testing.TB) (address string, stop func()) {
	ctx, cancel := context.WithCancel(t.Context())
	server, err := webpage.Listen(ctx, webpage.DefaultAddress)
	require.NoError(t, err)
	var serving sync.WaitGroup
	serving.Go(func() {
		engine := analyser.Analyser{Strategies: builtin.All()}
		assert.NoError(t, server.Serve(ctx, boardpage.AnalyserFiles(boardpage.Server), cli.Handler(engine.Answer)))
	})
	t.Cleanup(serving.Wait)
	return server.URL(), func() { cancel(); serving.Wait() }
}

// startSite serves it from a folder that is not the root.
func startSite(t testing.TB) (address string, stop func()) {
	files := make(fstest.MapFS)
	for name, contents := range site(t) {
		files["a/folder/"+name] = &fstest.MapFile{Data: contents}
	}
	server := httptest.NewServer(http.FileServerFS(files))
	t.Cleanup(server.Close)
	return server.URL + "/a/folder/", server.Close
}

var engines = map[string]func(testing.TB) (string, func()){"server": startServer, "site": startSite}

func TestTheSiteIsUnderThreeMegabytesCompressed(t *testing.T) {
	var packed bytes.Buffer
	for _, contents := range site(t) {
		file := gzip.NewWriter(&packed)
		_, err := file.Write(contents)
		require.NoError(t, err)
		require.NoError(t, file.Close())
	}
	t.Log(packed.Len(), "bytes")
	assert.Less(t, packed.Len(), 3_000_000)
}

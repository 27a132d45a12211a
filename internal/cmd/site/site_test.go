//go:build tools && !js

package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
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

package jdk

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
)

func TestRacingBuildsLeaveOneWholeFile(t *testing.T) {
	programtest.UseCache(t, t.TempDir())
	fail := func(string) ([]byte, error) { return nil, errors.New("no luck") }
	_, err := cached("file", fail)
	require.EqualError(t, err, "no luck")

	content := strings.Repeat("whole", 100_000)
	var racers sync.WaitGroup
	for range 8 {
		racers.Go(func() {
			path, err := cached("file", func(string) ([]byte, error) { return []byte(content), nil })
			assert.NoError(t, err)
			found, _ := os.ReadFile(path)
			assert.Equal(t, len(content), len(found))
		})
	}
	racers.Wait()

	path, err := cached("file", fail)
	require.NoError(t, err, "it is not built again")
	left, err := os.ReadDir(filepath.Dir(path))
	require.NoError(t, err)
	assert.Len(t, left, 1)
}

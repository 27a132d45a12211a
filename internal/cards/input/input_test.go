package input

import (
	"context"
	"maps"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestLinesKeepTheirNumbers(t *testing.T) {
	assert.Equal(t, map[int]string{1: "a", 3: "b c", 4: "d", 6: "e"}, maps.Collect(Lines("a\r\n\r\n b c\t\rd\n \ne")))
}

func TestSetting(t *testing.T) {
	n, err := Setting("work=9", "work", 9)
	require.NoError(t, err)
	assert.Equal(t, 9, n)
	for _, text := range []string{"", "9", "work=", "work=0", "work=10", "work=1,work=2", "play=1"} {
		_, err := Setting(text, "work", 9)
		assert.EqualError(t, err, "its one setting is work=N, from 1 to 9", text)
	}
}

func TestAwaitLeavesAStuckReadBehind(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	err := Await(ctx, func() error {
		stop()
		<-t.Context().Done()
		return nil
	})
	assert.ErrorIs(t, err, context.Canceled)
}

package harness

import (
	"testing"
	"time"
)

// SetOffClockLimit holds until the test ends. The test must not be parallel.
func SetOffClockLimit(tb testing.TB, limit time.Duration) {
	tb.Helper()
	before := offClockLimit
	offClockLimit = limit
	tb.Cleanup(func() { offClockLimit = before })
}

package command

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func second(n int64) time.Time { return time.Unix(n, 0) }

func TestSkippedBeginningDoesNotSetThePace(t *testing.T) {
	p := pace{since: second(0), total: 1000}
	p.add(second(30), 0, 900)
	_, known := p.remaining(second(30))
	assert.False(t, known)

	p.add(second(40), 10, 0)
	left, _ := p.remaining(second(40))
	assert.InDelta(t, 90, left, 1e-9)
}

func TestSkipsStillToComeAreNotWork(t *testing.T) {
	p := pace{since: second(0), total: 1000, skippable: 900}
	p.add(second(10), 10, 90)
	left, _ := p.remaining(second(10))
	assert.InDelta(t, 90, left, 1e-9)
}

func TestRoughly(t *testing.T) {
	for seconds, want := range map[float64]string{0.01: "1 s", 119: "119 s", 600: "10 min", 9000: "2.5 h", 259_200: "3.0 days", 1e12: "31710 years"} {
		assert.Equal(t, want, Roughly(seconds))
	}
}

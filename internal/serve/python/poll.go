package python

import "time"

const (
	pollTime    = 100 * time.Microsecond
	minUnpolled = 4 // waits after a poll in vain, which costs about as much as so many wakings
	maxUnpolled = 1024
)

// A poller watches briefly for Python's next request before the process goes to sleep, since to wake
// it on another core takes several times as long as a step. Each poll in vain doubles the number of waits
// that go without one, so a slow agent or a lack of cores ends the polling. Python's _polling.py does the same.
type poller struct {
	isReadable func() bool // nil where there is no polling
	backoff    int         // rises with each poll in vain, and falls by one with any other
	unpolled   int         // the waits that are still to go without
}

// wait returns once the input can be read, or when it is better to sleep in a read.
func (p *poller) wait() {
	switch {
	case p.isReadable == nil:
	case p.unpolled > 0:
		p.unpolled--
	case p.poll():
		p.backoff = max(0, p.backoff-1)
	default:
		p.backoff = min(2*p.backoff+minUnpolled, maxUnpolled)
		p.unpolled = p.backoff
	}
}

// poll reports whether the input came in time. It may come late because Python needed this core.
func (p *poller) poll() bool {
	began := time.Now()
	for !p.isReadable() && time.Since(began) < pollTime {
		continue
	}
	return time.Since(began) < pollTime
}

//go:build !linux

package python

import "io"

// newPoller returns one that never polls, since the gain is known only for Linux.
func newPoller(io.Reader) poller { return poller{} }

package python

import (
	"io"
	"os"

	"golang.org/x/sys/unix"
)

func newPoller(in io.Reader) poller {
	pipe, isFile := in.(*os.File)
	if !isFile {
		return poller{}
	}
	watched := []unix.PollFd{{Fd: int32(pipe.Fd()), Events: unix.POLLIN}}
	return poller{isReadable: func() bool {
		ready, _ := unix.Poll(watched, 0) // the read that follows reports any fault
		return ready > 0
	}}
}

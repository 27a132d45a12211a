package userfile

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestOnWindowsARenameWaitsBrieflyForAFileThatIsHeldOpen(t *testing.T) {
	const accessDenied, sharingViolation, diskFull = syscall.Errno(5), syscall.Errno(32), syscall.Errno(112)
	system := onWindows
	t.Cleanup(func() { rename, onWindows = os.Rename, system })
	for _, c := range []struct {
		windows bool
		cause   syscall.Errno
		held    time.Duration
		saved   bool
	}{
		{true, accessDenied, time.Second, true},
		{true, sharingViolation, time.Second, true},
		{true, sharingViolation, 3 * time.Second, false},
		{true, diskFull, time.Millisecond, false},
		{false, accessDenied, time.Millisecond, false},
	} {
		synctest.Test(t, func(t *testing.T) { // whose clock is simulated
			began := time.Now()
			onWindows = c.windows
			rename = func(from, to string) error {
				if time.Since(began) < c.held {
					return &os.LinkError{Op: "rename", Old: from, New: to, Err: c.cause}
				}
				return os.Rename(from, to)
			}
			path := filepath.Join(t.TempDir(), "file")
			err := Write(path, nil)
			if c.saved {
				assert.NoError(t, err, c)
				assert.FileExists(t, path)
			} else {
				assert.ErrorIs(t, err, c.cause, c)
			}
		})
	}
}

//go:build linux

package runfolder

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/gofrs/flock"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

func onFileSystem(t *testing.T, lock func(*flock.Flock) (bool, error)) {
	t.Helper()
	before := tryLock
	tryLock = lock
	t.Cleanup(func() { tryLock = before })
}

// openForWriting reports whether this process has the file open so.
func openForWriting(path string) bool {
	for fd := range 1000 {
		var open, wanted unix.Stat_t
		if unix.Fstat(fd, &open) == nil && unix.Stat(path, &wanted) == nil && open.Ino == wanted.Ino && open.Dev == wanted.Dev {
			if flags, _ := unix.FcntlInt(uintptr(fd), unix.F_GETFL, 0); flags&unix.O_ACCMODE != unix.O_RDONLY {
				return true
			}
		}
	}
	return false
}

// nfs grants an exclusive lock only on a file that is open for writing, as flock(2) says.
func nfs(f *flock.Flock) (bool, error) {
	locked, err := f.TryLock()
	if locked && !openForWriting(f.Path()) {
		_ = f.Unlock()
		return false, syscall.EBADF
	}
	return locked, err
}

func acquire(t *testing.T, dir string) *FolderLock {
	t.Helper()
	l, err := LockFolder(dir, ".lock", "run", func(warning string) { t.Error(warning) })
	require.NoError(t, err)
	t.Cleanup(l.Release)
	return l
}

func TestOnNFSOneWriterGoesOn(t *testing.T) {
	onFileSystem(t, nfs)
	dir := t.TempDir()
	first := acquire(t, dir)
	refused := func() {
		_, err := LockFolder(dir, ".lock", "run", nil)
		require.ErrorContains(t, err, "another run is writing to "+dir)
	}
	refused()

	require.NoError(t, os.Remove(filepath.Join(dir, ".lock")))
	require.NoError(t, first.Check())
	refused()

	require.NoError(t, os.Remove(filepath.Join(dir, ".lock")))
	second := acquire(t, dir)
	require.ErrorContains(t, first.Check(), ".lock was moved, deleted or replaced")
	assert.NoError(t, second.Check())
}

func TestWithoutLocksItWarnsAndGoesOn(t *testing.T) {
	for _, cause := range []error{syscall.ENOSYS, syscall.ENOLCK, syscall.EOPNOTSUPP, syscall.EINVAL, syscall.Errno(524)} {
		onFileSystem(t, func(*flock.Flock) (bool, error) { return false, cause })
		var warnings []string
		l, err := LockFolder(t.TempDir(), ".lock", "run", func(warning string) { warnings = append(warnings, warning) })
		require.NoError(t, err)
		require.NoError(t, l.Check())
		require.Len(t, warnings, 1)
		assert.Contains(t, warnings[0], "has no locks")
	}
	onFileSystem(t, func(*flock.Flock) (bool, error) { return false, syscall.EIO })
	_, err := LockFolder(t.TempDir(), ".lock", "run", nil)
	assert.ErrorIs(t, err, syscall.EIO)
}

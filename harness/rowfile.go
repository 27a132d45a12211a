package harness

import (
	"cmp"
	"io"
	"os"
)

// syncEvery is how many bytes gather before they are sent to the disk.
const syncEvery = 1 << 20

// rowFile appends to games.csv. It syncs in the background as it goes, or every
// core would stand idle through one long sync at the end of the run.
type rowFile struct {
	file     *os.File
	unsynced int
	synced   chan error // the last sync's result; empty while one is running
}

// openRowFile cuts the file to the size, and appends from there.
func openRowFile(path string, size int64) (*rowFile, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	if err = file.Truncate(size); err == nil {
		_, err = file.Seek(size, io.SeekStart)
	}
	if err != nil {
		return nil, cmp.Or(err, file.Close())
	}
	f := &rowFile{file: file, synced: make(chan error, 1)}
	f.synced <- nil
	return f, nil
}

// append also fails if the last sync has, which the system reports only once.
func (f *rowFile) append(rows []byte) error {
	n, err := f.file.Write(rows)
	if f.unsynced += n; err != nil || f.unsynced < syncEvery {
		return err
	}
	select {
	case err = <-f.synced:
		f.unsynced = 0
		go func() { f.synced <- f.file.Sync() }()
	default:
	}
	return err
}

// close returns once every row is on the disk.
func (f *rowFile) close() error { return cmp.Or(<-f.synced, f.file.Sync(), f.file.Close()) }

package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
)

// saveFile leaves the old file, or none, if the new one cannot be written whole.
// A link, a pipe or a device is written to, since it must stay one.
func saveFile(path string, data []byte) error {
	var err error
	if info, statErr := os.Lstat(path); statErr == nil && !info.Mode().IsRegular() {
		err = os.WriteFile(path, data, 0o666)
	} else {
		err = replaceFile(path, data)
	}
	if err != nil { // the wrapped error is the cause, without the name of the draft
		return fmt.Errorf("cannot save %s: %w", path, cmp.Or(errors.Unwrap(err), err))
	}
	return nil
}

func replaceFile(path string, data []byte) error {
	draft := fmt.Sprintf("%s.%d.tmp", path, os.Getpid())
	err := os.WriteFile(draft, data, 0o666)
	if err == nil {
		err = os.Rename(draft, path)
	}
	if err != nil {
		_ = os.Remove(draft) // the first error is the one to report
	}
	return err
}

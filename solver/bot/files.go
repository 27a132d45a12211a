package bot

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/sweeplab/sweeplab/internal/base/process"
)

// hashedFiles remembers the files of a bot as a run recorded them, by their paths.
// A process that started from other files would be another solver.
type hashedFiles struct{ byPath sync.Map }

type hashedFile struct {
	hash     string
	modified time.Time
}

// fingerprint hashes the files of a command, by their names.
func (f *hashedFiles) fingerprint(args []string, dir string) (map[string]string, error) {
	paths, err := process.Files(args, dir)
	if err != nil {
		return nil, err
	}
	hashes := make(map[string]string, len(paths))
	for name, path := range paths {
		file, err := hashFile(path)
		if err != nil {
			return nil, err
		}
		f.byPath.Store(path, file)
		hashes[name] = file.hash
	}
	return hashes, nil
}

// checkUnchanged fails if a file of the command is not as its latest fingerprint found it.
func (f *hashedFiles) checkUnchanged(args []string, dir string) error {
	paths, _ := process.Files(args, dir) // starting the program reports that it is missing
	for _, path := range paths {
		stored, hashed := f.byPath.Load(path)
		info, err := os.Stat(path)
		if !hashed || err != nil || info.ModTime().Equal(stored.(hashedFile).modified) {
			continue
		}
		if now, err := hashFile(path); err != nil || now.hash != stored.(hashedFile).hash {
			return fmt.Errorf("its file %s has changed since the run began: restore it, and name no file that the bot writes in its command", path)
		}
	}
	return nil
}

// hashFile spells the SHA-256 in hexadecimal.
func hashFile(path string) (hashedFile, error) {
	file, err := os.Open(path)
	if err != nil {
		return hashedFile{}, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return hashedFile{}, err
	}
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return hashedFile{hex.EncodeToString(hash.Sum(nil)), info.ModTime()}, err
}

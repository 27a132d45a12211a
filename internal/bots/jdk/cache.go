package jdk

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/sweeplab/sweeplab/internal/base/userfile"
)

// cached returns the path of a file in the cache. If the file is missing, build
// is given a scratch folder to work in, and returns the content. A file appears
// whole or not at all, so runs that race only repeat each other's work.
func cached(name string, build func(scratch string) ([]byte, error)) (string, error) {
	dir, err := os.UserCacheDir()
	if err != nil {
		return "", cacheError(err)
	}
	dir = filepath.Join(dir, "sweeplab", "java")
	path := filepath.Join(dir, name)
	if isFile(path) {
		return path, nil
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", cacheError(err)
	}
	scratch, err := os.MkdirTemp(dir, "scratch")
	if err != nil {
		return "", cacheError(err)
	}
	defer func() { _ = os.RemoveAll(scratch) }() // what stays is only litter

	content, err := build(scratch)
	if err != nil {
		return "", err
	}
	// Windows refuses to replace the file of a rival that is using it.
	if err := userfile.Write(path, content); err != nil && !isFile(path) {
		return "", cacheError(err)
	}
	return path, nil
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// files holds contents by slash-separated name.
type files map[string][]byte

func (f files) names() []string { return slices.Sorted(maps.Keys(f)) }

// digest hashes the files, and whatever else a result depends on.
func (f files) digest(others ...string) string {
	hash := sha256.New()
	fmt.Fprintf(hash, "%q", others)
	for _, name := range f.names() {
		fmt.Fprintf(hash, "%q%x", name, sha256.Sum256(f[name]))
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// add reads every file of a tree.
func (f files) add(tree fs.FS) error {
	return fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			f[name], err = fs.ReadFile(tree, name)
		}
		return err
	})
}

// writeTo cannot write outside the folder, whatever the names are.
func (f files) writeTo(dir string) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	for name, content := range f {
		if err := root.MkdirAll(path.Dir(name), 0o700); err != nil {
			return err
		}
		if err := root.WriteFile(name, content, 0o600); err != nil {
			return err
		}
	}
	return nil
}

// jar packs the files. Its comment names a class, since Java mangles any
// argument that is not ASCII in some locales.
func (f files) jar(class string) ([]byte, error) {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	if err := w.SetComment(class); err != nil {
		return nil, err
	}
	for _, name := range f.names() {
		file, err := w.Create(name)
		if err != nil {
			return nil, err
		}
		if _, err := file.Write(f[name]); err != nil {
			return nil, err
		}
	}
	err := w.Close()
	return packed.Bytes(), err
}

package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/sweeplab/sweeplab/internal/base/version"
	"github.com/sweeplab/sweeplab/internal/cmd/staticsite"
)

// file is a member of an archive.
type file struct {
	name string // with slashes
	mode fs.FileMode
	data []byte
}

const (
	programMode  = 0o755
	documentMode = 0o644
)

// readTrees reads the named files, and those in the named folders.
func readTrees(from fs.FS, mode fs.FileMode, roots ...string) ([]file, error) {
	var files []file
	for _, root := range roots {
		err := fs.WalkDir(from, root, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			data, err := fs.ReadFile(from, name)
			files = append(files, file{name, mode, data})
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

func readManual(repository fs.FS) ([]file, error) {
	return readTrees(repository, documentMode, "LICENSE", "README.md", "CHANGELOG.md", "docs")
}

// commands builds every command under cmd.
func (t target) commands(ctx context.Context) ([]file, error) {
	dir, err := os.MkdirTemp("", "sweeplab-release")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	commit, _ := exec.CommandContext(ctx, "git", "rev-parse", "HEAD").Output() // none in a downloaded copy, which pip may build
	stamp := fmt.Sprintf("-X %s/internal/base/version.released=%s", version.Module, bytes.TrimSpace(commit))
	// The linker drops debugging information, so the compiler need not spend time on it.
	if _, err := t.goTool(ctx, "build", "-gcflags=all=-dwarf=false", "-ldflags=-s -w "+stamp, "-o", dir, "./cmd/..."); err != nil {
		return nil, err
	}
	return readTrees(os.DirFS(dir), programMode, ".")
}

var noticeName = regexp.MustCompile(`(?i)^((un)?licen[cs]e|copying|notice)`)

// site returns the analyser's static site, with its licences.
func site(ctx context.Context) ([]file, error) {
	pages, err := staticsite.Build(ctx)
	if err != nil {
		return nil, err
	}
	files, err := readTrees(os.DirFS("."), documentMode, "LICENSE")
	for _, name := range slices.Sorted(maps.Keys(pages)) {
		files = append(files, file{name, documentMode, pages[name]})
	}
	notices, errNotices := target{"js", "wasm"}.notices(ctx, staticsite.Engine)
	return append(files, notices...), cmp.Or(err, errNotices)
}

// notices returns the licences of Go and of the modules in some programs, most
// of which must accompany a binary.
func (t target) notices(ctx context.Context, programs string) ([]file, error) {
	// A standard package's Root will not do: for one that Go vendors, it may be our copy of that module.
	root, err := t.goTool(ctx, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	const pathAndDir = `{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}`
	list, err := t.goTool(ctx, "list", "-deps", "-f", pathAndDir, programs)
	if err != nil {
		return nil, err
	}
	var files []file
	for _, line := range slices.Compact(slices.Sorted(strings.SplitSeq(list+"\ngo "+root, "\n"))) {
		module, dir, _ := strings.Cut(line, " ")
		found, err := moduleNotices(module, dir)
		if err != nil {
			return nil, err
		}
		files = append(files, found...)
	}
	return files, nil
}

func moduleNotices(module, dir string) ([]file, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, fmt.Errorf("the licence of %s: %w", module, err)
	}
	var names []string
	for _, entry := range entries {
		if noticeName.MatchString(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	if len(names) == 0 {
		fmt.Fprintf(os.Stderr, "release: warning: %s has no licence file\n", dir)
	}
	files, err := readTrees(os.DirFS(dir), documentMode, names...)
	for i := range files {
		files[i].name = path.Join("licenses", module, files[i].name)
	}
	return files, err
}

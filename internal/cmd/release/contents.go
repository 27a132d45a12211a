package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/base/version"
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

// produced returns the files that build leaves in an empty folder.
func produced(mode fs.FileMode, build func(dir string) (string, error)) ([]file, error) {
	dir, err := os.MkdirTemp("", "sweeplab-release")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	if _, err := build(dir); err != nil {
		return nil, err
	}
	return readTrees(os.DirFS(dir), mode, ".")
}

// commands builds every command under cmd.
func (t target) commands(ctx context.Context) ([]file, error) {
	commit, _ := exec.CommandContext(ctx, "git", "rev-parse", "HEAD").Output() // none in a downloaded copy, which pip may build
	stamp := fmt.Sprintf("-X %s/internal/base/version.released=%s", version.Module, bytes.TrimSpace(commit))
	return produced(programMode, func(dir string) (string, error) {
		return t.goTool(ctx, "build", "-ldflags=-s -w "+stamp, "-o", dir, "./cmd/...")
	})
}

// site returns the analyser's static site, with its licences.
func site(ctx context.Context) ([]file, error) {
	const program = "./internal/cmd/site"
	licence, errLicence := readTrees(os.DirFS("."), documentMode, "LICENSE")
	pages, err := produced(documentMode, func(dir string) (string, error) { return host.goTool(ctx, "run", program, "-o", dir) })
	notices, errNotices := target{"js", "wasm"}.notices(ctx, program)
	return slices.Concat(licence, pages, notices), cmp.Or(errLicence, err, errNotices)
}

var noticeName = regexp.MustCompile(`(?i)^((un)?licen[cs]e|copying|notice)`)

// notices returns the licences of Go and of the modules in some programs, most
// of which must accompany a binary.
func (t target) notices(ctx context.Context, programs string) ([]file, error) {
	// A standard package's Root will not do: for one that Go vendors, it may be our copy of that module.
	root, errRoot := t.goTool(ctx, "env", "GOROOT")
	const pathAndDir = `{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}`
	list, err := t.goTool(ctx, "list", "-deps", "-f", pathAndDir, programs)
	if err := cmp.Or(errRoot, err); err != nil {
		return nil, err
	}
	var files []file
	for _, line := range slices.Compact(slices.Sorted(strings.SplitSeq(list+"\ngo "+root, "\n"))) {
		module, dir, _ := strings.Cut(line, " ")
		entries, errList := os.ReadDir(dir)
		names := lists.Map(entries, fs.DirEntry.Name)
		names = slices.DeleteFunc(names, func(name string) bool { return !noticeName.MatchString(name) })
		found, err := readTrees(os.DirFS(dir), documentMode, names...)
		if err := cmp.Or(errList, err); err != nil {
			return nil, fmt.Errorf("the licence of %s: %w", module, err)
		}
		if len(found) == 0 {
			fmt.Fprintf(os.Stderr, "release: warning: %s has no licence file\n", dir)
		}
		for _, f := range found {
			files = append(files, file{path.Join("licenses", module, f.name), f.mode, f.data})
		}
	}
	return files, nil
}

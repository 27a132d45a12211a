// Command release builds the archives, Python wheels and static site of a release, and their checksums.
// Run it in the repository's root:
//
//	go run ./internal/cmd/release [-o DIR] [-wheel] [OS/ARCH...]
//
// By default it builds for every platform, into dist. The same source and
// version of Go give the same bytes.
package main

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"github.com/sweeplab/sweeplab/internal/base/version"
)

func main() {
	dir := flag.String("o", "dist", "the `folder` for the archives")
	wheel := flag.Bool("wheel", false, "build only this machine's wheel, as pip does from a checkout")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	names := flag.Args()
	if *wheel {
		names = []string{host.String()}
	}
	err := release(ctx, *dir, names, *wheel)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func release(ctx context.Context, dir string, names []string, wheelOnly bool) error {
	targets, err := choose(names)
	if err != nil {
		return err
	}
	manual, err := readManual(os.DirFS("."))
	python, errPython := readPythonPackage(os.DirFS("."))
	if err := cmp.Or(err, errPython); err != nil {
		return fmt.Errorf("%w: run this in the repository's root", err)
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	var checksums strings.Builder
	save := func(pack func(io.Writer) (name string, err error)) error {
		var archive bytes.Buffer
		name, err := pack(&archive)
		if err != nil {
			return err
		}
		fmt.Fprintf(&checksums, "%x  %s\n", sha256.Sum256(archive.Bytes()), name)
		fmt.Println(filepath.Join(dir, name))
		return os.WriteFile(filepath.Join(dir, name), archive.Bytes(), 0o666)
	}
	for _, t := range targets {
		commands, err := t.commands(ctx)
		notices, errNotices := t.notices(ctx, "./cmd/...")
		if err := cmp.Or(err, errNotices); err != nil {
			return err
		}
		err = save(func(w io.Writer) (string, error) { return python.writeWheel(w, t, commands, notices) })
		if err == nil && !wheelOnly {
			err = save(func(w io.Writer) (string, error) { return t.pack(w, slices.Concat(commands, manual, notices)) })
		}
		if err != nil || wheelOnly {
			return err
		}
	}
	pages, err := site(ctx)
	if err != nil {
		return err
	}
	folder := "sweeplab-" + version.Release + "-site"
	if err := save(func(w io.Writer) (string, error) { return folder + ".zip", writeZip(w, folder, pages) }); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, "SHA256SUMS"), []byte(checksums.String()), 0o666)
}

// target is a platform, by its GOOS and GOARCH.
type target struct{ os, arch string }

var host = target{runtime.GOOS, runtime.GOARCH}

var allTargets = []target{
	{"linux", "amd64"}, {"linux", "arm64"},
	{"darwin", "amd64"}, {"darwin", "arm64"},
	{"windows", "amd64"}, {"windows", "arm64"},
}

func (t target) String() string { return t.os + "/" + t.arch }

// choose returns the named targets, or all if none is named.
func choose(names []string) ([]target, error) {
	if len(names) == 0 {
		return allTargets, nil
	}
	var chosen []target
	for _, name := range names {
		i := slices.IndexFunc(allTargets, func(t target) bool { return t.String() == name })
		if i < 0 {
			return nil, fmt.Errorf("unknown platform %q: use one of %v", name, allTargets)
		}
		chosen = append(chosen, allTargets[i])
	}
	return chosen, nil
}

// goTool runs the go command for the target, whatever the maintainer's own
// settings, and returns its output. The linker drops debugging information, so the compiler makes none.
func (t target) goTool(ctx context.Context, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Env = append(os.Environ(), "GOOS="+t.os, "GOARCH="+t.arch, "GOAMD64=v1", "GOARM64=v8.0",
		"CGO_ENABLED=0", "GOWORK=off", "GOFLAGS=-buildvcs=false -trimpath -gcflags=all=-dwarf=false")
	cmd.Stderr = os.Stderr
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s for %v: %w", args[0], t, err)
	}
	return strings.TrimSpace(string(output)), nil
}

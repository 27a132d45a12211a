// Release builds the archives, Python wheels and static site of a release, and their checksums.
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
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
)

const checksumsFile = "SHA256SUMS"

func main() {
	dir := flag.String("o", "dist", "the `folder` for the archives")
	wheel := flag.Bool("wheel", false, "build only this machine's wheel, as pip does from a checkout")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	names := flag.Args()
	if *wheel {
		names = []string{target{runtime.GOOS, runtime.GOARCH}.String()}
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
	if err = cmp.Or(err, errPython); err != nil {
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
		if err != nil {
			return err
		}
		notices, err := t.notices(ctx, "./cmd/...")
		if err != nil {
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
	if err := save(func(w io.Writer) (string, error) { return packSite(ctx, w) }); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, checksumsFile), []byte(checksums.String()), 0o666)
}

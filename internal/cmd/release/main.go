// Release builds the archives of a release, and their checksums. Run it in the
// repository's root:
//
//	go run ./internal/cmd/release [-o DIR] [OS/ARCH...]
//
// By default it builds for every platform, into dist. The same source and
// version of Go give the same bytes.
package main

import (
	"bytes"
	"context"
	"crypto/sha256"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

const checksumsFile = "SHA256SUMS"

func main() {
	dir := flag.String("o", "dist", "the `folder` for the archives")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := release(ctx, *dir, flag.Args())
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func release(ctx context.Context, dir string, names []string) error {
	targets, err := choose(names)
	if err != nil {
		return err
	}
	manual, err := readManual(os.DirFS("."))
	if err != nil {
		return fmt.Errorf("%w: run this in the repository's root", err)
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	var checksums strings.Builder
	for _, t := range targets {
		commands, err := t.commands(ctx)
		if err != nil {
			return err
		}
		notices, err := t.notices(ctx)
		if err != nil {
			return err
		}
		var archive bytes.Buffer
		name, err := t.pack(&archive, slices.Concat(commands, manual, notices))
		if err != nil {
			return err
		}
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, archive.Bytes(), 0o666); err != nil {
			return err
		}
		fmt.Fprintf(&checksums, "%x  %s\n", sha256.Sum256(archive.Bytes()), name)
		fmt.Println(path)
	}
	return os.WriteFile(filepath.Join(dir, checksumsFile), []byte(checksums.String()), 0o666)
}

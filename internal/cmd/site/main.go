//go:build !js

// Command site builds the analyser as files that any web server can serve. Run it in a checkout:
//
//	go run ./internal/cmd/site [-o DIR]
//
// Compiled to WebAssembly, this package is instead the site's engine, in engine_js.go.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/sweeplab/sweeplab/internal/base/userfile"
	"github.com/sweeplab/sweeplab/internal/base/version"
	"github.com/sweeplab/sweeplab/internal/view/boardpage"
)

func main() {
	dir := flag.String("o", filepath.Join("dist", "site"), "the `folder` for the site")
	flag.Parse()
	if err := write(context.Background(), *dir); err != nil {
		fmt.Fprintln(os.Stderr, "site:", err)
		os.Exit(1)
	}
	fmt.Println(*dir)
}

func write(ctx context.Context, dir string) error {
	build := exec.CommandContext(ctx, "go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w",
		"-o", filepath.Join(dir, "engine.wasm"), version.Module+"/internal/cmd/site")
	build.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	if output, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("compiling the engine: %w: %s", err, output)
	}
	root, err := exec.CommandContext(ctx, "go", "env", "GOROOT").Output()
	if err != nil {
		return err
	}
	files := boardpage.AnalyserFiles(boardpage.Wasm)
	files["wasm_exec.js"], err = os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return err
	}
	for name, contents := range files {
		if err := userfile.Write(filepath.Join(dir, name), contents); err != nil {
			return err
		}
	}
	return nil
}

// Package staticsite builds the analyser as files that any web server can serve.
package staticsite

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/sweeplab/sweeplab/internal/base/version"
	"github.com/sweeplab/sweeplab/internal/view/boardpage"
)

// Engine is the package that is compiled to WebAssembly.
const Engine = version.Module + "/internal/cmd/sitewasm"

// Build returns the site's files by name. It needs Go, and a checkout as the working folder.
func Build(ctx context.Context) (map[string][]byte, error) {
	dir, err := os.MkdirTemp("", "sweeplab-site")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	wasm := filepath.Join(dir, "engine.wasm")
	build := exec.CommandContext(ctx, "go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", wasm, Engine)
	build.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	if output, err := build.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("compiling the engine: %w: %s", err, output)
	}
	root, err := exec.CommandContext(ctx, "go", "env", "GOROOT").Output()
	files := boardpage.AnalyserFiles(boardpage.Wasm)
	for _, path := range []string{wasm, filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec.js")} {
		if err == nil {
			files[filepath.Base(path)], err = os.ReadFile(path)
		}
	}
	return files, err
}

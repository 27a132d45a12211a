// Command site builds the analyser as a static site. Run it in the repository's root:
//
//	go run ./internal/cmd/site [-o DIR]
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"github.com/sweeplab/sweeplab/internal/base/userfile"
	"github.com/sweeplab/sweeplab/internal/cmd/staticsite"
)

func main() {
	dir := flag.String("o", filepath.Join("dist", "site"), "the `folder` for the site")
	flag.Parse()
	if err := write(*dir); err != nil {
		fmt.Fprintln(os.Stderr, "site:", err)
		os.Exit(1)
	}
	fmt.Println(*dir)
}

func write(dir string) error {
	files, err := staticsite.Build(context.Background())
	if err == nil {
		err = os.MkdirAll(dir, 0o777)
	}
	for name, contents := range files {
		if err == nil {
			err = userfile.Write(filepath.Join(dir, name), contents)
		}
	}
	return err
}

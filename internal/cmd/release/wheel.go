package main

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/sweeplab/sweeplab/internal/base/version"
)

// wheelTags name the platforms as pip does. The programs need no C library, so
// any Linux will do, and Go itself sets the oldest macOS.
var wheelTags = map[target][]string{
	{"linux", "amd64"}:   {"manylinux_2_17_x86_64", "musllinux_1_1_x86_64"},
	{"linux", "arm64"}:   {"manylinux_2_17_aarch64", "musllinux_1_1_aarch64"},
	{"darwin", "amd64"}:  {"macosx_12_0_x86_64"},
	{"darwin", "arm64"}:  {"macosx_12_0_arm64"},
	{"windows", "amd64"}: {"win_amd64"},
	{"windows", "arm64"}: {"win_arm64"},
}

// pythonPackage is what every wheel holds beside the program.
type pythonPackage struct {
	Project struct {
		Description    string
		License        string
		RequiresPython string `toml:"requires-python"`
		Dependencies   []string
	}
	sources []file
	licence file
	readme  file // the package's page on PyPI
}

func readPythonPackage(repository fs.FS) (p pythonPackage, err error) {
	description, err := readTrees(repository, documentMode, "python/pyproject.toml", "LICENSE", "python/README.md")
	if err != nil {
		return p, err
	}
	p.licence, p.readme = description[1], description[2]
	all, err := readTrees(repository, documentMode, "python/src/sweeplab")
	for _, f := range all {
		if extension := path.Ext(f.name); extension == ".py" || extension == ".typed" {
			f.name = strings.TrimPrefix(f.name, "python/src/")
			p.sources = append(p.sources, f)
		}
	}
	return p, cmp.Or(err, toml.Unmarshal(description[0].data, &p))
}

// writeWheel follows the PyPA's binary distribution format, and returns the wheel's name.
func (p pythonPackage) writeWheel(w io.Writer, t target, commands, notices []file) (name string, err error) {
	release := strings.TrimPrefix(version.Release, "v")
	stem := "sweeplab-" + release
	info := stem + ".dist-info/"

	files := slices.Clone(p.sources)
	for _, f := range commands {
		if strings.TrimSuffix(f.name, ".exe") == "sweeplab" {
			files = append(files, file{stem + ".data/scripts/" + f.name, f.mode, f.data})
		}
	}
	for _, f := range append([]file{p.licence}, notices...) {
		files = append(files, file{info + "licenses/" + strings.TrimPrefix(f.name, "licenses/"), f.mode, f.data})
	}

	metadata := fmt.Appendf(nil, "Metadata-Version: 2.4\nName: sweeplab\nVersion: %s\nSummary: %s\nLicense-Expression: %s\nLicense-File: LICENSE\nProject-URL: Source, https://%s\nRequires-Python: %s\n",
		release, p.Project.Description, p.Project.License, version.Module, p.Project.RequiresPython)
	for _, dependency := range p.Project.Dependencies {
		metadata = fmt.Appendf(metadata, "Requires-Dist: %s\n", dependency)
	}
	metadata = fmt.Appendf(metadata, "Description-Content-Type: text/markdown\n\n%s", p.readme.data)
	wheel := []byte("Wheel-Version: 1.0\nGenerator: sweeplab\nRoot-Is-Purelib: false\n")
	for _, tag := range wheelTags[t] {
		wheel = fmt.Appendf(wheel, "Tag: py3-none-%s\n", tag)
	}
	files = append(files, file{info + "METADATA", documentMode, metadata}, file{info + "WHEEL", documentMode, wheel})

	var record []byte
	for _, f := range files {
		sum := sha256.Sum256(f.data)
		record = fmt.Appendf(record, "%s,sha256=%s,%d\n", f.name, base64.RawURLEncoding.EncodeToString(sum[:]), len(f.data))
	}
	files = append(files, file{info + "RECORD", documentMode, fmt.Appendf(record, "%sRECORD,,\n", info)})
	return stem + "-py3-none-" + strings.Join(wheelTags[t], ".") + ".whl", writeZip(w, "", files)
}

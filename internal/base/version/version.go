// Package version tells which sweeplab a program was built with.
package version

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"
	"sync"
)

// Module is sweeplab's module path.
const Module = "github.com/sweeplab/sweeplab"

// Release is the version that this source is, or will be, released as.
const Release = "v0.3.0"

// The ends of the versions that go install does not take.
const (
	changed   = "+dirty"   // the source is not that of any commit
	unstamped = "+unknown" // Go recorded no commit, as under go run
)

// firstRelease has no tag, and every build of it without a stamp gave this version.
const firstRelease, firstCommit = "v0.1.0", "748a4c891fee8d227bd480f85efac5117843585f"

// released is the commit of an archive's build, which the release command sets.
var released string

// Build identifies the source of a program. In a user's own build it is still
// sweeplab's, not that of their module.
type Build struct {
	Version string
	// Commit is empty if Go recorded none, as for a module that it downloaded.
	Commit string
}

// Current returns this program's build.
func Current() Build {
	if released != "" {
		return Build{Release, released}
	}
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return Build{Version: Release + unstamped}
	}
	return of(info)
}

// String returns this program's version.
func String() string { return Current().Version }

func of(info *debug.BuildInfo) Build {
	build := Build{Version: Release + unstamped}
	for _, module := range append(info.Deps, &info.Main) {
		switch {
		case module.Path != Module:
		case module.Replace != nil:
			build.Version = Release + changed
		case strings.HasPrefix(module.Version, "v"):
			build.Version = module.Version
		}
	}
	for _, setting := range info.Settings {
		if setting.Key == "vcs.revision" && info.Main.Path == Module {
			build.Commit = setting.Value
		}
	}
	return build
}

// Advice says how to get the build again.
func (b Build) Advice() string {
	if base, ok := strings.CutSuffix(b.Version, changed); ok {
		return fmt.Sprintf("use the build of sweeplab that made it, which is %s with uncommitted changes", base)
	}
	if base, ok := strings.CutSuffix(b.Version, unstamped); ok && b.Commit == "" {
		return fmt.Sprintf("use the build of sweeplab that made it, which is %s or shortly before it, and recorded no commit", base)
	}
	if b.Version == firstRelease {
		b.Commit = firstCommit
	}
	return fmt.Sprintf("use the sweeplab that made it: go install %s/cmd/sweeplab@%s", Module, cmp.Or(b.Commit, b.Version))
}

// Own identifies a program that has strategies of its author's own.
type Own struct {
	Module string `json:"module"`
	// Commit is empty if Go recorded none, as under go run. For a module that Go downloaded it is the version.
	Commit   string `json:"commit,omitempty"`
	Modified bool   `json:"modified,omitzero"`
	// SHA256 is that of the program's file, which tells builds apart where no commit does.
	SHA256 string `json:"sha256,omitempty"`
}

// CurrentOwn describes this program.
var CurrentOwn = sync.OnceValue(func() Own {
	var own Own
	if info, ok := debug.ReadBuildInfo(); ok {
		own = ownOf(info)
	}
	own.SHA256, _ = hashExecutable() // a program that cannot be read is known by its commit alone
	return own
})

func ownOf(info *debug.BuildInfo) Own {
	own := Own{Module: cmp.Or(info.Main.Path, info.Path)}
	if info.Main.Sum != "" {
		own.Commit = info.Main.Version
	}
	for _, setting := range info.Settings {
		switch setting.Key {
		case "vcs.revision":
			own.Commit = setting.Value
		case "vcs.modified":
			own.Modified = setting.Value == "true"
		}
	}
	return own
}

func hashExecutable() (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return "", err
	}
	return fmt.Sprintf("%x", hash.Sum(nil)), nil
}

// Same reports whether two programs are known to have one source. Nil is an unknown program.
func (o *Own) Same(other *Own) bool {
	if o == nil || other == nil {
		return false
	}
	sameFile := o.SHA256 != "" && o.SHA256 == other.SHA256
	sameCommit := o.Commit != "" && o.Commit == other.Commit && o.Module == other.Module && !o.Modified && !other.Modified
	return sameFile || sameCommit
}

func (o *Own) String() string {
	switch {
	case o.Commit == "":
		return fmt.Sprintf("module %s with no commit recorded (SHA-256 %.12s…)", o.Module, o.SHA256)
	case o.Modified:
		return fmt.Sprintf("module %s at commit %s with uncommitted changes (SHA-256 %.12s…)", o.Module, o.Commit, o.SHA256)
	}
	return fmt.Sprintf("module %s at commit %s", o.Module, o.Commit)
}

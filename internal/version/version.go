// Package version tells which sweeplab a program was built with.
package version

import (
	"runtime/debug"
	"strings"
)

// Module is sweeplab's module path.
const Module = "github.com/sweeplab/sweeplab"

// Release is the version that this source is, or will be, released as.
const Release = "v0.1.0"

// Changed ends the version of a build whose source is not that of any commit.
const Changed = "+dirty"

// String returns the module's version as go install takes it: the one that Go
// stamped on the build, or else Release. In a user's own build it is still
// sweeplab's version, not that of their module.
func String() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return Release
	}
	return of(info)
}

func of(info *debug.BuildInfo) string {
	for _, module := range append(info.Deps, &info.Main) {
		switch {
		case module.Path != Module:
		case module.Replace != nil:
			return Release + Changed
		case strings.HasPrefix(module.Version, "v"):
			return module.Version
		}
	}
	return Release
}

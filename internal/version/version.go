// Package version tells which sweeplab a program was built with.
package version

import "runtime/debug"

// Module is sweeplab's module path.
const Module = "github.com/sweeplab/sweeplab"

// Unknown stands for a build that Go did not stamp with a version.
const Unknown = "(devel)"

// String returns the module's version as go install takes it, or Unknown. In a
// user's own build it is still sweeplab's version, not that of their module.
func String() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return Unknown
	}
	return of(info)
}

func of(info *debug.BuildInfo) string {
	for _, module := range append(info.Deps, &info.Main) {
		if module.Path == Module && module.Version != "" && module.Replace == nil {
			return module.Version
		}
	}
	return Unknown
}

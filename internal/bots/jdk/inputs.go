package jdk

import "github.com/sweeplab/sweeplab/internal/base/userfile"

// Files returns the paths of what [Open] reads at a location: the ZIP, or the code in the folder.
func Files(location string) (paths []string) {
	bundle, _ := Open(location) // one that is too large has the files that were read
	if bundle == nil || bundle.Zipped {
		return []string{location}
	}
	for name := range bundle.files {
		paths = append(paths, userfile.Resolve(name, location))
	}
	return paths
}

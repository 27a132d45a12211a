//go:build !tools

package programtest

// Tools says whether the build tag of that name is set.
const Tools = false

// Package compat holds only tests, of what every later version must keep: the
// exported API, the commands with their flags, the files of earlier releases, and the
// user's files from any output.
// docs/project/releasing.md says what to do when one fails.
package compat

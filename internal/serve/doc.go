// Package serve holds what answers other programs, such as the Python package and browsers.
package serve

// Package boardfile reads and writes the files that Minesweeper people exchange.
//
// A layout says where the mines are: [ReadLayout] reads the contest's format,
// MBF as bytes or as hex, RAWVF, and rows of 0 and 1. A position is what a player sees:
// [ReadPosition] reads .mine files, plain grids and arrays of integers.
//
// Text may be UTF-8, or UTF-16 with a byte-order mark, with any system's line
// ends. Of Markdown, the one code block is read. A # starts a comment, unless a position
// draws its closed cells with it. Errors name the file, the line and the cause.
package boardfile

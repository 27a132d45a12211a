// Package board holds the rules of Minesweeper.
//
// A [Board] is a [Size] and a [Start] rule: a source of layouts. A seed picks
// one [Layout], which says where the mines are. A [Game] opens cells on that
// layout, and its [Position] is all that a player sees.
//
// Sizes are always height first, and cells are zero-based (row, column).
package board

// Package frontier is the engine behind package csp, whose comment explains the
// method. It lives here so that its compact types stay free to change.
//
//	state.go      what is known about each cell, and reading a position
//	errors.go     why a position has no solution
//	deduce.go     single-clue rules on a work queue
//	window.go     a cell's neighbourhood as a bit mask
//	recount.go    which components have changed, and what they prove
//	graph.go      one component as clues and groups
//	sweep.go      the sweep that turns that graph into a diagram of its solutions
//	component.go  counting paths through the diagram
//	solutions.go  listing those paths, and drawing one
//
// Nothing here allocates once its buffers have grown.
package frontier

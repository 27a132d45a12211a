// Package frontier is the engine behind package csp, whose comment explains the
// method. It lives here so that its compact types stay free to change.
//
//	state.go      what is known about each cell, reading a position, and why one has no solution
//	deduce.go     single-clue rules on a work queue
//	pairs.go      the two-clue rule
//	window.go     a cell's neighbourhood as a bit mask
//	recount.go    which components have changed, and what they prove
//	graph.go      one component as clues and groups
//	order.go      the order in which to take the groups
//	sweep.go      the sweep that turns that graph into a diagram of its solutions, within a budget
//	component.go  that diagram
//	count.go      counting paths through it, in numbers of any size
//	solutions.go  listing those paths, and drawing one
//	estimate.go   risks in components that would grow larger
//
// On ordinary boards nothing here allocates once its buffers have grown.
package frontier

// Package guess chooses a guess. It is the engine behind package search, whose
// comment explains the method.
//
//	config.go      the settings, and the one constructor
//	chooser.go     the order in which the methods are tried, within the budget and the clock
//	fiftyfifty.go  50/50s that cannot be avoided
//	exact.go       sealed pockets and endgames, for package endgame to solve
//	survey.go      the position as a whole: risks and regions
//	sunk.go        50/50s that may lie ahead
//	rank.go        candidates, and their three stages of rating
//	features.go    what is rated; static.go, lookahead.go and secondmove.go measure it
//	outlook.go     the guesses and the safe cells that a position offers
//	traits.go      a position as a whole, in figures
//	networks.go    what the networks are given
//	quick.go       the static rating of a few cells, for playouts
//	model.go       the weights, and their files in weights/
//
// Every product is rounded before it is added, so that moves are the same on
// processors with and without fused multiply-add.
package guess

// Package harness plays solvers against boards and sums up how they did.
//
// A [Plan] says who plays what. [Run] plays its games on all cores, turns each
// into a [Record], and returns a [Summary]. Records come in the plan's order, by
// game number, then board, then solver, whatever the number of workers. They
// stream to a run folder if one is given, so memory does not grow with the
// number of games.
//
// # The score
//
// A game scores its board's weight times the share of safe cells that were open
// at the end, whatever the outcome. A round is one game on each board, and a
// solver's score is its mean per round.
//
// # Solvers that misbehave
//
// A solver that panics or fails loses that game alone. One that overruns the
// clock plays the game again while nothing else is played, and loses it as a
// timeout if it overruns again. One that never answers is abandoned and
// replaced. Go cannot stop a goroutine, so when a few are stuck at once the run
// ends with an error. Go cannot recover from a stack overflow or from running
// out of memory either: these end the program.
//
// # The files
//
// plan.go says what to play. run.go plays it, and play.go a single game, on the workers of worker.go.
// They call solvers through referee.go, and fill in record.go's records. summarize.go makes the
// figures of summary.go. stored.go opens a run, which verify.go, spotcheck.go and recover.go play again,
// and verifymoves.go checks from its moves.
package harness

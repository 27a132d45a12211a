// Package search is sweeplab's strongest strategy. It deduces as package prob
// does, and chooses its guesses by looking ahead. To see what it considers, call
// [Candidates], and to overrule some of its choices, make a [Variant].
//
// The safest cell is often not the best one. Take this position, with 5 mines:
//
//	? ? a ? ?
//	? 1 ? ? ?
//	? 3 ? ? ?
//	? ? ? ? ?
//
// What counts is what a cell's number will tell. Opening a wins 285 of the 360
// layouts, and nothing wins more. Three methods find such moves, tried in turn.
//
// # Guesses that cannot be avoided
//
// Two cells that no clue can ever tell apart are a 50/50 now or later, and a
// sealed pocket with a fixed number of mines learns nothing from outside. For
// the win these are played at once, the pocket perfectly, since their numbers may
// help elsewhere. For the score they wait, since a loss keeps what was opened.
//
// # Exact endgames
//
// Where the layouts are few enough to list, a memoised branch-and-bound search
// over sets of them finds the best move for either objective.
//
// # Ratings
//
// Otherwise each guess is rated as safety · (1 + Σ weight · feature), in three
// stages that look at fewer and fewer cells:
//
//   - The static stage counts nothing. It sees the cell's neighbours and nearby clues, the
//     size of its region, and its sunk risk: the part of its risk that falls on
//     layouts which a later 50/50 would lose anyway.
//   - One move of lookahead supposes each number that the cell can show, and measures the exact
//     position that follows: whether another guess is needed and how risky it is,
//     how many safe cells have something to show, and how much doubt is gone. It
//     also finds dead cells, which can show one number only, and dominated ones.
//   - A second move of lookahead does the same for the next move, be it one of the best two
//     guesses or of the best two safe cells. After a safe cell it looks at a third move.
//
// A small neural network corrects each stage. Those of the first two have learnt which guess the
// last will choose, so that few cells need go on. That of the last also sees how the guess
// would change the position as a whole: its regions, its sealed pockets and its 50/50s.
//
// The weights are fitted by self-play for each objective, and vary with the
// density and the stage of the game. The manual's page on search gives what each
// idea is worth.
//
// # Playouts
//
// From the default effort on, guesses that are rated about alike are then played
// out, on layouts drawn from those that fit. A playout ends after a few dozen cells,
// where another network estimates the rest. The ratings are the prior, and the guess
// with the highest posterior mean is opened. A guess is played for as long as the
// expected gain from learning more about it is worth the work.
//
// # Common positions
//
// Decisions are remembered across games, so from the default effort on an early position
// gets more thought the larger the share of all layouts that fit it. Where any first cell
// is safe, the empty board is such a position. Under a free opening the recommended cell is taken.
//
// # Effort
//
// The parameter effort sets how many cells each stage sees, how large an endgame
// is tried, how much work a gain is worth, and the work that a whole game may
// take. Work is counted, not timed, so moves are the same on every machine. The
// clock is watched only to avoid a timeout, and a game in which it cut a search
// short is marked.
package search

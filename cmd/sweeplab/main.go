// Sweeplab plays Minesweeper solvers on seeded boards and ranks them.
// "sweeplab help" lists its commands.
package main

import "github.com/sweeplab/sweeplab"

func main() { sweeplab.Main() }

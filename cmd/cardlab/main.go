// Cardlab referees four card games and ranks their bots.
// "cardlab help" lists its commands.
package main

import (
	"os"

	"github.com/sweeplab/sweeplab/internal/cards/cli"
)

func main() { os.Exit(cli.Execute()) }

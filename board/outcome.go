package board

import "fmt"

// Outcome is how a game ended.
type Outcome uint8

// The contest's five outcomes, and one for a solver that broke.
const (
	Playing  Outcome = iota // the game has not ended
	Win                     // every safe cell is open
	Mine                    // the chosen cell holds a mine
	Invalid                 // the chosen cell is off the board, or none was chosen
	Reopened                // the chosen cell was already open
	Timeout                 // the choices together took longer than the limit
	Crash                   // the solver panicked, failed, exited or answered nonsense
)

var outcomeNames = [...]string{"playing", "win", "mine", "invalid", "reopened", "timeout", "crash"}

// String returns the outcome's name in lower case.
func (o Outcome) String() string {
	if o > Crash {
		return fmt.Sprintf("Outcome(%d)", o)
	}
	return outcomeNames[o]
}

// Forfeit reports whether the game was lost to a fault rather than to a mine.
func (o Outcome) Forfeit() bool { return o > Mine }

// ParseOutcome reads the name of a finished game's outcome.
func ParseOutcome(name string) (Outcome, error) {
	for o := Win; o <= Crash; o++ {
		if name == outcomeNames[o] {
			return o, nil
		}
	}
	return Playing, fmt.Errorf("unknown outcome %q: use win, mine, invalid, reopened, timeout or crash", name)
}

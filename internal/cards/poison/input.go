package poison

import (
	"fmt"
	"strconv"
)

// The limits on parameters and state files. Any sum of values fits 32 bits.
const (
	MaxPiles     = 6
	MaxCards     = 1000
	MaxValue     = 1_000_000
	MaxThreshold = MaxCards * MaxValue
	MaxRounds    = 1000
	// MaxText is the size of the largest file, in bytes.
	MaxText = 1 << 20
)

// number reads a word that must be a whole number from low to high.
func number(what, word string, low, high int) (int, error) {
	n, err := strconv.Atoi(word)
	if err != nil || n < low || n > high {
		return 0, fmt.Errorf("%s must be a whole number from %d to %d, not %.20q", what, low, high, word)
	}
	return n, nil
}

package tally

import (
	"fmt"
	"math/bits"
	"regexp"
	"strconv"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/sweeplab/sweeplab/board"
)

const keepSeedsWhole = "use the file as it was first written, or import its seeds as text"

var withExponent = regexp.MustCompile(`^\d+([.,]\d+)?[eE]\+?\d+$`)

func parseSeed(field string) (int64, error) {
	seed, err := board.ParseSeed(field)
	if err != nil && withExponent.MatchString(field) {
		return 0, fmt.Errorf("the seed %.40q has an exponent, as when a spreadsheet or R has rounded it: %s", field, keepSeedsWhole)
	}
	return seed, err
}

// roundedSeeds finds out whether a file's seeds have been through floating point, as in a
// spreadsheet, R or JavaScript. They would then be those of other games. One seed proves
// nothing, since one long seed in some hundreds looks rounded by chance.
type roundedSeeds struct {
	seen     map[int64]bool // that look rounded
	expected float64        // of those by chance, at most
	first    Place
}

func (r *roundedSeeds) add(at Place) {
	const (
		shortest = 57   // bits; of shorter seeds, too many look rounded
		byHand   = 1e17 // a person may well choose a multiple of this
	)
	length := bits.Len64(uint64(at.Seed))
	if length < shortest || at.Seed%byHand == 0 {
		return
	}
	// A float has 53 bits, and two spellings. The bound is twice the chance that follows.
	r.expected += 4 / float64(int64(1)<<(length-53))
	if !looksRounded(at.Seed) {
		return
	}
	if r.seen == nil {
		r.seen, r.first = make(map[int64]bool), at
	}
	r.seen[at.Seed] = true
}

// looksRounded reports whether the seed is a float's exact value, or its shortest
// spelling. Any number that was rounded to 15 digits is the latter.
func looksRounded(seed int64) bool {
	float := float64(seed)
	return uint64(float) == uint64(seed) || seed%10 == 0 && strconv.FormatFloat(float, 'f', -1, 64) == strconv.FormatInt(seed, 10)
}

// check fails if chance does not explain the seeds that look rounded.
func (r *roundedSeeds) check(path string) error {
	const unlikely = 1e-3
	if len(r.seen) < 2 || (distuv.Poisson{Lambda: r.expected}).Survival(float64(len(r.seen)-1)) > unlikely {
		return nil
	}
	return fmt.Errorf("%s:%d: the seed %d and %d more have lost their last digits, as when a spreadsheet or R rounds long numbers, "+
		"so they are not those of the games: %s", path, r.first.Line, r.first.Seed, len(r.seen)-1, keepSeedsWhole)
}

// Package rng holds the random generators that stored runs depend on. Their
// output must never change.
package rng

// Hash derives unrelated seeds from related numbers, with SplitMix64's finaliser (Steele, Lea and
// Flood, 2014).
func Hash(words ...uint64) uint64 {
	var h uint64
	for _, word := range words {
		h = (h ^ word) + 0x9E3779B97F4A7C15
		h = (h ^ h>>30) * 0xBF58476D1CE4E5B9
		h = (h ^ h>>27) * 0x94D049BB133111EB
		h ^= h >> 31
	}
	return h
}

// ForSolver returns what a solver gets in place of the game's seed, which would give the layout away.
func ForSolver(seed int64) uint32 {
	const purpose = 0x736f6c766572 // "solver"
	return uint32(Hash(purpose, uint64(seed)) >> 33)
}

const (
	multiplier = 0x5DEECE66D
	increment  = 11
	stateMask  = 1<<48 - 1
)

// Java is java.util.Random, with which the original referees dealt.
type Java struct{ state uint64 }

// NewJava returns the generator that Java's new Random(seed) is. Only the seed's
// low 48 bits count.
func NewJava(seed int64) Java { return Java{(uint64(seed) ^ multiplier) & stateMask} }

// Below returns the next number in [0, bound), as nextInt(bound) does.
// The bound must be in [1, 2³¹).
func (r *Java) Below(bound int) int {
	b := uint32(bound)
	for {
		r.state = (r.state*multiplier + increment) & stateMask
		draw := uint32(r.state >> 17)
		if b&(b-1) == 0 {
			return int(uint64(b) * uint64(draw) >> 31)
		}
		// A draw from the last, incomplete run of b values would favour small results.
		if rest := draw % b; draw-rest+b <= 1<<31 {
			return int(rest)
		}
	}
}

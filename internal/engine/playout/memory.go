package playout

import (
	"hash/maphash"
	"sync"

	"github.com/sweeplab/sweeplab/internal/engine/grid"
)

// Under the classic rule most early guesses are made in positions that an earlier game has met. So all
// guessers of a process share one memory of decisions. A decision is kept under a hash of all that it was
// worked out from, and charged its work again, so no move depends on what the memory happens to hold.

// worthKeeping is the least work of a decision that is kept. A cheaper one would only displace a dearer.
const worthKeeping = 20_000

// shared takes 9 MB once it is full.
var shared = sync.OnceValue(func() *memory { return newMemory(1 << 16) })

// Forget empties the memory, so that a benchmark which repeats its games starts cold. No game may be in play.
func Forget() { clear(shared().buckets) }

// A key has 128 bits, so that no run is long enough for two to meet by chance.
type key [2]uint64

var keySeeds = [2]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}

func keyOf(question []byte) key {
	return key{maphash.Bytes(keySeeds[0], question), maphash.Bytes(keySeeds[1], question)}
}

type decision struct {
	key   key
	work  int // 0 in an empty place
	cell  grid.Index
	exact bool
	uses  uint8 // which fade as others are kept
}

// memory keeps a few decisions in each bucket. Most are of late positions, which never
// come again, so a new one takes the place of the least used.
type memory struct{ buckets []bucket }

type bucket struct {
	mutex     sync.Mutex
	decisions [4]decision
	kept      int
}

func newMemory(buckets int) *memory { return &memory{make([]bucket, buckets)} }

func (m *memory) lock(k key) *bucket {
	b := &m.buckets[k[0]%uint64(len(m.buckets))]
	b.mutex.Lock()
	return b
}

func (m *memory) recall(k key) (decision, bool) {
	const mostUses = 100
	b := m.lock(k)
	defer b.mutex.Unlock()
	for n := range b.decisions {
		if d := &b.decisions[n]; d.key == k && d.work > 0 {
			d.uses = min(d.uses+1, mostUses)
			return *d, true
		}
	}
	return decision{}, false
}

func (m *memory) keep(d decision) {
	const fadeEvery = 16 // so that the memory follows a process from one study to the next
	b := m.lock(d.key)
	defer b.mutex.Unlock()
	b.kept++
	place := &b.decisions[b.kept%len(b.decisions)] // equals take turns
	for n := range b.decisions {
		other := &b.decisions[n]
		if b.kept%fadeEvery == 0 {
			other.uses /= 2
		}
		if other.uses < place.uses {
			place = other
		}
	}
	*place = d
}

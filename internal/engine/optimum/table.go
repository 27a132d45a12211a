package optimum

import (
	"math/bits"
	"unsafe"
)

// A bound is the least that a position loses. If it is exact, it loses no more.
type bound struct {
	loss  int
	exact bool
}

// table grows with the search. Once it has its full size, positions with few layouts make way.
type table struct {
	buckets    []bucket
	used, most int
}

type bucket [4]entry

type entry struct {
	key     key
	loss    uint32 // twice the bound, plus one if it is exact
	layouts uint32 // 0 if the entry is free
}

// newTable takes at most so many bytes, the old table included while it is copied to one of four times its size.
func newTable(bytes int64) *table {
	const fewest = 64
	most := max(fewest, int(bytes*4/5/int64(unsafe.Sizeof(bucket{}))))
	size := most
	for size/4 >= fewest {
		size /= 4
	}
	return &table{buckets: make([]bucket, size), most: most}
}

func (t *table) bucket(k key) *bucket {
	n, _ := bits.Mul64(k[1], uint64(len(t.buckets)))
	return &t.buckets[n]
}

func (t *table) recall(k key) (known bound, found bool) {
	b := t.bucket(k)
	for n := range b {
		if e := &b[n]; e.key == k && e.layouts > 0 {
			return bound{int(e.loss >> 1), e.loss&1 == 1}, true
		}
	}
	return bound{}, false
}

func (t *table) note(k key, known bound, layouts int) {
	e := entry{k, uint32(known.loss) << 1, uint32(layouts)}
	if known.exact {
		e.loss++
	}
	if t.put(e); t.used > 2*len(t.buckets) && 4*len(t.buckets) <= t.most {
		t.grow()
	}
}

func (t *table) put(e entry) {
	b := t.bucket(e.key)
	place := &b[0]
	for n := range b {
		if b[n].key == e.key {
			place = &b[n]
			break
		} else if b[n].layouts < place.layouts {
			place = &b[n]
		}
	}
	if place.layouts == 0 {
		t.used++
	}
	*place = e
}

func (t *table) grow() {
	old := t.buckets
	t.buckets, t.used = make([]bucket, 4*len(old)), 0
	for n := range old {
		for _, e := range &old[n] {
			if e.layouts > 0 {
				t.put(e)
			}
		}
	}
}

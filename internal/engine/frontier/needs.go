package frontier

// needs is the state of a partial solution: the mines that each open clue still
// needs, in slots of four bits. Partial solutions with equal needs have the
// same completions, and are merged.
type needs struct{ low, high uint64 }

// units has a 1 in each slot.
var units = func() (units [maxSlots]needs) {
	for slot := range maxSlots / 2 {
		units[slot].low, units[maxSlots/2+slot].high = 1<<(4*slot), 1<<(4*slot)
	}
	return units
}()

func (n needs) times(factor int8) needs {
	return needs{n.low * uint64(factor), n.high * uint64(factor)}
}

// guards is the top bit of every slot. No need is above 7, so it is free to catch a borrow.
const guards = 0x8888888888888888

func (n needs) plus(other needs) needs  { return needs{n.low + other.low, n.high + other.high} }
func (n needs) minus(other needs) needs { return needs{n.low - other.low, n.high - other.high} }

// within reports whether every slot is from 0 to its limit, given that none is below −8.
func (n needs) within(limits needs) bool {
	return (n.low|n.high|(limits.low-n.low)|(limits.high-n.high))&guards == 0
}

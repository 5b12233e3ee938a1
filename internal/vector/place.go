package vector

import "math"

// A place locates a vector in an operand. It counts floats, since an x86 address
// scales by at most 8.
type place uint16

// An extent is the length that an operand needs.
type extent int

// take returns the place of some vectors, and stretches the extent over them.
func (e *extent) take(first, count int) place {
	if first < 0 || first*Lanes > math.MaxUint16 {
		panic("vector: a place is out of range")
	}
	*e = max(*e, extent(first+count))
	return place(first * Lanes)
}

func (e extent) check(operand []Vector) {
	if len(operand) < int(e) {
		panic("vector: an operand is too short")
	}
}

// startsByKey sorts by counting. It returns where the items with each key begin, and
// last of all their number.
func startsByKey(keys, items int, key func(item int) int) []int {
	starts := make([]int, keys+1)
	for item := range items {
		starts[key(item)+1]++
	}
	for k := range keys {
		starts[k+1] += starts[k]
	}
	return starts
}

// Package vector is arithmetic on several lanes at once, and three kinds of compiled
// sum over it, in Go and in AVX2 assembly. The Go loops are the specification.
// Every run checks its operands' lengths, so the assembly cannot stray.
package vector

// Lanes is the length of a [Vector].
const Lanes = 4

// A Vector has a value in each lane. Lanes never mix, so each has the same bits
// whatever the others hold. It is a struct because Go keeps no array in registers.
type Vector struct{ a, b, c, d float64 }

// Same returns the vector that has one value in every lane.
func Same(value float64) Vector { return Vector{value, value, value, value} }

// ByLane returns the vector of some values.
func ByLane(values [Lanes]float64) Vector { return Vector{values[0], values[1], values[2], values[3]} }

// Gather returns the vector of each lane's i-th value.
func Gather(values *[Lanes][]float64, i int) Vector {
	return Vector{values[0][i], values[1][i], values[2][i], values[3][i]}
}

// Values returns the lanes' values.
func (v Vector) Values() [Lanes]float64 { return [Lanes]float64{v.a, v.b, v.c, v.d} }

// Plus returns v + w.
func (v Vector) Plus(w Vector) Vector { return Vector{v.a + w.a, v.b + w.b, v.c + w.c, v.d + w.d} }

// Minus returns v - w.
func (v Vector) Minus(w Vector) Vector { return Vector{v.a - w.a, v.b - w.b, v.c - w.c, v.d - w.d} }

// Times returns v · w.
func (v Vector) Times(w Vector) Vector { return Vector{v.a * w.a, v.b * w.b, v.c * w.c, v.d * w.d} }

// Scaled returns v · factor.
func (v Vector) Scaled(factor float64) Vector {
	return Vector{v.a * factor, v.b * factor, v.c * factor, v.d * factor}
}

// IsZero reports whether every lane is 0.
func (v Vector) IsZero() bool { return v == Vector{} }

// A Mask is a set of lanes, lane 0 being the lowest bit.
type Mask uint8

// AllLanes is the full mask.
const AllLanes Mask = 1<<Lanes - 1

// Has reports whether the mask includes a lane.
func (m Mask) Has(lane int) bool { return m>>lane&1 != 0 }

// Above returns the lanes in which v > w.
func (v Vector) Above(w Vector) Mask {
	return bit(v.a > w.a) | bit(v.b > w.b)<<1 | bit(v.c > w.c)<<2 | bit(v.d > w.d)<<3
}

func bit(set bool) Mask {
	if set {
		return 1
	}
	return 0
}

// Where returns v in the mask's lanes, and 0 in the others. v must be finite.
func (v Vector) Where(mask Mask) Vector { return v.Times(ones[mask&AllLanes]) }

var ones = func() (byMask [AllLanes + 1]Vector) {
	for mask := range byMask {
		byMask[mask] = Vector{float64(mask & 1), float64(mask >> 1 & 1), float64(mask >> 2 & 1), float64(mask >> 3)}
	}
	return byMask
}()

package vector

import "github.com/upcard-go/upcard/internal/kernel"

// LongestDot is the greatest Length of a [Dot].
const LongestDot = 13

// A Dot sets out[Out] to Σ_{i<Length} left[Left+i] · right[Right+i].
type Dot struct{ Out, Left, Right, Length int }

// Dots is a fixed list of dot products. It never changes, so goroutines may share it.
type Dots struct {
	// They are in order of length, and each length has a loop of its own.
	dots                []dot
	counts              [LongestDot]uint32 // by length less one
	outs, lefts, rights extent
}

type dot struct{ out, left, right place }

// CompileDots returns a list of dot products, each at least 1 long.
func CompileDots(dots []Dot) Dots {
	d := Dots{dots: make([]dot, len(dots))}
	next := startsByKey(LongestDot, len(dots), func(i int) int { return dots[i].Length - 1 })
	for _, one := range dots {
		d.dots[next[one.Length-1]] = dot{d.outs.take(one.Out, 1), d.lefts.take(one.Left, one.Length), d.rights.take(one.Right, one.Length)}
		next[one.Length-1]++
		d.counts[one.Length-1]++
	}
	return d
}

// Reads returns the length that left needs.
func (d *Dots) Reads() int { return int(d.lefts) }

// Run works out the dot products. An operand may be out itself, if none reads
// another's result.
func (d *Dots) Run(out, left, right []Vector) {
	d.outs.check(out)
	d.lefts.check(left)
	d.rights.check(right)
	if kernel.UsesAssembly() {
		dotsAssembly(d, out, left, right)
		return
	}
	rest := d.dots
	for i, count := range d.counts {
		for _, one := range rest[:count] {
			var total Vector
			lefts := left[one.left/Lanes:][:i+1]
			for k, factor := range right[one.right/Lanes:][:i+1] {
				total = total.Plus(lefts[k].Times(factor))
			}
			out[one.out/Lanes] = total
		}
		rest = rest[count:]
	}
}

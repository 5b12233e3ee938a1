package vector

import (
	"math"
	"slices"

	"github.com/upcard-go/upcard/internal/kernel"
)

// A Product adds left[Left] · right[Right] to out[Out].
type Product struct{ Out, Left, Right int }

// Sums is a fixed list of sums of products. It never changes, so goroutines may share it.
type Sums struct {
	// The shortest come first, so that the processor foresees where each ends.
	sums                []sum
	factors             []factors
	outs, lefts, rights extent
}

// A sum takes the next count factors.
type sum struct {
	out   place
	count uint16
}

type factors struct{ left, right place }

// CompileSums returns the sums of some products, for the first outs places.
func CompileSums(outs int, products []Product) Sums {
	s := Sums{sums: make([]sum, outs), factors: make([]factors, len(products))}
	counts := make([]int, outs+1)
	for _, product := range products {
		counts[:outs][product.Out]++
	}
	longest := slices.Max(counts)
	if longest > math.MaxUint16 {
		panic("vector: a sum is too long")
	}
	nextSum := startsByKey(longest+1, outs, func(out int) int { return counts[out] })
	for out, count := range counts[:outs] {
		s.sums[nextSum[count]] = sum{s.outs.take(out, 1), uint16(count)}
		nextSum[count]++
	}
	nextFactors, taken := counts, 0
	for _, sum := range s.sums {
		nextFactors[sum.out/Lanes], taken = taken, taken+int(sum.count)
	}
	for _, product := range products {
		s.factors[nextFactors[product.Out]] = factors{s.lefts.take(product.Left, 1), s.rights.take(product.Right, 1)}
		nextFactors[product.Out]++
	}
	return s
}

// Run sets the sums. One without products is 0.
func (s *Sums) Run(out, left, right []Vector) {
	s.outs.check(out)
	s.lefts.check(left)
	s.rights.check(right)
	if kernel.UsesAssembly() {
		sumsAssembly(s, out, left, right)
		return
	}
	rest := s.factors
	for _, sum := range s.sums {
		out[sum.out/Lanes], rest = sumOf(rest[:sum.count], left, right), rest[sum.count:]
	}
}

func sumOf(products []factors, left, right []Vector) (total Vector) {
	for _, f := range products {
		total = total.Plus(left[f.left/Lanes].Times(right[f.right/Lanes]))
	}
	return total
}

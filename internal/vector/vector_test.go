package vector

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/upcard-go/upcard/internal/kernel"
)

// fenced returns small whole numbers, whose sums are exact in any order, between NaNs
// that spoil any sum that strays. The whole includes the fences.
func fenced(random *rand.Rand, size int) (values, whole []Vector) {
	const fence = 16
	whole = slices.Repeat([]Vector{Same(math.NaN())}, size+2*fence)
	values = whole[fence : fence+size : fence+size]
	for i := range values {
		whole := func() float64 { return float64(random.IntN(199) - 99) }
		values[i] = Vector{whole(), whole(), whole(), whole()}
	}
	return values, whole
}

// bothWays runs a check with and without the assembly, on operands of one size.
func bothWays(t *testing.T, check func(random *rand.Rand, out, left, right []Vector) (want []Vector)) {
	t.Helper()
	defer kernel.SetAssembly(true)
	for seed := range uint64(400) {
		kernel.SetAssembly(seed%2 == 0)
		random := rand.New(rand.NewPCG(seed/2, 1))
		out, whole := fenced(random, random.IntN(size))
		left, _ := fenced(random, size)
		right, _ := fenced(random, size)
		want := check(random, out, left, right)
		require.Equal(t, want, out, "seed %d", seed)
		whole = slices.DeleteFunc(whole, func(v Vector) bool { return math.IsNaN(v.a) && math.IsNaN(v.d) })
		require.Len(t, whole, len(out), "seed %d", seed)
	}
}

const size = 30

func TestSums(t *testing.T) {
	bothWays(t, func(random *rand.Rand, out, left, right []Vector) []Vector {
		want, products := make([]Vector, len(out)), make([]Product, len(out)*random.IntN(6))
		for i := range products {
			p := Product{random.IntN(len(out)), random.IntN(size), random.IntN(size)}
			products[i], want[p.Out] = p, want[p.Out].Plus(left[p.Left].Times(right[p.Right]))
		}
		sums := CompileSums(len(out), products)
		sums.Run(out, left, right)
		return want
	})
}

func TestDots(t *testing.T) {
	bothWays(t, func(random *rand.Rand, out, left, right []Vector) []Vector {
		want, list := make([]Vector, len(out)), make([]Dot, len(out))
		for i := range list {
			length := 1 + random.IntN(LongestDot)
			list[i] = Dot{i, random.IntN(size - length + 1), random.IntN(size - length + 1), length}
			for k := range length {
				want[i] = want[i].Plus(left[list[i].Left+k].Times(right[list[i].Right+k]))
			}
		}
		dots := CompileDots(list)
		dots.Run(out, left, right)
		return want
	})
}

func TestTerms(t *testing.T) {
	bothWays(t, func(random *rand.Rand, out, left, right []Vector) []Vector {
		want := slices.Clone(out)
		for i := range out {
			mix, list := [2]Vector{left[i], right[i].Scaled(float64(i % 2))}, make([]Term, i)
			for k := range list {
				term := Term{1 + random.IntN(4), random.IntN(size), random.IntN(size - 1)}
				mixed := mix[0].Times(right[term.Right]).Plus(mix[1].Times(right[term.Right+1]))
				list[k], want[i] = term, want[i].Plus(left[term.Left].Times(mixed).Scaled(float64(term.Multiple)))
			}
			terms := CompileTerms(list)
			terms.Prefetch()
			terms.AddTo(&out[i], &mix, left, right)
		}
		return want
	})
}

func TestShortOperandsAreRefused(t *testing.T) {
	sums := CompileSums(3, []Product{{Out: 0, Left: 2, Right: 2}})
	dots := CompileDots([]Dot{{Out: 2, Left: 1, Right: 1, Length: 2}})
	terms := CompileTerms([]Term{{Multiple: 1, Left: 2, Right: 1}})
	addTerms := func(out, left, right []Vector) { terms.AddTo(&out[2], new([2]Vector), left, right) }
	enough := make([]Vector, 3)
	for _, run := range []func(out, left, right []Vector){sums.Run, dots.Run, addTerms} {
		assert.NotPanics(t, func() { run(enough, enough, enough) })
		assert.Panics(t, func() { run(enough[:2], enough, enough) })
		assert.Panics(t, func() { run(enough, enough[:2], enough) })
		assert.Panics(t, func() { run(enough, enough, enough[:2]) })
	}
	assert.Panics(t, func() { CompileDots([]Dot{{Left: 1 << 14, Length: 1}}) })
	assert.Panics(t, func() { CompileDots([]Dot{{Length: LongestDot + 1}}) })
	assert.Panics(t, func() { CompileSums(1, []Product{{Out: 1}}) })
}

func TestMasks(t *testing.T) {
	v := ByLane([Lanes]float64{1, 5, 3, 7})
	lanes := v.Above(Same(3))
	assert.Equal(t, Mask(0b1010), lanes)
	assert.Equal(t, [Lanes]float64{0, 5, 0, 7}, v.Where(lanes).Values())
	assert.Equal(t, [Lanes]float64{1, 0, 3, 0}, v.Where(^lanes).Values())
}

package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// fenced returns random values at a random alignment, between NaNs that spoil any
// sum that strays. The whole includes the fences.
func fenced(random *rand.Rand, size int) (values, whole []float64) {
	fence := 16 + random.IntN(4)
	whole = slices.Repeat([]float64{math.NaN()}, size+2*fence)
	values = whole[fence : fence+size : fence+size]
	for i := range values {
		values[i] = random.NormFloat64()
	}
	return values, whole
}

// bothWays checks that the assembly leaves the same memory as the Go loop does.
func bothWays(t *testing.T, run func(*rand.Rand) []float64) {
	t.Helper()
	defer SetAssembly(true)
	if !SetAssembly(true) {
		t.Skip("this build or processor has no assembly")
	}
	for seed := range uint64(200) {
		require.False(t, SetAssembly(false))
		want := run(rand.New(rand.NewPCG(seed, 1)))
		SetAssembly(true)
		got := run(rand.New(rand.NewPCG(seed, 1)))
		require.Empty(t, cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-12), cmpopts.EquateNaNs()), "seed %d", seed)
	}
}

func randomOperands(random *rand.Rand, shifts int) *Operands {
	const rows, terms = 7, 40
	operands := &Operands{Width: []Width{Narrow, Wide}[random.IntN(2)]}
	operands.Table, _ = fenced(random, rows*int(operands.Width))
	operands.Weights, _ = fenced(random, 3+(shifts-1)*RowStride+HalfStride+int(operands.Width))
	for range terms {
		operands.Terms = append(operands.Terms, Term{uint16(random.IntN(rows)), uint16(random.IntN(shifts) * RowStride), random.NormFloat64()})
	}
	return operands
}

func TestDots(t *testing.T) {
	bothWays(t, func(random *rand.Rand) []float64 {
		operands, jobs := randomOperands(random, 1), make([]Job, random.IntN(6))
		for i := range jobs {
			jobs[i] = Job{random.Uint32N(21), 1 + random.Uint32N(20), random.Uint32N(4) + HalfStride}
		}
		out, whole := fenced(random, len(jobs))
		Dots(out, jobs, operands)
		return whole
	})
}

func TestMixedDots(t *testing.T) {
	bothWays(t, func(random *rand.Rand) []float64 {
		shifts := 1 + random.IntN(MaxShifts)
		operands, jobs := randomOperands(random, shifts), make([]MixedJob, random.IntN(6))
		for i := range jobs {
			mix := [2]float64{random.NormFloat64(), random.NormFloat64() * float64(random.IntN(2))}
			jobs[i] = MixedJob{random.Uint32N(21), random.Uint32N(4), random.Uint32N(3), uint16(1 + random.IntN(20)), uint16(shifts), mix}
		}
		sums, whole := fenced(random, 3)
		MixedDots(sums, jobs, operands)
		return whole
	})
}

func TestBlend(t *testing.T) {
	bothWays(t, func(random *rand.Rand) (cells []float64) {
		factors, _ := fenced(random, 12)
		var runs []Run
		var moments []Moment
		for range random.IntN(6) {
			runs = append(runs, Run{uint16(random.IntN(20)), uint8(random.IntN(5)), uint8(1 + random.IntN(8))})
			for range runs[len(runs)-1].Count {
				values, _ := fenced(random, TableCount)
				moments = append(moments, Moment(values))
			}
		}
		tables := new(Tables)
		Blend(tables, runs, moments, factors)
		for i := range tables {
			cells = slices.Concat(cells, tables[i][:24], tables[i][TableCells-4:])
		}
		return cells
	})
}

func TestDotsByHand(t *testing.T) {
	operands := &Operands{
		Terms: []Term{{Row: 1, Coefficient: 2}, {Row: 0, Coefficient: -1}}, Width: Narrow,
		Table:   []float64{1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 3, 4, 5, 6, 7, 8},
		Weights: []float64{9, 1, 0, 0, 0, 0, 0, 0, 10},
	}
	out := []float64{0}
	Dots(out, []Job{{Count: 2, Weights: 1}}, operands)
	assert.InDelta(t, 2*81-11, out[0], 0)
}

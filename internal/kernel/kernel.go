// Package kernel holds the fast solver's inner loops, in Go and in AVX2
// assembly. The Go loops are the specification, and are in every build; the
// build tag purego leaves the assembly out.
package kernel

// A Width is the length of a table's rows.
type Width int

// The supported widths: two and three AVX2 vectors.
const (
	Narrow Width = 8
	Wide   Width = 12
)

// A Term is a multiple of one row of a table.
type Term struct {
	Row         uint16
	Shift       uint16 // for [MixedDots]: added to where the job's weights start
	Coefficient float64
}

// A Job is a run of one or more terms, and where their weights start.
type Job struct {
	First, Count, Weights uint32
}

// Operands are what a batch of jobs reads.
//
// The assembly does not check the offsets inside jobs and terms: each must leave
// a whole row, or Width weights, within its slice. The Go loops check them all,
// and every solver test also runs on those.
type Operands struct {
	Terms   []Term
	Table   []float64
	Weights []float64
	Width   Width
}

var useAssembly = hasAssembly

// SetAssembly turns the assembly on or off, and reports whether it is now in
// use. It is for tests and benchmarks, and must not run beside a solve.
func SetAssembly(on bool) bool {
	useAssembly = on && hasAssembly
	return useAssembly
}

// UsesAssembly reports whether the assembly is in use.
func UsesAssembly() bool { return useAssembly }

// Dots sets, for each job,
//
//	out[job] = Σ_term Coefficient · Σ_k Table[Row·Width+k] · Weights[job.Weights+k]
func Dots(out []float64, jobs []Job, operands *Operands) {
	out = out[:len(jobs)]
	switch {
	case useAssembly:
		dotsAssembly(out, jobs, operands)
	case operands.Width == Narrow:
		narrowDots(out, jobs, operands)
	default:
		wideDots(out, jobs, operands)
	}
}

func narrowDots(out []float64, jobs []Job, operands *Operands) {
	table := operands.Table
	for i, job := range jobs {
		weights, sum := (*[Narrow]float64)(operands.Weights[job.Weights:]), 0.0
		for _, term := range operands.Terms[job.First : job.First+job.Count] {
			start := int(term.Row) * int(Narrow)
			row := table[start : start+int(Narrow)]
			sum += term.Coefficient * (dot4(row, weights[:]) + dot4(row[4:], weights[4:]))
		}
		out[i] = sum
	}
}

func wideDots(out []float64, jobs []Job, operands *Operands) {
	table := operands.Table
	for i, job := range jobs {
		weights, sum := (*[Wide]float64)(operands.Weights[job.Weights:]), 0.0
		for _, term := range operands.Terms[job.First : job.First+job.Count] {
			start := int(term.Row) * int(Wide)
			row := table[start : start+int(Wide)]
			sum += term.Coefficient * (dot4(row, weights[:]) + dot4(row[4:], weights[4:]) + dot4(row[8:], weights[8:]))
		}
		out[i] = sum
	}
}

func dot4(a, b []float64) float64 { return (a[0]*b[0] + a[1]*b[1]) + (a[2]*b[2] + a[3]*b[3]) }

//go:build !amd64 || purego

package kernel

const hasAssembly = false

func dotsAssembly([]float64, []Job, *Operands) { panic("kernel: this build has no assembly") }

func mixedDotsAssembly([]float64, []MixedJob, *Operands) { panic("kernel: this build has no assembly") }

func blendAssembly(*Tables, []Run, []Moment, []float64) {
	panic("kernel: this build has no assembly")
}

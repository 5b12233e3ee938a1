//go:build !amd64 || purego

package kernel

const hasAssembly = false

func dotsAssembly([]float64, []Job, *Operands) { panic("kernel: this build has no assembly") }

func shiftedDotsAssembly([]float64, []Job, *Operands) { panic("kernel: this build has no assembly") }

func blendAssembly([]float64, []Run, []Vector, []float64) {
	panic("kernel: this build has no assembly")
}

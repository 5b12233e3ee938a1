//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

var hasAssembly = cpu.X86.HasAVX2 && cpu.X86.HasFMA

//go:noescape
func dotsAssembly(out []float64, jobs []Job, operands *Operands)

//go:noescape
func shiftedDotsAssembly(out []float64, jobs []Job, operands *Operands)

//go:noescape
func blendAssembly(table []float64, runs []Run, vectors []Vector, factors []float64)

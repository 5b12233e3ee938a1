//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

var hasAssembly = cpu.X86.HasAVX2 && cpu.X86.HasFMA

//go:noescape
func dotsAssembly(out []float64, jobs []Job, operands *Operands)

//go:noescape
func mixedDotsAssembly(sums []float64, jobs []MixedJob, operands *Operands)

//go:noescape
func blendAssembly(tables *Tables, runs []Run, moments []Moment, factors []float64)

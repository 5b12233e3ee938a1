//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// DI tables         SI next run      CX runs left
// R8 next moment    R9 all factors
// BX next factor    DX moments left in the run
// Y0 the sums for tables 0 to 3      X1 those for tables 4 and 5

#define CELL(table) (8*const_TableCells*table)(DI)(AX*8)

// func blendAssembly(tables *Tables, runs []Run, moments []Moment, factors []float64)
TEXT ·blendAssembly(SB), NOSPLIT, $0-80
	MOVQ    tables+0(FP), DI
	MOVQ    runs_base+8(FP), SI
	MOVQ    runs_len+16(FP), CX
	MOVQ    moments_base+32(FP), R8
	MOVQ    factors_base+56(FP), R9
	TESTQ   CX, CX
	JZ      done
	PCALIGN $64

run:
	MOVWLZX Run_Cell(SI), AX
	MOVBLZX Run_FirstFactor(SI), BX
	MOVBLZX Run_Count(SI), DX
	VXORPD  Y0, Y0, Y0
	VXORPD  X1, X1, X1

moment:
	VBROADCASTSD (R9)(BX*8), Y2
	VFMADD231PD  (R8), Y2, Y0
	VFMADD231PD  32(R8), X2, X1
	ADDQ         $(8*const_TableCount), R8
	INCL         BX
	DECL         DX
	JNZ          moment

	VEXTRACTF128 $1, Y0, X2
	VMOVSD       X0, CELL(0)
	VMOVHPD      X0, CELL(1)
	VMOVSD       X2, CELL(2)
	VMOVHPD      X2, CELL(3)
	VMOVSD       X1, CELL(4)
	VMOVHPD      X1, CELL(5)
	ADDQ         $Run__size, SI
	DECQ         CX
	JNZ          run

done:
	VZEROUPPER
	RET

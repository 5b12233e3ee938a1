//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// DI table          SI next run      CX runs left
// R8 next vector    R9 all factors
// BX next factor    DX vectors left in the run      Y0 the sum

// func blendAssembly(table []float64, runs []Run, vectors []Vector, factors []float64)
TEXT ·blendAssembly(SB), NOSPLIT, $0-96
	MOVQ  table_base+0(FP), DI
	MOVQ  runs_base+24(FP), SI
	MOVQ  runs_len+32(FP), CX
	MOVQ  vectors_base+48(FP), R8
	MOVQ  factors_base+72(FP), R9
	TESTQ CX, CX
	JZ    done
	PCALIGN $64

run:
	MOVWLZX Run_Cell(SI), AX
	MOVBLZX Run_FirstFactor(SI), BX
	MOVBLZX Run_Count(SI), DX
	VXORPD  Y0, Y0, Y0

vector:
	VBROADCASTSD (R9)(BX*8), Y1
	VFMADD231PD  (R8), Y1, Y0
	ADDQ         $32, R8
	INCL         BX
	DECL         DX
	JNZ          vector

	VMOVUPD Y0, (DI)(AX*8)
	ADDQ    $Run__size, SI
	DECQ    CX
	JNZ     run

done:
	VZEROUPPER
	RET

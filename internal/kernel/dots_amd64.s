//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// DI output         SI next job     CX jobs left
// R8 all terms      R9 table        R10 all weights
// BX the terms' end DX minus the bytes of terms left      R11 the job's weights
// Y0-Y2 sums        Y3 the term's coefficient

#define LOAD_OPERANDS \
	MOVQ Operands_Terms(AX), R8; \
	MOVQ Operands_Table(AX), R9; \
	MOVQ Operands_Weights(AX), R10

// BEGIN_JOB takes the job's fields from BX, DX and R11.
#define BEGIN_JOB \
	ADDL   DX, BX; \
	SHLQ   $4, BX; \
	ADDQ   R8, BX; \
	IMUL3Q $-Term__size, DX, DX; \
	LEAQ   (R10)(R11*8), R11; \
	VXORPD Y0, Y0, Y0; \
	VXORPD Y1, Y1, Y1; \
	VXORPD Y2, Y2, Y2

#define BEGIN_PLAIN_JOB \
	MOVL Job_First(SI), BX; \
	MOVL Job_Count(SI), DX; \
	MOVL Job_Weights(SI), R11; \
	BEGIN_JOB

// BEGIN_TERM leaves the byte offset of the term's row in AX.
#define BEGIN_TERM(rowBytes) \
	MOVWLZX      Term_Row(BX)(DX*1), AX; \
	IMUL3L       $rowBytes, AX, AX; \
	VBROADCASTSD Term_Coefficient(BX)(DX*1), Y3

#define END_TERM(loop) \
	ADDQ $Term__size, DX; \
	JNZ  loop

// SUM_LANES leaves the sum of Y0's lanes in X0.
#define SUM_LANES \
	VEXTRACTF128 $1, Y0, X1; \
	VADDPD       X1, X0, X0; \
	VUNPCKHPD    X0, X0, X1; \
	VADDSD       X1, X0, X0

#define END_PLAIN_JOB(loop) \
	SUM_LANES; \
	VMOVSD X0, (DI); \
	ADDQ   $8, DI; \
	ADDQ   $Job__size, SI; \
	DECQ   CX; \
	JNZ    loop

// In MixedDots, also:
// R13 room for mixed weights, on the stack    R12 an offset into the weights
// Y5, Y6 the job's mix    X7 the factor on its result    X8 1.0

// A job whose second half has no part reads the first half's weights in place.
#define BEGIN_MIXED_JOB(terms) \
	MOVL         MixedJob_First(SI), BX; \
	MOVWLZX      MixedJob_Count(SI), DX; \
	MOVL         MixedJob_Weights(SI), R11; \
	BEGIN_JOB; \
	VMOVSD       MixedJob_Mix(SI), X7; \
	MOVQ         (MixedJob_Mix+8)(SI), AX; \
	ADDQ         AX, AX; \
	JZ           terms; \
	VBROADCASTSD X7, Y5; \
	VBROADCASTSD (MixedJob_Mix+8)(SI), Y6; \
	MOVWLZX      MixedJob_Shifts(SI), R12; \
	IMUL3L       $(8*const_RowStride), R12, R12

// MIX works on the row that ends at R12.
#define MIX(offset) \
	VMULPD      (offset-8*const_RowStride)(R11)(R12*1), Y5, Y4; \
	VFMADD231PD (offset-8*const_HalfStride)(R11)(R12*1), Y6, Y4; \
	VMOVUPD     Y4, (offset-8*const_RowStride)(R13)(R12*1)

#define END_MIX(loop) \
	SUBQ    $(8*const_RowStride), R12; \
	JNZ     loop; \
	MOVQ    R13, R11; \
	VMOVAPD X8, X7

// WEIGH adds coefficient · row · mixed weights, for one vector, to sum.
#define WEIGH(offset, sum) \
	VMULPD      offset(R9)(AX*1), Y3, Y4; \
	VFMADD231PD offset(R11)(R12*8), Y4, sum

#define END_MIXED_JOB(loop) \
	SUM_LANES; \
	MOVL   MixedJob_Sum(SI), AX; \
	VFMADD213SD (DI)(AX*8), X7, X0; \
	VMOVSD X0, (DI)(AX*8); \
	ADDQ   $MixedJob__size, SI; \
	DECQ   CX; \
	JNZ    loop

// func dotsAssembly(out []float64, jobs []Job, operands *Operands)
TEXT ·dotsAssembly(SB), NOSPLIT, $0-56
	MOVQ  out_base+0(FP), DI
	MOVQ  jobs_base+24(FP), SI
	MOVQ  jobs_len+32(FP), CX
	MOVQ  operands+48(FP), AX
	TESTQ CX, CX
	JZ    done
	LOAD_OPERANDS
	CMPQ  Operands_Width(AX), $const_Narrow
	JNE   wideJob

narrowJob:
	BEGIN_PLAIN_JOB

narrowTerm:
	BEGIN_TERM(64)
	VFMADD231PD (R9)(AX*1), Y3, Y0
	VFMADD231PD 32(R9)(AX*1), Y3, Y1
	END_TERM(narrowTerm)
	VMULPD      (R11), Y0, Y0
	VFMADD231PD 32(R11), Y1, Y0
	END_PLAIN_JOB(narrowJob)
	JMP         done

wideJob:
	BEGIN_PLAIN_JOB

wideTerm:
	BEGIN_TERM(96)
	VFMADD231PD (R9)(AX*1), Y3, Y0
	VFMADD231PD 32(R9)(AX*1), Y3, Y1
	VFMADD231PD 64(R9)(AX*1), Y3, Y2
	END_TERM(wideTerm)
	VMULPD      (R11), Y0, Y0
	VFMADD231PD 32(R11), Y1, Y0
	VFMADD231PD 64(R11), Y2, Y0
	END_PLAIN_JOB(wideJob)

done:
	VZEROUPPER
	RET

DATA one<>+0(SB)/8, $1.0
GLOBL one<>(SB), RODATA|NOPTR, $8

// The frame holds MaxShifts rows, and 32 bytes in which to align them.
// func mixedDotsAssembly(sums []float64, jobs []MixedJob, operands *Operands)
TEXT ·mixedDotsAssembly(SB), 0, $4928-56
	MOVQ  sums_base+0(FP), DI
	MOVQ  jobs_base+24(FP), SI
	MOVQ  jobs_len+32(FP), CX
	MOVQ  operands+48(FP), AX
	TESTQ CX, CX
	JZ    done
	LOAD_OPERANDS
	LEAQ  31(SP), R13
	ANDQ  $-32, R13
	VMOVSD one<>(SB), X8
	CMPQ  Operands_Width(AX), $const_Narrow
	JNE   wideJob

narrowJob:
	BEGIN_MIXED_JOB(narrowTerm)

narrowMix:
	MIX(0)
	MIX(32)
	END_MIX(narrowMix)

narrowTerm:
	BEGIN_TERM(64)
	MOVWLZX Term_Shift(BX)(DX*1), R12
	WEIGH(0, Y0)
	WEIGH(32, Y1)
	END_TERM(narrowTerm)
	VADDPD  Y1, Y0, Y0
	END_MIXED_JOB(narrowJob)
	JMP     done

wideJob:
	BEGIN_MIXED_JOB(wideTerm)

wideMix:
	MIX(0)
	MIX(32)
	MIX(64)
	END_MIX(wideMix)

wideTerm:
	BEGIN_TERM(96)
	MOVWLZX Term_Shift(BX)(DX*1), R12
	WEIGH(0, Y0)
	WEIGH(32, Y1)
	WEIGH(64, Y2)
	END_TERM(wideTerm)
	VADDPD  Y1, Y0, Y0
	VADDPD  Y2, Y0, Y0
	END_MIXED_JOB(wideJob)

done:
	VZEROUPPER
	RET

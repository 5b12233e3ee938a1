//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// DI next output    SI next job     CX jobs left
// R8 all terms      R9 table        R10 all weights
// BX next term      DX terms left   R11 the job's weights
// Y0-Y2 sums        Y3 the term's coefficient

#define LOAD_OPERANDS \
	MOVQ Operands_Terms(AX), R8; \
	MOVQ Operands_Table(AX), R9; \
	MOVQ Operands_Weights(AX), R10

#define BEGIN_JOB \
	MOVL   Job_First(SI), BX; \
	MOVL   Job_Count(SI), DX; \
	MOVL   Job_Weights(SI), R11; \
	SHLQ   $4, BX; \
	ADDQ   R8, BX; \
	LEAQ   (R10)(R11*8), R11; \
	VXORPD Y0, Y0, Y0; \
	VXORPD Y1, Y1, Y1; \
	VXORPD Y2, Y2, Y2

// The two BEGIN_TERMs leave the byte offset of the term's row in AX.
#define BEGIN_NARROW_TERM \
	MOVL         Term_Row(BX), AX; \
	SHLQ         $6, AX; \
	VBROADCASTSD Term_Coefficient(BX), Y3

#define BEGIN_WIDE_TERM \
	MOVL         Term_Row(BX), AX; \
	IMULQ        $96, AX; \
	VBROADCASTSD Term_Coefficient(BX), Y3

#define END_TERM(loop) \
	ADDQ $Term__size, BX; \
	DECL DX; \
	JNZ  loop

// END_JOB stores the sum of Y0's lanes.
#define END_JOB(loop) \
	VEXTRACTF128 $1, Y0, X1; \
	VADDPD       X1, X0, X0; \
	VUNPCKHPD    X0, X0, X1; \
	VADDSD       X1, X0, X0; \
	VMOVSD       X0, (DI); \
	ADDQ         $8, DI; \
	ADDQ         $Job__size, SI; \
	DECQ         CX; \
	JNZ          loop

// WEIGH adds coefficient · row · shifted weights, for one vector, to sum.
#define WEIGH(offset, sum) \
	VMULPD      offset(R9)(AX*1), Y3, Y4; \
	VFMADD231PD offset(R11)(R12*8), Y4, sum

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
	BEGIN_JOB

narrowTerm:
	BEGIN_NARROW_TERM
	VFMADD231PD (R9)(AX*1), Y3, Y0
	VFMADD231PD 32(R9)(AX*1), Y3, Y1
	END_TERM(narrowTerm)
	VMULPD      (R11), Y0, Y0
	VFMADD231PD 32(R11), Y1, Y0
	END_JOB(narrowJob)
	JMP         done

wideJob:
	BEGIN_JOB

wideTerm:
	BEGIN_WIDE_TERM
	VFMADD231PD (R9)(AX*1), Y3, Y0
	VFMADD231PD 32(R9)(AX*1), Y3, Y1
	VFMADD231PD 64(R9)(AX*1), Y3, Y2
	END_TERM(wideTerm)
	VMULPD      (R11), Y0, Y0
	VFMADD231PD 32(R11), Y1, Y0
	VFMADD231PD 64(R11), Y2, Y0
	END_JOB(wideJob)

done:
	VZEROUPPER
	RET

// func shiftedDotsAssembly(out []float64, jobs []Job, operands *Operands)
TEXT ·shiftedDotsAssembly(SB), NOSPLIT, $0-56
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
	BEGIN_JOB

narrowTerm:
	BEGIN_NARROW_TERM
	MOVL   Term_Shift(BX), R12
	WEIGH(0, Y0)
	WEIGH(32, Y1)
	END_TERM(narrowTerm)
	VADDPD Y1, Y0, Y0
	END_JOB(narrowJob)
	JMP    done

wideJob:
	BEGIN_JOB

wideTerm:
	BEGIN_WIDE_TERM
	MOVL   Term_Shift(BX), R12
	WEIGH(0, Y0)
	WEIGH(32, Y1)
	WEIGH(64, Y2)
	END_TERM(wideTerm)
	VADDPD Y1, Y0, Y0
	VADDPD Y2, Y0, Y0
	END_JOB(wideJob)

done:
	VZEROUPPER
	RET

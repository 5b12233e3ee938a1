//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// DI out            R8 left          R9 right
// SI next sum       CX sums left
// BX next factors   DX pairs of products left in the sum
// Y0, Y1 the sums of alternate products, so that neither waits for the other

// PRODUCT adds to total the product of the factors at an offset from BX.
#define PRODUCT(offset, total) \
	MOVWLZX     (offset+factors_left)(BX), AX; \
	MOVWLZX     (offset+factors_right)(BX), R10; \
	VMOVUPD     (R8)(AX*8), Y2; \
	VFMADD231PD (R9)(R10*8), Y2, total

// func sumsAssembly(s *Sums, out, left, right []Vector)
TEXT ·sumsAssembly(SB), NOSPLIT, $0-80
	MOVQ    s+0(FP), AX
	MOVQ    out_base+8(FP), DI
	MOVQ    left_base+32(FP), R8
	MOVQ    right_base+56(FP), R9
	MOVQ    Sums_sums(AX), SI
	MOVQ    (Sums_sums+8)(AX), CX
	MOVQ    Sums_factors(AX), BX
	TESTQ   CX, CX
	JZ      done
	PCALIGN $64

sum:
	MOVWLZX sum_count(SI), DX
	VXORPD  Y0, Y0, Y0
	SHRL    $1, DX
	JCC     even
	PRODUCT(0, Y0)
	ADDQ    $factors__size, BX

even:
	TESTL  DX, DX
	JZ     store
	VXORPD Y1, Y1, Y1

pair:
	PRODUCT(0, Y0)
	PRODUCT(factors__size, Y1)
	ADDQ   $(2*factors__size), BX
	DECL   DX
	JNZ    pair
	VADDPD Y1, Y0, Y0

store:
	MOVWLZX sum_out(SI), AX
	VMOVUPD Y0, (DI)(AX*8)
	ADDQ    $sum__size, SI
	DECQ    CX
	JNZ     sum

done:
	VZEROUPPER
	RET

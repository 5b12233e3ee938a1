//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// R8 left           R9 right
// SI next factors   DI their end     CX terms left that have this multiple
// Y0, Y1 this multiple's sums for each part of the mix
// Y2, Y3 those of alternate terms, so that neither waits for the other
// Y5 the multiple   Y6, Y7 the sums over all multiples

// TERM adds the term at an offset from SI to two sums.
#define TERM(offset, first, second) \
	MOVWLZX     (offset+factors_left)(SI), AX; \
	MOVWLZX     (offset+factors_right)(SI), BX; \
	VMOVUPD     (R8)(AX*8), Y4; \
	VFMADD231PD (R9)(BX*8), Y4, first; \
	VFMADD231PD 32(R9)(BX*8), Y4, second

// func termsAssembly(t *Terms, total *Vector, mix *[2]Vector, left, right []Vector)
TEXT ·termsAssembly(SB), NOSPLIT, $0-72
	MOVQ   t+0(FP), AX
	MOVQ   left_base+24(FP), R8
	MOVQ   right_base+48(FP), R9
	MOVQ   Terms_factors(AX), SI
	MOVQ   (Terms_factors+8)(AX), DI
	LEAQ   (SI)(DI*factors__size), DI
	VXORPD Y6, Y6, Y6
	VXORPD Y7, Y7, Y7
	CMPQ   SI, DI
	JEQ    done

multiple:
	MOVWLZX      factors_left(SI), CX
	MOVWLZX      factors_right(SI), AX
	ADDQ         $factors__size, SI
	VXORPD       Y0, Y0, Y0
	VXORPD       Y1, Y1, Y1
	VXORPD       Y2, Y2, Y2
	VXORPD       Y3, Y3, Y3
	VCVTSI2SDL   AX, X0, X5
	VBROADCASTSD X5, Y5

pair:
	TERM(0, Y0, Y1)
	DECL CX
	JZ   odd
	TERM(factors__size, Y2, Y3)
	ADDQ $(2*factors__size), SI
	DECL CX
	JNZ  pair
	SUBQ $factors__size, SI

odd:
	ADDQ $factors__size, SI

summed:
	VADDPD      Y2, Y0, Y0
	VADDPD      Y3, Y1, Y1
	VFMADD231PD Y0, Y5, Y6
	VFMADD231PD Y1, Y5, Y7
	CMPQ        SI, DI
	JNE         multiple

done:
	MOVQ        mix+16(FP), AX
	MOVQ        total+8(FP), DI
	VMULPD      (AX), Y6, Y6
	VFMADD231PD 32(AX), Y7, Y6
	VADDPD      (DI), Y6, Y6
	VMOVUPD     Y6, (DI)
	VZEROUPPER
	RET

// Six lines of cache hold most lists. A prefetch cannot fault, wherever it points.
// func prefetch(list []factors)
TEXT ·prefetch(SB), NOSPLIT, $0-24
	MOVQ       list_base+0(FP), AX
	PREFETCHT1 (AX)
	PREFETCHT1 64(AX)
	PREFETCHT1 128(AX)
	PREFETCHT1 192(AX)
	PREFETCHT1 256(AX)
	PREFETCHT1 320(AX)
	RET

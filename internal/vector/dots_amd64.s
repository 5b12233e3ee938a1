//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// DI out            R8 left          R9 right
// R10 the Dots      SI next dot      CX dots left of this length
// AX, BX the dot's places in left and right      Y0 its sum

#define NEXT(i) \
	VMOVUPD     (32*i)(R8)(AX*8), Y1; \
	VFMADD231PD (32*i)(R9)(BX*8), Y1, Y0

// DOTn leaves the sum of n products in Y0.
#define DOT1 VMOVUPD (R8)(AX*8), Y0; VMULPD (R9)(BX*8), Y0, Y0
#define DOT2 DOT1; NEXT(1)
#define DOT3 DOT2; NEXT(2)
#define DOT4 DOT3; NEXT(3)
#define DOT5 DOT4; NEXT(4)
#define DOT6 DOT5; NEXT(5)
#define DOT7 DOT6; NEXT(6)
#define DOT8 DOT7; NEXT(7)
#define DOT9 DOT8; NEXT(8)
#define DOT10 DOT9; NEXT(9)
#define DOT11 DOT10; NEXT(10)
#define DOT12 DOT11; NEXT(11)
#define DOT13 DOT12; NEXT(12)

// LOOP works out all the dots of one length.
#define LOOP(length, DOT, again, end) \
	MOVL    (Dots_counts+4*(length-1))(R10), CX; \
	TESTL   CX, CX; \
	JZ      end; \
again: \
	MOVWLZX dot_left(SI), AX; \
	MOVWLZX dot_right(SI), BX; \
	MOVWLZX dot_out(SI), DX; \
	DOT; \
	VMOVUPD Y0, (DI)(DX*8); \
	ADDQ    $dot__size, SI; \
	DECL    CX; \
	JNZ     again; \
end:

// func dotsAssembly(d *Dots, out, left, right []Vector)
TEXT ·dotsAssembly(SB), NOSPLIT, $0-80
	MOVQ d+0(FP), R10
	MOVQ out_base+8(FP), DI
	MOVQ left_base+32(FP), R8
	MOVQ right_base+56(FP), R9
	MOVQ Dots_dots(R10), SI
	LOOP(1, DOT1, again1, end1)
	LOOP(2, DOT2, again2, end2)
	LOOP(3, DOT3, again3, end3)
	LOOP(4, DOT4, again4, end4)
	LOOP(5, DOT5, again5, end5)
	LOOP(6, DOT6, again6, end6)
	LOOP(7, DOT7, again7, end7)
	LOOP(8, DOT8, again8, end8)
	LOOP(9, DOT9, again9, end9)
	LOOP(10, DOT10, again10, end10)
	LOOP(11, DOT11, again11, end11)
	LOOP(12, DOT12, again12, end12)
	LOOP(13, DOT13, again13, end13)
	VZEROUPPER
	RET

; Cartwright engine 2
; The adaptive binary arithmetic decoder under the map codec. Included by asset.asm.
;
; A context is one byte: bit 0 is the likelier answer, and the rest is the chance of the other, in 156ths.
; The interval still open runs from b + 1 to 255, and c is the stream's place in it. Callers keep both.

DEF CODER_FRESH    EQU 144 ; A context that has seen nothing.
DEF CODER_EVEN     EQU 156 ; A context at even odds.
DEF CODER_SURPRISE EQU 40  ; What the unlikelier answer adds to a context.

DEF CODER_FLAGS_PAGE   EQU 0 ; Pages of wScratch.
DEF CODER_NUMBERS_PAGE EQU 1

SECTION "engine/unpack/coder/Number", ROM0
; Decodes a number, high bit first, each bit in the context of those before it.
; In:       bc = the decoder's state
; Out:      l = the number, bc
; Clobbers: af, h
Coder_Number:
	ld h, HIGH(wScratch) + CODER_NUMBERS_PAGE
	ldh a, [hCoderHeader]
	ld l, a
.bit
	call Coder_Decide
	rl l
	jr nc, .bit
	ret

SECTION "engine/unpack/coder/Decide", ROM0
; Doubles the interval. It comes first so that it runs on into the test that called for it.
Coder_Widen:
	ldh a, [hCoderBits]
	add a
	call z, Stream_NextByte
	ldh [hCoderBits], a
	rl c
	scf
	rl b

; Decodes one answer, and teaches it to the context.
; In:       hl = the context, bc = the decoder's state
; Out:      carry = the answer, bc
; Clobbers: a, other flags
Coder_Decide:
	bit 7, b
	jr nz, Coder_Widen
	; In place of a multiplication, the chance is scaled by 1 for a narrow interval and by 1.5 for a wide one.
	ld a, [hl]
	srl a
	bit 6, b
	jr nz, .narrow
	add [hl]
	rra
.narrow
	add b
	cp c
	jr nc, .unlikely
	ld b, a
.fade ; The chance loses an eighth, rounded up, but stays at least 1.
	ld a, 3
	sub [hl]
	jr nc, .certain
	swap a
	or $F0
	add a
	add [hl]
	ld [hl], a
	rra
	ret
.certain
	ld a, [hl]
	rra
	ret

.unlikely ; The low part of the interval is moved up, to end at 255.
	cpl
	push af
	add b
	ld b, a
	pop af
	add c
	ld c, a
	call .fade
	rla
	add CODER_SURPRISE
	cp CODER_EVEN + 2
	jr c, .store
	cpl ; Past even odds, the two answers change places.
	add LOW(2 * CODER_EVEN + 2)
.store
	ld [hl], a
	adc 0 ; Carry is set unless they did, and turns bit 0 into the answer.
	rra
	ret

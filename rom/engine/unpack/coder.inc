; Cartwright engine 2
; The adaptive binary arithmetic decoder under the tile and map codecs. Included by asset.asm.
;
; A context is one byte: bit 0 is the likelier answer, and the rest is the chance of the other, in 156ths.
; The interval still open runs from b + 1 to 255, and c is the stream's place in it. Callers keep both.

DEF CODER_FRESH    EQU 144 ; A context that has seen nothing.
DEF CODER_EVEN     EQU 156 ; A context at even odds.
DEF CODER_SURPRISE EQU 40  ; What the unlikelier answer adds to a context.

DEF CODER_FLAGS_PAGE   EQU 0 ; Pages of wScratch.
DEF CODER_NUMBERS_PAGE EQU 1

; The engine uses these bytes too, while it moves or draws actors.
SECTION UNION "engine/core/scratch", HRAM
hCoderBits:   db ; The unread bits of a byte, followed by a 1.
hCoderSource: dw ; The last byte read.
hCoderRoot:   db ; 1 shifted left by the number of bits that this stream's numbers lack of 8.
; Two bytes for whichever codec is running.
hTilesBack:
hMapWidth:    db
hTilesRow:
hMapColumn:   db

SECTION "engine/unpack/coder/Start", ROM0
; Opens a stream, and makes every context fresh.
; In:       a = the stream's first byte, hl = the last byte of its header, b = how many pages of wScratch to use
; Out:      bc = the decoder's state
; Clobbers: af, hl
Coder_Start:
	and $3F
	ldh [hCoderRoot], a
	ld a, l
	ldh [hCoderSource], a
	ld a, h
	ldh [hCoderSource + 1], a
	ld a, $80
	ldh [hCoderBits], a
	ld hl, wScratch
	ld a, CODER_FRESH
.fill
	ld [hl], a
	inc l
	jr nz, .fill
	inc h
	dec b
	jr nz, .fill
	ld bc, $FEFF ; An interval of one, which the first decision widens.
	ret

SECTION "engine/unpack/coder/Number", ROM0
; Decodes a number, high bit first, each bit in the context of those before it.
; In:       bc = the decoder's state
; Out:      l = the number, bc
; Clobbers: af, h
Coder_Number:
	ld h, HIGH(wScratch) + CODER_NUMBERS_PAGE
	ldh a, [hCoderRoot]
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
	jr nz, .haveBit
	push hl
	ld hl, hCoderSource
	inc [hl]
	ld a, [hli]
	jr nz, .samePage
	inc [hl]
.samePage
	ld h, [hl]
	ld l, a
	IF CROSSES_BANKS
		call FollowStream
		ld a, l
		ldh [hCoderSource], a
		ld a, h
		ldh [hCoderSource + 1], a
	ENDC
	ld a, [hl]
	pop hl
	adc a
.haveBit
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

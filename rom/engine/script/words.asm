; Cartwright engine 2
; Working out values of 16 bits. An operator is given de = the bytes after it, leaves its result in hl and de past its
; operands, and may clobber the rest. Those with two operands are given them in hl and bc instead.
;
; No value is stepped with `inc hl` or the like, which corrupts OAM on a DMG whenever it lies in $FE00-$FEFF.

INCLUDE "cartwright-private.inc"

IF ENGINE_HAS_WORDS
SECTION "engine/script/Word", ROM0
; In:       de = a word value in a script
; Out:      hl = what it comes to, de past it
; Clobbers: af, bc
Script_Word::
	ld a, [de]
	inc de
	ld l, a
	ld h, 0
	sub FIRST_WORD_OPERATOR
	ret c
	bit 7, l
	jr nz, .stored
	push af
	look_up_word Script_WordOperators
	pop af
	push bc
	cp ENGINE_FIRST_BINARY_WORD
	ret c
	call Script_Word
	push hl
	call Script_Word
	ld b, h
	ld c, l
	pop hl
	ret
.stored
	ld a, l
	push af
	call Script_FindStorage
	pop bc
	ld a, [hli]
	ld h, [hl]
	ld l, a
	bit STORAGE_WORD_BIT, b
	ret nz
	ld h, 0
	ret

SECTION "engine/script/operator/Word", ROM0
Operator_Word::
	call Script_Word
	ld a, l
	ret

	word_operator Literal
	read_word
	ld h, b
	ld l, c
	ret

	word_operator Byte
	read_value
	ld l, a
	ld h, 0
	ret

	word_operator Extend
	read_value
	ld l, a
	add a
	sbc a
	ld h, a
	ret

	word_operator Not
	call Script_Word
	ld bc, 0
Word_Equal::
	call Word_Subtract
	or l
	sub 1
	jr CarryToTruth
Word_Less::
	call Word_Subtract
CarryToTruth:
	ld hl, 0
	rl l
	ret

; With its top bit turned over, a signed number orders as others do.
	word_operator Flip
	call Script_Word
	ld bc, $8000
	add hl, bc
	ret

	word_operator ClampSigned
	call Script_Word
	bit 7, h
	jp z, Word_Clamp.known
	ld hl, 0
	ret

	word_operator Clamp
	call Script_Word
.known
	ld a, h
	and a
	ret z
	ld hl, $FF
	ret

; The high half of the limit times a random word. The generator's low bits repeat too soon for a remainder.
	word_operator Random
	call Script_Word
	IF BANKED
		far_call ScaleRandom
		ret
		SECTION "engine/script/word/ScaleRandom", ROMX
	ENDC
ScaleRandom:
	push de
	push hl
	call Math_Random
	ld d, a
	call Math_Random
	ld e, a
	pop bc
	ld hl, 0
	ld a, 16
.bit
	srl d
	rr e
	jr nc, .halve
	add hl, bc
.halve
	rr h
	rr l
	dec a
	jr nz, .bit
	pop de
	ret

	word_operator Add
	add hl, bc
	ret

; Out: also a = h, and c if bc was the larger
	word_operator Subtract
	ld a, l
	sub c
	ld l, a
	ld a, h
	sbc b
	ld h, a
	ret

	word_operator And
	ld a, l
	and c
	ld l, a
	ld a, h
	and b
	ld h, a
	ret

	word_operator Or
	ld a, l
	or c
	ld l, a
	ld a, h
	or b
	ld h, a
	ret

	word_operator Multiply
	push de
	ld d, h
	ld e, l
	ld hl, 0
.bit
	srl b
	rr c
	jr nc, .double
	add hl, de
.double
	sla e
	rl d
	ld a, b
	or c
	jr nz, .bit
	pop de
	ret

; Out: also bc = the remainder. Dividing by zero gives 0 for both.
	routine_outside_bank_0 Word_Divide, "engine/script/word/Divide"
	ld a, b
	or c
	jp z, Word_Multiply
	push de
	ld de, 0
	ld a, 16
.bit
	push af
	add hl, hl
	rl e
	rl d
	jr c, .fits
	ld a, e
	sub c
	ld a, d
	sbc b
	jr c, .next
.fits
	ld a, e
	sub c
	ld e, a
	ld a, d
	sbc b
	ld d, a
	inc l
.next
	pop af
	dec a
	jr nz, .bit
	ld b, d
	ld c, e
	pop de
	ret

	word_operator Remainder
	call Word_Divide
	ld h, b
	ld l, c
	ret

	word_operator SignedDivide
	ld a, h
	xor b
	push af
	call DropSigns
	call Word_Divide
	pop af
	jp Word_TakeSign

	word_operator SignedRemainder
	push hl
	call DropSigns
	call Word_Remainder
	pop af
	jp Word_TakeSign

SECTION "engine/script/word/Signs", ROM0
DropSigns:
	call .swap
.swap
	ld a, h
	call Word_TakeSign
	push bc
	ld b, h
	ld c, l
	pop hl
	ret

SECTION "engine/script/word/TakeSign", ROM0
; Negates hl if bit 7 of a is set.
; Clobbers: af
Word_TakeSign::
	add a
	ret nc
	xor a
	sub l
	ld l, a
	sbc a
	sub h
	ld h, a
	ret

	word_operator Min
	call Word_Subtract
	ccf
	jr Choose
Word_Max::
	call Word_Subtract
; Gives bc if c is set, and otherwise the first operand, from which bc has been taken.
Choose:
	jr nc, .first
	ld hl, 0
.first
	add hl, bc
	ret

SECTION "engine/script/digits", WRAM0
wDigits:: ds 5

SECTION "engine/script/word/Digits", ROM0
; Fills wDigits with the digits of hl, from the highest, as 0 to 9.
; Clobbers: all
Word_Digits::
	ld de, wDigits
	ld bc, -10000
	call .digit
	ld bc, -1000
	call .digit
	ld bc, -100
	call .digit
	ld c, -10
	call .digit
	ld c, b
.digit
	ld a, -1
.subtract
	inc a
	add hl, bc
	jr c, .subtract
	ld [de], a
	inc de
	jp Word_Subtract
ENDC

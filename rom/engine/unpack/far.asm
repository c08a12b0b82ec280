; Cartwright engine 2
; The routines behind far.inc, and copying from an asset in any bank.

INCLUDE "unpack/banks.inc"

IF BANKED
SECTION "engine/unpack/far/Call", ROM0
; Followed by the routine's address and its bank. The caller's bank waits on the stack, under a return to .back.
Bank_Call::
	DEF ROUTINE_ON_STACK EQU 6
	DEF CALLER_ON_STACK  EQU 12
	; Room for the bank, .back and the routine.
	push hl
	push hl
	push hl
	push hl
	push de
	push af
	ld hl, sp + CALLER_ON_STACK
	ld a, [hl]
	ld e, a
	add 4
	ld [hli], a
	ld d, [hl]
	jr nc, .skipped
	inc [hl]
.skipped
	ld hl, sp + ROUTINE_ON_STACK
	REPT 2
		ld a, [de]
		inc de
		ld [hli], a
	ENDR
	ld a, LOW(.back)
	ld [hli], a
	ld a, HIGH(.back)
	ld [hli], a
	ld a, [MAPPED_BANK_NUMBER]
	ld [hli], a
	ld a, [MAPPED_BANK_NUMBER + 1]
	ld [hl], a
	ld h, d
	ld l, e
	ld a, [hli]
	ld h, [hl]
	map_bank a, h
	pop af
	pop de
	pop hl
	ret
.back
	push hl
	push af
	ld hl, sp + 4
	map_bank [hli], [hl]
	pop af
	pop hl
	inc sp
	inc sp
	ret

SECTION "engine/unpack/far/Read", ROM0
; In:       bc = a bank, hl = an address in it
; Out:      a = the byte there, hl past it
; Clobbers: c, flags
Bank_Read::
	save_bank
	map_bank c, b
	ld a, [hli]
	ld c, a
	restore_bank
	ld a, c
	ret
ENDC

IF HAS_WIDE_ROUTINES
SECTION "engine/unpack/far/Copy", ROM0
; Copies part of an asset that is not compressed, and leaves the caller's bank mapped.
; In:       hl = the asset's id, bc = the offset of the part, a = its bytes (0 for 256), de = where it goes
; Out:      de past the bytes
; Clobbers: af, bc, hl
Asset_Copy::
	push de
	ld d, a
	save_bank
	call Asset_FindWide
	add hl, bc
	ld b, d
	IF BANKED
		pop af
	ENDC
	pop de
	IF BANKED
		push af
	ENDC
.byte
	ld a, [hli]
	ld [de], a
	inc de
	dec b
	jr nz, .byte
	restore_bank
	ret
ENDC

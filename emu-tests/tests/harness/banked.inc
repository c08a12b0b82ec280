; A small engine for banked test ROMs. Code that follows it runs in bank 0, with bank 1 mapped.

; Every bank but 0 ends with its own number.
DEF MAPPED_BANK_NUMBER EQU $7FFE

; Says that the two bytes before it are the address of this label. It becomes a `; pointer` line of the symbols.
MACRO means
.means\@#\1
ENDM

MACRO aim ; register pair, label
	ld \1, \2
	means \2
ENDM

MACRO near_call
	call \1
	means \1
ENDM

MACRO far_call
	call Bank_Call
	dw \1
	means \1
	dw BANK(\1)
ENDM

MACRO switch
	ld bc, \1
	call Bank_Set
ENDM

MACRO code_in ; bank
	SECTION "bank\@", ROMX[$4000], BANK[\1]
ENDM

; Leaves the address of the entry at \1 in hl, and maps its bank.
MACRO find
	ld hl, \1
	call FollowEntry
ENDM

	PUSHS
SECTION "stack", WRAM0[$C100]
wStack: ds 64
.end

SECTION "banks", ROM0[$1000]
; Maps bank bc.
Bank_Set:
	ld a, c
	ld [$2000], a
	ld a, b
	ld [$3000], a
	ret

Bank_Call:
	ld hl, sp + 0
	ld a, [hli]
	ld d, [hl]
	ld e, a
	add 4
	ld c, a
	adc d
	sub c
	ld [hld], a
	ld [hl], c
	ld a, [MAPPED_BANK_NUMBER]
	ld c, a
	ld a, [MAPPED_BANK_NUMBER + 1]
	ld b, a
	push bc
	ld bc, .back
	push bc
	ld h, d
	ld l, e
	FOR half, 2
		ld a, [hli]
		ld c, a
		ld a, [hli]
		ld b, a
		IF half == 0
			push bc
		ENDC
	ENDR
	call Bank_Set
	ret
.back
	pop bc
	jr Bank_Set

FollowEntry:
	ld a, [hli]
	ld b, a
	ld a, [hli]
	ld c, a
	ld a, [hli]
	ld h, [hl]
	ld l, a
	jp Bank_Set
	POPS

	ld sp, wStack.end
	switch 1

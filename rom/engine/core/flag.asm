; Cartwright engine 2
; The game's flags, a bit each.

INCLUDE "cartwright-private.inc"

SECTION "engine/core/Flag", ROM0
; In:       a = a flag's number
; Out:      hl = the byte that holds it, a = its mask
; Clobbers: b, flags
Flag_Find:
	ld b, a
	rrca
	rrca
	rrca
	and $1F
	ASSERT LOW(wFlags) == 0
	ld l, a
	ld h, HIGH(wFlags)
	ld a, b
	and 7
	inc a
	ld b, a
	ld a, $80
.shift
	rlca
	dec b
	jr nz, .shift
	ret

; In:       a = a flag's number
; Out:      z if it is false
; Clobbers: a, b, hl
Flag_Test::
	call Flag_Find
	and [hl]
	ret

; Flag 0 is what objects without a flag have, so it stays false.
; In:       a = a flag's number
; Clobbers: af, b, hl
Flag_Set::
	and a
	ret z
	call Flag_Find
	or [hl]
	ld [hl], a
	ret

; In:       a = a flag's number
; Clobbers: af, b, hl
Flag_Clear::
	call Flag_Find
	cpl
	and [hl]
	ld [hl], a
	ret

FOR PAGE, FIRST_FLAG_PAGE, FIRST_FLAG_PAGE + ENGINE_FLAG_PAGES
	SECTION "engine/core/wide flags/{X:PAGE}", WRAM0[PAGE << 8 | FLAG_PAGE_START]
	ds FLAG_PAGE_BYTES
ENDR

IF HAS_WIDE_ROUTINES
SECTION "engine/core/WideFlag", ROM0
; Each of these is as its namesake above, with bc = the flag's number, and clobbers bc too.
Flag_FindWide:
	ld a, c
	ld c, b
	call Flag_Find
	ld b, a
	ld a, c
	and a
	jr z, .found
	; A page holds two values of the high byte.
	ASSERT FLAG_PAGE_BYTES == 1 << 6 && FLAG_PAGE_START == 1 << 7
	set 7, l
	rra
	jr nc, .halfKnown
	set 5, l
.halfKnown
	add FIRST_FLAG_PAGE
	ld h, a
.found
	ld a, b
	ret

Flag_TestWide::
	call Flag_FindWide
	and [hl]
	ret

Flag_SetWide::
	ld a, b
	or c
	ret z
	call Flag_FindWide
	or [hl]
	ld [hl], a
	ret

Flag_ClearWide::
	call Flag_FindWide
	cpl
	and [hl]
	ld [hl], a
	ret
ENDC

IF ENGINE_FLAG_PAGES
SECTION "engine/core/ClearWideFlags", ROM0
; Clobbers: af, b, hl
Flags_ClearWide::
	ld h, FIRST_FLAG_PAGE
.page
	ld l, FLAG_PAGE_START
	ld b, FLAG_PAGE_BYTES
	call Memory_Clear
	inc h
	ld a, h
	cp FIRST_FLAG_PAGE + ENGINE_FLAG_PAGES
	jr nz, .page
	ret
ENDC

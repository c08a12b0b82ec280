; Cartwright engine 2
; Small routines that every module uses. Those at a restart address take one byte to call: `rst AddToHL`.

INCLUDE "cartwright-private.inc"

SECTION "engine/core/AddToHL", ROM0[$08]
; Adds a to hl.
; Clobbers: af
AddToHL::
	add l
	ld l, a
	ret nc
	inc h
	ret

SECTION "engine/core/Find", ROM0[$10]
; Asset_Find.
Find::
	jp Asset_Find

SECTION "engine/core/CallBC", ROM0[$18]
CallBC::
	push bc
	ret

SECTION "engine/core/ReadWord", ROM0[$20]
; In:       hl = a table of words, a = an index below 128
; Out:      bc = that word
; Clobbers: af, hl
ReadWord::
	add a
	rst AddToHL
	ld c, [hl]
	inc hl
	ld b, [hl]
	ret

SECTION "engine/core/FindRecord", ROM0
; In:       a = an asset of records, b = a record's number, c = their size
; Out:      de = that record
; Clobbers: af, bc, hl
Asset_FindRecord::
	IF DEF(PACK_SPARSE)
		INCLUDE "unpack/sparse.inc"
	ELSE
		rst Find
	ENDC
.found
	ld a, b
	ld b, 0
.bit
	srl a
	jr nc, .double
	add hl, bc
.double
	sla c
	rl b
	and a
	jr nz, .bit
	ld d, h
	ld e, l
	ret

IF HAS_WIDE_ROUTINES
SECTION "engine/core/FindRecordWide", ROM0
; The same, with hl = the asset.
Asset_FindRecordWide::
	call Asset_FindWide
	jp Asset_FindRecord.found
ENDC

IF DEF(ENGINE_LEAVES_VECTORS)
	SECTION "engine/core/Copy", ROM0
ELSE
	SECTION "engine/core/Copy", ROM0[COPY_VECTOR]
ENDC
; In:       de = source, hl = destination, b = bytes (0 for 256)
; Out:      de and hl past the bytes, b = 0
; Clobbers: af
Memory_Copy::
	ld a, [de]
	inc de
	ld [hli], a
	dec b
	jr nz, Memory_Copy
	ret

SECTION "engine/core/Fill", ROM0
; Memory_Fill with a = 0.
Memory_Clear::
	xor a
; In:       a = the byte, hl = destination, b = bytes (0 for 256)
; Out:      hl past the bytes, b = 0
; Clobbers: flags
Memory_Fill::
	ld [hli], a
	dec b
	jr nz, Memory_Fill
	ret

SECTION "engine/core/Scale", ROM0
; Out:      a = a * b / 256, rounded down
; Clobbers: c, flags
Math_Scale::
	; The 1 shifted in here comes out of c after the eighth bit of a, and ends the loop.
	scf
	rra
	ld c, a
	ld a, 0
.bit
	jr nc, .halve
	add b
.halve
	rra
	srl c
	jr nz, .bit
	ret

SECTION "engine/core/Digit", ROM0
; Out:      c = a / b, a = the remainder
; Clobbers: flags
Math_Divide::
	ld c, -1
.subtract
	inc c
	sub b
	jr nc, .subtract
	add b
	ret

SECTION "engine/core/random", WRAM0
; Seeded on entering a screen, so that what happens there does not depend on the way to it.
wRandom:: dw

SECTION "engine/core/Random", ROM0
; Out:      a = a random byte
; Clobbers: bc, hl, flags
Math_Random::
	ld hl, wRandom
	ld a, [hli]
	ld h, [hl]
	ld l, a
	; seed * 517 + 1 passes through every value of a word.
	ld b, h
	ld c, l
	add hl, hl
	add hl, hl
	add hl, bc
	; Not `inc hl`, which corrupts OAM on a DMG whenever the number happens to lie in $FE00-$FEFF.
	inc l
	jr nz, .stepped
	inc h
.stepped
	ld a, l
	ld [wRandom], a
	ld a, c
	add a
	add h
	ld [wRandom + 1], a
	ret

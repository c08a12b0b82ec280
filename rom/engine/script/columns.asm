; Cartwright engine 2
; Lists of numbers in the ROM that scripts look things up in: the columns of the game's tables, plural rules, and what a
; name means in each area. The operators get what those in words.asm get, and each has a column's number first.

INCLUDE "cartwright-private.inc"

IF ENGINE_COLUMNS
SECTION "engine/script/ReadColumn", ROM0
; In:       c = a column, hl = an index
; Out:      hl = that entry, or 0 past the column's end
; Clobbers: af, bc
ReadColumn:
	keep_bank
	push de
	ld d, h
	ld e, l
	find_asset ENGINE_COLUMNS
	push hl
	ld b, 0
	REPT 4
		add hl, bc
	ENDR
	ld a, [hli]
	ld c, a
	ld a, [hli]
	ld b, a
	ld a, e
	sub [hl]
	inc hl
	ld l, [hl]
	ld h, l
	ASSERT COLUMN_WORDS_BIT == 7
	res 7, h
	ld a, d
	sbc h
	ld a, l
	pop hl
	jr nc, .past
	add hl, bc
	add hl, de
	add a
	ld a, [hl]
	jr nc, .byte
	add hl, de
	ld a, [hli]
	ld h, [hl]
	jr .done
.past
	xor a
.byte
	ld h, 0
.done
	ld l, a
	pop de
	ret

	word_operator Column
	ld a, [de]
	inc de
	push af
	call Script_Word
	pop af
	ld c, a
	jp ReadColumn

SECTION "engine/script/SearchColumn", ROM0
; Searches a column of pairs: a bound, and the answer for the keys below it that no earlier pair has taken.
; In:       a = the column, hl = the key
; Out:      hl = the answer, or 0 past the last bound
; Clobbers: af, bc
SearchColumn:
	push de
	ld d, h
	ld e, l
	ld c, a
	ld hl, 0
.pair
	push hl
	push bc
	call ReadColumn
	pop bc
	ld a, h
	or l
	jr z, .past
	ld a, e
	sub l
	ld a, d
	sbc h
	pop hl
	inc hl
	jr c, .found
	inc hl
	jr .pair
.past
	pop de
	pop de
	ret
.found
	pop de
	jp ReadColumn

; Gives the plural form for a count. Each language has PLURAL_COUNTS keys.
	word_operator Plural
	ld a, [de]
	inc de
	push af
	call Script_Word
	ld bc, -100
.reduce
	ld a, l
	sub PLURAL_COUNTS
	ld a, h
	sbc 0
	jr c, .reduced
	add hl, bc
	jr .reduce
.reduced
	IF ENGINE_LANGUAGES > 1
		call Text_Language
		ld bc, PLURAL_COUNTS
.language
		sub 1
		jr c, .keyKnown
		add hl, bc
		jr .language
.keyKnown
	ENDC
	pop af
	jp SearchColumn

; Gives what a name means in the area that the hero is in.
	word_operator Here
	ld a, [wArea]
	ld l, a
	ld h, 0
	IF AREA_COUNT > WIDE_AREA
		cp WIDE_AREA
		jr nz, .areaKnown
		ld hl, wWideArea
		ld a, [hli]
		ld h, [hl]
		ld l, a
.areaKnown
	ENDC
	ld a, [de]
	inc de
	jp SearchColumn
ENDC

; Cartwright engine 2
; Drawing an area in which each cell has a record of its own, and loading its tiles as they come near.
;
; The build lets tiles share a slot only if they are never both among the cells that are kept drawn. So a tile can be
; loaded whenever its cell is drawn, over whatever the slot holds.

INCLUDE "cartwright-private.inc"

IF ENGINE_HAS_PAINTED
; By tile number: which of the tiles that share the slot is in it, from 1. It stays 0 for a slot that is not shared.
; A game that needs colour has another page for the second bank of VRAM, whose entries all have SECOND_BANK_BIT set.
IF ENGINE_NEEDS_COLOUR
	DEF wSlotTenants EQU MAP_ADDRESS + MOST_CELLS_WHILE_STREAMING_IN_COLOUR
ELSE
	DEF wSlotTenants EQU MAP_ADDRESS + MOST_CELLS_WHILE_STREAMING
ENDC
ASSERT LOW(wSlotTenants) == 0 && wSlotTenants + $100 * (1 + ENGINE_NEEDS_COLOUR) <= MAP_ADDRESS + MOST_CELLS

; Loads the tile whose slot is in this register and whose place among the slot's tiles is at hl, and moves hl on.
MACRO need_tile
	ld a, [hli]
	push hl
	IF ENGINE_NEEDS_COLOUR
		ASSERT SECOND_BANK_BIT == 7 && HIGH(wSlotTenants) % 2 == 0
		ld h, HIGH(wSlotTenants) / 2
		ld l, a
		rl l
		rl h
	ELSE
		ld h, HIGH(wSlotTenants)
	ENDC
	ld l, \1
	cp [hl]
	call nz, LoadTile
	pop hl
ENDM

SECTION "engine/map/Painted", ROM0
; As Map_DrawCell.
Painted_DrawCell::
	IF ENGINE_HAS_STREAMING
		; The camera may have moved on since this cell was queued. It is queued again when it comes back.
		ldh a, [hCameraX + 1]
		cpl
		add 2
		add b
		cp DRAWN_COLUMNS
		ret nc
		ldh a, [hCameraY + 1]
		cpl
		add 2
		add d
		cp DRAWN_ROWS
		ret nc
	ENDC
	push bc
	push de
	save_bank
	point_to_background
	push hl
	call Map_Cell
	call c, .findNearest

	ASSERT RECORDS_ASSETS == 4 && LOW(MAP_ADDRESS) == 0
	ld a, h
	sub HIGH(MAP_ADDRESS)
	ld b, a
	ld a, l
	and ~(RECORDS_ASSETS - 1)
	ld c, a
	xor l
	add FIRST_RECORDS_ASSET
	call Area_FindAfterMap
	add hl, bc
	IF USE_COLOR || ENGINE_HAS_STREAMING
		ld a, [wAreaForm]
	ENDC
	IF USE_COLOR
		bit FORM_PALETTES_BIT, a
		jr z, .pastPalettes
		add hl, bc
.pastPalettes
	ENDC
	IF ENGINE_HAS_STREAMING
		and 1 << FORM_STREAMS_BIT
		jr z, .found
		add hl, bc
.found
	ENDC
	call .read
	IF ENGINE_HAS_STREAMING
		jr z, .loaded
		need_tile b
		need_tile c
		need_tile e
		need_tile d
.loaded
	ENDC

	IF USE_COLOR
		ldh a, [hIsColour]
		and a
		jr z, .tiles
		ldh [rVBK], a
		push bc
		push de
		ld bc, 0
		ld d, b
		ld e, b
		test_form PALETTES
		call nz, .read
		ld hl, sp + 4
		ld a, [hli]
		ld h, [hl]
		ld l, a
		call Map_DrawCell.write
		pop de
		pop bc
		xor a
		ldh [rVBK], a
.tiles
	ENDC
	pop hl
	call Map_DrawCell.write
	restore_bank
	pop de
	pop bc
	ret

; Only a shake, or a hidden status bar, shows what lies outside the area. That repeats the nearest cell.
.findNearest
	ld hl, hLastColumn
	ld a, b
	call .nearest
	ld b, a
	inc l
	ld a, d
	call .nearest
	ld d, a
	jp Map_Cell

; In:  a = a column or row, at most three outside the area; hl = the last inside it
; Out: a = the nearest inside it
.nearest
	cp [hl]
	ret c
	inc a
	ret z
	ld a, [hl]
	ret

; Reads b, c, e and d from hl, and keeps the flags.
.read
	ld a, [hli]
	ld b, a
	ld a, [hli]
	ld c, a
	ld a, [hli]
	ld e, a
	ld a, [hli]
	ld d, a
	ret
ENDC

IF ENGINE_HAS_STREAMING
SECTION "engine/map/Stream", ROM0
; Clobbers: af, b, hl
Painted_EmptySlots::
	ld hl, wSlotTenants
	ld b, 0
	IF ENGINE_NEEDS_COLOUR
		call Memory_Clear
		ld a, 1 << SECOND_BANK_BIT
		jp Memory_Fill
	ELSE
		jp Memory_Clear
	ENDC

; In:       hl = a slot's entry in wSlotTenants, a = which of its tiles to load
; Clobbers: af, hl
LoadTile:
	push bc
	push de
	ld e, a
	test_frame_is_ending
	jr nc, .hasTime
	ld a, [wMayGiveUp]
	and a
	jr z, .hasTime
	ld [wGaveUp], a
	jr .done
.hasTime
	ld [hl], e
	ld c, l
	IF ENGINE_NEEDS_COLOUR
		ld a, h
		and 1
		ldh [rVBK], a
		ld b, a
		res SECOND_BANK_BIT, e
		ld d, 0
	ELSE
		ld b, 0
		ld d, b
	ENDC
	save_bank
	; The form is followed by a word for each slot: one less than the index of its first tile.
	ld a, FORM_ASSET
	call Area_FindAfterMap
	inc hl
	add hl, bc
	add hl, bc
	ld a, [hli]
	add e
	ld e, a
	ld a, [hl]
	adc d
	ASSERT TILES_IN_A_STREAMED_ASSET == $200
	srl a
	rl d
	add FIRST_STREAMED_ASSET
	ld h, d
	ld l, e
	REPT 4
		add hl, hl
	ENDR
	push hl
	call Area_FindAfterMap
	pop de
	add hl, de
	ld d, h
	ld e, l
	ld a, c
	call Video_TileAddress
	; As Video_CopyTile, but with twice as many bytes for each wait.
.rows
	read_word
	wait_for_video
	ld [hl], c
	inc l
	ld [hl], b
	inc l
	ld a, [de]
	ld [hli], a
	inc de
	ld a, [de]
	ld [hli], a
	ei
	inc de
	ld a, l
	and TILE_BYTES - 1
	jr nz, .rows
	IF ENGINE_NEEDS_COLOUR
		ldh [rVBK], a
	ENDC
	restore_bank
.done
	pop de
	pop bc
	ret
ENDC

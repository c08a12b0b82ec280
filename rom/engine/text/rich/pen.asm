; Cartwright engine 2
; Drawing the glyphs of rich text, a column of pixels at a time. Each tile is used as the text reaches it.

INCLUDE "cartwright-private.inc"

IF ENGINE_HAS_RICH_TEXT
SECTION "engine/text/pen", WRAM0
; The tile being filled: its place in the tile map, its number among the text's, the next column's bit or 0 if it has no
; column yet, and its rows. With tall glyphs, the next tile lies below it.
wPenPlace::  dw
wPenTile::   db
wPenColumn:  db
wPenRows:    ds 8 << ENGINE_HAS_TALL_TEXT
.end
; $FF for the darkest colour, and 0 for the next.
wPenInk::    db

SECTION "engine/text/Pen", ROM0
; In:       a = a page of the font, b = a glyph's place in it, from 1
; Clobbers: all
Pen_DrawGlyph::
	keep_bank c
	IF ENGINE_FONT_PAGES > 1
		find_asset_after ENGINE_FONT
	ELSE
		find_asset ENGINE_FONT
	ENDC
.find
	ld a, [hli]
	dec b
	jr z, .found
	and GLYPH_BYTES_MASK
	rst AddToHL
	jr .find
.found
	; d = the glyph's first byte, whose count runs down
	ld d, a
.column
	ld bc, 0
	ld a, d
	and GLYPH_BYTES_MASK
	jr z, .gap
	dec d
	ld c, [hl]
	inc hl
	IF ENGINE_HAS_TALL_TEXT
		bit GLYPH_TALL_BIT, d
		jr z, .short
		dec d
		ld b, [hl]
		inc hl
		jr .draw
.short
		; In a tall line, it lies in the middle.
		ld a, [wBoxIsTall]
		and a
		jr z, .draw
		swap c
		ld a, c
		and $0F
		ld b, a
		xor c
		ld c, a
.draw
	ENDC
	push de
	push hl
	call DrawColumn
	pop hl
	pop de
	jr .column
.gap
	bit GLYPH_GAP_BIT, d
	ret z
; In: bc = the column's pixels, from the top in bit 0
DrawColumn:
	ld hl, wPenColumn
	ld a, [hl]
	and a
	jr nz, .inTile
	push bc
	push hl
	ASSERT wPenRows == wPenColumn + 1
	ld b, wPenRows.end - wPenColumn
	call Memory_Clear
	pop hl
	pop bc
	ld a, $80
.inTile
	ld e, a
	srl a
	ld [hli], a
	ld d, a
.row
	srl b
	rr c
	jr nc, .next
	ld a, [hl]
	or e
	ld [hl], a
.next
	inc hl
	ld a, b
	or c
	jr nz, .row
	or d
	ret nz
	jr FinishTile

; Shows the tile being filled, if there is one, and moves on to the next.
; Clobbers: all
Pen_EndTile::
	ld a, [wPenColumn]
	and a
	ret z
FinishTile:
	call ShowTile
	ld a, [wPenTile]
	inc a
	add_tall_row
	ld [wPenTile], a
; In:       hl = where the next tile goes
; Clobbers: af
Pen_Move::
	ld a, l
	ld [wPenPlace], a
	ld a, h
	ld [wPenPlace + 1], a
	xor a
	ld [wPenColumn], a
	ret

; Shows the tile being filled, if there is one.
; Clobbers: all
Pen_Show::
	ld a, [wPenColumn]
	and a
	ret z
; Out: hl = the place after the tile
ShowTile:
	ld hl, wPenPlace
	ld a, [hli]
	ld c, [hl]
	inc hl
	ld b, [hl]
	ld h, c
	ld l, a
	IF ENGINE_HAS_TALL_TEXT
		ld a, [wBoxIsTall]
		and a
		jr z, .upper
		push bc
		push hl
		call Box_NextRow
		inc b
		ld de, wPenRows + 8
		call .half
		pop hl
		pop bc
.upper
	ENDC
	ld de, wPenRows
; In: b = the tile, de = its rows, hl = its place
.half
	push hl
	ld a, b
	call Pen_FindTile
	push bc
.row
	ld a, [de]
	inc de
	ld c, a
	ld a, [wPenInk]
	and c
	ld b, a
	call Video_WritePair
	ld a, l
	and TILE_BYTES - 1
	jr nz, .row
	pop af
	pop hl
	jp Box_Put

; In:       a = a tile's number among the text's
; Out:      b = its number in a tile map, hl = its pixels
; Clobbers: af
Pen_FindTile::
	add TEXT_FIRST_TILE
	IF ENGINE_BORROWS_TILES
		cp TILE_BLANK
		call nc, BorrowTiles
	ENDC
	ld b, a
	jp Video_TileAddress

IF ENGINE_BORROWS_TILES
DEF BORROWED_PIXELS EQU VIDEO_TILES + TILE_DIGITS * TILE_BYTES
; They wait in rows of the window's map that never show. A picture keeps its own tiles there, and has no need of these.
DEF BORROWED_COPY   EQU VIDEO_WINDOW + LCD_HEIGHT / 8 * VIDEO_ROW

SECTION "engine/text/borrowing", WRAM0
wHasBorrowed: db

SECTION "engine/text/Borrow", ROM0
; In:  a = a tile past the text's own
; Out: a = the tile that stands in for it
BorrowTiles:
	add TILE_DIGITS - TILE_BLANK
	ld b, a
	test_picture ld a, b
	IF ENGINE_HAS_PICTURES
		ret nz
	ENDC
	ld hl, wHasBorrowed
	bit 0, [hl]
	ret nz
	inc [hl]
	push af
	push bc
	push de
	call Frame_Loading
	IF ENGINE_HAS_TOP_BOX
		ldh a, [hTopBoxHeight]
		and a
		call nz, Status_Clear
	ENDC
	ld de, BORROWED_PIXELS
	ld hl, BORROWED_COPY
	call CopyBorrowed
	pop de
	pop bc
	pop af
	ret

; Clobbers: all
Pen_ReturnTiles::
	ld hl, wHasBorrowed
	srl [hl]
	ret nc
	call Frame_Loading
	ld de, BORROWED_COPY
	ld hl, BORROWED_PIXELS
CopyBorrowed:
	ld c, BORROWED_TILES
.tile
	call Video_CopyTile
	dec c
	jr nz, .tile
	ret
ENDC
ENDC

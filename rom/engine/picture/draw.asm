; Cartwright engine 2
; Putting a full-screen picture in video memory, and the area back. The screen must be black meanwhile.
;
; Each of the picture's 360 squares has a tile of its own. In reading order they take:
;
;   tiles 0 to 159     for the top 8 rows, which are drawn with the tiles that sprites otherwise use
;   tiles 240 to 383   leaving the frame of the text box alone
;   the text's tiles   for the last 56 squares, which any text box hides

INCLUDE "cartwright-private.inc"

IF ENGINE_HAS_PICTURES
DEF SQUARE_COLUMNS EQU LCD_WIDTH / 8
DEF SQUARE_ROWS    EQU LCD_HEIGHT / 8
DEF SQUARE_COUNT   EQU SQUARE_COLUMNS * SQUARE_ROWS
DEF TILES_IN_PART  EQU SQUARE_COUNT / ENGINE_PICTURE_PARTS
ASSERT TILES_IN_PART * TILE_BYTES <= MOST_CELLS

DEF LAST_TILE_END  EQU TERRAIN_FIRST_TILE + TERRAIN_TILE_COUNT
DEF LOWER_TILES    EQU LAST_TILE_END - (SQUARE_COUNT - TEXT_FIRST_TILE - TEXT_TILE_COUNT)
DEF TEXT_PIXELS    EQU VIDEO_TILES + TEXT_FIRST_TILE * TILE_BYTES
ASSERT LOWER_TILES > TILE_CURSOR
ASSERT TEXT_TILE_COUNT <= 3 * SQUARE_COLUMNS, "the smallest box must hide every square that text takes"
; The row in which the screen changes from one way of numbering tiles to the other must look the same in both.
ASSERT ENGINE_PICTURE_SPLIT / 8 * SQUARE_COLUMNS >= $80
ASSERT (ENGINE_PICTURE_SPLIT / 8 + 1) * SQUARE_COLUMNS == TEXT_FIRST_TILE

; Both tile maps have rows that never show, and those hold a copy of the squares that text overwrites.
DEF UNSEEN_ROWS    EQU SQUARE_ROWS * VIDEO_ROW
DEF TILES_IN_A_MAP EQU TEXT_TILE_COUNT / 2
ASSERT UNSEEN_ROWS + TILES_IN_A_MAP * TILE_BYTES <= VIDEO_WINDOW - VIDEO_BACKGROUND

SECTION "engine/picture/Draw", ROM0
; Draws hPicture. It may leave any bank mapped.
; Clobbers: all
Picture_Draw::
	call BorrowMemory
	xor a
	ld bc, 0
.part
	push af
	push bc
	call FindPart
	ld de, wMap
	IF DEF(PACK_IS_WIDE)
		call Asset_UnpackWide
	ELSE
		ld a, l
		call Asset_Unpack
	ENDC
	pop bc
	ld de, wMap
.tile
	push bc
	ld hl, VIDEO_TILES / TILE_BYTES
	add hl, bc
	REPT 4
		add hl, hl
	ENDR
	call Video_CopyTile
	pop bc
	call NextTile
	ld hl, -(wMap + TILES_IN_PART * TILE_BYTES)
	add hl, de
	jr nc, .tile
	pop af
	inc a
	cp ENGINE_PICTURE_PARTS
	jr nz, .part
	call ReturnMemory

	ld de, TEXT_PIXELS
	ld hl, VIDEO_BACKGROUND + UNSEEN_ROWS
	call CopyHalfOfText
	ld hl, VIDEO_WINDOW + UNSEEN_ROWS
	call CopyHalfOfText

	ld hl, VIDEO_BACKGROUND
	ld bc, 0
.square
	ld a, c
	rst Video_Write
	call NextTile
	call NextSquare
	jr c, .square
	IF USE_COLOR
		ldh a, [hIsColour]
		and a
		ret z
		ldh [rVBK], a
		call Picture_FindColours
		ld de, INTERFACE_PALETTE * 8
		add hl, de
		ld d, h
		ld e, l
		ld hl, VIDEO_BACKGROUND
.run
		ld a, [de]
		inc de
		ld b, a
.attribute
		ld a, b
		and LOOK_PALETTE
		rst Video_Write
		call NextSquare
		jr nc, .coloured
		ld a, b
		sub ENGINE_PICTURE_RUN_STEP
		ld b, a
		jr nc, .attribute
		jr .run
.coloured
		xor a
		ldh [rVBK], a
	ENDC
	ret

; In, Out:  bc = the tile of a square, and then that of the next
; Clobbers: af
NextTile:
	inc bc
	ld a, c
	bit 0, b
	jr nz, .high
	cp TEXT_FIRST_TILE
	ret nz
	ld c, LOWER_TILES
	ret
.high
	cp LOW(LAST_TILE_END)
	ret nz
	ld bc, TEXT_FIRST_TILE
	ret

; In, Out:  hl = a square's place in the background, and then that of the next; c if there is one
; Clobbers: a
NextSquare:
	inc l
	ld a, l
	and VIDEO_ROW - 1
	cp SQUARE_COLUMNS
	ret c
	ld a, VIDEO_ROW - SQUARE_COLUMNS
	rst AddToHL
	ld a, l
	sub LOW(VIDEO_BACKGROUND + UNSEEN_ROWS)
	ld a, h
	sbc HIGH(VIDEO_BACKGROUND + UNSEEN_ROWS)
	ret

; In:       a = one of the assets of hPicture, from 0
; Out:      hl = its id
; Clobbers: af, bc
FindPart:
	ld hl, ENGINE_PICTURE_ASSETS - (ENGINE_PICTURE_PARTS + USE_COLOR)
	rst AddToHL
	ldh a, [hPicture]
	ld c, a
	ld b, 0
	REPT ENGINE_PICTURE_PARTS + USE_COLOR
		add hl, bc
	ENDR
	ret

IF USE_COLOR
; Out:      hl = the palettes of hPicture, and after them its runs of attributes. Their bank is mapped.
; Clobbers: af, bc
Picture_FindColours::
	ld a, ENGINE_PICTURE_PARTS
	call FindPart
	IF DEF(PACK_IS_WIDE)
		jp Asset_FindWide
	ELSE
		ld a, l
		jp Asset_Find
	ENDC
ENDC

; Draws the area again, with its cells as they are now. It may leave any bank mapped.
; Clobbers: all
Picture_Erase::
	call Picture_GiveWay
	IF ENGINE_HAS_STREAMING
		test_form STREAMS
		call nz, Painted_EmptySlots
	ENDC
	IF ENGINE_HAS_PARALLAX && ENGINE_HAS_PANS
		; The camera may have jumped.
		call_outside Parallax_Begin
	ENDC
	call Map_DrawScreen
	jp Status_Draw

; Replaces the picture's tiles with those of wArea. The map stays, so that `retry` keeps its changed cells.
; Clobbers: all
Picture_GiveWay::
	xor a
	ldh [hPicture], a
	call BorrowMemory
	call Area_ReloadTiles
	jr ReturnMemory

; Unpacking tiles overwrites the map and two pages of scratch space, and the game needs both to carry on. So the map
; waits in the tile maps, which are drawn again afterwards.
BorrowMemory:
	call MeasureMap
	ld de, wMap
	ld hl, VIDEO_BACKGROUND
	call CopyTiles
; Exchanges those two pages with the first halves of the last four.
SwapScratch:
	ASSERT HIGH(SCRATCH_END) - FIRST_ACTOR == 4
	ld hl, wScratch
	ld de, FIRST_ACTOR << 8
.byte
	ld a, [de]
	ld b, [hl]
	ld [hli], a
	ld a, b
	ld [de], a
	inc e
	bit 7, e
	jr z, .byte
	ld e, 0
	inc d
	ld a, d
	cp HIGH(SCRATCH_END)
	jr nz, .byte
	ret

ReturnMemory:
	call SwapScratch
	call MeasureMap
	ld de, VIDEO_BACKGROUND
	ld hl, wMap
	jr CopyTiles

; Out: c = the pages that the area's map reaches into, counted in tiles
MeasureMap:
	ASSERT MOST_CELLS <= VIDEO_END - VIDEO_BACKGROUND
	IF ENGINE_HAS_ROM_MAPS
		ld c, 1
		test_form MAP_IN_ROM
		ret nz
	ENDC
	ldh a, [hLastColumn]
	ld b, a
	ldh a, [hLastRow]
	ld d, a
	call Map_Cell
	ld a, h
	sub HIGH(wMap) - 1
	swap a
	ld c, a
	ret

CopyHalfOfText:
	ld c, TILES_IN_A_MAP
; In: de = the source, hl = the destination, c = how many tiles
CopyTiles:
	call Video_CopyTile
	dec c
	jr nz, CopyTiles
	ret

SECTION "engine/picture/Uncover", ROM0
; Puts back the squares that text has overwritten, behind an emptied box.
; Clobbers: all
Picture_Uncover::
	call Frame_Loading
	call Box_Clear.atOnce
	ld hl, TEXT_PIXELS
	ld de, VIDEO_BACKGROUND + UNSEEN_ROWS
	call CopyHalfOfText
	ld de, VIDEO_WINDOW + UNSEEN_ROWS
	jp CopyHalfOfText
ENDC

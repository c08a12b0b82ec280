; The pause screen's chart of the area: four pixels a cell, in the window under the status bar.

INCLUDE "engine.inc"

; A chart tile shows 2x2 cells. Its number has a bit for each that is solid, and one more if the rest are wet or deadly.
DEF CHART_WET_BIT EQU 4
DEF CHART_TILES   EQU 2 << CHART_WET_BIT
DEF CHART_COLUMNS EQU 4 * SCREEN_COLUMNS
DEF CHART_ROWS    EQU 4 * SCREEN_ROWS
DEF CHART_CORNER  EQU VIDEO_WINDOW + 2 * VIDEO_ROW
DEF TILE_FLAME    EQU TILE_ICONS + 5
DEF TILE_DOOR     EQU TILE_ICONS + 15
DEF TILE_BOSS     EQU TILE_ICONS + 16
; No four cells are both all solid and wet, which leaves that tile for screens that the hero has not seen.
DEF CHART_FOG     EQU CHART_TILES - 1
DEF ALL_SOLID     EQU (1 << CHART_WET_BIT) - 1
ASSERT CHART_TILES <= TEXT_TILE_COUNT, "the chart borrows the tiles of the text box"

; A set bit hides a screen. A save from before the game kept these has none set, so its chart shows every screen.
DEF wUnseen      EQUS "wCounters + COUNTER_UNSEEN_CANOPY_UPPER"
DEF UNSEEN_BYTES EQU 2 * AREA_COUNT
ASSERT COUNTER_UNSEEN_WOOD_LOWER == COUNTER_UNSEEN_CANOPY_UPPER + UNSEEN_BYTES - 1, \
	"chart.script needs two counters for each area, numbered in a row"

SECTION "game/chart/Seen", ROM0
; Clobbers: all
Chart_HideAll::
	ld hl, wUnseen
	ld b, UNSEEN_BYTES
	ld a, $FF
	jp Memory_Fill

; Adds the hero's screen to the chart.
; Clobbers: all
Chart_Reveal::
	ld a, [wHeroColumn]
	ld b, a
	ld a, [wHeroRow]
	ld d, a
	call TestUnseen
	xor [hl]
	ld [hl], a
	ret

; In:       b and d = a column and a row of the area
; Out:      hl = the byte for that screen; a = its bit and nz if the screen is unseen, or else 0 and z
; Clobbers: flags
TestUnseen:
	ASSERT SCREEN_ROWS == 8
	ld a, d
	add a
	add a
	add a
	add a
	ld h, a
	ld a, [wArea]
	adc a
	add LOW(wUnseen)
	ASSERT HIGH(wUnseen) == HIGH(wUnseen + UNSEEN_BYTES - 1)
	ld l, a
	bit 7, h
	ld h, %0000_0001
	jr z, .inRow
	swap h
.inRow
	ld a, b
.across
	sub SCREEN_COLUMNS
	jr c, .found
	rlc h
	jr .across
.found
	ld a, h
	ld h, HIGH(wUnseen)
	and [hl]
	ret

SECTION "game/chart/Show", ROM0
; Shows the chart until a button is pressed. An area of up to 4x4 screens fits whole.
; Clobbers: all
Chart_Show::
	call Frame_Loading
	ld a, TEXT_FIRST_TILE
	call Video_TileAddress
	ld d, 0
.tile
	ld e, d
	call DrawHalfTile
	call DrawHalfTile
	inc d
	ld a, d
	cp CHART_FOG
	jr nz, .tile
	ld bc, %1010_1010 << 8 | %1010_1010
.fog
	call Video_WritePair
	rlc b
	ld c, b
	ld a, l
	and TILE_BYTES - 1
	jr nz, .fog

	ld hl, CHART_CORNER
	ldh a, [hArea + AREA_HEIGHT]
	srl a
	sub CHART_ROWS / 2
	ld d, a
.row
	ldh a, [hArea + AREA_WIDTH]
	srl a
	sub CHART_COLUMNS / 2
	ld b, a
.column
	push hl
	call ChooseTile
	pop hl
	rst Video_Write
	inc hl
	inc b
	inc b
	ld a, l
	and VIDEO_ROW - 1
	cp CHART_COLUMNS / 2
	jr nz, .column
	ld a, VIDEO_ROW - CHART_COLUMNS / 2
	rst AddToHL
	inc d
	inc d
	; The chart is 512 bytes of the tile map long.
	ld a, h
	cp HIGH(CHART_CORNER + CHART_ROWS / 2 * VIDEO_ROW)
	jr nz, .row
	ld a, l
	cp LOW(CHART_CORNER)
	jr nz, .row

	call MarkObjects
	ld a, [wHeroColumn]
	ld b, a
	ld a, [wHeroRow]
	ld c, TILE_FLAME
	call Mark
	xor a
	ldh [hWindowY], a
.wait
	call Frame_Next
	and a
	jr z, .wait
	jp Box_Close

; Marks the doors of the screens that the hero has seen, and the shutter of a boss's room.
; Clobbers: all
MarkObjects:
	; An area's objects follow its description and its tile sets.
	ld a, [wArea]
	call Area_Find
	ld a, AREA_SIZE
	rst AddToHL
	ld a, [hli]
	rst AddToHL
	ld a, [hli]
	ld e, a
.object
	ld a, [hli]
	ld b, a
	ld a, [hli]
	ld d, a
	ld a, [hli]
	; The top bits of the kind and the row say whether a flag and a script follow.
	add a
	jr nc, .pastFlag
	inc hl
.pastFlag
	bit 7, d
	jr z, .pastScript
	inc hl
	inc hl
	res 7, d
.pastScript
	push hl
	ld c, TILE_BOSS
	cp 2 * KIND_ID_SHUTTER
	jr z, .chosen
	ld c, TILE_DOOR
	cp 2 * KIND_ID_DOOR
	call z, TestUnseen
.chosen
	ld a, d
	call z, Mark
	pop hl
	dec e
	jr nz, .object
	ret

; In:       b and a = a column and a row, c = the tile to show there
; Clobbers: af, hl
Mark:
	ld l, a
	ldh a, [hArea + AREA_HEIGHT]
	call .fromCentre
	add CHART_ROWS / 2
	and ~1
	ld l, a
	ld h, 0
	ASSERT VIDEO_ROW == 2 << 4
	REPT 4
		add hl, hl
	ENDR
	push hl
	ld l, b
	ldh a, [hArea + AREA_WIDTH]
	call .fromCentre
	add CHART_COLUMNS / 2
	srl a
	pop hl
	add LOW(CHART_CORNER)
	rst AddToHL
	ld a, h
	add HIGH(CHART_CORNER)
	ld h, a
	ld a, c
	rst Video_Write
	ret
; Out: a = l - a / 2
.fromCentre
	srl a
	negate
	add l
	ret

; In:       hl = four rows of a tile, d = its number, e = two bits for their solid cells, the left one lowest
; Out:      hl past the rows, e shifted past the bits
; Clobbers: af, bc
DrawHalfTile:
	srl e
	sbc a
	and $F0
	srl e
	jr nc, .solidsKnown
	or $0F
.solidsKnown
	ld b, a
	ld c, a
	bit CHART_WET_BIT, d
	jr z, .write
	ld b, $FF
.write
	call .twoRows
.twoRows
	call Video_WritePair
	jp Video_WritePair

; In:       b and d = the top left of four cells
; Out:      a = the tile that shows them
; Clobbers: c, e, hl, flags
ChooseTile:
	ld c, 0
	ld e, c
	inc d
	call .pair
	dec d
	call .pair
	ld a, c
	cp ALL_SOLID
	ld a, TERRAIN_OUTSIDE
	jr z, .test
	ld a, TERRAIN_WATER | TERRAIN_HAZARD | TERRAIN_PIT
.test
	and e
	jr z, .numbered
	set CHART_WET_BIT, c
.numbered
	ld a, c
	add TEXT_FIRST_TILE
	ret

.pair
	inc b
	call .cell
	dec b
; Shifts a bit into c, set if the cell is solid. Otherwise adds its terrain to e.
; An unseen cell counts as solid, and adds TERRAIN_OUTSIDE.
.cell
	sla c
	call Map_Terrain
	push af
	and TERRAIN_OUTSIDE
	jr nz, .known
	call TestUnseen
	jr z, .known
	pop af
	inc c
	ld a, TERRAIN_OUTSIDE
	jr .add
.known
	pop af
	ld l, a
	and TERRAIN_SOLID | TERRAIN_OUTSIDE
	ld a, l
	jr z, .add
	inc c
	ret
.add
	or e
	ld e, a
	ret

; Cartwright engine 2
; The area's cells: what is there, and drawing it.

INCLUDE "cartwright-private.inc"

DEF METATILE_PAGE EQU HIGH(SCRATCH_END)

SECTION "engine/map/cells", WRAM0[MAP_ADDRESS]
wMap:: ds MOST_CELLS
ASSERT wScratch == SCRATCH_ADDRESS && wScratch.end == SCRATCH_END

; One page for each property, so that with l as the metatile, `inc h` gives the next.
MACRO metatile_column
	SECTION "engine/map/metatiles/\2", WRAM0[(METATILE_PAGE + \1) << 8]
	wMetatile\2:: ds MOST_METATILES
ENDM
	metatile_column 0, TopLeft
	metatile_column 1, TopRight
	metatile_column 2, BottomLeft
	metatile_column 3, BottomRight
	metatile_column 4, Terrain
	metatile_column 5, Look
	metatile_column 6, Change

; Loads a register with the metatile of the cell that Map_Cell has found. It may clobber af and hl.
MACRO read_cell
	IF ENGINE_HAS_ROM_MAPS
		test_form MAP_IN_ROM
		ld a, [hl]
		call nz, Map_ReadFromRom
		ld \1, a
	ELSE
		ld \1, [hl]
	ENDC
ENDM

; Returns the terrain in a. A one-way wall is solid to what enters by one of its sides, and to all else is nothing.
MACRO return_terrain
	IF ENGINE_HAS_ONE_WAY_WALLS
		jr OneWay
	ELSE
		ret
	ENDC
ENDM

IF ENGINE_HAS_ONE_WAY_WALLS
SECTION "engine/map/one way", WRAM0
; One of SIDE_* while an actor looks at the squares that it is about to enter, and otherwise 0.
wEnteredSide:: db
ENDC

SECTION "engine/map/Cell", ROM0
; In:       b and d = a column and a row
; Out:      hl = that cell in wMap, or c set if it is outside the area
; Clobbers: af
Map_Cell::
	ldh a, [hLastRow]
	cp d
	ret c
	ldh a, [hLastColumn]
	cp b
	ret c
	; The rows' low bytes fill the first half of the page, and their high bytes the second.
	ld h, HIGH(wRowAddresses)
	ld l, d
	ld a, [hl]
	set 7, l
	ld h, [hl]
	add b
	ld l, a
	ret nc
	inc h
	and a
	ret

; In:       bc and de = a position
; Out:      a = the terrain there
; Clobbers: hl, flags
Map_Terrain::
	call Map_Cell
	ld a, TERRAIN_OUTSIDE
	ret c
	read_cell l
	ld h, HIGH(wMetatileLook)
	ld a, [hl]
	dec h
	and LOOK_OPEN_QUARTERS | ENGINE_HAS_PAINTED << LOOK_MIXED_BIT
	jr nz, .byQuarter
	ld a, [hl]
	return_terrain
.byQuarter
	IF ENGINE_HAS_PAINTED
		bit LOOK_MIXED_BIT, a
		jr z, .oneTerrain
		ld a, e
		add a
		ld a, 0
		rla
		ld h, c
		rl h
		rla
		add HIGH(wMetatileTopLeft)
		ld h, a
		ld a, [hl]
		return_terrain
.oneTerrain
	ENDC
	bit 7, e
	jr z, .rowChosen
	rrca
	rrca
.rowChosen
	bit 7, c
	jr z, .columnChosen
	rrca
.columnChosen
	and %1000
	ld a, [hl]
	IF ENGINE_HAS_ONE_WAY_WALLS
		jr z, OneWay
	ELSE
		ret z
	ENDC
	xor a
	ret

IF ENGINE_HAS_ONE_WAY_WALLS
OneWay:
	ASSERT TERRAIN_OUTSIDE == 1 << 7
	bit 7, a
	ret z
	IF ENGINE_HAS_SURFACES
		cp FIRST_SURFACE
		jr nc, .surface
	ENDC
.wall
	ld h, a
	ld a, [wEnteredSide]
	and h
	ret z
	ld a, TERRAIN_SOLID
	ret
	IF ENGINE_HAS_SURFACES
.surface
		IF ENGINE_HAS_SLOPES
			sub FIRST_SLOPE
			jr nc, .slope
		ENDC
		and TERRAIN_SOLID
		ret
	ENDC
	IF ENGINE_HAS_SLOPES
.slope
		ld h, c
		ld l, e
		sla h
		adc 0
		sla l
		jr nc, .squareKnown
		add 2
.squareKnown
		ld hl, .squares
		rst AddToHL
		ld a, [hl]
		bit 7, a
		ret z
		jr .wall
; The four squares of each slope. Those that its surface crosses are open, but for the side under its high end.
.squares
		DEF FROM_LEFT  EQU TERRAIN_OUTSIDE | SIDE_LEFT
		DEF FROM_RIGHT EQU TERRAIN_OUTSIDE | SIDE_RIGHT
		db 0, FROM_RIGHT, 0, TERRAIN_SOLID
		db FROM_LEFT, 0, TERRAIN_SOLID, 0
		db 0, 0, 0, FROM_RIGHT
		db 0, 0, FROM_LEFT, 0
		db 0, FROM_RIGHT, TERRAIN_SOLID, TERRAIN_SOLID
		db FROM_LEFT, 0, TERRAIN_SOLID, TERRAIN_SOLID
	ENDC
ENDC

SECTION "engine/map/Draw", ROM0
; Turns a cell into the metatile that it becomes.
; In:       b and d = its column and row
; Clobbers: af, bc, de, hl
Map_Change::
	IF ENGINE_HAS_ROM_MAPS
		test_form MAP_IN_ROM
		ret nz
	ENDC
	call Map_Cell
	ret c
	push hl
	ld l, [hl]
	ld h, HIGH(wMetatileChange)
	ld a, [hl]
	xor l
	pop hl
	ld [hl], a
	; The background holds only 16 cells each way, so a cell far from the screen would land on one that shows.
	ldh a, [hIsSettling]
	and a
	ret nz
	ldh a, [hReachLeft]
	add b
	cp REACH_COLUMNS
	ret nc
	ldh a, [hReachTop]
	add d
	cp REACH_ROWS
	ret nc
; In:       b and d = a column and a row
; Clobbers: af, hl
Map_DrawCell::
	test_picture ret nz
	IF ENGINE_HAS_PARALLAX
		push bc
		call_movement_and_return Parallax_FindColumn
		call .inItsColumn
		pop bc
		ret
.inItsColumn
	ENDC
	IF ENGINE_HAS_PAINTED
		test_form PAINTED
		jp nz, Painted_DrawCell
	ENDC
	push bc
	push de
	call Map_Cell
	ld c, 0
	jr c, .metatileKnown
	read_cell c
.metatileKnown
	point_to_background
	push hl
	ld l, c
	ld h, HIGH(wMetatileTopLeft)
	ld b, [hl]
	inc h
	ld c, [hl]
	inc h
	ld e, [hl]
	inc h
	ld d, [hl]
	IF USE_COLOR
		ldh a, [hIsColour]
		and a
		jr z, .tiles
		ldh [rVBK], a
		IF ENGINE_HAS_ATTRIBUTES
			push bc
			push de
			call Attributes_Read
			ld hl, sp + 4
			ld a, [hli]
			ld h, [hl]
			ld l, a
		ELSE
			ld h, HIGH(wMetatileLook)
			ld a, [hl]
			pop hl
			push hl
			push bc
			push de
			and LOOK_PALETTE
			ld b, a
			ld c, a
			ld d, a
			ld e, a
		ENDC
		call .write
		pop de
		pop bc
		xor a
		ldh [rVBK], a
.tiles
	ENDC
	pop hl
	call .write
	pop de
	pop bc
	ret

; Writes b, c, e and d to the cell at hl, all in one horizontal blank.
.write::
	wait_for_video
	ld [hl], b
	inc l
	ld [hl], c
	ASSERT VIDEO_ROW == 1 << 5
	set 5, l
	ld [hl], d
	dec l
	ld [hl], e
	reti

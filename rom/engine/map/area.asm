; Cartwright engine 2
; Loading an area: whatever of its tiles, metatiles and map is not there already.

INCLUDE "cartwright-private.inc"

DEF TILE_PAIRS EQU (TERRAIN_FIRST_TILE + TERRAIN_TILE_COUNT) / 2

SECTION "engine/map/area", HRAM
hArea::       ds AREA_SIZE
hLastColumn:: db
hLastRow::    db

; These hold asset ids plus one, so that zero means nothing.
SECTION "engine/map/tile sets", WRAM0, ALIGN[8]
wLoadedTiles: ds TILE_PAIRS

SECTION "engine/map/loaded", WRAM0
wLoadedMetatiles: db
wLoadedMap:       db

SECTION "engine/map/FindArea", ROM0
; In:       a = an area's id
; Out:      hl = its description, or c set if there is no such area
; Clobbers: af, b
Area_Find::
	cp AREA_COUNT
	ccf
	ret c
	ld b, a
	ld a, ASSET_AREAS
	rst Find
	ld a, b
	rst AddToHL
	ld a, [hl]
	cp NO_AREA
	scf
	ret z
	rst Find
	and a
	ret

SECTION "engine/map/Area", ROM0
; Makes the next Area_Load unpack everything.
; Clobbers: af, b, hl
Area_ForgetAll::
	ld hl, wLoadedTiles
	ld b, TILE_PAIRS
	call Memory_Clear
	ld [wLoadedMetatiles], a
; Makes the next Area_Load unpack the map, which undoes its changes.
; Clobbers: af
Area_ForgetMap::
	xor a
	ld [wLoadedMap], a
	ret

; Loads wArea. Afterwards the last four actors are garbage.
; Clobbers: all
Area_Load::
	call Frame_Loading
	ld a, [wArea]
	call Area_Find
	ld d, h
	ld e, l
	ld hl, hArea
	ld b, AREA_SIZE
	copy_memory
	ASSERT hLastColumn == hArea + AREA_SIZE
	ldh a, [hArea + AREA_WIDTH]
	dec a
	ld [hli], a
	ldh a, [hArea + AREA_HEIGHT]
	dec a
	ld [hl], a
	IF USE_SIDEVIEW
		ldh a, [hArea + AREA_FLAGS]
		and 1 << AREA_SIDE_VIEW_BIT
		ld [wSideView], a
	ENDC
	IF USE_ANIMATED_TILES
		xor a
		ld [wAnimationTick], a
		ld [wAnimationFramesLeft], a
	ENDC
	IF USE_SOUND
		ldh a, [hArea + AREA_SONG]
		cp KEEP_SONG
		call nz, Sound_PlaySong
	ENDC

	; Every area has at least one tile set.
	ld a, [de]
	inc de
	ld c, a
.tileSet
	ld a, [de]
	inc de
	push bc
	push de
	call LoadTileSet
	pop de
	pop bc
	dec c
	jr nz, .tileSet
	ld hl, wObjectList
	ld [hl], e
	inc hl
	ld [hl], d

	ldh a, [hArea + AREA_METATILES]
	ld hl, wLoadedMetatiles
	call IsLoaded
	call nz, LoadMetatiles
	ldh a, [hArea + AREA_MAP]
	ld hl, wLoadedMap
	call IsLoaded
	ld de, wMap
	call nz, Asset_Unpack

	ld hl, wMap
	ld de, wRowAddresses
.row
	ld a, l
	ld [de], a
	set 7, e
	ld a, h
	ld [de], a
	res 7, e
	ldh a, [hArea + AREA_WIDTH]
	rst AddToHL
	inc e
	ldh a, [hArea + AREA_HEIGHT]
	cp e
	jr nz, .row
	ldh a, [hArea + AREA_FILTER]
	jp Palette_SetFilter

; In:       a = an asset, hl = where the loaded one is noted; it is noted as loaded
; Out:      z if it already was
; Clobbers: b
IsLoaded:
	ld b, a
	inc a
	cp [hl]
	ld [hl], a
	ld a, b
	ret

; Unpacks to where the map belongs, which is the only buffer large enough.
; In:       a = an asset
; Out:      de = wMap
UnpackOverMap:
	ld de, wMap
	push de
	call Asset_Unpack
	pop de
	jp Area_ForgetMap

; In: a = a tile set's number
LoadTileSet:
	ld b, a
	ld c, TILE_SET_SIZE
	ld a, ASSET_TILE_SETS
	call Asset_FindRecord
	ld a, [hli]
	ld b, a
	ld a, [hli]
	ld c, [hl]
	ld l, a
	ld h, HIGH(wLoadedTiles)
	push bc
	push hl
	; d stays zero unless something is unpacked.
	ld de, 0
.pair
	ld a, b
	call IsLoaded
	jr z, .present
	inc e
.present
	inc l
	dec c
	jr nz, .pair
	inc e
	dec e
	call nz, UnpackOverMap
	pop hl
	pop bc
	ld a, d
	and a
	ret z
	ld h, HIGH(VIDEO_TILES / (2 * TILE_BYTES))
	REPT 5
		add hl, hl
	ENDR
.copyPair
	call Video_CopyTile
	call Video_CopyTile
	dec c
	jr nz, .copyPair
	ret

; In: a = the asset
LoadMetatiles:
	call UnpackOverMap
	ld a, [de]
	inc de
	ld c, a
	ld l, 0
.metatile
	ld h, HIGH(wMetatileTopLeft)
.tile
	ld a, [de]
	inc de
	ld [hl], a
	inc h
	ld a, h
	cp HIGH(wMetatileTerrain)
	jr nz, .tile
	inc l
	ld a, l
	cp c
	jr nz, .metatile
.property
	ld l, 0
	ld b, c
	copy_memory
	inc h
	ld a, h
	cp HIGH(wMetatileChange) + 1
	jr nz, .property
	ret

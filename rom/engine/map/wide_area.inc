; Cartwright engine 2
; Areas whose descriptions name each asset with a word. Included by area.asm. docs/engine-data.md has the layout.

; A tile set is its asset, its first pair of tiles and its number of pairs.
DEF WIDE_TILE_SET_SIZE EQU 4
; An area with more sets than this has the rest unpacked again whenever it is entered.
DEF MOST_NOTED_SETS    EQU 48

SECTION "engine/map/wide area", WRAM0
wWideArea::     dw
; The assets of the area that is being loaded.
wAreaMap::      dw
wAreaMetatiles: dw
wAreaPalettes:: dw
.end

; Asset 0 is never one of these, so it stands for nothing.
SECTION "engine/map/loaded", WRAM0
wLoadedMap:       dw
wLoadedMetatiles: dw
; Those of the area that was loaded last. There are too many sets to note one for each pair of tiles in a byte.
wLoadedSetCount:  db
wLoadedSets:      ds 2 * MOST_NOTED_SETS

SECTION "engine/map/FindArea", ROM0
; In:       a = an area's id, or WIDE_AREA for the one in wWideArea
; Out:      hl = its description, whose bank is mapped, or c set if there is no such area
; Clobbers: af
Area_Find::
	push bc
	call WidenArea
	call Area_FindWide
	pop bc
	ret

; The same, with bc = the id, which it clobbers too.
Area_FindWide::
	call FindAsset
	ret c
	ld a, [hli]
	ld b, [hl]
	ld c, a
	dec hl
	add hl, bc
	ret

; Out:      hl = the column and the row of the entrance of wArea
; Clobbers: af
Area_FindEntrance::
	push bc
	ld a, [wArea]
	call WidenArea
	call FindEntry
	inc hl
	inc hl
	pop bc
	ret

; In:  a = an area's id, or WIDE_AREA
; Out: bc = its id
WidenArea:
	ld c, a
	ld b, 0
	cp WIDE_AREA
	ret nz
	ld hl, wWideArea
	ld a, [hli]
	ld b, [hl]
	ld c, a
	ret

; In:  bc = an area's id
; Out: hl = the asset that holds its description, or c set if there is none
FindAsset:
	ld hl, -AREA_COUNT
	add hl, bc
	ret c
	call FindEntry
	ld a, [hli]
	ld h, [hl]
	ld l, a
	or h
	scf
	ret z
	call Asset_FindWide
	and a
	ret

; In:  bc = an area's id
; Out: hl = its entry in ASSET_AREAS
FindEntry:
	ld a, ASSET_AREAS
	rst Find
	REPT 4
		add hl, bc
	ENDR
	ret

IF HAS_AREA_FORMS
SECTION "engine/map/FindAfterMap", ROM0
; In:       a = how many places an asset comes after the area's map
; Out:      hl = that asset, whose bank is mapped
; Clobbers: af
Area_FindAfterMap::
	ld hl, wAreaMap
	add [hl]
	inc hl
	ld h, [hl]
	ld l, a
	jr nc, .added
	inc h
.added
	jp Asset_FindWide
ENDC

SECTION "engine/map/Forget", ROM0
; Makes the next Area_Load unpack everything.
; Clobbers: af
Area_ForgetAll::
	xor a
	ld [wLoadedSetCount], a
	ld [wLoadedMetatiles], a
	ld [wLoadedMetatiles + 1], a
; Makes the next Area_Load unpack the map, which undoes its changes.
; Clobbers: af
Area_ForgetMap::
	xor a
	ld [wLoadedMap], a
	ld [wLoadedMap + 1], a
	ret

MACRO reload_tiles
	xor a
	ld [wLoadedSetCount], a
	ld de, wLoadedMap
	read_word
	push bc
	ld a, [wArea]
	call WidenArea
	call FindAsset
	ld de, 2 + wAreaPalettes.end - wAreaMap
	add hl, de
	ld d, h
	ld e, l
	push de
	call LoadTileSets
	pop de
	call NoteTileSets
	pop bc
	ld hl, wLoadedMap
	ld [hl], c
	inc hl
	ld [hl], b
ENDM

MACRO load_assets
	; The released layout's list of tile sets is empty.
	inc de
	ld hl, wObjectList
	ld [hl], e
	inc hl
	ld [hl], d

	ld a, [wArea]
	call WidenArea
	call FindAsset
	inc hl
	inc hl
	ld d, h
	ld e, l
	ld hl, wAreaMap
	ld b, wAreaPalettes.end - wAreaMap
	copy_memory
	push de
	call LoadTileSets
	pop de
	call NoteTileSets

	ld de, wAreaMetatiles
	ld hl, wLoadedMetatiles
	call IsLoaded
	call nz, LoadMetatiles
	read_form .mapLoaded
	ld de, wAreaMap
	ld hl, wLoadedMap
	call IsLoaded
	ld de, wMap
	call nz, Asset_UnpackWide
.mapLoaded
ENDM

MACRO define_loaders
; In:  de = where an asset's id is, hl = where the loaded one is noted; it is noted as loaded
; Out: hl = the id; z if it already was
IsLoaded:
	read_word
	ld a, [hl]
	ld [hl], c
	inc hl
	xor c
	ld e, a
	ld a, [hl]
	ld [hl], b
	xor b
	or e
	ld h, b
	ld l, c
	ret

; Unpacks to where the map belongs, which is the only buffer large enough.
; In:  hl = an asset
; Out: de = wMap
UnpackOverMap:
	ld de, wMap
	push de
	call Asset_UnpackWide
	pop de
	jp Area_ForgetMap

; In: de = a count of tile sets, which is never 0, and then the sets
LoadTileSets:
	ld a, [de]
	inc de
.set
	push af
	read_word
	push de
	call LoadTileSet
	pop de
	inc de
	inc de
	pop af
	dec a
	jr nz, .set
	ret

; In: bc = the set's asset, de = its first pair and its number of pairs
LoadTileSet:
	ld hl, wLoadedSetCount
	ld a, [hli]
	push de
	ld e, a
	inc e
.noted
	dec e
	jr z, .missing
	ld a, [hli]
	cp c
	ld a, [hli]
	jr nz, .noted
	cp b
	jr nz, .noted
	pop de
	ret
.missing
	ld h, b
	ld l, c
	call UnpackOverMap
	pop hl
	ld a, [hli]
	ld c, [hl]
	ld l, a
	copy_pairs

; In: de = as for LoadTileSets
NoteTileSets:
	ld a, [de]
	inc de
	cp MOST_NOTED_SETS
	jr c, .counted
	ld a, MOST_NOTED_SETS
.counted
	ld hl, wLoadedSetCount
	ld [hli], a
	ld c, a
.set
	ld b, 2
	copy_memory
	REPT WIDE_TILE_SET_SIZE - 2
		inc de
	ENDR
	dec c
	jr nz, .set
	ret
ENDM

; Cartwright engine 2
; How an area is stored, where that is not as a map of metatiles in WRAM.

INCLUDE "cartwright-private.inc"

IF HAS_AREA_FORMS
SECTION "engine/map/form", WRAM0
; The bits FORM_*.
wAreaForm:: db
IF ENGINE_HAS_ROM_MAPS
	; How far the map lies from wMap, and its bank.
	wRomMapOffset:: dw
	wRomMapBank::   dw
ENDC

SECTION "engine/map/ReadForm", ROM0
; Out:      z if the area's map is one to unpack
; Clobbers: all
Area_ReadForm::
	ldh a, [hArea + AREA_FLAGS]
	and 1 << AREA_HAS_FORM_BIT
	ld [wAreaForm], a
	ret z
	ld a, FORM_ASSET
	call Area_FindAfterMap
	ld a, [hl]
	ld [wAreaForm], a
	IF ENGINE_HAS_STREAMING
		and 1 << FORM_STREAMS_BIT
		call nz, Painted_EmptySlots
	ENDC
	IF ENGINE_HAS_ROM_MAPS
		xor a
		call Area_FindAfterMap
		ld de, -MAP_ADDRESS
		add hl, de
		ld a, l
		ld [wRomMapOffset], a
		ld a, h
		ld [wRomMapOffset + 1], a
		IF BANKED
			ld de, MAPPED_BANK_NUMBER
			ld hl, wRomMapBank
			ld b, 2
			copy_memory
		ENDC
	ENDC
	test_form MAP_IN_ROM
	ret
ENDC

IF ENGINE_HAS_ROM_MAPS
SECTION "engine/map/ReadFromRom", ROM0
; In:       hl = where a cell would be in wMap
; Out:      a = its metatile
; Clobbers: hl, flags
Map_ReadFromRom::
	ld a, [wRomMapOffset]
	add l
	ld l, a
	ld a, [wRomMapOffset + 1]
	adc h
	ld h, a
	save_bank
	map_bank [wRomMapBank], [wRomMapBank + 1]
	ld l, [hl]
	restore_bank
	ld a, l
	ret
ENDC

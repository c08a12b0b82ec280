; Cartwright engine 2
; Metatiles whose four squares each have attributes of their own: they cover sprites, are mirrored, or have their tile
; in the second bank of VRAM.

INCLUDE "cartwright-private.inc"

IF ENGINE_HAS_ATTRIBUTES
; Only a console with colour needs the attributes, and it has more WRAM to keep them in. While that is mapped the stack
; and the actors are not, so interrupts must wait.
DEF ATTRIBUTES_BANK EQU 2
DEF wAttributes     EQU $D000

; Points hl at the first attribute of metatile l, in the first of four pages, and maps them. Clobbers a.
MACRO map_attributes
	ld h, HIGH(wAttributes)
	ld a, ATTRIBUTES_BANK
	di
	ldh [WRAM_BANK_REGISTER], a
ENDM

; Clobbers af.
MACRO unmap_attributes
	xor a
	ldh [WRAM_BANK_REGISTER], a
	ei
ENDM

; Sets z if the area's metatiles have no attributes. Clobbers a.
MACRO test_attributes
	ldh a, [hArea + AREA_FLAGS]
	and 1 << AREA_HAS_ATTRIBUTES_BIT
ENDM

IF HIDES_OBJECTS
SECTION "engine/map/covers", WRAM0, ALIGN[7]
; For each metatile, a bit for each square that covers sprites. The top left is bit 3.
wMetatileCovers: ds MOST_METATILES
ENDC

	section_outside_bank_0 "engine/map/LoadAttributes"
; In:       de = four attributes for each metatile, if the area has them; c = how many metatiles
; Clobbers: all
Attributes_Load::
	test_attributes
	ret z
	IF HIDES_OBJECTS && USE_COLOR
		ldh a, [hIsColour]
		and a
		jr z, .covers
	ENDC
	IF USE_COLOR
		ld l, 0
.metatile
		map_attributes
.attribute
		ld a, [de]
		inc de
		ld [hl], a
		inc h
		bit 2, h
		jr z, .attribute
		unmap_attributes
		inc l
		dec c
		jr nz, .metatile
		ret
	ENDC
	IF HIDES_OBJECTS
.covers
		ld hl, wMetatileCovers
.bits
		; This bit comes out at the top after the fourth square.
		ld b, 1 << 4
.square
		ld a, [de]
		inc de
		ASSERT SQUARE_COVERS == 1 << 7
		add a
		rl b
		jr nc, .square
		ld a, b
		ld [hli], a
		dec c
		jr nz, .bits
		ret
	ENDC

IF USE_COLOR
SECTION "engine/map/ReadAttributes", ROM0
; In:       l = a metatile
; Out:      b, c, e and d = its attributes, in the order of its tiles
; Clobbers: af, h
Attributes_Read::
	test_attributes
	jr z, .paletteOnly
	map_attributes
	ld b, [hl]
	inc h
	ld c, [hl]
	inc h
	ld e, [hl]
	inc h
	ld d, [hl]
	unmap_attributes
	ret
.paletteOnly
	ld h, HIGH(wMetatileLook)
	ld a, [hl]
	and LOOK_PALETTE
	ld b, a
	ld c, a
	ld d, a
	ld e, a
	ret
ENDC
ENDC

IF HIDES_OBJECTS
DEF OBJECT_BEHIND_BIT EQU 7

SECTION UNION "engine/core/scratch", HRAM
; Added to an object's y or x, these give its centre, from the cell before the camera's.
hCentreY: db
hCentreX: db

; Loads \1 with the row or column of the centre of the object whose y or x is at hl, and leaves in \2 a byte whose bit 7
; is set if that centre is in the cell's second half. Moves l on. Clobbers af.
MACRO find_centre
	ldh a, [hCentre\3]
	add [hl]
	inc l
	swap a
	ld \2, a
	and $0F
	ld \1, a
	ldh a, [hCamera\3 + 1]
	add \1
	dec a
	ld \1, a
ENDM

	section_outside_bank_0 "engine/map/HideObjects"
; On a console without colour, puts each object whose centre is on a covering square behind the background.
; In:       e = the low byte of the address past the last object
; Clobbers: af, bc, hl
Attributes_HideObjects::
	test_attributes
	ret z
	IF USE_COLOR
		ldh a, [hIsColour]
		and a
		ret nz
	ENDC
	ldh a, [hCameraY]
	swap a
	and $0F
	add CELL_PIXELS + 8 - OBJECT_TOP
	ldh [hCentreY], a
	ldh a, [hCameraX]
	swap a
	and $0F
	add CELL_PIXELS + 4 - OBJECT_LEFT
	ldh [hCentreX], a
	push de
	ld h, HIGH(wObjects)
	ld a, e
.object
	sub OBJECT_BYTES
	jr c, .done
	ld l, a
	push hl
	find_centre d, e, Y
	find_centre b, c, X
	call Map_Cell
	jr c, .inFront
	IF ENGINE_HAS_ROM_MAPS
		test_form MAP_IN_ROM
		ld a, [hl]
		call nz, Map_ReadFromRom
	ELSE
		ld a, [hl]
	ENDC
	add LOW(wMetatileCovers)
	ld l, a
	ld h, HIGH(wMetatileCovers)
	ld a, [hl]
	bit 7, e
	jr nz, .rowChosen
	rrca
	rrca
.rowChosen
	bit 7, c
	jr nz, .columnChosen
	rrca
.columnChosen
	rrca
	jr nc, .inFront
	pop hl
	ld a, l
	REPT OBJECT_BYTES - 1
		inc l
	ENDR
	set OBJECT_BEHIND_BIT, [hl]
	jr .object
.inFront
	pop hl
	ld a, l
	jr .object
.done
	pop de
	ret
ENDC

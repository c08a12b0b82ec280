; Cartwright engine 2
; Format 2 of a save: a slot as in format 1, and an extension with the wide flags and the wide area. Included by save.asm.
; Each routine is given h = a slot, keeps it, and may clobber the rest.

RSRESET
DEF SAVED_FLAGS          RB MOST_FLAG_PAGES * FLAG_PAGE_BYTES
DEF SAVED_AREA           RW
DEF SAVED_SUM            RW
DEF SAVED_EXTENSION_SIZE EQU _RS

; At the end of the RAM, so that they move none of a game's own sections.
IF ENGINE_HAS_SAVE_SLOTS
	DEF sExtensions EQU $C000 - 2 * SAVED_EXTENSION_SIZE
ELSE
	SECTION "engine/save/extensions", SRAM[$C000 - 2 * SAVED_EXTENSION_SIZE], BANK[0]
	sExtensions:: ds 2 * SAVED_EXTENSION_SIZE
ENDC

; Points hl at a part of the extension of slot h. Clobbers flags.
MACRO point_to_saved_extension
	ASSERT HIGH(sSlot0) % 2 == 0
	bit 0, h
	ld hl, sExtensions + \1
	jr z, .found\@
	ld hl, sExtensions + SAVED_EXTENSION_SIZE + \1
.found\@
ENDM

SECTION "engine/save/Extension", ROM0
IF !ENGINE_HAS_SAVE_SLOTS
StoreExtension:
	push hl
	point_to_saved_extension SAVED_FLAGS
	ld d, FIRST_FLAG_PAGE
.page
	ld e, FLAG_PAGE_START
	ld b, FLAG_PAGE_BYTES
	ld a, d
	cp FIRST_FLAG_PAGE + ENGINE_FLAG_PAGES
	push af
	call c, Memory_Copy
	pop af
	; A later build may have more pages.
	call nc, Memory_Clear
	inc d
	ld a, d
	cp FIRST_FLAG_PAGE + MOST_FLAG_PAGES
	jr nz, .page
	ld de, wWideArea
	ld b, 2
	copy_memory
	pop hl
	push hl
	call SumExtension
	ld [hl], c
	inc hl
	ld [hl], b
	pop hl
	ret
ENDC

; A save in format 1 has no wide flag set.
LoadExtension:
	IF ENGINE_FLAG_PAGES
		push hl
		call Flags_ClearWide
		pop hl
	ENDC
	ld l, 0
	ld a, [hl]
	cp SAVE_FORMAT
	ret z
	push hl
	point_to_saved_extension SAVED_FLAGS
	ld d, h
	ld e, l
	FOR PAGE, FIRST_FLAG_PAGE, FIRST_FLAG_PAGE + ENGINE_FLAG_PAGES
		ld hl, PAGE << 8 | FLAG_PAGE_START
		ld b, FLAG_PAGE_BYTES
		copy_memory
	ENDR
	pop hl
	push hl
	point_to_saved_extension SAVED_AREA
	ld a, [hli]
	ld [wWideArea], a
	ld a, [hl]
	ld [wWideArea + 1], a
	pop hl
	ret

; In:  a = the slot's format
; Out: z if that is 2, and the extension is whole
CheckExtension:
	cp SAVE_FORMAT + 1
	ret nz
	push hl
	call SumExtension
	ld a, [hli]
	cp c
	jr nz, .known
	ld a, [hl]
	cp b
.known
	pop hl
	ret

; As Checksum. It does not keep h.
; Out: bc = the checksum, hl = where that is stored
SumExtension:
	point_to_saved_extension SAVED_FLAGS
	ld bc, $A55A
	ld de, (HIGH(SAVED_SUM - 1) + 1) << 8 | LOW(SAVED_SUM)
.byte
	ld a, [hli]
	add c
	ld c, a
	adc b
	ld b, a
	dec e
	jr nz, .byte
	dec d
	jr nz, .byte
	ret

; It does not keep h.
; In:  hl = the slot's area
; Out: bc = that area's id
ReadSavedArea:
	ld c, [hl]
	ld b, 0
	ld a, c
	cp WIDE_AREA
	ret nz
	IF ENGINE_HAS_SAVE_SLOTS
		ld l, 0
		ld a, [hl]
		ld bc, SAVE_WIDE_AREA
		cp SLOTS_FORMAT
		jr nz, .inExtension
		add hl, bc
		jr .found
.inExtension
	ENDC
	point_to_saved_extension SAVED_AREA
.found
	ld a, [hli]
	ld b, [hl]
	ld c, a
	ret

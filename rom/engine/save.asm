; Cartwright engine 2
; Saving to battery RAM.
;
; There are two slots, and a save goes to the one that does not hold the newest. A slot's first byte is the version
; of its format: it is cleared before the rest is written and set last, so that losing power at any moment leaves
; either the old save or the new one. Then come the saved part of wState and a checksum.

INCLUDE "cartwright-private.inc"

IF !USE_SAVE
SECTION "engine/save/none", ROM0
Save_Exists::
Save_Load::
	scf
Save_Store::
	ret

IF ENGINE_HAS_WORDS
	word_operator Saved
	ld hl, 0
	ret
ENDC
ELSE

DEF SAVE_FORMAT EQU 1
DEF RAM_ENABLED EQU $0A

; The mapper takes this anywhere below $2000 (MBC2 only where bit 8 is clear), so the value serves as its own address.
; Clobbers: h
MACRO write_ram_enable
	ASSERT \1 < $20 && \1 % 2 == 0
	ld h, \1
	ld [hl], h
ENDM

MACRO save_slot
	SECTION "engine/save/slot \1", SRAM[$A000 + \1 * $100], BANK[0]
	sSlot\1:: ds $100
ENDM
	save_slot 0
	save_slot 1

; Where a variable of wState lies in a slot's page.
MACRO point_to_saved
	ld l, 1 + LOW(\1)
ENDM

DEF HAS_EXTENSION EQU ENGINE_FLAG_PAGES || AREA_COUNT > WIDE_AREA
DEF SLOTS_FORMAT EQU 3
IF HAS_EXTENSION
	INCLUDE "save_extension.inc"
ENDC

IF ENGINE_HAS_SAVE_SLOTS
	INCLUDE "save_slots.inc"
ELSE
SECTION "engine/save/Save", ROM0
; Clobbers: all
Save_Store::
	ld a, [wHeroHealth]
	ld [wSavedHealth], a
	call FindNewest
	point_to_saved wSaveNumber
	ld c, 0
	jr c, .numbered
	ld c, [hl]
	inc c
.numbered
	ld a, h
	xor HIGH(sSlot0) ^ HIGH(sSlot1)
	push af
	ld hl, wSavedLockId
	ld de, Identity
	ld b, Identity.end - Identity
	copy_memory
	ASSERT wSaveNumber == wSavedLockId + Identity.end - Identity
	ld [hl], c
	pop hl
	ld l, b
	ld [hl], b
	inc l
	ld de, wState
	ld b, LOW(wSavedEnd)
	copy_memory
	call Checksum
	ld [hl], c
	inc l
	ld [hl], b
	IF HAS_EXTENSION
		call StoreExtension
	ENDC
	ld l, 0
	ld [hl], SAVE_FORMAT + HAS_EXTENSION
	jr CloseRam

; Restores the game's state. The caller then enters the checkpoint.
; Out:      c if there is no save
; Clobbers: all
Save_Load::
	call FindNewest
	jr c, CloseRam
	IF HAS_EXTENSION
		call LoadExtension
	ENDC
	ld d, h
	ld e, 1
	ld hl, wState
	ld b, LOW(wSavedEnd)
	copy_memory
	ld a, [wSavedHealth]
	ld [wHeroHealth], a
	call Area_ForgetMap
	jr CloseRam

; Out:      c if there is no save
; Clobbers: all
Save_Exists::
	call FindNewest
CloseRam:
	write_ram_enable 0
	ret

; Leaves the RAM enabled.
; Out: h = the slot with the newest save, or c set and h = either slot
FindNewest:
	call Frame_Loading
	write_ram_enable RAM_ENABLED
	ld h, HIGH(sSlot0)
	call CheckSlot
	push af
	inc h
	call CheckSlot
	pop bc
	bit 4, c
	ret nz
	jr c, .first
	; Numbers wrap round, but those of two good slots differ by one.
	point_to_saved wSaveNumber
	ld a, [sSlot0 + 1 + LOW(wSaveNumber)]
	sub [hl]
	dec a
	jr z, .first
	inc h
.first
	dec h
	and a
	ret
ENDC

; In:  h = a slot, which is kept
; Out: c unless it holds a whole save that fits this game
CheckSlot:
	ld l, 0
	ld a, [hl]
	cp SAVE_FORMAT
	IF ENGINE_HAS_SAVE_SLOTS
		call nz, CheckTail
	ENDC
	IF HAS_EXTENSION
		call nz, CheckExtension
	ENDC
	scf
	ret nz
	call Checksum
	ld a, [hli]
	cp c
	scf
	ret nz
	ld a, [hl]
	cp b
	scf
	ret nz
	; Ids are only ever added to the lock file, so a save fits any build with the same file at least as long.
	point_to_saved wSavedLockId
	ld a, [hli]
	cp LOW(LOCK_ID)
	scf
	ret nz
	ld a, [hli]
	cp HIGH(LOCK_ID)
	scf
	ret nz
	ld a, LOW(LOCK_LENGTH)
	sub [hl]
	inc l
	ld a, HIGH(LOCK_LENGTH)
	sbc [hl]
	ret c
	IF ENGINE_REFUSED_RANGES
		call IsFromAFork
		ret c
	ENDC
	IF ENGINE_HAS_SAVE_SLOTS && BANKED
		jp CheckArea
		PUSHS "engine/save/CheckArea", ROM0
CheckArea:
	ENDC
	; Its area must still be there.
	point_to_saved wArea
	push hl
	save_bank
	IF HAS_EXTENSION
		call ReadSavedArea
		call Area_FindWide
	ELIF DEF(PACK_OBJECTS)
		ld a, [hl]
		call Area_Find.stored
	ELSE
		ld a, [hl]
		call Area_Find
	ENDC
	IF BANKED
		rl b
		restore_bank
		rr b
	ENDC
	pop hl
	ret
	IF ENGINE_HAS_SAVE_SLOTS && BANKED
		POPS
	ENDC

IF ENGINE_REFUSED_RANGES
; Between a fork and its merge, two branches of the lock file gave the same ids to different things.
; In:  hl = the high byte of a save's lock length
; Out: c if the save was made then
IsFromAFork:
	ld b, [hl]
	dec l
	ld c, [hl]
	push hl
	ld hl, .bounds
	; The length lies in a range if an odd number of bounds are below it.
	ld de, 2 * ENGINE_REFUSED_RANGES
.bound
	ld a, [hli]
	sub c
	ld a, [hli]
	sbc b
	ld a, d
	adc 0
	ld d, a
	dec e
	jr nz, .bound
	pop hl
	rrca
	ret
.bounds
	FOR RANGE, ENGINE_REFUSED_RANGES
		dw ENGINE_FORK_{d:RANGE}, ENGINE_MERGE_{d:RANGE}
	ENDR
ENDC

; A sum and a sum of sums, so that bytes out of order are noticed too.
; In:  h = a slot
; Out: bc = its checksum, hl = where that is stored
Checksum:
	ld l, 1
	ld bc, $A55A
.byte
	ld a, [hli]
	add c
	ld c, a
	adc b
	ld b, a
	ld a, l
	cp 1 + LOW(wSavedEnd)
	jr nz, .byte
	ret

Identity:
	dw LOCK_ID, LOCK_LENGTH
.end
ENDC

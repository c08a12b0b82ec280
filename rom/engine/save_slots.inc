; Cartwright engine 2
; Format 3 of a save, for a game with words, lists or several saved games. Included by save.asm.
;
; Four records hold the player's three slots, so one is always free to be written. A record begins as a save of format 1
; does, and has a tail. The saves of formats 1 and 2 count as records of the first slot.

RSSET SAVE_NUMBERS - 5
DEF RECORD_SUM    RW
; The sum is of all from here on.
DEF RECORD_SLOT   RB
; The offset of the record's end.
DEF RECORD_LENGTH RW
ASSERT _RS == SAVE_NUMBERS && RECORD_SUM == 1 + LOW(wSavedEnd) + 2

IF HAS_EXTENSION
	DEF RECORD_SIZE EQU SAVE_WIDE_FLAGS + ENGINE_FLAG_PAGES * FLAG_PAGE_BYTES
ELSE
	DEF RECORD_SIZE EQU SAVE_NUMBERS + ENGINE_SAVED_NUMBER_BYTES
ENDC
DEF RECORD_PAGES EQU 7
DEF FIRST_RECORD EQU $A3
DEF RECORD_COUNT EQU SAVE_SLOTS + 1

; The last overlaps the extensions of format 2. It is written only when each slot has a newer record.
FOR RECORD, RECORD_COUNT
	SECTION "engine/save/record {d:RECORD}", SRAM[(FIRST_RECORD + RECORD * RECORD_PAGES) << 8], BANK[0]
	ds RECORD_SIZE
ENDR

SECTION "engine/save/run", WRAM0
wRunLeft: db

	section_outside_bank_0 "engine/save/Save"
; Gives the byte at offset bc of the save in slot hl, which is counted from 1; or 0 if there is no such byte.
	routine_outside_bank_0 Word_Saved
	push de
	push bc
	ld a, h
	add -1
	sbc a
	or l
	dec a
	call FindNewest
	pop bc
	ld a, 0
	call nc, ReadByte
	call CloseRam
	ld l, a
	ld h, 0
	pop de
	ret

; Clobbers: all
	routine_outside_bank_0 Save_Store
	ld a, [wHero + STATE_SLOT]
	cp SAVE_SLOTS
	ret nc
	ld a, [wHeroHealth]
	ld [wSavedHealth], a
	call FindCurrent
	point_to_saved wSaveNumber
	ld c, 0
	jr c, .numbered
	ld c, [hl]
	inc c
.numbered
	push hl
	ld hl, wSavedLockId
	ld de, Identity
	ld b, Identity.end - Identity
	copy_memory
	ld [hl], c
	pop bc

	; The slot's older records go, so that the numbers of those that are left differ by one.
	ld de, Records
.older
	call NextRecord
	jr z, .findFree
	ld a, h
	cp b
	jr z, .older
	call SlotOf
	ld c, a
	ld a, [wHero + STATE_SLOT]
	sub c
	jr nz, .older
	ld l, a
	ld [hl], a
	jr .older

.findFree
	ld h, FIRST_RECORD - RECORD_PAGES
.taken
	ld a, h
	add RECORD_PAGES
	ld h, a
	push hl
	call SlotOf
	call FindNewest
	ld a, h
	pop hl
	cp h
	jr z, .taken

	xor a
	ld l, a
	ld [hli], a
	ld de, wState
	ld b, LOW(wSavedEnd)
	copy_memory
	push hl
	ld l, RECORD_SLOT
	ld a, [wHero + STATE_SLOT]
	ld [hli], a
	ld bc, RECORD_SIZE
	ld [hl], c
	inc l
	ld [hl], b
	ld bc, RECORD_SIZE - SAVE_NUMBERS + 1
	jr .cleared
.clear
	inc hl
	ld [hl], 0
.cleared
	dec bc
	ld a, b
	or c
	jr nz, .clear
	pop hl
	scf
	call CopyRuns
	call Checksum
	call .storeSum
	call SumTail
	call .storeSum
	ld l, 0
	ld [hl], SLOTS_FORMAT
	jr CloseRam
.storeSum
	ld [hl], c
	inc l
	ld [hl], b
	ret

; Restores the game's state. The caller then enters the checkpoint.
; Out:      c if there is no save
; Clobbers: all
	routine_outside_bank_0 Save_Load
	call FindCurrent
	jr c, CloseRam
	call CopyRuns
	IF HAS_EXTENSION
		ld l, 0
		ld a, [hl]
		cp SAVE_FORMAT + 1
		call z, LoadExtension
	ENDC
	ld d, h
	ld e, 1
	ld hl, wState
	ld b, LOW(wSavedEnd)
	copy_memory
	ld a, [wSavedHealth]
	ld [wHeroHealth], a
	call Area_ForgetMap
	and a
	jr CloseRam

; Out:      c if there is no save
; Clobbers: all
	routine_outside_bank_0 Save_Exists
	call FindCurrent
CloseRam:
	write_ram_enable 0
	ret

; Copies the runs of bytes that Save_Runs lists: to record h if c is set, and otherwise from it. It keeps h.
CopyRuns:
	sbc a
	ld l, a
	ld de, Save_Runs
	IF HAS_EXTENSION
		call .run
		ld de, .wideRuns
	ENDC
.run
	; A run is its length, its offset in a record and its address.
	ld a, [de]
	inc de
	and a
	ret z
	ld [wRunLeft], a
	read_word
	push de
	push bc
	read_word
	ld d, b
	ld e, c
	pop bc
.byte
	push hl
	inc l
	jr z, .store
	call ReadByte
	ld [de], a
	jr .next
.store
	add hl, bc
	ld a, [de]
	ld [hl], a
.next
	inc bc
	inc de
	ld hl, wRunLeft
	dec [hl]
	pop hl
	jr nz, .byte
	pop de
	inc de
	inc de
	jr .run
	IF HAS_EXTENSION
.wideRuns
		db 2
		dw SAVE_WIDE_AREA, wWideArea
		FOR PAGE, ENGINE_FLAG_PAGES
			db FLAG_PAGE_BYTES
			dw SAVE_WIDE_FLAGS + PAGE * FLAG_PAGE_BYTES, (FIRST_FLAG_PAGE + PAGE) << 8 | FLAG_PAGE_START
		ENDR
		db 0
	ENDC

; A record from an earlier build may end before the offset.
; In:       h = a record, bc = an offset
; Out:      a = the byte there, or 0 past the record's end
; Clobbers: hl, flags
ReadByte:
	ld l, 0
	ld a, [hl]
	cp SLOTS_FORMAT
	jr z, .hasTail
	ld a, c
	sub RECORD_SUM
	ld a, b
	sbc l
	jr .compared
.hasTail
	ld l, RECORD_LENGTH
	ld a, c
	sub [hl]
	inc l
	ld a, b
	sbc [hl]
.compared
	ld a, 0
	ret nc
	ld l, a
	add hl, bc
	ld a, [hl]
	ret

; In:  a = the format of record h
; Out: z if that is 3, and the tail is whole. Otherwise a is kept, or 0.
CheckTail:
	cp SLOTS_FORMAT
	ret nz
	call SumTail
	ld a, [hli]
	cp c
	jr nz, .known
	ld a, [hl]
	cp b
.known
	ld a, 0
	ret

; As Checksum, for the tail of record h. It stops at the end of the record's pages, whatever the length says.
SumTail:
	push hl
	ld l, RECORD_LENGTH
	ld e, [hl]
	inc l
	ld a, [hl]
	cp RECORD_PAGES
	jr c, .fits
	xor a
.fits
	add h
	ld d, a
	ld l, RECORD_SLOT
	ld bc, $A55A
.byte
	ld a, [hli]
	add c
	ld c, a
	adc b
	ld b, a
	ld a, l
	sub e
	ld a, h
	sbc d
	jr c, .byte
	pop hl
	ld l, RECORD_SUM
	ret

; In:  h = a record
; Out: a = its slot, from 0
SlotOf:
	ld l, 0
	ld a, [hl]
	cp SLOTS_FORMAT
	ld a, l
	ret nz
	ld l, RECORD_SLOT
	ld a, [hl]
	ret

; In, Out:  de = a place in Records
; Out:      h = that record, or z at the end
NextRecord:
	ld a, [de]
	inc de
	ld h, a
	and a
	ret

Records:
	FOR RECORD, RECORD_COUNT
		db FIRST_RECORD + RECORD * RECORD_PAGES
	ENDR
	db HIGH(sSlot0), HIGH(sSlot1), 0

FindCurrent:
	ld a, [wHero + STATE_SLOT]
; Leaves the RAM enabled.
; In:  a = a slot, from 0
; Out: h = its newest record, or c set and h = 0
FindNewest:
	ld c, a
	call Frame_Loading
	write_ram_enable RAM_ENABLED
	ld b, 0
	ld de, Records
.record
	call NextRecord
	jr z, .done
	call SlotOf
	cp c
	jr nz, .record
	push bc
	push de
	call CheckSlot
	pop de
	pop bc
	jr c, .record
	ld a, b
	and a
	jr z, .newer
	; Numbers wrap round.
	point_to_saved wSaveNumber
	ld a, [hl]
	push hl
	ld h, b
	sub [hl]
	pop hl
	add a
	jr c, .record
.newer
	ld b, h
	jr .record
.done
	ld h, b
	ld a, b
	cp 1
	ret

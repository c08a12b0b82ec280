; Cartwright engine 2
; Where scripts keep numbers besides the released counters: words, lists and local variables.

INCLUDE "cartwright-private.inc"

IF ENGINE_NUMBER_CHUNKS > 1
FOR CHUNK, 1, ENGINE_NUMBER_CHUNKS
	SECTION "engine/script/numbers/{d:CHUNK}", WRAM0
	wNumbers{d:CHUNK}:: ds NUMBER_CHUNK_BYTES
ENDR

SECTION "engine/script/FindNumber", ROM0
; In:       hl = an offset among the numbers
; Out:      hl = its address
; Clobbers: af, bc
Number_Find::
	ld a, l
	and NUMBER_CHUNK_BYTES - 1
	push af
	ASSERT NUMBER_CHUNK_BYTES == 64
	add hl, hl
	add hl, hl
	ld a, h
	look_up_word Chunks
	pop af
	ld h, b
	ld l, c
	rst AddToHL
	ret

; Clobbers: af, bc, hl
Numbers_Clear::
	ld hl, (ENGINE_NUMBER_CHUNKS - 1) * NUMBER_CHUNK_BYTES
.chunk
	push hl
	call Number_Find
	ld b, NUMBER_CHUNK_BYTES
	call Memory_Clear
	pop hl
	ld bc, -NUMBER_CHUNK_BYTES
	add hl, bc
	jr c, .chunk
	ret

Chunks:
	dw wCounters
	FOR CHUNK, 1, ENGINE_NUMBER_CHUNKS
		dw wNumbers{d:CHUNK}
	ENDR
ENDC

IF ENGINE_LOCALS_SIZE
; One block for each actor, and one for the script that is on its way to another screen.
FOR PAGE, FIRST_HOOK_SLOT, HERO + 2
	SECTION "engine/script/locals/{X:PAGE}", WRAM0
	wLocals{X:PAGE}: ds ENGINE_LOCALS_SIZE
ENDR

SECTION "engine/script/FindLocals", ROM0
; In:       h = an actor, or HERO + 1 for the travelling script; a = an offset in its block
; Out:      hl = that address
; Clobbers: af
Locals_Find::
	push bc
	push af
	ld a, h
	sub FIRST_HOOK_SLOT
	look_up_word .blocks
	pop af
	ld h, b
	ld l, c
	pop bc
	rst AddToHL
	ret
.blocks
	FOR PAGE, FIRST_HOOK_SLOT, HERO + 2
		dw wLocals{X:PAGE}
	ENDR

; In:       h = the actor whose block is copied, l = the one that takes it
; Clobbers: af, b, de
Locals_Copy::
	push hl
	ld b, l
	xor a
	call Locals_Find
	ld d, h
	ld e, l
	ld h, b
	xor a
	call Locals_Find
	ld b, ENGINE_LOCALS_SIZE
	copy_memory
	pop hl
	ret
ENDC

IF ENGINE_HAS_WORDS
SECTION "engine/script/nowhere", WRAM0
; Stands in for an entry past the end of a list, and for a field of an object that is not there.
wNowhere: dw

SECTION "engine/script/FindStorage", ROM0
; In:       a = the first byte of a place in a script, de = the rest of it
; Out:      hl = its address, de past it
; Clobbers: af, bc
Script_FindStorage::
	IF ENGINE_HAS_LOCALS
		ASSERT STORAGE_LOCAL & $20 == 0 && STORAGE_NUMBER & $20
		bit 5, a
		jr nz, .notLocal
		add a
		add LOW(ENGINE_FIRST_LOCAL - 2 * STORAGE_LOCAL)
		ld hl, hSelf
		ld h, [hl]
		jp Locals_Find
.notLocal
	ENDC
	ld b, a
	cp STORAGE_VARIABLE
	jp z, Script_ReadVariable
	ld a, [de]
	inc de
	ld l, a
	IF ENGINE_HAS_NAMED_ACTORS
		ld a, b
		cp STORAGE_FIELD
		jr nz, .notField
		push hl
		call Script_Word
		ld a, l
		pop hl
		ld h, a
		and a
		ret nz
		jr .nowhere
.notField
	ENDC
	IF ENGINE_NUMBER_CHUNKS > 1
		ld a, b
		and STORAGE_ELEMENT - STORAGE_NUMBER - 1
		ld h, a
		bit 3, b
		jp z, Number_Find
		push hl
		ld a, [de]
		inc de
		ld c, a
		push bc
		call Script_Word
		pop bc
		ld a, c
		sub l
		ld a, 0
		sbc h
		ld a, b
		pop bc
		jr c, .nowhere
		bit STORAGE_WORD_BIT, a
		jr z, .scaled
		add hl, hl
.scaled
		add hl, bc
		jp Number_Find
	ENDC
.nowhere
	ld hl, wNowhere + 1
	xor a
	ld [hld], a
	ld [hl], a
	ret

SECTION "engine/script/command/Store", ROM0
Command_Store::
	call ReadAssignment
	ld [hl], c
	bit STORAGE_WORD_BIT, a
	ret z
	inc hl
	ld [hl], b
	ret

; Out: hl = the place, a = its first byte, bc = the value
ReadAssignment:
	ld a, [de]
	inc de
	push af
	call Script_FindStorage
	push hl
	call Script_Word
	ld b, h
	ld c, l
	pop hl
	pop af
	ret

SECTION "engine/script/command/Adjust", ROM0
; Adds or subtracts, and stops at the ends of what the place can hold. Its first operand has the bits ADJUST_*.
Command_Adjust::
	ld a, [de]
	inc de
	push af
	call ReadAssignment
	pop af
	push de
	ld e, a
	ASSERT ADJUST_SUBTRACTS_BIT == 0 && ADJUST_SIGNED_BIT == 7
	bit ADJUST_BY_SIGNED_BIT, e
	jr z, .isPositive
	bit 7, b
	jr z, .isPositive
	xor 1 << ADJUST_SUBTRACTS_BIT
	ld e, a
	xor a
	sub c
	ld c, a
	sbc a
	sub b
	ld b, a
.isPositive
	; d = the high byte. A byte takes the one with which it overflows just when a word would.
	ld a, e
	rra
	ccf
	sbc a
	bit ADJUST_WORD_BIT, e
	jr z, .highKnown
	inc hl
	ld a, e
	and $80
	xor [hl]
	dec hl
.highKnown
	ld d, a
	ld a, [hl]
	bit ADJUST_SUBTRACTS_BIT, e
	jr nz, .subtract
	add c
	ld c, a
	ld a, d
	adc b
	jr nc, .store
	sbc a
	jr .limit
.subtract
	sub c
	ld c, a
	ld a, d
	sbc b
	jr nc, .store
	xor a
.limit
	ld c, a
.store
	ld [hl], c
	ld b, a
	ld a, e
	pop de
	bit ADJUST_WORD_BIT, a
	ret z
	and $80
	xor b
	inc hl
	ld [hl], a
	ret
ENDC

; Cartwright engine 2
; The map codec: eight guesses are offered for each cell, and it is spelt out if none is right. Included by asset.asm.

; Pages of wScratch. An entry that still holds CODER_FRESH counts as empty.
DEF MAP_ABOVE_PAGE      EQU 2 ; The row above, ending at the end of the page.
DEF MAP_AFTER_BOTH_PAGE EQU 3 ; What last followed a left and an upper cell.
DEF MAP_AFTER_LEFT_PAGE EQU 4 ; Two pages: the first and second guess for each left cell.
DEF MAP_AFTER_UP_PAGE   EQU 6 ; Likewise for each upper cell.
DEF MAP_PAGES           EQU 8
DEF MAP_GUESSES         EQU 8

SECTION "engine/unpack/map/state", HRAM
hMapLeft:   db
hMapUnseen: db ; One more than the highest cell so far.

; Out: hl = the entry for what follows d above and e to the left
MACRO map_both_entry
	ld a, e
	swap a
	add d
	ld l, a
	ld h, HIGH(wScratch) + MAP_AFTER_BOTH_PAGE
ENDM

; Pushes the two guesses in the pages from \1 for the cell in \2.
MACRO map_push_guesses
	ld h, HIGH(wScratch) + \1
	ld l, \2
	ld a, [hl]
	inc h
	ld h, [hl]
	ld l, a
	push hl
ENDM

SECTION "engine/unpack/map/Decode", ROM0
; In:       hl = the stream, de = the destination
; Out:      de = just past the last cell written
; Clobbers: af, bc, hl, wScratch
Unpack_Map:
	ld b, [hl]
	inc hl
	xor a
	ldh [hMapLeft], a
	ldh [hMapUnseen], a
	sub [hl]
	ldh [hMapWidth], a
	ld a, b
	call Stream_Open
	ld hl, wScratch
	ld b, MAP_PAGES
	ld a, CODER_FRESH
.fill
	ld [hl], a
	inc l
	jr nz, .fill
	inc h
	dec b
	jr nz, .fill
	ld bc, $FEFF ; An interval of one, which the first decision widens.

.row
	unpack_hand_over
	ld hl, wScratch ; Is there another row? No set of guesses has the context 0.
	call Coder_Decide
	ret nc
	ldh a, [hMapWidth]

.cell
	ldh [hMapColumn], a
	push de
	ld l, a
	ld h, HIGH(wScratch) + MAP_ABOVE_PAGE
	ldh a, [hMapLeft]
	ld d, a
	ld e, [hl]
	; The guesses go on the stack, the last first.
	push de
	ld d, e
	ld e, a
	ldh a, [hMapUnseen]
	push af
	inc sp
	map_push_guesses MAP_AFTER_UP_PAGE, d
	map_push_guesses MAP_AFTER_LEFT_PAGE, e
	map_both_entry
	ld a, [hl]
	push af
	inc sp

	xor a
.offer ; a has a bit set for each guess that was refused, the first guess in bit 7
	ld hl, sp + 0
	ld d, a
.skipRefused
	ld e, [hl]
	inc hl
	add a
	jr c, .skipRefused
	; The context is the set of guesses that agree with this one.
	ld hl, sp + 0
	push de
	ld d, 1
.compare
	REPT 2
		ld a, [hli]
		xor e
		cp 1
		rl d
	ENDR
	jr nc, .compare
	ld l, d
	pop de
	ld h, HIGH(wScratch) + CODER_FLAGS_PAGE
	call Coder_Decide
	jr c, .found
	ld a, d
	or l
	cp $FF
	jr nz, .offer
	call Coder_Number
	ld e, l

.found
	ld a, e
	add sp, MAP_GUESSES - 2
	pop hl
	pop de
	ld [de], a
	inc de
	push de
	push bc
	ld b, a
	ld d, l
	ld e, h
	ldh [hMapLeft], a
	ld hl, hMapUnseen
	cp [hl]
	jr c, .seen
	inc a
	ld [hl], a
.seen
	map_both_entry
	ld [hl], b
	ld l, e
	ASSERT MAP_AFTER_LEFT_PAGE == MAP_AFTER_BOTH_PAGE + 1
	inc h
	call Map_Learn
	ld l, d
	ld h, HIGH(wScratch) + MAP_AFTER_UP_PAGE
	call Map_Learn
	ldh a, [hMapColumn]
	ld l, a
	ld h, HIGH(wScratch) + MAP_ABOVE_PAGE
	ld [hl], b
	pop bc
	pop de
	inc a
	jp nz, .cell
	jp .row

SECTION "engine/unpack/map/Learn", ROM0
; Makes a cell the second of two guesses, or the first if it was the second already or there was none.
; In:       hl = the first guess, with the second a page above it; b = the cell
; Clobbers: af, c, h
Map_Learn:
	ld a, [hl]
	cp b
	ret z
	cp CODER_FRESH
	jr z, .first
	ld c, a
	inc h
	ld a, [hl]
	ld [hl], b
	cp b
	ret nz
	ld [hl], c
	dec h
.first
	ld [hl], b
	ret

; Cartwright engine 2
; The tile codec: each row is predicted from the row above, or from the same row of an earlier tile.
; Included by asset.asm.

; In the page of flags, the pixels' contexts are $00 to $7F and $C0 to $FF.
DEF TILES_EDGES     EQU $A8 ; For each row, its history at the end of the tile before.
DEF TILES_FOLLOWS   EQU $BE ; Does this tile follow an earlier one?
DEF TILES_SAME_ROW  EQU $BF ; Is this row the same as that tile's?
DEF TILES_PRIOR_END EQU $80

SECTION "engine/unpack/tiles/Decode", ROM0
; In:       hl = the stream, de = the destination
; Out:      de = just past the last byte written
; Clobbers: af, bc, hl, wScratch
Unpack_Tiles:
	ld a, [hl]
	ld b, CODER_NUMBERS_PAGE + 1
	call Coder_Start
	IF PACK_PRIMED
		; The contexts start from what suits this game's art, stored two to a byte.
		push de
		save_bank
		find_asset PACK_PRIORS_ID
		ld de, wScratch + TILES_FOLLOWS
	.prime
		ld a, [hli]
		bit 0, e
		jr nz, .second
		dec hl
		swap a
	.second
		and %1110_0001
		or %0000_0110
		ld [de], a
		inc e
		ld a, e
		cp TILES_PRIOR_END
		jr nz, .prime
		restore_bank
		pop de
	ENDC

.tile
	unpack_hand_over
	ld hl, wScratch + TILES_FOLLOWS
	call Coder_Decide
	sbc a
	jr z, .begin
	call Coder_Number
	xor a
	sub l
	ret z
.begin
	ldh [hTilesBack], a
	ld h, d
	ld l, e
	ld de, 0
	ld a, TILES_EDGES

.row ; hl = where the row goes, de = the row above
	ldh [hTilesRow], a
	push hl
	ldh a, [hTilesBack]
	and a
	jr z, .pixels
	ld d, h
	ld e, l
	ld l, a
	ld h, $FF
	REPT 4
		add hl, hl
	ENDR
	add hl, de
	ld a, [hli]
	ld d, [hl]
	ld e, a
	ld hl, wScratch + TILES_SAME_ROW
	call Coder_Decide
	jr c, .store
.pixels
	ld h, HIGH(wScratch) + CODER_FLAGS_PAGE
	ldh a, [hTilesRow]
	ld l, a
	ld a, [hl]
	and $0F
	push hl
	call Tiles_EightPixels
	pop hl
	ld [hl], a
.store
	pop hl
	ld a, e
	ld [hli], a
	ld a, d
	ld [hli], a
	ldh a, [hTilesRow]
	inc a
	ASSERT TILES_EDGES & $0F == 8, "the rows are counted by bit 3"
	bit 3, a
	jr nz, .row
	ld d, h
	ld e, l
	jr .tile

SECTION "engine/unpack/tiles/Pixels", ROM0
; Turns a predicted row into the real one. No register is left for a counter, so calls do the counting.
; In, Out:  d, e = the high and low planes; h = the page of flags; bc = the decoder's state;
;           a = the history: the last pixel's prediction in bits 0 and 1, and which planes that got wrong in 2 and 3
; Clobbers: f, l
Tiles_EightPixels:
	call .four
.four
	call .two
.two
	call .one
.one
	rlc d
	rla
	rlc e
	rla
	ld l, a
	call Coder_Decide ; Is the prediction wrong?
	ld a, l
	jr c, .wrong
	and %0011
	ret

.wrong
	set 6, l
	call Coder_Decide ; In the high plane?
	ld a, %0100
	jr nc, .flipLow
	ld a, d
	xor 1
	ld d, a
	set 7, l
	call Coder_Decide ; In the low one too?
	ld a, %1000
	jr nc, .remember
	ld a, %1100
.flipLow
	rr e
	ccf
	rl e
.remember
	xor l
	and %1111_1100
	xor l
	ret

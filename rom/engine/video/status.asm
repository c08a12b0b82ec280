; Cartwright engine 2
; The status bar: two rows at the top of the window, laid out by the status table.

INCLUDE "cartwright-private.inc"

DEF STATUS_TOP    EQU SCREEN_ROWS * CELL_PIXELS
; Below the screen and past its last line, so that the interrupt that hides sprites never comes.
DEF STATUS_HIDDEN EQU 160

SECTION "engine/video/status", WRAM0
wNextStatusItem: db

SECTION "engine/video/Status", ROM0
; Draws the whole bar.
; Clobbers: all
Status_Draw::
	keep_bank
	ld hl, VIDEO_WINDOW
	ld bc, TILE_BLANK << 8 | TILE_BLANK
.clear
	call Video_WritePair
	ld a, l
	cp VIDEO_ROW + LCD_WIDTH / 8
	jr nz, .clear
	IF USE_STATUS
		xor a
		ld [wNextStatusItem], a
.item
		call Status_Update
		ld a, [wNextStatusItem]
		and a
		jr nz, .item
	ENDC
	ret

; Puts the window back where the bar belongs.
; Clobbers: af
Status_Place::
	test_picture jr nz, .hide
	ld a, [wShowStatus]
	and a
	ld a, STATUS_TOP
	jr nz, .place
.hide
	ld a, STATUS_HIDDEN
.place
	ldh [hWindowY], a
	ret

; Draws one item again. Taking them in turn costs less than watching their values.
; Clobbers: all
Status_Update::
	IF !USE_STATUS
		jr Status_Place
	ELSE
		call Status_Place
		ld a, ASSET_STATUS
		rst Find
		ld de, wNextStatusItem
		ld a, [de]
		and a
		jr nz, .chosen
		ld a, [hl]
.chosen
		dec a
		ld [de], a
		ld b, a
		ASSERT ITEM_SIZE == 5
		add a
		add a
		add b
		inc a
		rst AddToHL

		ld a, [hli]
		push af
		ld a, [hli]
		ld c, a
		ld a, [hli]
		ld e, a
		ld d, HIGH(wState)
		ld a, [de]
		ld b, a
		ld a, [hli]
		ld e, a
		ld a, [hl]
		ld l, c
		ld h, HIGH(VIDEO_WINDOW)
		ld c, a
		; b = the value, e = the limit, c = the tile, hl = the place
		pop af
		ASSERT STYLE_ICON == 0 && STYLE_NUMBER == 1
		dec a
		jr z, .number
		inc a
		jr nz, .meter
		ld a, c
		add b
		rst Video_Write
		ret

.meter
		ld a, [de]
		ld e, a
.heart
		; A meter never runs past the right edge.
		ld a, l
		and VIDEO_ROW - 1
		cp LCD_WIDTH / 8
		ret nc
		ld a, e
		sub 1
		ret c
		jr z, .lastHeart
		dec a
.lastHeart
		ld e, a
		ld a, c
		REPT 2
			call .spend
		ENDR
		rst Video_Write
		inc l
		jr .heart
; Takes a point from b or, if there is none, moves a on to the next emptier tile.
.spend
		inc b
		dec b
		jr z, .missing
		dec b
		ret
.missing
		inc a
		ret

.number
		ld a, b
		ld b, 100
		ld d, 3
		call .digit
		ld b, 10
		call .digit
		ld b, 1
; A value with more digits than the limit shows as nines.
.digit
		call Math_Divide
		push af
		ld a, e
		cp d
		dec d
		jr c, .hidden
		ld a, c
		add TILE_DIGITS
		rst Video_Write
		inc l
		pop af
		ret
.hidden
		pop af
		inc c
		dec c
		ret z
		ld a, b
		dec a
		ret
	ENDC

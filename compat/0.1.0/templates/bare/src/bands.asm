; Scrolls each band of the picture at the speed that assets/bands.csv gives it.

INCLUDE "game.inc"
INCLUDE "registers.inc"

SECTION "game/bands/state", WRAM0
; For each band, how far it has scrolled: 256ths of a pixel, then pixels.
wBands:: ds NUM_BANDS * 2

SECTION "game/bands/Reset", ROM0
; Clobbers: af, b, hl
Bands_Reset::
	ld hl, wBands
	ld b, NUM_BANDS * 2
	xor a
.byte
	ld [hli], a
	dec b
	jr nz, .byte
	ret

SECTION "game/bands/Move", ROM0
; Moves every band on by one frame, unless Left is held as a brake.
; Clobbers: all
Bands_Move::
	ld a, JOYP_PAD
	ldh [rJOYP], a
	REPT 6 ; The lines take a while to settle.
		ldh a, [rJOYP]
	ENDR
	bit B_JOYP_LEFT, a
	ld a, JOYP_NONE
	ldh [rJOYP], a
	ret z

	ld a, ASSET_BANDS
	call Asset_Find
	ld de, wBands
	ld b, NUM_BANDS
.band
	ASSERT BANDS_SPEED == 1 && SIZEOF_BANDS == 3, "hl steps through each record in order"
	inc hl
	ld a, [de]
	add [hl]
	ld [de], a
	inc de
	inc hl
	ld a, [de]
	adc [hl]
	ld [de], a
	inc de
	inc hl
	dec b
	jr nz, .band
	ret

SECTION "game/bands/Show", ROM0
; Follows the picture down the screen, and sets the scroll at the top of each band.
; Clobbers: all
Bands_Show::
	ld a, ASSET_BANDS
	call Asset_Find
	ld de, wBands
	ld b, NUM_BANDS
.band
	inc de
	ld a, [de]
	inc de
	ld c, a
	ASSERT BANDS_TOP == 0
.waitForTop
	ldh a, [rLY]
	cp [hl]
	jr nz, .waitForTop
	ld a, c
	ldh [rSCX], a
	REPT SIZEOF_BANDS
		inc hl
	ENDR
	dec b
	jr nz, .band
	ret

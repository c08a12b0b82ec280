; Pulses the screen through the palettes of pulse.csv.

INCLUDE "game.inc"

DEF rIF  EQU $FF0F
DEF rBGP EQU $FF47
DEF rIE  EQU $FFFF

SECTION "game/main/VBlank", ROM0[$40]
	reti

SECTION "game/main/header", ROM0[$100]
	jp Start
	ds $150 - @

SECTION "game/main/stack", WRAM0
wStack: ds 16
.end

SECTION "game/main/Start", ROM0
Start:
	ld sp, wStack.end
	xor a
	ldh [rIF], a
	inc a ; VBlank only.
	ldh [rIE], a
	ei
.again
	ld a, ASSET_PULSE
	call Asset_Find
	ld b, NUM_PULSE
.step
	ASSERT PULSE_PALETTE == 0 && PULSE_FRAMES == 1 && SIZEOF_PULSE == 2
	ld a, [hli]
	ldh [rBGP], a
	ld a, [hli]
.wait
	halt
	dec a
	jr nz, .wait
	dec b
	jr nz, .step
	jr .again

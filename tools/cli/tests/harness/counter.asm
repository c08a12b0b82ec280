; Counts frames, and the frames in which A is down. Keeps a count of power-ons in battery RAM.
; Writes to echo RAM when Select is down.

SECTION "vblank", ROM0[$40]
	reti

SECTION "header", ROM0[$100]
	jp Main
	ds $150 - @

SECTION "main", ROM0[$150]
Main:
	ld sp, $E000
	ld a, $0A
	ld [$0000], a
	ld hl, sBoots
	inc [hl]
	xor a
	ld [$0000], a
	ld [wFrames], a
	ld [wPresses], a
	ldh [$FF0F], a
	inc a
	ldh [$FFFF], a
	ei
Loop:
	halt
	ld hl, wFrames
	inc [hl]
	ld a, $10
	ldh [$FF00], a
	ldh a, [$FF00]
	ldh a, [$FF00]
	inc hl
	rra
	jr c, .released
	inc [hl]
.released
	bit 1, a
	jr nz, Loop
Stray:
	ld [$E000], a
	jr Loop

SECTION "state", WRAM0[$C000]
wFrames: db
wPresses: db

SECTION "save", SRAM[$A000]
sBoots: db

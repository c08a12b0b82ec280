; Sways the background from side to side.

DEF SCROLL_X EQU $FF43

SECTION "game/main/VBlank", ROM0[$40]
	reti

SECTION "game/main/header", ROM0[$100]
	jp Start
	ds $150 - @

SECTION "game/main/state", WRAM0
wStep: db

SECTION "game/main/Start", ROM0
Start:
	ld hl, hScroll
	ld de, ScrollCode
	ld c, hScroll.end - hScroll
.copy
	ld a, [de]
	ld [hl+], a
	inc de
	dec c
	jr nz, .copy
	ld a, 1
	ldh [$FFFF], a
	ld [wStep], a
	ei
.frame
	halt
	ld hl, wStep
	inc [hl]
	ld a, [hl]
	call Wave_At
	call hScroll
	jr .frame

ScrollCode:
	LOAD "game/main/scroll", HRAM
hScroll:
	ldh [SCROLL_X], a
	ret
.end
	ENDL

SECTION FRAGMENT "game/credits", ROM0[$3F00]
	db "SWAY"

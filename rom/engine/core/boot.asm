; Cartwright engine 2
; From power-on to the main loop.

INCLUDE "cartwright-private.inc"

SECTION "engine/core/stack", WRAM0
; Banks wait on the stack too, and so do the parts of a value of 16 bits.
wStack:: ds 128 + 32 * (BANKED || ENGINE_IS_WIDE) + 32 * ENGINE_HAS_WORDS
.end::

; Unused ROM is filled with $FF, which calls this. Stopping here keeps a stray jump from harming a save.
SECTION "engine/core/Crash", ROM0[$38]
Crash::
	di
	jr Crash

SECTION "engine/core/header", ROM0[$100]
	di
	jp Boot
	ds $150 - @, 0

SECTION "engine/core/Boot", ROM0
DEF BOOTED_IN_COLOUR EQU $11

; In: a, c = what the console's boot ROM left there
Boot:
	ld e, a
	ldh a, [rLCDC]
	ASSERT LCD_ON_BIT == 7
	rlca
	jr nc, .screenIsOff
.waitForVBlank
	ldh a, [rLY]
	cp LCD_HEIGHT
	jr nz, .waitForVBlank
.screenIsOff
	xor a
	ldh [rLCDC], a

	; The stack is among what is cleared, so this cannot be a call.
	ld hl, wHero + $FF
.clearWram
	ld [hld], a
	bit 6, h
	jr nz, .clearWram
	ld sp, wStack.end
	; HRAM, and IE after it.
	ld hl, $FF80
	ld b, l
	call Memory_Fill
	ld h, HIGH(VIDEO_TILES)
	call .fillVram

	IF BANKED
		map_bank HOME_BANK, 0
	ELIF USE_SAVE
		inc a
		ld [MAPPER_ROM_BANK], a
	ENDC
	IF DEF(ENGINE_SENDS_BORDER)
		call Border_Show
		jr nz, .borderIsDone
		; That has used the memory, so start again as a plain Game Boy.
		ld c, 0
		ld e, c
		jr .screenIsOff
.borderIsDone
	ENDC
	IF USE_COLOR
		ld a, e
		sub BOOTED_IN_COLOUR
		IF !ENGINE_NEEDS_COLOUR
			jr nz, .modelIsSet
		ELIF BANKED
			jr z, .hasColour
			map_bank_of ColourOnly_Apologise
			jp ColourOnly_Apologise
.hasColour
		ELSE
			jp nz, ColourOnly_Apologise
		ENDC
		inc a
		ldh [hIsColour], a
		ldh [rVBK], a
		ldh [rKEY1], a
		ld a, INTERFACE_PALETTE
		ld h, HIGH(VIDEO_BACKGROUND)
		call .fillVram
		xor a
		ldh [rVBK], a
		; Double speed pays for colour: the attributes of each cell, and palettes worked out as they change.
		ld a, $30
		ldh [rJOYP], a
		stop
.modelIsSet
	ENDC

	IF USE_SOUND
		call Sound_Init
	ENDC
	call Frame_Start
	IF DEF(PACK_RESIDENTS)
		call Asset_Unpack.residents
	ENDC
	run_hook Boot
	jp Game_Restart

; In: a = the byte, hl = a page of VRAM to fill from
.fillVram
	call Memory_Fill
	ASSERT VIDEO_END == $A000
	bit 5, h
	jr z, .fillVram
	ret

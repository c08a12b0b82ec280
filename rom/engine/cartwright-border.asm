; Cartwright engine 2
; Sends the border to a Super Game Boy. Assembled only for a project that has one, which may be bare.
;
; Commands go out bit by bit through the joypad's register. Their data goes out as a picture: the Super Game Boy reads
; the first 256 tiles of the screen back into the 4 KB that they were drawn from.

INCLUDE "hardware.inc"
INCLUDE "unpack/banks.inc"

; In c, as the boot ROM of either Super Game Boy leaves it.
DEF BOOTED_ON_SGB EQU $14

; The first byte of a command that takes one packet.
DEF CHR_TRN EQU $13 << 3 | 1
DEF PCT_TRN EQU $14 << 3 | 1
DEF MASK_EN EQU $17 << 3 | 1
DEF MASK_NONE  EQU 0
DEF MASK_BLACK EQU 2

DEF PULSE_START EQU $00
DEF PULSE_ONE   EQU $10
DEF PULSE_ZERO  EQU $20
DEF PULSE_NONE  EQU $30
DEF PACKET_BITS EQU 128

; The SNES may not be listening yet when the cartridge starts.
DEF FRAMES_TO_WAKE EQU 10
; The first frame after the screen comes on is blank, and the second gives the SNES a picture.
DEF FRAMES_BEFORE_COMMAND EQU 2
; A transfer ends with the fifth frame after the one that has its command.
DEF FRAMES_AFTER_COMMAND EQU 1 + 5

; On, with only the background, and its tiles at $8000.
DEF LCD_FOR_TRANSFER EQU %1001_0001
DEF SHADES_UNCHANGED EQU %11_10_01_00
DEF SHADES_BLACK     EQU %11_11_11_11

; What PCT_TRN takes: a word for each cell, which is its tile and then its attributes, and further on the palettes.
DEF BORDER_CELLS EQU 32 * 29
DEF vPalettes    EQU VIDEO_TILES + $800
; The two halves of those words pack better apart, and wait here to be joined.
DEF vNumbers     EQU VIDEO_TERRAIN
DEF vAttributes  EQU VIDEO_TERRAIN + $400
ASSERT vNumbers + BORDER_CELLS <= vAttributes && vAttributes + BORDER_CELLS <= VIDEO_BACKGROUND

; With the screen off, VRAM serves the decoders as well as WRAM, which has no 4 KB in one piece.
MACRO unpack_to_video
	ld a, ASSET_SGB_BORDER_\1
	ld de, \2
	call Asset_Unpack
ENDM

SECTION "engine/border/Show", ROM0
; Shows the border on a Super Game Boy, and returns at once on any other console. The screen must be off and interrupts
; disabled, and so they are on return.
; In:       c = what the console's boot ROM left there
; Out:      z set on a Super Game Boy
; Clobbers: af; on a Super Game Boy all registers, wScratch, VRAM, rBGP, rSCX and rSCY
Border_Show::
	ld a, c
	sub BOOTED_ON_SGB
	ret nz
	ldh [rSCY], a
	ldh [rSCX], a

	ld hl, VIDEO_BACKGROUND
	ld de, VIDEO_ROW - LCD_WIDTH / 8
.row
	ld b, LCD_WIDTH / 8
.cell
	ld [hli], a
	inc a
	jr z, .numbered
	dec b
	jr nz, .cell
	add hl, de
	jr .row
.numbered

	ld bc, MASK_BLACK << 8 | MASK_EN
	ld de, SHADES_BLACK << 8 | FRAMES_TO_WAKE
	call SendCommand

	unpack_to_video TILES, VIDEO_TILES
	ld bc, 0 << 8 | CHR_TRN
	call Transfer
	IF DEF(ASSET_SGB_BORDER_MORE_TILES)
		unpack_to_video MORE_TILES, VIDEO_TILES
		ld bc, 1 << 8 | CHR_TRN
		call Transfer
	ENDC

	unpack_to_video MAP, vNumbers
	unpack_to_video ATTRIBUTES, vAttributes
	unpack_to_video PALETTES, vPalettes
	ld hl, VIDEO_TILES
	ld de, vNumbers
	ld b, HIGH(vAttributes)
.join
	ld a, [de]
	ld [hli], a
	ASSERT LOW(vNumbers) == LOW(vAttributes)
	ld c, e
	ld a, [bc]
	ld [hli], a
	inc bc
	inc de
	; What is joined past the last cell is ignored.
	ld a, h
	cp HIGH(vPalettes)
	jr nz, .join
	ld bc, PCT_TRN
	call Transfer

	; The SNES keeps the last picture while the screen is off, so that must not be the data.
	ld bc, MASK_NONE << 8 | MASK_EN
	ld de, SHADES_BLACK << 8 | FRAMES_BEFORE_COMMAND
	jr SendCommand

; SendCommand, with the data showing.
Transfer:
	ld de, SHADES_UNCHANGED << 8 | FRAMES_BEFORE_COMMAND
; Turns the screen on for as long as a command takes.
; In:       c = the command, b = its argument, d = the shades to show, e = frames to wait first
; Out:      z set
; Clobbers: af, bc, e
SendCommand:
	ld a, d
	ldh [rBGP], a
	ld a, LCD_FOR_TRANSFER
	ldh [rLCDC], a
	call .wait
	; A packet starts only from rest, and a game's own code may have left a row of buttons selected.
	ld a, PULSE_NONE
	call .pulse
	ASSERT PULSE_START == 0
	xor a
	call .pulse
	; Zeros are shifted in, for the rest of the packet and the bit that ends it.
	ld e, PACKET_BITS + 1
.bit
	srl b
	rr c
	ld a, PULSE_ZERO
	jr nc, .send
	ld a, PULSE_ONE
.send
	call .pulse
	dec e
	jr nz, .bit
	ld e, FRAMES_AFTER_COMMAND
	call .wait
	xor a
	ldh [rLCDC], a
	ret

; Lasts the usual 5 M-cycles. The return and the next call make the 15 that must follow.
.pulse
	ldh [rJOYP], a
	ld a, PULSE_NONE
	ldh [rJOYP], a
	nop
	ret

; Returns early in VBlank, when e frames have ended.
.wait
	ldh a, [rLY]
	cp LCD_HEIGHT - 1
	jr nz, .wait
.lastLine
	ldh a, [rLY]
	cp LCD_HEIGHT
	jr nz, .lastLine
	dec e
	jr nz, .wait
	ret

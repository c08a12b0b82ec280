; Cartwright engine 2
; What a game that needs colour shows on a console that has none. It has its own letters, since a game may have no font.

INCLUDE "cartwright-private.inc"

IF ENGINE_NEEDS_COLOUR
DEF LETTER_ROWS EQU 7
; On, with only the background, and its tiles at $8000.
DEF LCD_FOR_APOLOGY EQU %1001_0001

NEWCHARMAP apology
CHARMAP " ", 0
DEF LETTER_COUNT = 0

MACRO letter
	DEF LETTER_COUNT += 1
	CHARMAP \1, LETTER_COUNT
	SHIFT
	ASSERT _NARG == LETTER_ROWS
	db \#
ENDM

; A row of the screen, and the text to centre on it.
MACRO line
	db STRLEN(\2)
	dw VIDEO_BACKGROUND + \1 * VIDEO_ROW + (LCD_WIDTH / 8 - STRLEN(\2)) / 2
	db \2
ENDM

	section_outside_bank_0 "engine/core/Apology"
Letters:
	letter "A", %01110, %10001, %10001, %11111, %10001, %10001, %10001
	letter "B", %11110, %10001, %10001, %11110, %10001, %10001, %11110
	letter "C", %01110, %10001, %10000, %10000, %10000, %10001, %01110
	letter "E", %11111, %10000, %10000, %11110, %10000, %10000, %11111
	letter "G", %01110, %10001, %10000, %10111, %10001, %10001, %01111
	letter "H", %10001, %10001, %10001, %11111, %10001, %10001, %10001
	letter "I", %01110, %00100, %00100, %00100, %00100, %00100, %01110
	letter "L", %10000, %10000, %10000, %10000, %10000, %10000, %11111
	letter "M", %10001, %11011, %10101, %10101, %10001, %10001, %10001
	letter "N", %10001, %11001, %11001, %10101, %10011, %10011, %10001
	letter "O", %01110, %10001, %10001, %10001, %10001, %10001, %01110
	letter "R", %11110, %10001, %10001, %11110, %10100, %10010, %10001
	letter "S", %01111, %10000, %10000, %01110, %00001, %00001, %11110
	letter "T", %11111, %00100, %00100, %00100, %00100, %00100, %00100
	letter "U", %10001, %10001, %10001, %10001, %10001, %10001, %01110
	letter "Y", %10001, %10001, %01010, %00100, %00100, %00100, %00100
	letter ",", %00000, %00000, %00000, %00000, %01100, %01100, %11000
Lines:
	line 6, "SORRY, THIS GAME"
	line 8, "ONLY RUNS ON A"
	line 10, "GAME BOY COLOR"
	db 0

; The screen must be off, VRAM clear and interrupts disabled. Never returns.
ColourOnly_Apologise::
	ld de, Letters
	ld hl, VIDEO_TILES + TILE_BYTES
	ld c, LETTER_COUNT
.letter
	ld b, LETTER_ROWS
.row
	ld a, [de]
	inc de
	; Doubling each stroke makes it readable on a worn screen.
	add a
	ld [hl], a
	add a
	or [hl]
	ld [hli], a
	ld [hli], a
	dec b
	jr nz, .row
	REPT TILE_BYTES - 2 * LETTER_ROWS
		inc hl
	ENDR
	dec c
	jr nz, .letter

	ld a, [de]
.line
	inc de
	push af
	read_word
	ld h, b
	ld l, c
	pop bc
	copy_memory
	ld a, [de]
	and a
	jr nz, .line

	ldh [rSCY], a
	ldh [rSCX], a
	ld a, %11_10_01_00
	ldh [rBGP], a
	ld a, LCD_FOR_APOLOGY
	ldh [rLCDC], a
	ld a, INTERRUPT_VBLANK
	ldh [rIE], a
.sleep
	xor a
	ldh [rIF], a
	halt
	jr .sleep
ENDC

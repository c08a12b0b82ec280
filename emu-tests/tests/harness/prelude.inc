; Comes before every test ROM of the harness. Code that follows it starts at Main.

MACRO registers ; first address, then names
	DEF address = \1
	SHIFT
	REPT _NARG
		DEF r\1 EQU address
		DEF address += 1
		SHIFT
	ENDR
ENDM
	registers $FF00, P1
	registers $FF04, DIV, TIMA, TMA, TAC
	registers $FF0F, IF, NR10, NR11, NR12, NR13, NR14
	registers $FF1A, NR30, NR31, NR32, NR33, NR34
	registers $FF24, NR50, NR51, NR52
	registers $FF40, LCDC, STAT, SCY, SCX, LY, LYC, DMA, BGP, OBP0, OBP1, WY, WX, KEY0, KEY1, UNUSED, VBK
	registers $FF51, HDMA1, HDMA2, HDMA3, HDMA4, HDMA5
	registers $FF68, BCPS, BCPD, OCPS, OCPD
	registers $FFFF, IE

MACRO put ; address, value
	ld a, \2
	ld [\1], a
ENDM

MACRO fill ; address, length, value
	ld hl, \1
	ld bc, \2
.fill\@
	ld a, \3
	ld [hli], a
	dec bc
	ld a, b
	or c
	jr nz, .fill\@
ENDM

MACRO wait_line
.line\@
	ldh a, [rLY]
	cp \1
	jr nz, .line\@
ENDM

; Waits for the start of a PPU mode on a visible line.
MACRO wait_mode
	wait_line 10
.mode\@
	ldh a, [rSTAT]
	and 3
	cp \1
	jr nz, .mode\@
ENDM

MACRO spin ; M-cycles, roughly
	ld bc, (\1) / 7
.spin\@
	dec bc
	ld a, b
	or c
	jr nz, .spin\@
ENDM

MACRO lcd_off
	wait_line 145
	put rLCDC, 0
ENDM

MACRO enable_interrupts
	put rIE, \1
	put rIF, 0
	ei
ENDM

; Puts the usual routine at $FF80: it copies page a to OAM, and waits b laps of 4 M-cycles.
MACRO install_dma
	put $FF80, $E0 ; ldh [rDMA], a
	put $FF81, LOW(rDMA)
	put $FF82, $05 ; dec b
	put $FF83, $20 ; jr nz, @ - 1
	put $FF84, -3
	put $FF85, $C9 ; ret
ENDM

MACRO dma ; page, laps
	ld a, \1
	ld b, \2
	call $FF80
ENDM

MACRO vram_dma_from ; source, destination
	put rHDMA1, HIGH(\1)
	put rHDMA2, LOW(\1)
	put rHDMA3, HIGH(\2)
	put rHDMA4, LOW(\2)
ENDM

SECTION "header", ROM0[$100]
Entry:
	jp Main
	ds $150 - @

SECTION "main", ROM0[$150]
Main:

; Cartwright engine 2
; A box at the top of the screen. It lies in the window's map, below the status bar, and the background shows that map
; until the box ends. Included by core/frame.asm.

SECTION "engine/text/top box", HRAM
; Its height in pixels, or 0 if there is none.
hTopBoxHeight:: db

SECTION "engine/text/TopBox", ROM0
; In VBlank. Clobbers af.
TopBox_Begin:
	ldh a, [hTopBoxHeight]
	and a
	ret z
	dec a
	ldh [rLYC], a
	xor a
	ldh [rSCX], a
	ld a, TOP_BOX_ROW * 8
	ldh [rSCY], a
	ld a, (LCD_SETTINGS | LCD_BACKGROUND_IN_WINDOW) & ~(1 << LCD_OBJECTS_BIT)
	ldh [rLCDC], a
	ret

; The interrupt on the box's last line, with af pushed.
TopBox_End:
	ldh a, [rSTAT]
	and LCD_BUSY
	jr nz, TopBox_End
	ld a, LCD_SETTINGS
	ldh [rLCDC], a
	ldh a, [hScrollX]
	ldh [rSCX], a
	ldh a, [hScrollY]
	ldh [rSCY], a
	ldh a, [hWindowY]
	ldh [rLYC], a
	pop af
	reti

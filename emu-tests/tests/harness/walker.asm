; A very small game: a square that walks, with a clock, a slow "load", a beep and a save.
; Start loads, A beeps, B saves. With TRAP defined, pressing up and then Select runs that code.
	ld sp, wStack.end
	lcd_off
	fill $8000, $2000, 0
	fill $8010, 16, $FF
	fill wObjects, wStateEnd - wObjects, 0
	install_dma
	put rOBP0, $E4
	put rBGP, $E4
	put hTick, 0
	put hLagFrames, 0
	put wX, START_X
	put wY, 72
	call Restore
	put rLCDC, $93
	enable_interrupts 1
Loop:
	halt
Tick:
	ld hl, hTick
	inc [hl]
	call ReadButtons
	call Move
	ld a, [wButtons]
	bit 7, a
	call nz, SlowLoad
	ld a, [wButtons]
	bit 5, a
	call nz, Save
	ld a, [wButtons]
	bit 4, a
	call nz, Beep
	IF DEF(TRAP)
		ld hl, wWentUp
		ld a, [wButtons]
		ld b, a
		and 4
		or [hl]
		ld [hl], a
		jr z, Loop
		bit 6, b
		jr z, Loop
Trap:
		{TRAP}
	ENDC
	jr Loop

DEF START_X EQU 80
EXPORT START_X

ReadButtons:
	put rP1, $10
	REPT 6
		ldh a, [rP1]
	ENDR
	swap a
	or $0F
	ld b, a
	put rP1, $20
	REPT 6
		ldh a, [rP1]
	ENDR
	or $F0
	and b
	cpl
	ld [wButtons], a
	ld hl, wHistory ; a hash of every tick's buttons
	add [hl]
	rlca
	ld [hl], a
	put rP1, $30
	ret

Move:
	ld a, [wButtons]
	ld hl, wX
	rra
	jr nc, :+
	inc [hl]
:	rra
	jr nc, :+
	dec [hl]
:	ld hl, wY
	rra
	jr nc, :+
	dec [hl]
:	rra
	jr nc, :+
	inc [hl]
:	ld a, [hl]
	ld [wObjects], a
	ld a, [wX]
	ld [wObjects + 1], a
	put wObjects + 2, 1
	ret

; Takes two to three frames, by the model and the moment.
SlowLoad:
	spin 30000
	ldh a, [rDIV]
.vary
	ds 12, 0
	dec a
	jr nz, .vary
	ret

Beep:
	put rNR12, $F0
	put rNR13, LOW(1750) ; 440 Hz
	put rNR14, $80 | HIGH(1750)
	ret

Save:
	put $0000, $0A
	ld a, [wX]
	ld [sX], a
	put sSignature, $5A
	put sSignature + 1, $C3
	put $0000, 0
	ret

Restore:
	put $0000, $0A
	ld a, [sSignature]
	cp $5A
	jr nz, .done
	ld a, [sSignature + 1]
	cp $C3
	jr nz, .done
	ld a, [sX]
	ld [wX], a
.done
	put $0000, 0
	ret

; hl = b * c, in 6 * b + 11 M-cycles for b of 1 or more. Sets carry for 256 and up.
Multiply:
	ld hl, 0
	ld d, h
	ld e, c
.add
	add hl, de
	dec b
	jr nz, .add
	ld a, h
	add $FF
	ret

Forever:
	jr Forever

SECTION "vblank", ROM0[$40]
	jp VBlank

SECTION "vblank handler", ROM0
VBlank:
	push af
	push bc
	dma HIGH(wObjects), 41
	pop bc
	pop af
	reti

SECTION "state", WRAM0[$C000]
wObjects: ds 160

wX: db
wY: db
wButtons: db
wHistory: db
wWentUp: db
wSpare: ds 3
wStateEnd:
wStack: ds 32
.end

SECTION "clock", HRAM[$FF90]
hTick: db
hLagFrames: db

SECTION "save", SRAM[$A000]
sSignature: dw
sX: db

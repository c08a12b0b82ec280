; Cartwright engine 2
; The beat of the game: VBlank, ticks and the buttons.

INCLUDE "cartwright-private.inc"

DEF COPY_OBJECTS_SIZE EQU 6
DEF LCD_SETTINGS EQU ENGINE_LCD_SETTINGS
DEF LCD_BACKGROUND_IN_WINDOW EQU ENGINE_BACKGROUND_IN_WINDOW

SECTION "engine/core/frame", HRAM
; Advances once a tick, when the buttons are read. Input recordings count its changes.
hTick::      db
; Frames that the main loop missed, loading aside.
hLagFrames:: db
hIsColour::  db
; Copied to the hardware together, in the VBlank after Frame_Wait.
hScrollY::   db
hScrollX::   db
hWindowY::   db
hShades::    ds 3
hFrameState: db
; One of ACTIVITY_*, for tools.
hEngineActivity:: db
hCopyObjects: ds COPY_OBJECTS_SIZE

DEF FRAME_WORKING EQU 0
DEF FRAME_READY   EQU 1
DEF FRAME_LOADING EQU 2

SECTION "engine/core/reload", WRAM0
; A debugger that has changed the ROM's data at Frame_Tick writes one of RELOAD_* here.
wReload:: db

SECTION "engine/core/vectors", ROM0[$40]
VBlankVector:
	push af
	push bc
	push de
	push hl
	jp VBlank
	ds $48 - @, 0

; Raised on the window's first line, so that no sprite covers the status bar or the text box.
; Over a picture it is raised at ENGINE_PICTURE_SPLIT, and brings back the usual tiles.
HideObjects:
	IF ENGINE_HAS_PARALLAX
		push af
		ldh a, [hSplit + 1]
		and a
		jp nz, Parallax_Split
		pop af
	ENDC
	IF ENGINE_HAS_TOP_BOX
		push af
		ldh a, [rLCDC]
		and LCD_BACKGROUND_IN_WINDOW
		jp nz, TopBox_End
		pop af
	ENDC
	IF ENGINE_HAS_PICTURES
		push af
		ld a, LCD_SETTINGS & ~(1 << LCD_OBJECTS_BIT)
		ldh [rLCDC], a
		pop af
	ELSE
		push hl
		ld hl, rLCDC
		res LCD_OBJECTS_BIT, [hl]
		pop hl
	ENDC
	reti

SECTION "engine/core/Frame", ROM0
VBlank:
	IF ENGINE_HAS_PICTURES
		ldh a, [hPicture]
		and a
		; The background's tiles are at $8000, and there are no objects.
		ld a, LCD_SETTINGS ^ %0001_0010
		jr nz, .settingsKnown
	ENDC
	ld a, LCD_SETTINGS
	IF ENGINE_HAS_PICTURES
.settingsKnown
	ENDC
	ldh [rLCDC], a
	ldh a, [hFrameState]
	ASSERT FRAME_READY == 1
	dec a
	jr nz, .notReady
	ldh [hFrameState], a
	call Frame_Present
	jr .sound
.notReady
	ASSERT FRAME_WORKING == 0
	inc a
	jr nz, .sound
	ld hl, hLagFrames
	inc [hl]
.sound
	IF ENGINE_HAS_TOP_BOX
		call TopBox_Begin
	ENDC
	save_bank
	IF ENGINE_HAS_PARALLAX
		call_movement Parallax_StartFrame
	ENDC
	run_hook VBlank
	; Music touches no video memory, so it may run past the end of VBlank.
	ei
	IF USE_SOUND
		call Sound_Update
	ENDC
	restore_bank
	pop hl
	pop de
	pop bc
	pop af
	reti

Frame_Present:
	IF ENGINE_HAS_PARALLAX
		ld hl, wNextSplits
		ld a, [hli]
		ASSERT wShownSplits == wNextSplits + 1
		ld [hl], a
	ENDC
	ld hl, hScrollY
	ld a, [hli]
	ldh [rSCY], a
	ld a, [hli]
	ldh [rSCX], a
	ld a, [hli]
	ldh [rWY], a
	IF ENGINE_HAS_PICTURES
		ld b, a
		ldh a, [hPicture]
		and a
		ld a, b
		jr z, .lineKnown
		ld a, ENGINE_PICTURE_SPLIT
.lineKnown
	ENDC
	ldh [rLYC], a
	ld a, [hli]
	ldh [rBGP], a
	ld a, [hli]
	ldh [rOBP0], a
	ld a, [hl]
	ldh [rOBP1], a
	ld a, HIGH(wObjects)
	ld bc, OBJECT_COUNT << 8 | LOW(rDMA)
	jp hCopyObjects

; Runs from HRAM, since nothing else can be read meanwhile.
CopyObjects:
	ldh [c], a
.wait
	dec b
	jr nz, .wait
	; A conditional return reads the stack one cycle later, just after the copy has ended.
	ret z
	ret
	ASSERT @ - CopyObjects == COPY_OBJECTS_SIZE

; Turns the screen on, black. It stays on for good, so that music can follow VBlank while an area loads.
; Clobbers: all
Frame_Start::
	ld de, CopyObjects
	ld hl, hCopyObjects
	ld b, COPY_OBJECTS_SIZE
	copy_memory
	ld a, 7
	ldh [rWX], a
	ld a, %0100_0000
	ldh [rSTAT], a
	ld a, LIGHT_BLACK
	ld [wLight], a
	call Palette_Apply
	di
	call Frame_Present
	ld a, LCD_SETTINGS
	ldh [rLCDC], a
	ld a, INTERRUPT_VBLANK | INTERRUPT_STAT
	ldh [rIE], a
	xor a
	ldh [rIF], a
	ei
	fall_through Frame_Loading

; Says that the work until the next Frame_Wait is loading, and may take more than a frame.
; Clobbers: a
Frame_Loading::
	ld a, FRAME_LOADING
	ldh [hFrameState], a
	ASSERT ACTIVITY_LOADING == FRAME_LOADING
	ldh [hEngineActivity], a
	ret

; Shows what has been prepared, and returns early in the frame that shows it. Game time does not pass.
; Clobbers: af
Frame_Wait::
	ld a, FRAME_READY
	ldh [hFrameState], a
.sleep
	halt
	ldh a, [hFrameState]
	and a
	jr nz, .sleep
	ASSERT ACTIVITY_BUSY == 0
	ldh [hEngineActivity], a
	ret

; Waits for the next frame, and begins a tick.
; Out:      a = the buttons that have just gone down; wHeld and wPressed are updated
; Clobbers: bc, hl, flags
Frame_Next::
	call Frame_Wait
; Nothing is half read here, so this is where a debugger may change the ROM's data.
Frame_Tick::
	ld hl, wReload
	ld a, [hl]
	and a
	jp nz, World_Reload
	ld hl, hTick
	inc [hl]
	ld a, $20
	call .readRow
	swap a
	ld b, a
	ld a, $10
	call .readRow
	or b
	ld b, a
	ld a, $30
	ldh [rJOYP], a
	ld hl, wHeld
	ld a, [hl]
	ld [hl], b
	cpl
	and b
	ASSERT wPressed == wHeld + 1
	inc l
	ld [hl], a
	IF ENGINE_HAS_SCENES
		jp Scene_Watch
	ELSE
		ret
	ENDC

.readRow
	ldh [rJOYP], a
	; The lines need 16 M-cycles to settle, or twice that at double speed.
	ld c, 8
.settle
	dec c
	jr nz, .settle
	ldh a, [rJOYP]
	cpl
	and $0F
	ret

IF ENGINE_HAS_TOP_BOX
	INCLUDE "text/top_box.inc"
ENDC

; Cartwright engine 2
; The camera: it scrolls after the hero, or slides from screen to screen.

INCLUDE "cartwright-private.inc"

; As fast as anything can move, so that the hero never outruns it.
DEF SCROLL_SPEED EQU 8

SECTION "engine/map/camera", HRAM
; The position of the screen's top left corner, and where it is heading.
hCameraX:: dw
hCameraY:: dw
hTargetX:  dw
hTargetY:  dw
; Added to a pixel, these give its place on the screen, with SCREEN_BIAS.
hViewLeft:: db
; Added to a cell, these give a number below REACH_COLUMNS or REACH_ROWS if it is near the screen.
hReachLeft:: db
hViewTop::  db
hReachTop:: db

; Points hl at a position of the hero, or of wFocus or, while a script has the camera, at that part of wPanFocus. Clobbers af.
MACRO point_to_focus
	ld hl, wHero + \1
	IF ENGINE_HAS_FOCUS
		ld a, [wHasFocus]
		and a
		jr z, .keepsToHero\@
		ld hl, wFocus + \2
.keepsToHero\@
	ENDC
	IF ENGINE_HAS_PANS
		ld a, [wIsPanned]
		and a
		jr z, .focusKnown\@
		ld hl, wPanFocus + \2
.focusKnown\@
	ENDC
ENDM

SECTION "engine/map/Camera", ROM0
; Puts the camera where it belongs, without drawing.
; Clobbers: all
Camera_Snap::
	IF ENGINE_HAS_FOCUS
		xor a
		ld [wHasFocus], a
	ENDC
	IF ENGINE_HAS_PANS
		xor a
		ld [wIsPanned], a
		ld [wHero + STATE_PAN_SPEED], a
.toAim
	ENDC
	call Camera_Aim
	ld de, hTargetX
	call SetCamera
Camera_Publish:
	ld hl, hCameraX
	ld c, LOW(hViewLeft)
	call .axis
.axis
	load_pixel
	cpl
	add SCREEN_BIAS + 1
	ldh [c], a
	inc c
	ld a, REACH_MARGIN
	sub [hl]
	ldh [c], a
	inc c
	inc l
	ret

; In: de = a position for the camera
SetCamera:
	ld hl, hCameraX
; In: de = a position, hl = where to keep it
CopyCamera:
	ld b, 4
	jp Memory_Copy

; Works out where the camera belongs.
Camera_Aim:
	ld de, hTargetX
	point_to_focus ACTOR_SUB_X, 0
	ldh a, [hArea + AREA_WIDTH]
	ld b, SCREEN_COLUMNS
	call .axis
	point_to_focus ACTOR_SUB_Y, 2
	ldh a, [hArea + AREA_HEIGHT]
	ld b, SCREEN_ROWS
; In: hl = the hero's position, a = the area's size and b = the screen's, in cells; de = the target, and past it after
.axis
	sub b
	ld c, a
	ld a, [hli]
	ld h, [hl]
	ld l, a
	IF ENGINE_HAS_PANS && ENGINE_HAS_SLIDING
		ld a, [wIsPanned]
		and a
		jr nz, .centre
	ENDC
	jump_if_scrolling .centre
	IF ENGINE_HAS_SLIDING
		push bc
		ld a, h
		call Math_Divide
		pop bc
		cpl
		inc a
		add h
		ld l, 0
	ENDC
	IF ENGINE_HAS_SLIDING && ENGINE_HAS_SCROLLING
		jr .limit
	ENDC
	IF ENGINE_HAS_SCROLLING
.centre
		; Without the status bar the screen is a row taller, so the camera stops a row sooner.
		ASSERT SCREEN_COLUMNS & 2 && !(SCREEN_ROWS & 2)
		bit 1, b
		jr nz, .lastKnown
		ld a, [wShowStatus]
		and a
		jr nz, .lastKnown
		or c
		jr z, .lastKnown
		dec c
.lastKnown
		ld a, l
		and $F0
		ld l, a
		srl b
		ld a, h
		sub b
		jr nc, .limit
		xor a
		ld l, a
	ENDC
.limit
	IF ENGINE_HAS_HALF_CELLS
		; cb = the furthest position
		ld h, a
		ld b, 1 << FORM_HALF_COLUMN_BIT
		ld a, e
		cp LOW(hTargetX)
		jr z, .bitKnown
		ld b, 1 << FORM_HALF_ROW_BIT
.bitKnown
		ld a, [wAreaForm]
		and b
		ld b, 0
		jr z, .furthestKnown
		ld a, c
		and a
		jr z, .furthestKnown
		dec c
		ld b, $80
.furthestKnown
		ld a, l
		sub b
		ld a, h
		sbc c
		ld a, h
		jr c, .store
		ld a, c
		ld l, b
	ELSE
		cp c
		jr c, .store
		ld a, c
		ld l, 0
	ENDC
.store
	ld h, a
	ld a, l
	ld [de], a
	inc e
	ld a, h
	ld [de], a
	inc e
	ret

; Moves the camera towards its target, and draws the cells that come into view.
; In:       a = the most pixels to move along each axis, 1 to 8
; Clobbers: all
Camera_Step:
	swap a
	push af
	ld hl, hCameraX
	ld c, SCREEN_COLUMNS + 1
	call .axis
	call nz, Map_AddColumn
	pop af
	ld hl, hCameraY
	ld c, SCREEN_ROWS + 2
	call .axis
	call nz, Map_AddRow
	call Map_DrawSome
	jp Camera_Publish

; In:  hl = the camera, a = its speed, c = the cells from the camera to the far margin
; Out: d = the column or row that has come within the margin, or z if none has
.axis
	ld b, a
	; de = the way to the target
	push hl
	ld e, [hl]
	inc l
	ld d, [hl]
	ASSERT hTargetX == hCameraX + 4
	inc l
	inc l
	inc l
	ld a, [hli]
	sub e
	ld e, a
	ld a, [hl]
	sbc d
	pop hl
	jr c, .back
	jr nz, .fullStepOn
	ld a, e
	cp b
	jr c, .on
.fullStepOn
	ld a, b
.on
	add [hl]
	ld [hli], a
	sbc a
	ret z
	inc [hl]
	ld a, [hl]
	add c
	ld d, a
	or c
	ret
.back
	inc a
	jr nz, .fullStepBack
	sub e
	jr z, .fullStepBack
	cp b
	jr nc, .fullStepBack
	ld b, a
.fullStepBack
	ld a, [hl]
	sub b
	ld [hli], a
	sbc a
	ret z
	dec [hl]
	ld d, [hl]
	dec d
	and a
	ret

; Keeps the hero in view. In an area that slides, the world waits until the slide is over.
; Clobbers: all
Camera_Follow::
	test_panning jp nz, Pan_Follow
	jump_if_sliding .byScreen
	IF ENGINE_HAS_SCROLLING
		IF ENGINE_HAS_FOCUS
			call_movement Focus_Move
		ENDC
		call Camera_Aim
		ld a, SCROLL_SPEED
		call Camera_Step
		call Objects_ScanSome
		IF ENGINE_HAS_AUTO_SCROLL
			call_movement Scroll_Carry
		ENDC
	ENDC
	IF ENGINE_HAS_SCROLLING && ENGINE_HAS_SLIDING
		jr .locateHero
	ENDC
	IF ENGINE_HAS_SLIDING
.byScreen
		ld hl, wHero + ACTOR_X
		ldh a, [hCameraX + 1]
		ld b, SCREEN_COLUMNS
		call .slideIfPast
		ld hl, wHero + ACTOR_Y
		ldh a, [hCameraY + 1]
		ld b, SCREEN_ROWS
		call .slideIfPast
	ENDC
.locateHero
	ld h, HERO
	jp Actor_Locate

IF ENGINE_HAS_SLIDING
; In: hl = the hero's cell, a = the camera's, b = the screen's size
.slideIfPast
	ld c, a
	ld a, [hld]
	sub c
	; The hero is carried well into the new screen, so that a step back does not slide again.
	ld c, -7 * CELL_PIXELS
	jr c, .slide
	cp b
	ret c
	ld c, 7 * CELL_PIXELS
.slide
	IF ENGINE_HAS_WALKS
		; A new screen would end the script that has sent the hero, so the camera only pans after him.
		ld a, [wHeroRole + ROLE_WALK]
		and a
		jr z, .newScreen
		ld a, SCROLL_SPEED
		ld [wHero + STATE_PAN_SPEED], a
		ret
.newScreen
	ENDC
	ld a, c
	call Actor_Shift
	; The new screen is peopled with the camera already there, and only then shown.
	ld de, hCameraX
	ld hl, wCameraBeforeSlide
	call CopyCamera
	call World_BeginScreen
	ld de, wCameraBeforeSlide
	call SetCamera
	; Its nearest cells are drawn already, and may just have been changed.
	call Map_DrawScreen
.frame
	ld a, [wMovement + MOVEMENT_CAMERA_SPEED]
	call Camera_Step
	call .locateHero
	ld bc, Actor_Locate
	call Actors_ForEach
	IF ENGINE_FRAME_STREAMS
		call Game_Show.inAnyBank
	ELSE
		call Game_Show
	ENDC
	call Frame_Wait
	ld hl, hCameraX
	ld c, LOW(hTargetX)
.compare
	ldh a, [c]
	cp [hl]
	jr nz, .frame
	inc l
	inc c
	ld a, l
	cp LOW(hTargetX)
	jr nz, .compare
	ret
ENDC

; Hands the camera to the hardware, shaken if need be.
; Out:      a = hScrollY
; Clobbers: af, b, hl
Camera_Show::
	test_picture jp nz, Picture_Scroll
	ld hl, wShake
	ld a, [hl]
	and a
	jr z, .offsetKnown
	dec [hl]
	and 2
.offsetKnown
	add SCREEN_BIAS
	ld hl, hViewLeft
	sub [hl]
	ldh [hScrollX], a
	ld a, SCREEN_BIAS
	ld l, LOW(hViewTop)
	sub [hl]
	ldh [hScrollY], a
	ret

IF ENGINE_HAS_PANS
	INCLUDE "map/pan.inc"
ENDC

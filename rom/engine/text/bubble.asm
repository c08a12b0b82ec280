; Cartwright engine 2
; Text in a bubble above an actor. The world waits meanwhile.

INCLUDE "cartwright-private.inc"

IF USE_TEXT
MACRO type_from_home
	IF ENGINE_HAS_RICH_TEXT
		call_outside Text_TypeFromHome
	ELSE
		call Text_TypeFromHome
	ENDC
ENDM

SECTION "engine/text/Float", ROM0
DEF BUBBLE_ROWS EQU 3

IF ENGINE_HAS_RICH_TEXT
; Its operand is a text.
Command_RichFloat::
	wait_until_shown
	call Script_Word
	push de
	call ShowBubble
	pop de
	ret

ShowBubble:
	test_skipping jp z, Text_Drop
	call Text_OpenHeading
	test_picture jp nz, FloatInBox
	ld a, c
	and BOX_SIZE_MASK
	ld c, a
	ld hl, hSelf
	ld h, [hl]
ELSE
; Shows text in a bubble above an actor, kept within the screen.
; In:       a = a text's number, h = the actor
; Clobbers: all
Dialogue_Float::
	IF ENGINE_HAS_SCENES
		ld c, a
		test_skipping ret z
		ld a, c
	ENDC
	IF ENGINE_HAS_PICTURES
		ld c, a
		test_picture ld a, c
		jp nz, FloatInBox
	ENDC
	push hl
	call Text_Open
	save_bank
	call Line_NextChar
	ld c, a
	restore_bank
	pop hl
	IF BANKED
		ld a, c
	ENDC
ENDC
	push bc
	; Half of the bubble, frame included, in pixels; and the last tile at which it can start.
	add 2
	ld b, a
	add a
	add a
	ld d, a
	ld a, LCD_WIDTH / 8
	sub b
	ld b, a
	ld l, ACTOR_SCREEN_X
	ldh a, [hScrollX]
	call .corner
	push af
	ld e, d
	test_field HALF_HEIGHT
	jr nz, .above
	; An actor with no size runs a hook, and stands where the hero does.
	ld a, CELL_PIXELS / 2
.above
	add BUBBLE_ROWS * 8 + 4
	add_tall_row 8
	ld d, a
	IF ENGINE_HAS_TALL_TEXT
		ld a, SCREEN_ROWS * 2 - BUBBLE_ROWS
		add_tall_row -1
		ld b, a
	ELSE
		ld b, SCREEN_ROWS * 2 - BUBBLE_ROWS
	ENDC
	ld l, ACTOR_SCREEN_Y
	ldh a, [hScrollY]
	call .corner
	pop bc
	ld c, a
	ld l, d
	ld h, HIGH(VIDEO_BACKGROUND / 4)
	add hl, hl
	add hl, hl
	ld d, h
	ld a, e
	rrca
	rrca
	rrca
	or l
	ld e, a
	pop hl
	push bc
	ld c, l
	ld a, 1
	call Box_OpenAt

	; The background cannot cover an object with its lightest shade, so those that overlap the bubble are hidden.
	pop de
	ld a, [wBoxWidth]
	add 3
	add a
	add a
	add a
	dec a
	ld b, a
	IF ENGINE_HAS_TALL_TEXT
		ld a, BUBBLE_ROWS * 8 + OBJECT_TOP - 1
		add_tall_row 8
		ld c, a
	ENDC
	ld hl, wObjects.end
.object
	ld a, l
	sub OBJECT_BYTES
	ld l, a
	jr c, .type
	ld a, [hli]
	sub e
	dec a
	IF ENGINE_HAS_TALL_TEXT
		cp c
	ELSE
		cp BUBBLE_ROWS * 8 + OBJECT_TOP - 1
	ENDC
	ld a, [hld]
	jr nc, .object
	sbc d
	cp b
	jr nc, .object
	ld [hl], 0
	jr .object
.type
	type_from_home
	call Box_WaitForButton
	call Frame_Loading
	call Map_DrawScreen
	jp Frame_Wait

; In:  hl = the actor's place on the screen, d = the pixels before it at which the bubble starts,
;      b = the last tile of the screen at which it may start, a = the scroll register
; Out: a and d = where the bubble starts, in pixels of the screen and of the background
.corner
	ld c, a
	; Scrolled part of the way into a tile, the first whole one comes later, and the last comes sooner.
	and 7
	jr z, .aligned
	dec b
.aligned
	ld a, [hl]
	sub SCREEN_BIAS
	jr c, .first
	sub d
	jr nc, .pixelKnown
.first
	xor a
.pixelKnown
	rrca
	rrca
	rrca
	and VIDEO_ROW - 1
	cp b
	jr c, .within
	ld a, b
.within
	add a
	add a
	add a
	add c
	add 7
	and ~7
	ld d, a
	sub c
	ret

IF ENGINE_HAS_PICTURES
; A picture has no actor to float above, and no tiles to spare for a bubble.
; In: a = a text's number, unless the text is rich and so open already
FloatInBox:
	push af
	ld a, 1
	call Box_Open
	pop af
	IF !ENGINE_HAS_RICH_TEXT
		call Text_Open
		; The text begins with the bubble's width.
		save_bank
		call Line_NextChar
		restore_bank
	ENDC
	type_from_home
	call Box_WaitForButton
	jp Box_Close
ENDC
ENDC

; Cartwright engine 2
; What scripts say and ask. The world waits meanwhile.

INCLUDE "cartwright-private.inc"

IF USE_TEXT
SECTION "engine/text/Say", ROM0
; In:       a = a text's number
; Clobbers: all
Dialogue_Say::
	ld b, 2
	call OpenAndType
	call Box_WaitForButton
	jp Box_Close

; In: a = a text's number, b = the lines that the box starts with
OpenAndType:
	push af
	ld a, b
	call Box_Open
	pop af
	call Text_Open
	jp Text_TypeFromHome

SECTION "engine/text/Float", ROM0
DEF BUBBLE_ROWS EQU 3

; Shows text in a bubble above an actor, kept within the screen.
; In:       a = a text's number, h = the actor
; Clobbers: all
Dialogue_Float::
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
	ld d, a
	ld b, SCREEN_ROWS * 2 - BUBBLE_ROWS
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
	ld hl, wObjects.end
.object
	ld a, l
	sub OBJECT_BYTES
	ld l, a
	jr c, .type
	ld a, [hli]
	sub e
	dec a
	cp BUBBLE_ROWS * 8 + OBJECT_TOP - 1
	ld a, [hld]
	jr nc, .object
	sbc d
	cp b
	jr nc, .object
	ld [hl], 0
	jr .object
.type
	call Text_TypeFromHome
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
; In: a = a text's number
FloatInBox:
	push af
	ld a, 1
	call Box_Open
	pop af
	call Text_Open
	; The text begins with the bubble's width.
	save_bank
	call Line_NextChar
	restore_bank
	call Text_TypeFromHome
	call Box_WaitForButton
	jp Box_Close
ENDC

SECTION "engine/text/menu", WRAM0
wOptionCount:   db
; Where the script goes on for each option.
wOptionTargets: ds 2 * MOST_OPTIONS

SECTION "engine/text/Menu", ROM0
; In:       a = a text's number
; Clobbers: all
Menu_OpenWithPrompt::
	ld b, 1
	call OpenAndType
	jr ForgetOptions

; Clobbers: all
Menu_Open::
	ld a, 1
	call Box_Open
	call Text_Home
	; The first option starts a new line like the others, and finds it there.
	ld hl, wTextLine
	dec [hl]
ForgetOptions:
	xor a
	ld [wOptionCount], a
	ret

; Its operands are a text and where it leads.
Command_Option::
	read_value
	push af
	read_label
	ld hl, wOptionCount
	ld a, [hl]
	inc [hl]
	add a
	inc a
	rst AddToHL
	ld [hl], c
	inc hl
	ld [hl], b
	pop af
	push de
	call Text_Open
	call Text_NewLine
	; The first tile is the cursor's.
	ld a, [wTextLine]
	call Box_Line
	inc l
	call Text_MovePen
	dec a
	ld [wTextHurries], a
	call Frame_Wait
	call Text_Type
	pop de
	ret

; Goes on where the chosen option leads or, after B or Start, with the next command.
Command_Choose::
	push de
	ld a, [wOptionCount]
	and a
	jr z, .nothingToChoose
	ld d, a
	ld e, 0
.moved
	ld a, TILE_CURSOR
	call .mark
.wait
	call Frame_Next
	ld c, a
	ASSERT BUTTON_A_BIT == 0
	rrca
	jr c, .chosen
	and (1 << BUTTON_B_BIT | 1 << BUTTON_START_BIT) >> 1
	jr nz, .close
	ld a, c
	and 1 << BUTTON_UP_BIT | 1 << BUTTON_DOWN_BIT
	jr z, .wait
	ld a, TILE_BLANK
	call .mark
	play_effect CURSOR
	ld a, e
	inc a
	bit BUTTON_DOWN_BIT, c
	jr nz, .wrap
	add d
	sub 2
.wrap
	ld b, d
	call Math_Divide
	ld e, a
	jr .moved

.chosen
	play_effect CURSOR
	ld hl, wOptionTargets
	ld a, e
	rst ReadWord
	pop de
	push bc
	jr .close
.nothingToChoose
	call Box_WaitForButton
.close
	call Box_Close
	pop de
	ret

; Writes tile a beside option e of d, which are the box's last lines of text.
.mark
	push af
	ld a, [wTextLine]
	inc a
	sub d
	add e
	call Box_Line
	pop af
	rst Video_Write
	ret
ENDC

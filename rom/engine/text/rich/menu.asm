; Cartwright engine 2
; Menus of any length. No option is kept in memory: the script lists them again whenever one must be drawn or taken.

INCLUDE "cartwright-private.inc"

IF ENGINE_HAS_RICH_TEXT
SECTION "engine/text/menu", WRAM0
; From the menu's text: the options that show at once, one more than the tiles of each, and one more than the first's line.
wMenuRows:      db
wMenuRowTiles:  db
wMenuLine:      db
wMenuFirstTile: db
; Options are counted from 0 among those that the script lists.
wMenuTop:       db
wMenuCursor:    db
; This listing draws some options or, with none to draw, takes the one at the cursor.
wFirstToDraw:   db
wCountToDraw:   db
wListed:        db

SECTION "engine/text/Menu", ROM0
; Its operand is the prompt.
Command_RichMenu::
	wait_until_shown
	stop_skipping
	call Script_Word
	push de
	call_outside Open
	pop de
	ret

; Its operands are a text and where it leads.
Command_RichOption::
	ld hl, wListed
	ld a, [hl]
	push af
	inc [hl]
	jr nz, .counted
	dec [hl]
.counted
	ld hl, wFirstToDraw
	sub [hl]
	inc hl
	cp [hl]
	push af
	IF ENGINE_INSERT_BYTES
		sbc a
		inc a
		ld [wSkipsInserts], a
	ENDC
	call Script_Word
	IF ENGINE_INSERT_BYTES
		xor a
		ld [wSkipsInserts], a
	ENDC
	read_label
	pop af
	jr c, .draw
	pop af
	ld hl, wMenuCursor
	cp [hl]
	ret nz
	ld a, [wCountToDraw]
	and a
	ret nz
	push bc
	jr Close

.draw
	pop af
	push de
	call_outside DrawOption
	pop de
	ret

; Its operand is where the listing begins. After B or Start, the script goes on with the next command.
Command_RichChoose::
	read_label
	push de
	push bc
	call_outside Choose
	pop de
	jr nc, Close
	pop af
	ret

; With where the script goes on on the stack.
Close:
	call Box_Close
	pop de
	ret

	rich_text_section Choose
; In: hl = the prompt
Open:
	call Text_OpenHeading
	ld hl, wMenuRows
	ld b, 3
.setting
	push bc
	push hl
	call Text_ReadByte
	pop hl
	pop bc
	ld [hli], a
	dec b
	jr nz, .setting
	call Text_TypeInBox
	ld hl, wMenuFirstTile
	ld a, [wPenTile]
	ld [hli], a
	xor a
	ld [wTextSpeed], a
	ld [hli], a
	ld [hli], a
	; The first column is the cursor's.
	ld hl, wTextIndent
	ld [hl], 1
; In: a = the first option to draw
DrawAll:
	ld hl, wMenuRows
	ld b, [hl]
; In: a = the first option to draw, b = how many
List:
	ld hl, wFirstToDraw
	ld [hli], a
	ld a, b
	ld [hli], a
	ld [hl], 0
	ret

; In: a = which of the options it is, hl = its text
DrawOption:
	push af
	call Text_Open
	pop af
	IF ENGINE_HAS_LONG_MENUS
		push af
		; Each of the rows has tiles of its own, and the options take them in turn.
		ld hl, wMenuRows
		ld b, [hl]
		call Math_Divide
		ld b, a
		inc hl
		ld c, [hl]
		dec c
		jr z, .tileKnown
		ld a, [wMenuFirstTile]
		inc b
		sub c
.row
		add c
		dec b
		jr nz, .row
		ld [wPenTile], a
.tileKnown
		pop af
	ENDC
	call LineOf
	call Text_ClearLine
	call Frame_Loading
	jp Text_Type

; In:  a = an option
; Out: a = its line
LineOf:
	ld hl, wMenuTop
	sub [hl]
	ld hl, wMenuLine
	add [hl]
	dec a
	ret

; Lets the player move the cursor.
; Out: c if the options must be listed again, and nc if the menu is over
Choose:
	ld a, [wCountToDraw]
	and a
	ret z
	ld a, [wListed]
	and a
	jr nz, .hasOptions
	call Box_WaitForButton
	and a
	ret
.hasOptions
	IF ENGINE_HAS_LONG_MENUS
		; The corner tells that there are more below.
		ld hl, wMenuTop
		sub [hl]
		ld b, a
		ld a, [wMenuRows]
		cp b
		ld c, TILE_CURSOR
		jr c, .mark
		ld c, TILE_BOTTOM + 1
.mark
		call Box_MarkCorner
	ENDC
.moved
	ld a, TILE_CURSOR
	call MarkCursor
.wait
	call Frame_Next
	ld c, a
	ASSERT BUTTON_A_BIT == 0
	rrca
	jr c, .chosen
	and (1 << BUTTON_B_BIT | 1 << BUTTON_START_BIT) >> 1
	ret nz
	ld a, c
	and 1 << BUTTON_UP_BIT | 1 << BUTTON_DOWN_BIT
	jr z, .wait
	ld a, TILE_BLANK
	call MarkCursor
	play_effect CURSOR
	ld a, [wListed]
	ld b, a
	ld hl, wMenuCursor
	ld a, [hl]
	bit BUTTON_DOWN_BIT, c
	jr z, .up
	inc a
	cp b
	jr c, .stepped
	xor a
	jr .stepped
.up
	and a
	jr nz, .notFirst
	ld a, b
.notFirst
	dec a
.stepped
	ld [hl], a
	IF ENGINE_HAS_LONG_MENUS
		call Scroll
		jr nc, .moved
		ret
	ELSE
		jr .moved
	ENDC

.chosen
	play_effect CURSOR
	; Listing a long menu takes more than a frame.
	call Frame_Loading
	ld b, 0
	call List
	scf
	ret

; Writes tile a beside the option at the cursor.
MarkCursor:
	push af
	ld a, [wMenuCursor]
	call LineOf
	call Box_Line
	pop af
	rst Video_Write
	ret

IF ENGINE_HAS_LONG_MENUS
; Brings the option at the cursor into view.
; In:  hl = wMenuCursor, a = what that holds
; Out: c if options must be drawn, and List has been told which
Scroll:
	ld d, a
	ld a, [wMenuRows]
	ld e, a
	dec hl
	ld a, d
	sub [hl]
	ld b, d
	jr c, .topKnown
	cp e
	ccf
	ret nc
	ld a, d
	sub e
	inc a
	ld b, a
.topKnown
	call Frame_Loading
	ld a, b
	sub [hl]
	ld [hl], b
	ld c, a
	inc a
	jr z, .byOne
	cp 2
	jr z, .byOne
	ld a, b
	call DrawAll
	scf
	ret
; The rows that stay in view are copied a line up or down. c = 1 or -1: from which side each line takes its row.
.byOne
	ld a, d
	ld b, 1
	call List
	ld a, [wMenuLine]
	dec a
	bit 7, c
	jr z, .line
	add e
	dec a
.line
	dec e
	scf
	ret z
	push de
	push af
	call .findLine
	ld d, h
	ld e, l
	pop af
	add c
	push af
	push de
	call .findLine
	ld d, h
	ld e, l
	pop hl
	ld a, 2
	add_tall_row 2
.half
	push af
	call Video_CopyTile
	pop af
	dec a
	jr nz, .half
	pop af
	pop de
	jr .line
.findLine
	add a
	inc a
	jp Box_Row
ENDC
ENDC

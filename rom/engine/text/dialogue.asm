; Cartwright engine 2
; What scripts say and ask. The world waits meanwhile.

INCLUDE "cartwright-private.inc"

IF USE_TEXT && !ENGINE_HAS_RICH_TEXT
SECTION "engine/text/Say", ROM0
; In:       a = a text's number
; Clobbers: all
Dialogue_Say::
	IF ENGINE_HAS_SCENES
		ld b, a
		test_skipping ret z
		ld a, b
	ENDC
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

SECTION "engine/text/menu", WRAM0
wOptionCount:   db
; Where the script goes on for each option.
wOptionTargets: ds 2 * MOST_OPTIONS

SECTION "engine/text/Menu", ROM0
; In:       a = a text's number
; Clobbers: all
Menu_OpenWithPrompt::
	stop_skipping
	ld b, 1
	call OpenAndType
	jr ForgetOptions

; Clobbers: all
Menu_Open::
	stop_skipping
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

; Cartwright engine 2
; Names that the player spells. A name is a list of letters, counted from 1, with 0 after the last unless it is full.

INCLUDE "cartwright-private.inc"

IF ENGINE_LETTERS
; A held button repeats after this many ticks, and then this often.
DEF REPEAT_DELAY EQU 16
DEF REPEAT_TICKS EQU 4

SECTION "engine/text/Name", ROM0
; In:       hl = a name's offset among the numbers, and from bit 11 its length
; Out:      hl = its address, c = its length
; Clobbers: af, b
Name_Find::
	ld a, h
	push af
	and %111
	ld h, a
	call Number_Find
	pop af
	swap a
	rlca
	and %11111
	ld c, a
	ret

; In, Out:  hl = the next letter, c = how many there may still be
; Out:      a = its glyph's code, or z at the end
Name_ReadLetter::
	ld a, c
	and a
	ret z
	ld a, [hl]
	dec a
	cp ENGINE_LETTERS
	jr nc, .end
	dec c
	inc hl
	add ENGINE_FIRST_LETTER
	ret
.end
	xor a
	ret

SECTION "engine/text/spelling", WRAM0
wName:       dw
wNameLength: db
wHeldTicks:  db

SECTION "engine/text/Spell", ROM0
; Its operands are a name, as Name_Find takes it, and a text whose home line is empty.
Command_Spell::
	wait_until_shown
	stop_skipping
	call Script_Word
	call Name_Find
	ld a, l
	ld b, h
	ld hl, wName
	ld [hli], a
	ld a, b
	ld [hli], a
	ld [hl], c
	call Script_Word
	push de
	call_outside Edit
	call Box_Close
	pop de
	ret

	rich_text_section Edit
Edit:
	call Text_OpenHeading
	call Text_TypeInBox
	xor a
	ld [wTextSpeed], a
	call Start
	call Name_ReadLetter
	jr nz, .draw
	ld [hl], 1
	call EndAfter
.draw
	call Text_ClearPage
	call Frame_Loading
	call Start
.letter
	call Name_ReadLetter
	jr z, .drawn
	push bc
	push hl
	call Text_TypeGlyph
	pop hl
	pop bc
	jr .letter
.drawn
	; From here on, hl = the last letter and c = the room after it.
	dec hl
	push bc
	push hl
	call Pen_EndTile
	ld hl, wPenPlace
	ld a, [hli]
	ld h, [hl]
	ld l, a
	ld a, TILE_CURSOR
	call Box_Put
	call ReadButtons
	ld b, a
	play_effect CURSOR
	ld a, b
	pop hl
	pop bc
	bit BUTTON_START_BIT, a
	ret nz
	bit BUTTON_UP_BIT, a
	jr nz, .earlier
	bit BUTTON_DOWN_BIT, a
	jr nz, .later
	and 1 << BUTTON_A_BIT | 1 << BUTTON_RIGHT_BIT
	jr z, .remove
	inc c
	dec c
	jr nz, .add
	bit BUTTON_A_BIT, a
	ret nz
	jr .draw
.add
	ld a, [hli]
	ld [hl], a
	call EndAfter
	jr .draw
.remove
	ld a, [wNameLength]
	dec a
	cp c
	jr z, .draw
	ld [hl], 0
	jr .draw
.earlier
	dec [hl]
	jr nz, .draw
	ld [hl], ENGINE_LETTERS
	jr .draw
.later
	ld a, [hl]
	cp ENGINE_LETTERS
	jr c, .step
	ld [hl], 0
.step
	inc [hl]
	jr .draw

; Ends the name after the letter at hl, for which and those after it there is room for c.
EndAfter:
	dec c
	ret z
	inc hl
	ld [hl], 0
	ret

; Out: hl = the name, c = its length
Start:
	ld hl, wNameLength
	ld a, [hld]
	ld c, a
	ld a, [hld]
	ld l, [hl]
	ld h, a
	ret

; Out: a = buttons that have gone down, or up or down if that has been held for long enough
ReadButtons:
	call Frame_Next
	ld hl, wHeldTicks
	and ~(1 << BUTTON_SELECT_BIT)
	jr z, .held
	ld [hl], REPEAT_DELAY
	ret
.held
	ld a, [wHeld]
	and 1 << BUTTON_UP_BIT | 1 << BUTTON_DOWN_BIT
	jr z, ReadButtons
	dec [hl]
	jr nz, ReadButtons
	ld [hl], REPEAT_TICKS
	ret
ENDC

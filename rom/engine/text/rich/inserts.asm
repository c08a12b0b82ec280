; Cartwright engine 2
; What is put into a text as it shows: numbers, names and texts from tables. Each is spelt out before the text opens,
; by an operator that comes before the text's number and goes on to give that.

INCLUDE "cartwright-private.inc"

IF ENGINE_INSERT_BYTES
SECTION "engine/text/inserts", WRAM0
; Glyph codes, with a 0 after each insert.
wInserts:       ds ENGINE_INSERT_BYTES
wInsertsEnd::   db
; One more than the offset of the next byte to type, or 0.
wInsertCursor:: db
; Set while an option that will not be drawn is passed over.
wSkipsInserts:: db

	rich_text_section Inserts
; In: a = which insert, from 1
Insert_Begin::
	ld b, a
	ld hl, wInserts
	ld c, 1
.insert
	dec b
	ld a, c
	ld [wInsertCursor], a
	ret z
.skip
	inc c
	ld a, [hli]
	and a
	jr nz, .skip
	jr .insert

; Out:      a = the next byte of the insert that is being typed, or z if there is none
; Clobbers: hl
Insert_NextByte::
	ld hl, wInsertCursor
	ld a, [hl]
	and a
	ret z
	inc [hl]
	ld hl, wInserts - 1
	rst AddToHL
	ld a, [hl]
	and a
	ret nz
	ld [wInsertCursor], a
	ret

SECTION "engine/text/Append", ROM0
; Clobbers: af
Append:
	push hl
	push af
	ld hl, wInsertsEnd
	ld a, [hl]
	inc [hl]
	ld hl, wInserts
	rst AddToHL
	pop af
	ld [hl], a
	pop hl
	ret

; Reads the operand into hl. If inserts are being skipped, it goes on to the next value and never returns.
ReadOperand:
	call Script_Word
	ld a, [wSkipsInserts]
	and a
	ret z
	pop af
	jp Script_Word

; Ends the insert, with the script's place on the stack.
EndInsert:
	xor a
	call Append
	pop de
	jp Script_Word

	word_operator InsertSigned
	call ReadOperand
	ld a, MINUS_GLYPH
	bit 7, h
	call nz, Append
	ld a, h
	call Word_TakeSign
	jp Word_InsertNumber.known

	word_operator InsertNumber
	call ReadOperand
.known
	push de
	call Word_Digits
	ld hl, wDigits
	ld bc, 5 << 8
.digit
	; c becomes set at the first digit that is not 0, or else at the last.
	ld a, [hl]
	dec b
	jr z, .show
	or c
	ld c, a
	jr z, .next
.show
	ld a, [hl]
	add RICH_FIRST_GLYPH
	call Append
.next
	inc hl
	ld a, b
	and a
	jr nz, .digit
	jp EndInsert

	word_operator InsertText
	call ReadOperand
	push de
	call Text_Open
.byte
	call Text_ReadByte
	jp z, EndInsert
	call Append
	jr .byte

IF ENGINE_LETTERS
; Its operand gives the name's offset among the numbers, and from bit 11 its length.
	word_operator InsertName
	call ReadOperand
	push de
	call Name_Find
.letter
	call Name_ReadLetter
	jp z, EndInsert
	call Append
	jr .letter
ENDC
ENDC

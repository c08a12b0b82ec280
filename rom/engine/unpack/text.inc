; Cartwright engine 2
; The text codec: a Huffman code for glyphs, and quotes of earlier text. Included by line.asm, which has the contracts.

DEF TEXT_GROUP_LINES    EQU 4
DEF TEXT_SHORTEST_QUOTE EQU 5

; A cursor is the unread bits of a byte followed by a 1, then the address of the next byte.
SECTION "engine/unpack/text/state", WRAM0
wTextQuoteLeft:   db
wTextCursor:      ds 3
wTextQuoteCursor: ds 3

; Shifts the next bit at the cursor in b and de into c.
MACRO text_bit
	sla b
	jr nz, .haveBit\@
	ld a, [de]
	inc de
	rla
	ld b, a
.haveBit\@
	rl c
ENDM

SECTION "engine/unpack/text/Read", ROM0
Line_Open::
	choose_page
	find_lines
	ld c, [hl]
	ld b, 0
.nextGroup
	add hl, bc
	ld b, -1
.length
	inc b
	ld a, [hli]
	and a
	jr z, .length
	ld c, a
	ld a, e
	sub TEXT_GROUP_LINES
	ld e, a
	jr nc, .nextGroup
	dec d
	bit 7, d
	jr z, .nextGroup

	push af
	ld d, h
	ld e, l
	ld b, $80
	ld hl, wTextQuoteLeft
	xor a
	ld [hli], a
	call Text_Keep
.nextLine
	pop af
	and TEXT_GROUP_LINES - 1
	ret z
	dec a
	push af
.skip
	call Line_NextChar
	jr nz, .skip
	jr .nextLine

; Reads a quote's length and place, and points the second cursor there.
Text_Quote:
	ld c, 1 << (8 - 3)
	call Text_Bits
	ld a, c
	add TEXT_SHORTEST_QUOTE
	ld [wTextQuoteLeft], a
	ld h, 0
.pageBack
	dec h
	ld c, 1 << (8 - 1)
	call Text_Bits
	dec c
	jr z, .pageBack
	ld c, 1
	call Text_Bits
	ld l, c
	add hl, de
	ld c, 1 << (8 - 3)
	call Text_Bits
	push hl
	ld hl, wTextCursor
	call Text_Keep
	pop de
	ld b, $80
	ld l, c
	inc l
.skipBit
	ld c, 1 << (8 - 1)
	call Text_Bits
	dec l
	jr nz, .skipBit
	ld hl, wTextQuoteCursor
	call Text_Keep

Line_NextChar::
	ld hl, wTextQuoteLeft
	ld a, [hl]
	and a
	jr z, .load
	dec [hl]
	ld hl, wTextQuoteCursor - 1
.load
	inc hl
	push hl
	ld a, [hli]
	ld b, a
	ld a, [hli]
	ld e, a
	ld d, [hl]
	find_lines
	inc hl
	ld a, [hli]
	push af ; The symbol that starts a quote.
	ld c, 0
.longer ; hl = how many codes have the next length, then their symbols
	text_bit
	ld a, c
	sub [hl]
	jr c, .found
	ld c, a
	ld a, [hli]
	add l
	ld l, a
	jr nc, .longer
	inc h
	jr .longer
.found
	push bc
	ld b, 0
	inc c
	add hl, bc
	pop bc
	ld c, [hl]
	pop af
	pop hl
	cp c
	jr z, Text_Quote

; In:  hl = a cursor, b and de = what to put in it
; Out: a = c, z set if that is 0
Text_Keep:
	ld a, b
	ld [hli], a
	ld a, e
	ld [hli], a
	ld [hl], d
	ld a, c
	and a
	ret

; In:  c = 1 shifted left by 8 less the number of bits to read, b and de = a cursor
; Out: c = those bits, b and de
Text_Bits:
	text_bit
	jr nc, Text_Bits
	ret

; Text, one line at a time. It keeps its own state, so other decoders may run between two glyphs.
;
; Line_Open makes a line the one that Line_NextChar reads.
; In:       de = the line's number
; Clobbers: af, bc, de, hl
;
; Line_NextChar reads on in that line. After its end, open a line before calling this again.
; Out:      a = the next glyph code, or 0 with z set at the end
; Clobbers: bc, de, hl

INCLUDE "assets.inc"

IF PACK_TEXT
	INCLUDE "unpack/text.inc"
ELSE

SECTION "engine/unpack/lines/state", WRAM0
wLineNext: dw

SECTION "engine/unpack/lines/Read", ROM0
Line_Open::
	ld a, PACK_LINES_ID
	call Asset_Find
.nextLine
	ld a, d
	or e
	jr z, Line_NextChar.keep
	dec de
.skip
	ld a, [hli]
	and a
	jr nz, .skip
	jr .nextLine

Line_NextChar::
	ld hl, wLineNext
	ld a, [hli]
	ld h, [hl]
	ld l, a
	ld b, [hl]
	inc hl
.keep
	ld a, l
	ld [wLineNext], a
	ld a, h
	ld [wLineNext + 1], a
	ld a, b
	and a
	ret

ENDC

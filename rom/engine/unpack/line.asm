; Text, one line at a time.

INCLUDE "assets.inc"

SECTION "engine/unpack/line_state", WRAM0
wLineNext: dw

SECTION "engine/unpack/Line", ROM0
; Makes a line the one that Line_NextChar reads.
; In:       de = the line's number
; Clobbers: af, bc, de, hl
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

; Reads on in the open line. After the end, open a line before calling this again.
; Out:      a = the next glyph code, or 0 with z set at the end
; Clobbers: bc, de, hl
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

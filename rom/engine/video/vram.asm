; Cartwright engine 2
; Writing video memory while the screen is on. Each routine leaves interrupts enabled.

INCLUDE "cartwright-private.inc"

SECTION "engine/video/Write", ROM0[$28]
; Writes a to hl.
Video_Write::
	jp WriteWhenFree

SECTION "engine/video/WriteWhenFree", ROM0
WriteWhenFree:
	push af
	wait_for_video
	pop af
	ld [hl], a
	reti

SECTION "engine/video/WritePair", ROM0
; Writes b and c to hl: one row of a tile.
; Out:      hl past them
; Clobbers: af
Video_WritePair::
	wait_for_video
	ld a, b
	ld [hli], a
	ld a, c
	ld [hli], a
	reti

SECTION "engine/video/CopyTile", ROM0
; In:       de = a tile anywhere, even in VRAM; hl = where it goes
; Out:      de and hl past the tile
; Clobbers: af, b
Video_CopyTile::
	ld b, TILE_BYTES / 2
.row
	wait_for_video
	REPT 2
		ld a, [de]
		ld [hli], a
		inc de
	ENDR
	dec b
	jr nz, .row
	reti

SECTION "engine/video/TileAddress", ROM0
; In:       a = a tile's number in the background or the window
; Out:      hl = its pixels
; Clobbers: af
Video_TileAddress::
	; Numbers from 128 lie below the terrain, as if they were negative.
	xor $80
	ld l, a
	ld h, HIGH(VIDEO_TILES / TILE_BYTES)
	REPT 4
		add hl, hl
	ENDR
	ld a, h
	add HIGH(VIDEO_TERRAIN - VIDEO_TILES) / 2
	ld h, a
	ret

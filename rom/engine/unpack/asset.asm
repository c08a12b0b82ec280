; Cartwright engine 2
; The directory of assets, and the way in to every decoder. docs/packed-formats.md gives the formats.

INCLUDE "assets.inc"

ASSERT PACK_VERSION == 1, "these decoders read version 1 of the packed formats"

; A program that unpacks more than WRAM holds defines UNPACK_HAND_OVER and a routine Unpack_HandOver, which is then
; called after each row, tile or copy, at least every 512 bytes. It gets de = just past the last byte written. It may
; take bytes away and move the rest and de down, but must keep the last 4,096 just below de, and bc and hl.
MACRO unpack_hand_over
	IF DEF(UNPACK_HAND_OVER)
		call Unpack_HandOver
	ENDC
ENDM

; The decoders keep nothing here between calls, so the engine may use it in the meantime.
SECTION "engine/unpack/scratch", WRAM0, ALIGN[8]
wScratch:: ds 2048
.end::

SECTION "engine/unpack/Find", ROM0
; Looks an asset up in the directory, which runs down from the end of the ROM. Safe in an interrupt.
; In:       a = the asset's id
; Out:      hl = its address
; Clobbers: af
Asset_Find::
	cpl
	ld l, a
	ld h, HIGH($7FFE / 2)
	add hl, hl
	ld a, [hli]
	ld h, [hl]
	ld l, a
	ret

SECTION "engine/unpack/Unpack", ROM0
; Unpacks tiles, a map or bytes. Interrupts stay as they are.
; In:       a = the asset's id, de = where to put it, in WRAM outside wScratch
; Out:      de = just past the last byte written
; Clobbers: af, bc, hl, wScratch
Asset_Unpack::
	call Asset_Find
	ld a, [hl]
	add a ; The two top bits name the codec.
	IF PACK_TILES && PACK_MAP
		jr nc, .plain
		add a
		jp c, Unpack_Map
		jp Unpack_Tiles
	.plain
	ELIF PACK_TILES
		jp c, Unpack_Tiles
	ELIF PACK_MAP
		jp c, Unpack_Map
	ENDC
	inc hl
	IF PACK_FAST
		jp nz, Unpack_Fast
	ENDC
	ld a, [hli]
	ld c, a
	ld a, [hli]
	ld b, a
.copy
	unpack_hand_over
	ld a, b
	or c
	ret z
	ld a, [hli]
	ld [de], a
	inc de
	dec bc
	jr .copy

IF PACK_FAST
	INCLUDE "unpack/fast.inc"
ENDC
IF PACK_TILES || PACK_MAP
	INCLUDE "unpack/coder.inc"
ENDC
IF PACK_TILES
	INCLUDE "unpack/tiles.inc"
ENDC
IF PACK_MAP
	INCLUDE "unpack/map.inc"
ENDC

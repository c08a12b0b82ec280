; The directory of assets, and the way in to every decoder.

INCLUDE "assets.inc"

ASSERT PACK_VERSION == 1, "these decoders read version 1 of the packed formats"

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
	ld a, [hli]
	ld c, a
	ld a, [hli]
	ld b, a
.copy
	ld a, b
	or c
	ret z
	ld a, [hli]
	ld [de], a
	inc de
	dec bc
	jr .copy

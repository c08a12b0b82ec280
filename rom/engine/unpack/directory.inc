; Cartwright engine 2
; The directory of assets, which runs down from the end of ROM0. Included by asset.asm.
;
; It has an entry for each id below 256. After those comes one for each further page of 256 ids, and such a page is a
; table of entries that runs upwards.

; Points hl at the entry that lies 256 - a places before the one with this index.
MACRO point_before_entry
	ld l, a
	ld h, HIGH(DIRECTORY_END / ENTRY_SIZE - \1 - $100)
	REPT ENTRY_SIZE / 2
		add hl, hl
	ENDR
ENDM

IF HAS_WIDE_ROUTINES
SECTION "engine/unpack/FindWide", ROM0
; Asset_Find, with hl = the asset's id.
Asset_FindWide::
	IF !DEF(PACK_IS_WIDE)
		ld a, l
		jp Asset_Find
	ELSE
		xor a
		sub h
		jr nz, .paged
		ld a, l
		jp Asset_Find
.paged
		push bc
		ld c, l
		ld b, 0
		point_before_entry $100
		call Asset_Find.entry
		REPT ENTRY_SIZE
			add hl, bc
		ENDR
		; The page is in a bank itself, so the whole entry is read before that changes.
		IF BANKED
			ld a, [hli]
			ld b, a
			ld a, [hli]
			ld c, a
		ENDC
		ld a, [hli]
		ld h, [hl]
		ld l, a
		map_bank c, b
		pop bc
		ret
	ENDC
ENDC

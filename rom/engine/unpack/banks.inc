; Cartwright engine 2
; How the engine reaches assets in a cartridge of any size. With 32 KB, the macros for banks are empty.
;
; Finding an asset maps its bank. A routine that scripts or a game's own assembly can call puts the caller's bank back,
; unless finding is its job. Those that only the main loop calls need not.

INCLUDE "assets.inc"
INCLUDE "cartwright-interface/mapper.inc"

; The build defines PACK_BANK_BITS only for a game that release 0.1.0 could not build. Any other game may have given
; its own labels the names of the routines for banks and wide ids.
DEF HAS_WIDE_ROUTINES EQU DEF(PACK_BANK_BITS)
IF HAS_WIDE_ROUTINES
	DEF BANKED        EQU PACK_BANK_BITS > 0
	DEF HAS_NINTH_BIT EQU PACK_BANK_BITS > 8
ELSE
	DEF BANKED        EQU 0
	DEF HAS_NINTH_BIT EQU 0
ENDC

IF BANKED
	DEF DIRECTORY_END EQU MAPPER_BANK_SIZE
	DEF ENTRY_SIZE    EQU BANKED_ENTRY_SIZE
ELSE
	DEF DIRECTORY_END EQU 2 * MAPPER_BANK_SIZE
	DEF ENTRY_SIZE    EQU 2
ENDC

; Pushes the bank that is mapped: its low byte as a, and its ninth bit as carry. Clobbers af.
MACRO save_bank
	IF HAS_NINTH_BIT
		ld a, [MAPPED_BANK_NUMBER + 1]
		rra
	ENDC
	IF BANKED
		ld a, [MAPPED_BANK_NUMBER]
		push af
	ENDC
ENDM

; Clobbers af.
MACRO restore_bank
	IF BANKED
		pop af
		ld [MAPPER_ROM_BANK], a
	ENDC
	IF HAS_NINTH_BIT
		ld a, 0
		rla
		ld [MAPPER_ROM_BANK_HIGH], a
	ENDC
ENDM

; Makes the rest of a routine return with the bank that is mapped now. Clobbers af on the way out, and on the way in
; unless it is given a register that can carry a.
MACRO keep_bank
	IF BANKED
		IF _NARG
			ld \1, a
		ENDC
		save_bank
		IF _NARG
			ld a, \1
		ENDC
		call .rest\@
		restore_bank
		ret
.rest\@
	ENDC
ENDM

; Maps the bank whose low byte and ninth bit these two operands give. Clobbers af.
MACRO map_bank
	IF BANKED
		ld a, \1
		ld [MAPPER_ROM_BANK], a
	ENDC
	IF HAS_NINTH_BIT
		ld a, \2
		ld [MAPPER_ROM_BANK_HIGH], a
	ENDC
ENDM

; Points hl at an asset whose id may be wide. Clobbers af.
MACRO find_asset
	IF \1 > $FF
		ld hl, \1
		call Asset_FindWide
	ELIF BANKED && !HAS_NINTH_BIT
		; Some of this is done on every frame, which must not take much longer than with 32 KB.
		ld hl, DIRECTORY_END - ENTRY_SIZE * (\1 + 1) + 1
		ld a, [hli]
		ld [MAPPER_ROM_BANK], a
		ld a, [hli]
		ld h, [hl]
		ld l, a
	ELSE
		ld a, \1
		call Asset_Find
	ENDC
ENDM

; The same, for the asset a places after that one.
MACRO find_asset_after
	IF DEF(PACK_IS_WIDE)
		add LOW(\1)
		ld l, a
		adc HIGH(\1)
		sub l
		ld h, a
		call Asset_FindWide
	ELSE
		add \1
		call Asset_Find
	ENDC
ENDM

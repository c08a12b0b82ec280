; Cartwright engine 2
; The commands and operators whose first operand is a wide id, as a word. They get what those in commands.asm and
; values.asm get.

INCLUDE "cartwright-private.inc"

IF USE_SCRIPT && ENGINE_IS_WIDE
SECTION "engine/script/command/WarpWide", ROM0
Command_WarpWide::
	ld hl, wWideArea
	ld b, 2
	copy_memory
	ld hl, wArea
	ld a, WIDE_AREA
	ld [hli], a
	ld b, 2
	copy_memory
	jp Script_Travel

SECTION "engine/script/operator/InWideArea", ROM0
Operator_InWideArea::
	read_word
	ld a, [wArea]
	sub WIDE_AREA
	jr nz, .elsewhere
	ld hl, wWideArea
	ld a, [hli]
	sub c
	jr nz, .elsewhere
	ld a, [hl]
	sub b
	ld a, 1
	ret z
.elsewhere
	xor a
	ret

SECTION "engine/script/WideFlags", ROM0
; Out: bc = the flag that is named or, for 0, the actor's own
ReadFlag:
	read_word
	or c
	ret nz
	jp Actor_Flag

Command_SetWideFlag::
	call ReadFlag
	jp Flag_SetWide

Command_ClearWideFlag::
	call ReadFlag
	jp Flag_ClearWide

Operator_WideFlag::
	call ReadFlag
	call Flag_TestWide
	ret z
	ld a, 1
	ret

MACRO spawn_command
	SECTION "engine/script/command/\1", ROM0
	Command_\1::
	read_word
	push de
	call Kind_Narrow
	call \2
	pop de
	ret
ENDM
	spawn_command SpawnWide, Actor_SpawnChild
	spawn_command SpawnNeededWide, Actor_SpawnNeeded
ENDC

; Cartwright engine 2
; Everything that an engine module, or a game's own assembly, needs to include.

IF !DEF(ENGINE_DEFINED)
DEF ENGINE_DEFINED EQU 1

INCLUDE "hardware.inc"
INCLUDE "game.inc"
INCLUDE "actor/actor.inc"
INCLUDE "cartwright-interface/world.inc"
IF DEF(PACK_BANK_BITS)
	INCLUDE "unpack/far.inc"
ENDC

DEF LIGHT_BLACK EQU -32
DEF LIGHT_WHITE EQU 32

; WRAM. An actor is the end of a page, so that h names it and l one of its fields. What needs more than a page
; comes first, and the linker fits everything else between the actors.
DEF MAP_ADDRESS     EQU $C000
DEF SCRATCH_ADDRESS EQU $C800
DEF SCRATCH_END     EQU $D000
; Assets are unpacked only on entering an area, so what is rebuilt then can live in the decoders' scratch space:
; these three pages, and the last four actors.
DEF wRowAddresses   EQU SCRATCH_ADDRESS
DEF wObjectStates   EQU SCRATCH_ADDRESS + $100
DEF wColours        EQU SCRATCH_ADDRESS + $200

; Runs on into the named routine, which must come next in the same section.
MACRO fall_through
	ASSERT @ == \1, "this code must be followed by \1"
ENDM

; Plays one of the effects that the engine knows by name, if the game has it. Clobbers af.
MACRO play_effect
	IF DEF(EFFECT_\1)
		ld a, EFFECT_\1
		call Sound_PlayEffect
	ENDC
ENDM

; Calls the game's Hook_<name> if cartwright.toml defines HOOK_<NAME>.
MACRO call_hook
	REDEF HOOK_SWITCH EQUS STRUPR("HOOK_\1")
	IF DEF({HOOK_SWITCH})
		call Hook_\1
	ENDC
ENDM

; Waits until VRAM and the colour palettes can be reached for 16 more M-cycles, and leaves interrupts disabled,
; since a handler would spend those cycles. Clobbers af.
MACRO wait_for_video
.poll\@
	ei
	nop
	di
	ldh a, [rSTAT]
	and LCD_BUSY
	jr nz, .poll\@
ENDM

MACRO negate
	cpl
	inc a
ENDM

; Reads the position at hl as whole pixels, modulo 256, and leaves hl on its high byte.
MACRO load_pixel
	ld a, [hli]
	xor [hl]
	and $F0
	xor [hl]
	swap a
ENDM

ENDC

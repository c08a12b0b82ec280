; Everything that an engine module, or a game's own assembly, needs to include.

IF !DEF(ENGINE_DEFINED)
DEF ENGINE_DEFINED EQU 1

INCLUDE "hardware.inc"
INCLUDE "game.inc"
INCLUDE "actor/actor.inc"

; A position is a word: the cell in its high byte, and sixteenths of a pixel in its low byte.
DEF CELL_PIXELS    EQU 16
DEF SCREEN_COLUMNS EQU 10
DEF SCREEN_ROWS    EQU 8
; Actors stay awake this many cells beyond the screen.
DEF REACH_MARGIN   EQU 2
DEF REACH_COLUMNS  EQU SCREEN_COLUMNS + 1 + 2 * REACH_MARGIN
DEF REACH_ROWS     EQU SCREEN_ROWS + 1 + 2 * REACH_MARGIN
; Added to a position on the screen, so that it is positive wherever an actor is awake.
DEF SCREEN_BIAS    EQU (REACH_MARGIN + 1) * CELL_PIXELS

DEF TERRAIN_SOLID    EQU $01
DEF TERRAIN_WATER    EQU $02
DEF TERRAIN_HAZARD   EQU $04
DEF TERRAIN_LADDER   EQU $08
DEF TERRAIN_PLATFORM EQU $10
DEF TERRAIN_PIT      EQU $20
DEF TERRAIN_SOFT     EQU $40
; Beyond the map. It blocks everything.
DEF TERRAIN_OUTSIDE  EQU $80
DEF TERRAIN_FLOORS   EQU TERRAIN_PLATFORM | TERRAIN_LADDER

; In wMetatileLook.
DEF LOOK_PALETTE       EQU %0000_0111
DEF LOOK_OPEN_QUARTERS EQU %0111_1000

DEF AREA_SIDE_VIEW_BIT EQU 0
DEF AREA_SCROLLS_BIT   EQU 1

DEF TEXT_FIRST_TILE EQU 160
DEF TEXT_TILE_COUNT EQU 56
RSSET TEXT_FIRST_TILE + TEXT_TILE_COUNT
DEF TILE_BLANK      RB
DEF TILE_TOP        RB 3
DEF TILE_SIDES      RB 2
DEF TILE_BOTTOM     RB 3
DEF TILE_CURSOR     RB
DEF TILE_DIGITS     RB 10
DEF TILE_ICONS      RB 20
DEF INTERFACE_PALETTE EQU 7

DEF LIGHT_BLACK EQU -32
DEF LIGHT_WHITE EQU 32

; For wReload.
DEF RELOAD_RECORDS    EQU 1
DEF RELOAD_EVERYTHING EQU 2
DEF RELOAD_CHECKPOINT EQU 3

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

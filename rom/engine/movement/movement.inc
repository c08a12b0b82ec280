; Cartwright engine 2
; What the ways of moving share with the rest of the engine. Included by cartwright-private.inc.

IF ENGINE_SETTINGS
	INCLUDE "cartwright-interface/movement.inc"
ENDC

DEF ENGINE_HAS_ABILITIES EQU ENGINE_HAS_DASH || ENGINE_HAS_WALL_MOVES || ENGINE_HAS_DROPPING || ENGINE_HAS_SWIMMING
DEF ENGINE_HAS_SURFACES  EQU ENGINE_HAS_SLOPES || ENGINE_HAS_ICE || ENGINE_HAS_CONVEYORS
DEF ENGINE_HAS_STEERING  EQU ENGINE_HAS_GRID_STEPS || ENGINE_HAS_POINTER || ENGINE_HAS_SHOOTER
DEF ENGINE_HAS_FOCUS     EQU ENGINE_HAS_SCROLLING && (ENGINE_HAS_DEAD_ZONE || ENGINE_HAS_AUTO_SCROLL)

; Half a page that a routine may use until it returns or runs a script.
DEF ENGINE_BRIEF_SPACE EQU (FIRST_ACTOR + 3) << 8
; For each actor, from the nearest: its page and the line of its feet. A page of 0 ends them.
DEF ENGINE_DRAW_ORDER  EQU ENGINE_BRIEF_SPACE

; How far in front of it the hero can talk and push.
DEF ENGINE_REACH_PIXELS EQU 4

; Starts a section of code that moves things. In a larger cartridge all of those are one section outside bank 0, so
; they call each other directly. Such code must map no bank for good.
MACRO movement_section
	IF BANKED
		SECTION FRAGMENT "engine/movement", ROMX
	ELSE
		SECTION \1, ROM0
	ENDC
ENDM

; Calls a routine in such a section, and leaves its bank mapped. Clobbers af on the way in.
MACRO call_movement
	map_bank_of \1
	call \1
ENDM

; The same, and puts the caller's bank back. Clobbers af on the way out too.
MACRO call_movement_and_return
	save_bank
	call_movement \1
	restore_bank
ENDM

; Clears z if the area has any of these MODE_*. Clobbers a.
MACRO test_mode
	ld a, [wSettings + SETTING_MODES]
	and \1
ENDM

; Loads a with one of the area's numbers, and sets z if it is 0. It counts as 0 while the hero lacks the upgrade, if one
; is named.
MACRO load_setting
	IF _NARG > 1
		IF ENGINE_UPGRADE_\2
			ld a, [ENGINE_UPGRADE_\2]
			and ENGINE_UPGRADE_\2_MASK
			jr z, .loaded\@
		ENDC
	ENDC
	ld a, [wSettings + SETTING_\1]
	and a
.loaded\@
ENDM

; Adds signed a to the word at hl, and leaves hl on its high byte. Clobbers af and the register given.
MACRO add_signed
	ld \1, a
	add [hl]
	ld [hli], a
	ld a, [hl]
	adc 0
	sla \1
	sbc 0
	ld [hl], a
ENDM

; Set in ACTOR_STEP_TICKS while the objects that are kept for an actor in a crowd are up to date.
DEF ENGINE_OBJECTS_KEPT_BIT EQU 7

; Says that actor h may look different. Clobbers l in a game with crowds, and is nothing in any other.
MACRO forget_objects
	IF ENGINE_HAS_TURNS
		ld l, ACTOR_STEP_TICKS
		res ENGINE_OBJECTS_KEPT_BIT, [hl]
	ENDC
ENDM

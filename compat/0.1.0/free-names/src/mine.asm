; Defines names that release 0.1.0 left free, and that a later engine may come to want.

INCLUDE "engine.inc"
INCLUDE "interface.inc"
INCLUDE "constants.inc"
INCLUDE "layout.inc"
INCLUDE "layouts.inc"
INCLUDE "facts.inc"
INCLUDE "state.inc"
INCLUDE "terrain.inc"
INCLUDE "opcodes.inc"
INCLUDE "macros.inc"

ASSERT MY_INTERFACE + MY_CONSTANTS + MY_LAYOUT + MY_LAYOUTS + MY_FACTS + MY_STATE + MY_TERRAIN + MY_OPCODES + MY_MACROS == 9

DEF TRIGGER_ENTER EQU 200
DEF TRIGGER_LEAVE EQU 201
DEF TRIGGER_COUNT EQU 202
DEF TRAIT_FRONT EQU 203
DEF TRAIT_IN_FRONT EQU 204
DEF TERRAIN_ICE EQU 205
DEF TERRAIN_SLOPE EQU 206
DEF TERRAIN_FALL EQU 207
DEF ACTOR_SIZE EQU 208
DEF ACTOR_COUNT EQU 209
DEF ACTOR_BANK EQU 210
DEF ACTOR_STATE EQU 211
DEF ACTOR_TOUCHING EQU 212
DEF ACTOR_FLAGS EQU 213
DEF AREA_FALLS_BIT EQU 214
DEF AREA_BANK EQU 215
DEF STATE_PLAYING EQU 216
DEF STATE_LOADING EQU 217
DEF STATE_TEXT EQU 218
DEF MODE_PLAYING EQU 219
DEF MODE_LOADING EQU 220
DEF MODE_TEXT EQU 221
DEF ENGINE_PLAYING EQU 222
DEF ENGINE_LOADING EQU 223
DEF ENGINE_TEXT EQU 224
DEF ENGINE_VERSION EQU 225
DEF USE_ENTER EQU 226
DEF USE_FALL EQU 227
DEF USE_BANKS EQU 228
DEF ROM_BANKS EQU 229
DEF FLAG_BYTES EQU 230
DEF MAX_ACTORS EQU 231
DEF LOCK_HASH EQU 232
EXPORT TRIGGER_ENTER

MACRO far_call
	nop
ENDM
MACRO set_state
	nop
ENDM
MACRO set_mode
	nop
ENDM
MACRO switch_bank
	nop
ENDM

SECTION "game/mine/variables", WRAM0
wMode:: db
wGameMode:: db
wEngineMode:: db
wEngineState:: db
wGameState:: db
wActivity:: db
wPhase:: db
wBank:: db
wTouching:: db
wOnDoor:: db
wEntered:: db
wScore:: db
; Scripts have these names too. In a scenario they mean these labels.
coins:: db
area:: db
has_key:: db

SECTION "game/mine/quick", HRAM
hMode:: db
hState:: db
hEngineState:: db
hActivity:: db
hBank:: db

SECTION "game/mine/code", ROM0
Actor_Enter::
Contact_Enter::
Hero_Fall::
Hero_Clamp::
Bank_Switch::
FarCall::
Math_Multiply::
Text_Print::
	far_call
	set_state
	set_mode
	switch_bank
	ret

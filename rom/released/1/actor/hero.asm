; The hero: an actor that the buttons steer. What differs between the views is in topdown.asm and sideview.asm.

INCLUDE "engine.inc"

SECTION "engine/actor/hero", WRAM0
; Set until the hero has found safe ground on this screen.
wCheckpointIsDue: db

; Runs TopDown_<name> or SideView_<name>, as the area's view asks.
MACRO call_view
	IF USE_TOPDOWN && USE_SIDEVIEW
		ld a, [wSideView]
		and a
		push af
		call nz, SideView_\1
		pop af
		call z, TopDown_\1
	ELIF USE_SIDEVIEW
		call SideView_\1
	ELSE
		call TopDown_\1
	ENDC
ENDM

SECTION "engine/actor/Hero", ROM0
; Gives the hero its kind's health, if it has none.
; Out:      a = its health, h = HERO
; Clobbers: bc, de, l, flags
Hero_Revive::
	ld h, HERO
	test_field HEALTH
	ret nz
	ld a, HERO_KIND
	ld b, KIND_SIZE
	call Actor_CopyKind
	ld a, [wHeroHealth]
	ret

; Stands the hero at the checkpoint, at rest and facing as it did.
; Clobbers: all
Hero_Place::
	call Hero_Revive
	ld l, ACTOR_POSE
	ld b, $100 - ACTOR_POSE
	call Memory_Clear
	ld hl, wCheckpointX
	ld b, [hl]
	inc l
	ld d, [hl]
	ld c, $80
	ld e, c
	ASSERT HIGH(wCheckpointX) == HERO
	IF USE_SIDEVIEW
		; A hero taller than a cell stands on the cell's bottom edge, or its feet would be in the floor.
		ld a, [wSideView]
		and a
		jr z, .place
		ld l, ACTOR_HALF_HEIGHT
		ld a, CELL_PIXELS / 2
		sub [hl]
		jr nc, .place
		call Actor_Place
		ld d, 0
		ld e, a
		call Actor_Point
.place
	ENDC
	jp Actor_Place

; Undoes whatever scripts on the last screen did to the hero's numbers, since they may have been cut short.
; Clobbers: all
Hero_Refresh::
	ld a, ASSET_MOVEMENT
	rst Find
	ld d, h
	ld e, l
	ld hl, wMovement
	ld b, MOVEMENT_SIZE
	call Memory_Copy
	ASSERT HIGH(wMovement) == HERO && KIND_HEALTH == KIND_SIZE - 1
	ld a, HERO_KIND
	ld l, ACTOR_KIND
	ld [hl], a
	ld [wCheckpointIsDue], a
	ld l, ACTOR_POSE
	ld [hl], b
	ld b, KIND_HEALTH
	call Actor_CopyKind
	IF USE_SIDEVIEW
		xor a
		ld [wHeroFloors], a
	ENDC
	call_view Enter
	ret

; Clobbers: all
Hero_Update::
	ld hl, wCooldown
	ld a, h
	ASSERT HIGH(wCooldown) == HERO
	ldh [hSelf], a
	ld a, [hl]
	and a
	jr z, .cooled
	dec [hl]
.cooled
	ld l, ACTOR_BUSY
	ld a, [hl]
	dec a
	jr nz, .posed
	ld l, ACTOR_POSE
	ld [hl], a
.posed
	ld l, ACTOR_BUSY
	ld a, [wLocked]
	or [hl]
	jr nz, .steered
	call_view Control
	ld a, [wPressed]
	bit BUTTON_B_BIT, a
	ld a, [wToolB]
	call nz, Hero_UseTool
.steered
	IF USE_SCRIPT
		ld a, [wLocked]
		and a
		jr nz, .noMenu
		ld a, [wPressed]
		ld b, HOOK_ON_START
		bit BUTTON_START_BIT, a
		jr nz, .menu
		ld b, HOOK_ON_SELECT
		bit BUTTON_SELECT_BIT, a
.menu
		ld a, b
		call nz, Script_StartHook
.noMenu
	ENDC
	ld h, HERO
	call Actor_Think
	call_view Move

	ld a, [wLocked]
	and a
	ret nz
	call Actor_Terrain
	ld b, a
	and TERRAIN_HAZARD
	jr nz, .harmed
	ld a, b
	and TERRAIN_PIT
	jr z, .safe
	test_field BUSY
	ret nz
.harmed
	IF USE_SCRIPT
		ld a, 1
		ld [wLocked], a
		call Actor_Stop
		ld a, HOOK_ON_HAZARD
		call Script_StartHook
		ret nc
		call Script_SendNothing
	ENDC
	jp World_Enter

.safe
	ld a, [wCheckpointIsDue]
	and a
	ret z
	IF USE_SIDEVIEW
		; The hero returns to the middle of the cell, so that is what must have ground under it.
		ld a, [wSideView]
		and a
		jr z, World_SetCheckpoint
		test_field GROUNDED
		ret z
		ld d, 0
		call Actor_ProbeFloor
		and TERRAIN_SOLID | TERRAIN_FLOORS
		ret z
	ENDC
; In:       h = the actor whose cell it is
; Clobbers: af, l
World_SetCheckpoint::
	ld l, ACTOR_X
	ld a, [hl]
	ld [wCheckpointX], a
	ld l, ACTOR_Y
	ld a, [hl]
	ld [wCheckpointY], a
	xor a
	ld [wCheckpointIsDue], a
	ret

; Spawns a tool the way that the hero faces.
; In:       a = its kind, or 0
; Out:      h = HERO
; Clobbers: af, bc, de, l
Hero_UseTool::
	ld b, a
	ld hl, wCooldown
	ld a, [hl]
	and a
	ret nz
	ld l, ACTOR_FACE
	ld a, [hld]
	add a
	add a
	ASSERT ACTOR_DIR == ACTOR_FACE - 1
	ld [hl], a
	ld a, b
	call Actor_SpawnChild
	ld h, HERO
	ret

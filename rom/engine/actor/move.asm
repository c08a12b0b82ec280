; Cartwright engine 2
; Velocity, gravity, and the ways that an actor moves by itself.

INCLUDE "cartwright-private.inc"

; Lets an actor gain the speed in b, up to the fastest fall. Leaves its velocity in a, and sets z if that is 0.
MACRO pull_down
	ld l, ACTOR_GROUNDED
	ld [hl], 0
	; With the sign bit turned over, velocities compare as unsigned bytes.
	ld a, [wMovement + MOVEMENT_FALL_SPEED]
	xor $80
	ld c, a
	ld l, ACTOR_VY
	ld a, [hl]
	xor $80
	add b
	jr c, .fastest
	cp c
	jr c, .pulled
.fastest
	ld a, c
.pulled
	xor $80
	ld [hl], a
ENDM

IF ENGINE_HAS_SLOPES
	movement_section "engine/actor/Pull"
; In:       h = an actor with gravity, which is in the air
; Out:      a = its new velocity along y, z if that is 0
; Clobbers: bc, l
Actor_Pull::
	ld l, ACTOR_GRAVITY
	ld b, [hl]
	pull_down
	ret
ENDC

SECTION "engine/actor/Move", ROM0
; Steers, falls and moves for one tick, and sets ACTOR_BUMPED and ACTOR_GROUNDED.
; In:       h = the actor
; Clobbers: af, bc, de, l
Actor_Move::
	IF ENGINE_HAS_SLOPES || ENGINE_HAS_CONVEYORS
		test_mode MODE_SLOPES | MODE_CONVEYORS
		jr z, .onPlainGround
		call_movement_and_return Surfaces_Move
		ret
	ENDC
	IF ENGINE_HAS_SURFACES
.onPlainGround::
	ENDC
	ld l, ACTOR_BUMPED
	ld [hl], 0
	ld l, ACTOR_VX
	ld a, [hli]
	cp [hl]
	call nz, Accelerate
	and a
	call nz, Actor_ShiftX
	jr nc, .vertically
	ld l, ACTOR_VX
	ld [hl], 0
	ld l, ACTOR_BUMPED
	ASSERT BUMPED_X_BIT == 0
	inc [hl]

.vertically
	IF USE_SIDEVIEW
		test_field GRAVITY
		jr nz, .fall
		ld l, ACTOR_GROUNDED
		ld [hl], a
	ENDC
	ld l, ACTOR_VY
	ld a, [hli]
	cp [hl]
	call nz, Accelerate
	and a
	ret z
.shiftY
	call Actor_ShiftY
	ret nc
	ld l, ACTOR_BUMPED
	set BUMPED_Y_BIT, [hl]
.stopY
	ld l, ACTOR_VY
	ld [hl], 0
	ret

	IF USE_SIDEVIEW
.fall
		ld b, a
		; The floor is the costliest thing to look for, so those that stand on it look only every fourth tick.
		test_field GROUNDED
		jr z, .pull
		ld l, ACTOR_VY
		ldh a, [hPhase]
		xor h
		and 3
		jr z, .pull
		ld a, h
		cp HERO
		jr z, .pull
		ld a, [hl]
		and a
		ret z
.pull
		pull_down
		ret z
		bit 7, a
		jr nz, .shiftY
		call Actor_ShiftY
		ret nc
		ld l, ACTOR_GROUNDED
		inc [hl]
		jr .stopY
	ENDC

; Brings a velocity nearer its target, unless the actor is busy.
; In:       hl = ACTOR_TARGET_VX or ACTOR_TARGET_VY of an actor, a = the velocity
; Out:      a = the new velocity
; Clobbers: bc, de, l, flags
IF ENGINE_HAS_SLOPES
Actor_Accelerate::
ENDC
Accelerate:
	ld b, [hl]
	ld e, l
	ld d, a
	ldh a, [hIsBusy]
	and a
	ld a, d
	ret nz
	test_field ACCELERATION
	jr z, .arrive
	ld c, a
	ld a, d
	xor $80
	ld l, a
	ld a, b
	xor $80
	sub l
	jr c, .slower
	cp c
	jr c, .arrive
	ld a, d
	add c
	jr .store
.slower
	add c
	jr c, .arrive
	ld a, d
	sub c
	ld b, a
.arrive
	ld a, b
.store
	ld l, e
	dec l
	ld [hl], a
	ret

SECTION "engine/actor/Place", ROM0
; Keeps an attached actor where 16 ticks along its direction would take it from its parent.
; In:       h = the actor
; Out:      z if the parent is gone
; Clobbers: af, bc, de, l
Actor_FollowParent::
	ld l, ACTOR_TARGET_VX
	ld d, [hl]
	ld l, ACTOR_TARGET_VY
	ld e, [hl]
	push hl
	ld l, ACTOR_PARENT
	ld h, [hl]
	call Actor_Point
	test_field KIND
	pop hl
; In:       h = an actor, bc and de = its new position
; Clobbers: l
Actor_Place::
	ld l, ACTOR_SUB_X
	ld [hl], c
	inc l
	ld [hl], b
	ld l, ACTOR_SUB_Y
	ld [hl], e
	inc l
	ld [hl], d
	ret

SECTION "engine/actor/Bounce", ROM0
; Mirrors an actor's direction in the wall that stopped it. One that stands also turns at ledges.
; In:       h = the actor
; Clobbers: af, bc, de, l
Actor_Bounce::
	test_field BUSY
	ret nz
	ld l, ACTOR_BUMPED
	ld b, [hl]
	IF USE_SIDEVIEW
		test_field GRAVITY
		jr z, .mirror
		bit BUMPED_X_BIT, b
		jr nz, .turn
		test_field GROUNDED
		ret z
		ldh a, [hPhase]
		xor h
		and 3
		ret nz
		test_field TARGET_VX
		ret z
		add a
		ld l, ACTOR_HALF_WIDTH
		ld a, [hl]
		jr nc, .look
		cpl
.look
		ld d, a
		IF ENGINE_HAS_SLOPES
			push de
			call Actor_ProbeFloor
			pop de
		ELSE
			call Actor_ProbeFloor
		ENDC
		and TERRAIN_SOLID | TERRAIN_FLOORS
		ret nz
		IF ENGINE_HAS_SLOPES
			call_movement Slopes_TestAhead
			ret nz
		ENDC
.turn
		ld b, 1 << BUMPED_X_BIT
.mirror
	ENDC
	ld l, ACTOR_DIR
	ld a, [hl]
	bit BUMPED_X_BIT, b
	jr z, .notX
	cpl
	add DIR_LEFT + 1
.notX
	bit BUMPED_Y_BIT, b
	jr z, .notY
	negate
.notY
	and DIR_MASK
	ld [hl], a
	jp Actor_Go

SECTION "engine/actor/Jump", ROM0
; In:       h = an actor, a = how fast it leaves the ground
; Clobbers: af, l
Actor_Jump::
	negate
	ld l, ACTOR_VY
	ld [hl], a
	ld l, ACTOR_GROUNDED
	ld [hl], 0
	ret

IF ENGINE_HAS_FALLS
SECTION "engine/actor/FallenOut", ROM0
; In:       h = an actor
; Out:      z unless it has landed on the bottom edge of an area that has no floor there
; Clobbers: a, bc, de, l
Actor_HasFallenOut::
	ldh a, [hArea + AREA_FLAGS]
	and 1 << AREA_FALLS_BIT
	ret z
	test_field GROUNDED
	ret z
	call Actor_TerrainBelow
	and TERRAIN_OUTSIDE
	ret
ENDC
